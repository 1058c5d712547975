"""The static site on a plain file server, in a subfolder, with Python running in the browser."""

import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import rules_explorer as rx
from rules_explorer.cli import main
from rules_explorer.explorer.sharing import packed
from rules_explorer.serve.launch import files_in, packaged_lessons
from rules_explorer.ui.document import address
from rules_kernel.game import games
from tests.browser.handing_out import TEACHERS_PAGE, copy_link, expect_the_homework
from tests.browser.lesson import answer, button, card, cell_with, run_cell
from tests.browser.pages import Board, hold_up_other_hosts, make_a_move, play_from_the_front_door
from tests.support.moves import CASES

pytestmark = pytest.mark.slow
BOOT = 180_000  # milliseconds for Python to start in the browser on a busy machine

# Sends the kernel a null, and returns what it made of that, with a None of its own.
NULL_THERE_AND_BACK = """async () => {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    const reply = "c.send({'got': repr(m['content']['data']['sent']), 'sent': None})";
    const target = `'echo', lambda c, _: c.on_msg(lambda m: ${reply})`;
    const code = `import comm; comm.get_comm_manager().register_target(${target})`;
    await kernel.requestExecute({ code }).done;
    const comm = kernel.createComm("echo");
    await comm.open().done;
    const answer = new Promise((resolve) => (comm.onMsg = resolve));
    comm.send({ sent: null });
    return JSON.stringify((await answer).content.data);
}"""

WARNINGS_OF_A_TOURNAMENT = """async () => {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    const code = "import rules_kernel as rk; rk.tournament('chaos', ['random', 'simple'], games=2)";
    const running = kernel.requestExecute({ code }), said = [];
    running.onIOPub = ({ content }) => said.push(content.text ?? content.evalue);
    await running.done;
    return said.join("");
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_args):
        pass


@pytest.fixture(scope="module")
def runtime(tmp_path_factory):
    from tests.browser.pyodide import assemble  # it needs the [site] extra

    return assemble(tmp_path_factory.mktemp("pyodide"))


@pytest.fixture(scope="module")
def folder(runtime, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "our class"
    assert main(["site", str(folder), "--pyodide", str(runtime)]) == 0
    return folder


@pytest.fixture(scope="module")
def host(folder):
    handler = partial(QuietHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/our%20class/"
        server.shutdown()


@pytest.fixture
def site(host, page):
    """The site's address. Nothing may be asked of another host, which would never answer."""
    asked = hold_up_other_hosts(page)
    yield host
    assert asked == []


def wait_until_run(page):
    expect(page.locator(".rx-ways label")).to_be_visible()
    expect(page.locator(".rx-starting")).to_have_count(0, timeout=BOOT)
    expect(page.locator('[data-mime-type$="stderr"], [data-mime-type$="error"]')).to_have_count(0)


@pytest.mark.parametrize("game", games())
def test_one_click_leads_to_a_move(game, site, page):
    page.goto(site)
    play_from_the_front_door(page, game)
    wait_until_run(page)
    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport()
    make_a_move(page, game)
    board = Board(page, 0)
    for label in "Advanced", "Save and open", "Save":  # each is hidden until the last is pressed
        board.button(label).click()
    expect(board.root).to_contain_text(f"saved as {game}", ignore_case=True)


@pytest.mark.thorough
def test_the_start_page_continues_a_game(site, page):
    page.goto(site + address("chaos_play.ipynb"))
    wait_until_run(page)
    make_a_move(page, "chaos")
    page.wait_for_function("Object.keys(localStorage).some((key) => key.includes('/progress/'))")
    page.goto(site)
    page.get_by_role("link", name="Continue").click()
    wait_until_run(page)
    expect(Board(page, 0).side).to_contain_text("Blue places a piece on b2")


@pytest.mark.thorough
def test_a_lab_draws_its_charts_and_can_show_its_code(site, page):
    page.goto(site)
    page.get_by_role("link", name="What is a bet worth?").click()
    wait_until_run(page)
    expect(page.get_by_role("heading", name="The betting lab")).to_be_in_viewport()
    code = page.locator(".jp-CodeCell .jp-InputArea-editor").first
    expect(code).to_be_hidden()
    page.get_by_label("Show the code").check()
    expect(code).to_be_visible()
    Board(page, 1)  # the sandbox, under the story
    expect(page.locator(".bqplot").first).to_contain_text("Best haul")
    highest_bet = re.search(r"\(double\) +(\S+%)", repr(rx.lab("fire")))[1]  # its chance, seeded
    expect(page.get_by_role("cell", name=highest_bet)).to_have_count(1)
    assert page.evaluate(NULL_THERE_AND_BACK) == '{"got":"None","sent":null}'
    assert page.evaluate(WARNINGS_OF_A_TOURNAMENT) == ""
    page.get_by_role("link", name="All the games").click()  # and nothing asks to be saved
    expect(page).to_have_url(f"{site}index.html")


@pytest.mark.thorough
def test_a_persian_visit_stays_in_persian_and_in_one_tab(site, page):
    page.goto(site)
    page.get_by_role("link", name="فارسی").click()
    page.get_by_role("link", name="این بازی را امتحان کنید").click()
    wait_until_run(page)
    bar = page.locator(".rx-ways")
    assert not re.search("[a-z]{3}", bar.inner_text())
    board = Board(page, 1)  # in the lesson's second part
    board.press("b2")
    expect(board.side).to_contain_text("مهره")
    bar.get_by_role("link", name="قوانین", exact=True).click()
    expect(page).to_have_url(f"{site}rules-fa/chaos.html")
    bar.get_by_role("link").first.click()
    expect(page).to_have_url(f"{site}index-fa.html")


@pytest.mark.thorough
def test_a_lesson_of_the_course_keeps_its_answers(site, page):
    page.goto(site + address("course/4_risk.ipynb"))
    wait_until_run(page)
    answer(page, "4a", "0.281", "Right!")
    page.reload()
    wait_until_run(page)
    button(page, "Work with no name (1 answer)").click()
    expect(card(page, "4a").get_by_label("Answer")).to_have_value("0.281")


@pytest.mark.thorough
def test_a_teachers_own_lesson_opens_from_its_link(site, page):
    lesson = packed((CASES / "released/lessons/format-1.toml").read_text("utf-8"))
    page.goto(f"{site}{address('course/own.ipynb')}&lesson={lesson}")
    wait_until_run(page)
    answer(page, "314q1", "1/6", "Right!")


@pytest.mark.thorough
def test_the_teachers_link_opens_a_lesson_and_so_does_one_written_as_for_the_app(site, page):
    page.goto(site + address(TEACHERS_PAGE))
    wait_until_run(page)
    link = copy_link(page, "The lesson on this computer")
    assert link.startswith(site)
    for written in link, link.replace(".ipynb&", ".ipynb?"):
        page.goto(written, wait_until="commit")
        wait_until_run(page)
        expect_the_homework(page)


def test_the_rules_read_on_a_phone_with_no_script(host, browser):
    phone = {"viewport": {"width": 360, "height": 640}, "java_script_enabled": False}
    with browser.new_context(**phone) as context:
        page = context.new_page()
        for game in games().values():
            page.goto(host)
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            page.locator(f'a[href="rules/{game.id}.html"]').click()
            last = page.locator("section").last
            page.locator("#contents a").last.click()
            expect(last.get_by_role("heading")).to_be_in_viewport()
            page.locator("img").last.scroll_into_view_if_needed()
            expect(page.locator("img").last).to_have_js_property("naturalWidth", 380)
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            page.get_by_role("link", name="فارسی").click()
            expect(page.locator("html")).to_have_attribute("dir", "rtl")
            assert not re.search("[a-z]{4}", page.locator("#contents").inner_text())
            assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_site_has_every_lesson_file_unchanged(folder):
    for name in files_in(packaged_lessons()):
        copy = folder / "lessons" / "files" / name
        assert copy.read_bytes() == (packaged_lessons() / name).read_bytes()
        listing = folder / "lessons" / "api" / "contents" / name.parent / "all.json"
        assert name.name in [file["name"] for file in json.loads(listing.read_bytes())["content"]]


def test_pyodides_own_release_has_every_compiled_package_that_we_need(runtime):
    from rules_explorer.serve.site.wheels import needs

    listed = json.loads((runtime / "pyodide-lock.json").read_bytes())["packages"]
    compiled = needs()[1]
    assert {"numpy", "pillow", "pandas"} <= {needed.name for needed in compiled}
    for needed in compiled:
        assert listed[needed.name.lower()]["version"] in needed.specifier


def test_a_folder_that_is_not_pyodide_is_refused(tmp_path, capsys):
    assert main(["site", str(tmp_path / "site"), "--pyodide", str(tmp_path)]) == 2
    assert "pyodide.mjs is missing" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


@pytest.mark.thorough
def test_a_lessons_part_in_code_shows_with_the_code_and_runs(site, page):
    page.goto(site + address("course/2_replacement.ipynb"))
    wait_until_run(page)
    expect(page.get_by_role("heading", name="In code")).to_be_visible()
    expect(page.get_by_role("heading", name="The simulation")).to_be_hidden()
    page.get_by_label("Show the code").check()
    for words, shown in ("def trial", "0.16"), ("rk.draws", "1/6"), ("lesson.check", "not written"):
        run_cell(page, words)
        expect(cell_with(page, words).locator(".jp-OutputArea")).to_contain_text(shown)
    run_cell(page, "lesson.check", "lesson.check(lambda s, d: sum(1 for _ in iter(int, 1)))")
    expect(cell_with(page, "lesson.check")).to_contain_text("ran for too long")
