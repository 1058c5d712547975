"""The server stopped and started under an open page, and a kernel that ends under one."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    Board,
    Server,
    kernel_of,
    kernels_of,
    make_a_move,
    open_in_app,
    open_in_lab,
    run_all,
    wait_until,
)
from tests.browser.programs import write_notebook

pytestmark = pytest.mark.slow
NOTICE = ".rx-lost"
SCROLLED = "document.getElementById('rendered_cells').scrollTop"
# As when one of JupyterLab's own polls is under way while the server stops.
POLL_UNTIL_A_DIALOG = """() => {
    if (document.querySelector(".jp-Dialog")) return true;
    jupyterapp.info.isConnected = true;
    jupyterapp.serviceManager.sessions.refreshRunning().catch(() => {});
}"""


def after_polls(page, count):
    for _poll in range(count):
        page.wait_for_event("requestfinished", lambda request: "no_track" in request.url)


def begin_a_game(page):
    make_a_move(page, "chaos")
    expect(Board(page, 0).side).to_contain_text("Red places")


def play_on(page):
    expect(page.locator(NOTICE)).to_have_count(0)
    board = Board(page, 0)
    expect(board.side).to_contain_text("Blue places a piece on b2")
    board.press("b2")  # which a dialog would be in the way of
    expect(board.side.get_by_text("Blue places a piece on b2")).to_have_count(2)


def expect_notice_above_the_page(page, words):
    notice = page.locator(NOTICE)
    expect(notice).to_contain_text(words)
    height = notice.bounding_box()["height"]
    wait_until(page, lambda: page.locator("#main").bounding_box()["y"] >= int(height))


def test_every_page_of_the_app_says_so_and_carries_on(page, tmp_path):
    game, teacher, plain = page, page.context.new_page(), page.context.new_page()
    with Server("app", tmp_path) as server:
        open_in_app(game, server, "chaos_play.ipynb")
        begin_a_game(game)
        open_in_app(teacher, server, "course/teacher.ipynb")
        teacher.get_by_role("heading", name="A class round").scroll_into_view_if_needed()
        scrolled = teacher.evaluate(SCROLLED)
        assert scrolled > 300
        write_notebook(server.folder / "fa" / "plain.ipynb", ["print('no widget')"])
        plain.goto(f"{server.url}/voila/render/fa/plain.ipynb")
        expect(plain.get_by_text("no widget")).to_be_visible()

        server.stop()
        for each, words in (game, "not answering"), (teacher, "not answering"), (plain, "سرور"):
            expect_notice_above_the_page(each, words)
        server.start()
        for each in game, teacher, plain:
            expect(each.locator(NOTICE)).to_have_count(0)
        play_on(game)
        teacher.wait_for_function(f"Math.abs({SCROLLED} - {scrolled}) < 2")
        expect(plain.get_by_text("no widget")).to_be_visible()


@pytest.mark.thorough
def test_a_busy_kernel_is_no_alarm_and_an_ended_one_waits_for_the_person(page, tmp_path):
    with Server("app", tmp_path) as server:
        open_in_app(page, server, "chaos_play.ipynb")
        begin_a_game(page)
        kernel = kernel_of(page, server.process.pid)
        kernel.suspend()
        after_polls(page, 3)
        assert page.locator(NOTICE).count() == 0

        spare = kernels_of(server.process.pid) - {kernel.pid}
        kernel.kill()
        expect_notice_above_the_page(page, "stopped running")
        after_polls(page, 3)
        assert kernels_of(server.process.pid) == spare
        page.locator(NOTICE).get_by_role("button", name="Carry on").click()
        play_on(page)


def test_a_page_whose_network_comes_back_plays_on(app, page):
    open_in_app(page, app, "chaos_play.ipynb")
    page.route("**/api/kernels/*", lambda route: None)  # no answer ever comes
    expect_notice_above_the_page(page, "not answering")
    page.unroute("**/api/kernels/*")
    expect(page.locator(NOTICE)).to_have_count(0)
    make_a_move(page, "chaos")


@pytest.mark.thorough
def test_jupyterlab_runs_a_lesson_again(page, tmp_path):
    with Server("lab", tmp_path) as server:
        open_in_lab(page, server, "chaos_play.ipynb")
        run_all(page)
        begin_a_game(page)
        after_polls(page, 1)
        server.stop()
        expect_notice_above_the_page(page, "not answering")
        server.start()
        play_on(page)


def test_jupyterlab_leaves_running_ones_own_notebook_to_its_owner(page, tmp_path):
    with Server("lab", tmp_path) as server:
        cells = ["open('runs', 'a').write('x')", "import rules_explorer as rx; rx.explore('chaos')"]
        write_notebook(server.folder / "mine.ipynb", cells)
        page.goto(f"{server.url}/lab/tree/mine.ipynb?token={server.token}")
        run_all(page)
        after_polls(page, 1)
        server.stop()
        expect_notice_above_the_page(page, "not answering")
        page.wait_for_function(POLL_UNTIL_A_DIALOG, polling=100)
        expect(page.locator(".jp-Dialog")).to_have_count(0)
        server.start()
        expect_notice_above_the_page(page, "Run All Cells")
        assert (server.folder / "runs").read_text() == "x"
        run_all(page)
        expect(page.locator(NOTICE)).to_have_count(0)
        make_a_move(page, "chaos")
