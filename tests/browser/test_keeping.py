"""Work outlasts reloads, Back, closed tabs and servers, and goes to nobody else."""

import json
import re

import pytest
from playwright.sync_api import expect

from rules_explorer.course.markbook.pool import Pool
from rules_explorer.ui.page.folder import FILE as KEPT_WORK
from rules_kernel.game import games
from tests.browser.lesson import LESSON, answer, button, card, download, name_myself
from tests.browser.pages import (
    FIRST_MOVES,
    Board,
    Server,
    close_kernels,
    kernel_of,
    make_a_move,
    open_in_app,
    open_in_lab,
    run_all,
)
from tests.support.moves import CASES

pytestmark = pytest.mark.slow


def continue_with(page, title):
    page.get_by_role("link", name=f"Continue: {title}").click()


@pytest.mark.parametrize("game", games())
def test_a_game_is_there_after_a_reload_with_the_browser_alone(game, app, page):
    open_in_app(page, app, f"{game}_play.ipynb")
    make_a_move(page, game)
    board = Board(page, 0)
    board.button("Timeline").click()
    board.button("‹ Step").click()
    board.button("Step ›").click()
    expect(board.side).to_contain_text(re.compile(FIRST_MOVES[game][1]))
    page.wait_for_function("Object.keys(localStorage).some((key) => key.includes('progress/'))")
    board.button("Rule").click()  # its answer follows all that was kept
    expect(board.side.locator(".rx-rule")).to_be_visible()
    position = board.position.text_content()
    (app.folder / KEPT_WORK).unlink()

    page.reload()
    expect(Board(page, 0).position).to_have_text(position)
    page.wait_for_timeout(2000)  # a bot would have moved
    expect(board.position).to_have_text(position)


def test_three_people_save_restart_and_carry_on_in_another_browser(page, other_page, tmp_path):
    with Server("app", tmp_path) as server:
        open_in_app(page, server, "fire_play.ipynb")
        board = Board(page, 0)
        board.button("Players").click()
        for name in "Ben", "Cy":
            board.root.get_by_label(name, exact=True).select_option("A person")
        board.button("I am Ana").click()
        board.press("chip 100", "bet")
        for label in "Advanced", "Save and open":
            board.button(label).click()
        board.root.get_by_placeholder("A title").fill("Friday")
        board.button("Save").dblclick()
        expect(board.root).to_contain_text("Saved as fire-1.toml")
        page.close()

    with server:
        other_page.goto(server.first_url)
        continue_with(other_page, "Escape from the Fire")
        board = Board(other_page, 0)
        expect(board.banner).to_contain_text("Pass the device to Ben")
        for label in "New game", "Advanced", "Save and open":
            board.button(label).click()
        expect(board.root.get_by_label("Saved files").locator("option")).to_have_text(
            [re.compile(r"Friday\s·\s20")]
        )
        board.button("Open").click()
        for name in "Ben", "Cy":
            board.button(f"I am {name}").click()
            board.press("bet")
        expect(board.side).to_contain_text("The bets are shown: Ana 100, Ben 0, Cy 0")

        film = {"name": "film.mp4", "mimeType": "video/mp4", "buffer": bytes(11_000_000)}
        board.root.locator("input[type=file]").set_input_files(film)
        expect(board.root.get_by_role("alert").last).to_contain_text(
            "film.mp4: a file can be at most"
        )


def first_task_of_for_sale(page):
    tasks = Board(page, 0)
    expect(tasks.position).to_contain_text("round 1 of 8")
    tasks.press("more", "more", "bid")
    expect(tasks.banner).to_contain_text("Well done")


def test_an_edition_is_switched_on_a_slow_processor_and_is_there_after_back(app, page):
    slowing = page.context.new_cdp_session(page)
    open_in_app(page, app, "for_sale.ipynb")
    slowing.send("Emulation.setCPUThrottlingRate", {"rate": 6})
    Board(page, 1).button("Published rules").click()
    first_task_of_for_sale(page)
    Board(page, 2).press("pass")
    expect(Board(page, 2).side).to_contain_text("Ana passes")
    slowing.send("Emulation.setCPUThrottlingRate", {"rate": 1})

    page.get_by_role("link", name="All the games").click()
    expect(page.locator("rx-progress")).to_contain_text(re.compile(r"For Sale1 of \d+ tasks done"))
    page.go_back()
    expect(Board(page, 1).button("✓ Published rules")).to_be_visible()
    expect(Board(page, 0).root.locator(".rx-done")).to_have_count(1)
    expect(Board(page, 2).side).to_contain_text("Ana passes")


@pytest.mark.thorough
def test_jupyterlab_brings_a_game_back_to_a_new_kernel(lab, page):
    for is_first in True, False:
        open_in_lab(page, lab, "chaos_play.ipynb")
        run_all(page)
        if is_first:
            make_a_move(page, "chaos")
            expect(Board(page, 0).side).to_contain_text("Red places")
            page.goto("about:blank")
            close_kernels(lab)
    expect(Board(page, 0).side).to_contain_text("Blue places a piece on b2")


def test_a_full_or_refused_store_is_said_aloud(app, page, other_page):
    open_in_app(page, app, "chaos_play.ipynb")
    page.evaluate("""() => {
        for (let size = 2 ** 22, n = 0; size >= 1; n++) {
            try { localStorage.setItem(n, "x".repeat(size)); } catch { size /= 2; }
        }
    }""")
    make_a_move(page, "chaos")
    expect(page.get_by_role("alert").filter(has_text="storage is full")).to_be_visible()
    page.evaluate("localStorage.clear()")
    Board(page, 0).press("a1")
    expect(page.get_by_text("storage is full")).to_be_hidden()

    other_page.add_init_script("""Object.defineProperty(Storage.prototype, "setItem", {
        value() { throw new DOMException("", "SecurityError"); } })""")
    open_in_app(other_page, app, "chaos_play.ipynb")
    expect(other_page.get_by_text("still kept in your lessons folder")).to_be_visible()
    expect(Board(other_page, 0).side).to_contain_text("Blue places a piece on a1")


def test_two_students_at_one_computer(app, page):
    open_in_app(page, app, LESSON)
    name_myself(page, "Anahita")
    answer(page, "3exit2", "14", "Saved: 14")
    ticket = card(page, "3exit2").get_by_label("Answer")

    page.reload()
    expect(page.get_by_text("Who are you?")).to_be_visible()
    expect(ticket).to_have_value("")
    name_myself(page, "Ben")
    page.reload()
    expect(page.get_by_text("This is Ben's work")).to_be_visible()
    expect(ticket).to_have_value("")
    answer(page, "3exit2", "20", "Saved: 20")

    for label in "Someone else's turn", "I am Anahita (1 answer)":
        button(page, label).click()
    expect(ticket).to_have_value("14")
    for label in "More…", "Take my work off this computer", "Remove it for good":
        button(page, label).click()
    expect(page.locator(".rx-known button")).to_have_text(["I am Ben (1 answer)"])
    assert "Anahita" not in page.evaluate("JSON.stringify(localStorage)")
    assert b"Anahita" not in (app.folder / KEPT_WORK).read_bytes()


def test_a_slow_server_wipes_nothing_that_is_typed_straight_after_the_name(app, page):
    open_in_app(page, app, LESSON)
    kernel = kernel_of(page, app.process.pid)
    name, guess = page.get_by_label("Your name"), card(page, "3guess").get_by_label("Answer")
    expect(guess).to_be_visible()
    kernel.suspend()
    try:
        name.fill("Ana")
        guess.fill("10")
    finally:
        kernel.resume()
    expect(page.get_by_text("This is Ana's work")).to_be_visible()
    page.keyboard.type("0\n")
    expect(card(page, "3guess")).to_contain_text("You guessed 100")


def test_a_download_holds_the_screen_and_the_other_tab_with_the_server_gone(page, tmp_path):
    second = page.context.new_page()
    with Server("app", tmp_path) as server:
        open_in_app(page, server, LESSON)
        name_myself(page, '=Ana, "A"')
        answer(page, "3b", "26.458", "Right!")
        answer(page, "3a", "40", "plain mean")
        open_in_app(second, server, LESSON)
        second.get_by_role("button", name="I am =Ana").click()
        expect(card(second, "3a")).to_contain_text("plain mean")
        answer(second, "3e", "127", "Right!")
        expect(card(page, "3e")).to_contain_text("Right!")

    page.bring_to_front()
    typed = {"3a": "32", "3exit2": "15", "3why": '=1,270\n"1/2/3"'}
    for question, text in typed.items():
        card(page, question).get_by_label("Answer").fill(text)
    file = download(page, page.get_by_text("Download my work to hand"), tmp_path / "ana.csv")
    (pool := Pool()).add_path(file)
    assert (pool.problems, {row.student for row in pool.rows}) == ([], {'=Ana, "A"'})
    wanted = {"3a": 32, "3b": 26.458, "3e": 127, "3exit2": 15, "3why": typed["3why"]}
    assert {row.question: row.value for row in pool.rows} == wanted
    assert "'=1,270" in file.read_text("utf-8")


def test_what_the_last_release_kept_in_a_browser_is_picked_up(app, page, tmp_path):
    content = (CASES / "released/lesson-3-results.csv").read_bytes()
    (before := Pool()).add("", content)
    work = before.rows[0].work
    record = json.dumps({"work": work, "csv": content.decode(), "at": 1})
    page.goto(app.first_url)
    page.evaluate(f"(text) => localStorage['rules-explorer/lesson-3/{work}/abc'] = text", record)
    for _visit in range(2):
        open_in_app(page, app, LESSON)
        page.get_by_role("button", name=f"I am {before.rows[0].student}").click()
        expect(page.get_by_text("Who are you?")).to_be_hidden()
        expect(page.locator("rx-hand-in").last).to_have_attribute("data-work", work)
    (after := Pool()).add_path(download(page, page.locator("rx-hand-in a").last, tmp_path / "a"))
    assert set(after.rows) == set(before.rows)
    assert "rules-explorer/" not in page.evaluate("Object.keys(localStorage).join()")
