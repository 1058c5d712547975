"""Rough use, in a real JupyterLab."""

import pytest
from playwright.sync_api import expect

from rules_explorer.drawing import art
from tests.browser.pages import Board, open_in_app, run_all
from tests.browser.programs import write_notebook

pytestmark = pytest.mark.slow

CELLS = (
    "import time, rules_explorer as rx, rules_kernel as rk\n"
    "from ipywidgets.widgets import widget as every",
    'rx.explore("chaos", study=True, show="branches")',
    'held = rx.explore(rk.start("fire", ["Ana", "Ben"]))\nheld',
    "print('widgets:', len(every._instances))",
    "",
)
CHAOS, FIRE, COUNT, SPARE = range(1, 5)


def start_cell(page, number, code=None):
    cell = page.locator(".jp-Cell").nth(number)
    editor, before = cell.locator(".cm-content"), cell.locator(".jp-InputPrompt").inner_text()
    editor.fill(code) if code else editor.focus()
    page.keyboard.press("Control+Enter")
    expect(cell.locator(".jp-InputPrompt")).not_to_have_text(before)
    return cell


def run_cell(page, number, code=None):
    cell = start_cell(page, number, code)
    expect(cell.locator(".jp-InputPrompt")).not_to_contain_text("*")
    return cell.locator(".jp-OutputArea")


@pytest.mark.thorough
def test_two_games_survive_double_clicks_reruns_an_interrupt_and_a_reload(page, lab):
    write_notebook(lab.folder / "rough.ipynb", CELLS)
    page.goto(f"{lab.url}/lab/tree/rough.ipynb?token={lab.token}&reset")
    run_all(page)

    chaos = Board(page, 0)
    chaos.target("b2").dblclick(delay=150)
    expect(chaos.banner).to_contain_text("Red")
    # Both presses leave before the kernel has answered the first.
    chaos.root.evaluate(
        """root => ["a1", "c3"].forEach(id => root.querySelector(`[data-target=${id}]`).click())"""
    )
    story = ["Red places a piece on a1.", "Blue places a piece on b2."]
    expect(chaos.side.locator("li")).to_have_text(story)

    fire = Board(page, 1)
    fire.button("I am Ana").click()
    fire.press("bet")
    fire.button("I am Ben").dispatch_event("click", {"detail": 2})  # ends a double click
    count = run_cell(page, COUNT).inner_text()
    expect(fire.banner).to_contain_text("Pass the device to Ben")

    for _run in range(3):
        run_cell(page, CHAOS)
        expect(Board(page, 0).side.locator("li")).to_have_text(story)
    expect(run_cell(page, COUNT)).to_have_text(count)

    run_cell(page, FIRE, "1")
    expect(start_cell(page, SPARE, "print('asleep'); time.sleep(600)")).to_contain_text("asleep\n")
    page.get_by_role("button", name="Interrupt the kernel").click()
    expect(page.locator(".jp-OutputArea").last).to_contain_text("KeyboardInterrupt")
    run_cell(page, SPARE, "held")
    Board(page, 1).button("I am Ben").click()

    page.keyboard.press("Control+s")
    expect(page.locator(".jp-mod-dirty")).to_have_count(0)
    page.goto(f"{lab.url}/lab/tree/rough.ipynb")
    fire = Board(page, 1)
    fire.expect_colour(650, 205, art.PANEL_LIT)
    fire.press("bet")
    expect(fire.side).to_contain_text("The bets are shown: Ana 0")
    Board(page, 0).press("c3")
    expect(chaos.side.locator("li")).to_have_text(["Blue places a piece on c3.", *story])


BROKEN_WORDS = """cells => cells.flatMap((cell) => {
    const text = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT).nextNode();
    return [...(text?.data ?? "").matchAll(/\\w+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map((word) => word[0]);
})"""
CROWDED_TICKS = """axes => axes.flatMap((axis) => {
    const ticks = [...axis.querySelectorAll(".tick text")];
    return ticks.slice(1).filter((tick, n) => {
        const [a, b] = [ticks[n], tick].map((text) => text.getBoundingClientRect());
        return a.top === b.top && b.left - a.right < 4;
    }).map((tick) => tick.textContent);
})"""


@pytest.mark.parametrize("game", ["fire", "for_sale", "plague"])
def test_on_a_narrow_screen_words_stay_whole_and_ticks_apart(page, app, game):
    page.set_viewport_size({"width": 860, "height": 900})
    open_in_app(page, app, f"{game}_lab.ipynb")
    Board(page, 1 if game == "fire" else 2)  # the first with charts
    expect(page.locator(".bqplot path.line").first).to_be_attached()
    expect(page.locator(".bqplot").first.locator(".tick text").nth(7)).to_be_attached()
    assert page.locator(".rx-table :is(th, td)").evaluate_all(BROKEN_WORDS) == []
    assert page.locator(".bqplot .axis").evaluate_all(CROWDED_TICKS) == []
