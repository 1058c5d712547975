"""The style sheets and the boards together, on a phone, a laptop and a projector."""

import pytest
from playwright.sync_api import expect

from rules_explorer.course.own.draft import Draft
from rules_explorer.explorer.sharing import packed
from rules_kernel.game import games
from tests.browser.lesson import add_a_choice, button
from tests.browser.pages import DRAWN_TO_MEASURE, Board, bring_into_view, open_in_app
from tests.browser.programs import write_notebook

pytestmark = pytest.mark.slow

PHONE, ON_ITS_SIDE, SMALL_PHONE = (390, 750), (750, 390), (360, 700)
LAPTOP, PROJECTOR = (1366, 660), (1920, 1080)
PAGES_OWN = 110  # the height of a page's bar and heading
SMALLEST_TARGET = """(panel) => Math.min(...[...panel.querySelectorAll(".rx-layer button")]
    .flatMap((button) => [button.offsetWidth, button.offsetHeight]))"""
LINES_IN = """(cell) => {
    const words = new Range();
    words.selectNodeContents(cell);
    return new Set([...words.getClientRects()].map((box) => box.top)).size;
}"""
STICKING_OUT = """() => [...document.querySelectorAll("button, input, select, td, canvas")]
    .filter((part) => part.checkVisibility({visibilityProperty: true}))
    .filter((part) => {
        const { left, right } = part.getBoundingClientRect();
        return left < 0 || right > innerWidth;
    })
    .map((part) => part.outerHTML.slice(0, 120))"""


def show(page, app, cells, language="en"):
    first = f"import rules_explorer as rx\nrx.language({language!r})"
    write_notebook(app.folder / "screens.ipynb", [first, *cells])
    open_in_app(page, app, "screens.ipynb")
    expect(page.locator(".rx[lang]")).to_have_count(len(cells))
    return [Board(page, number) for number in range(len(cells))]


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.wait_for_function(DRAWN_TO_MEASURE)


def expect_nothing_sideways(page):
    for chart in page.locator(".bqplot:visible").all():  # it follows the window once it is in view
        chart.scroll_into_view_if_needed()
        fits = "(chart) => chart.querySelector('canvas').clientWidth < chart.clientWidth"
        page.wait_for_function(fits, arg=chart.element_handle())
    assert page.evaluate(STICKING_OUT) == []


@pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.thorough), "fa"])
def test_a_first_task_and_a_game_are_wholly_in_view_on_any_screen(page, app, language):
    cells = [f'rx.tasks("{game}")' for game in games()]
    cells += [f'rx.explore("{game}", seed=3)' for game in games()]
    boards = show(page, app, cells, language)
    for size in PHONE, LAPTOP, PROJECTOR:
        resize(page, size)
        for cell, board in zip(cells, boards, strict=True):
            expect(board.root.locator(".rx-layer button").first).to_be_attached()
            panel, canvas = board.root.bounding_box(), board.canvas.bounding_box()
            assert panel["height"] <= size[1] - PAGES_OWN + 1, (size, cell)
            assert board.root.evaluate(SMALLEST_TARGET) >= 44, (size, cell)
            assert canvas["width"] > 0.59 * size[0], (size, cell)
            if language == "fa":
                right = canvas["x"] + canvas["width"]
                assert right == pytest.approx(panel["x"] + panel["width"], abs=1)


@pytest.mark.thorough
def test_a_bet_is_begun_upright_and_finished_with_the_phone_on_its_side(page, app):
    [task] = show(page, app, ['rx.tasks("fire")'])
    resize(page, PHONE)
    task.root.locator(".rx-step").nth(2).click()
    task.press("chip 100")
    expect(task.target("bet")).to_have_accessible_name("Bet 100")
    resize(page, ON_ITS_SIDE)
    board, banner = task.canvas.bounding_box(), task.banner.bounding_box()
    assert board["height"] <= ON_ITS_SIDE[1]
    assert banner["x"] > board["x"] + board["width"]
    task.press("bet")
    expect(task.banner).to_contain_text("Well done")


def test_nothing_sticks_out_of_a_small_phone_and_a_mistake_comes_into_view(page, app):
    drawers = "players", "options", "branches", "files"
    cells = ['rx.box("plague")', 'rx.lab("fire")', 'rx.lab("rummikub", "ask")']
    cells += [f'rx.explore("{game}", study=True, show="editor")' for game in games()]
    cells += [f'rx.explore("fire", show=["timeline", "{name}"])' for name in drawers]
    box = show(page, app, cells)[0]
    resize(page, SMALL_PHONE)
    box.button("Enter my own cards").click()
    box.root.get_by_label("powers").first.fill("1 1")
    box.button("Save and use this deck").click()
    expect(box.root.get_by_role("alert").filter(has_text="red line")).to_be_in_viewport(ratio=1)
    expect_nothing_sideways(page)


@pytest.mark.thorough
def test_the_lesson_with_the_widest_table_fits_a_small_phone(page, app):
    open_in_app(page, app, "course/3_expectation.ipynb")
    name = page.get_by_label("Your name").first
    name.fill("Sam")
    name.press("Enter")
    for panel in page.locator(".rx").all():
        bring_into_view(panel)
    expect(page.locator(".rx-tabs").last).to_be_attached()
    resize(page, SMALL_PHONE)
    expect_nothing_sideways(page)


def test_a_teachers_copy_has_contents_and_keeps_its_tables_whole_on_a_small_phone(page, app):
    resize(page, SMALL_PHONE)
    open_in_app(page, app, f"course/own.ipynb?lesson={packed(Draft.copy_of(7, 307).text)}")
    page.locator("rx-contents summary").click()
    page.get_by_role("button", name="Work it out exactly").click()
    expect(page.get_by_role("heading", name="Work it out exactly")).to_be_in_viewport(ratio=1)
    assert page.get_by_role("cell", name="252").evaluate(LINES_IN) == 1
    expect_nothing_sideways(page)


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_a_teacher_sees_her_lessons_parts_after_each_change(page, app, size):
    resize(page, size)
    open_in_app(page, app, "course/teacher.ipynb")
    bring_into_view(page.locator(".rx").last)
    editor = page.locator(".rx-editor")
    button(page, "Make a copy").click()
    expect(editor.locator(".rx-part-list")).to_be_in_viewport(ratio=0.99)
    add_a_choice(page, "Which?")
    expect(editor.locator(".rx-part-list")).to_contain_text("Which?")
    expect(editor.locator(".rx-part-list")).to_be_in_viewport(ratio=0.99)
