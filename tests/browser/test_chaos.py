import pytest
from playwright.sync_api import expect

import rules_kernel as rk
from rules_explorer.drawing.space import WIDE
from rules_explorer.games.chaos.board import WAITING
from rules_explorer.games.chaos.grid import SIDES
from rules_explorer.games.chaos.layout import layout
from rules_kernel.chaos.rulebook import OVERFULL
from tests.browser.pages import Board, open_in_app, open_in_lab, run_all

pytestmark = pytest.mark.slow

EXAMPLE, AVALANCHE = 2, 2
START = rk.start("chaos", setup=OVERFULL)
EVENTS = START.play("place a1").events
GRID = layout(WIDE, START.size).grid

# Keeps a fingerprint of each different frame.
WATCH = """canvas => {
    const small = new OffscreenCanvas(90, 55).getContext("2d", {willReadFrequently: true});
    window.seen = new Set();
    (function look() {
        small.drawImage(canvas, 0, 0, 90, 55);
        seen.add(small.getImageData(0, 0, 90, 55).data.reduce((sum, n) => (sum * 31 + n) | 0));
        requestAnimationFrame(look);
    })();
}"""


def expect_stacks(board, state):
    """Every piece on the canvas, by the colour of its side."""
    expect(board.position).to_have_text(str(state))
    for cell, stack in enumerate(state.stacks):
        for level, colour in enumerate(stack):
            x, y = GRID.place(cell, level, len(stack))
            board.expect_colour(x - 16, y + 7, SIDES[colour])


def watch_the_chain(page):
    board = Board(page, EXAMPLE)
    expect_stacks(board, START)
    board.canvas.evaluate(WATCH)
    board.press("a1")
    expect(board.banner).to_contain_text("Red, tap a cell")
    expect_stacks(board, EVENTS[-1].state)
    return board


def test_a_chain_can_be_watched_rewound_and_interrupted(page, lab):
    open_in_lab(page, lab, "chaos.ipynb")
    run_all(page)
    board = watch_the_chain(page)
    assert page.evaluate("seen.size") > 2 * len(EVENTS), "pieces should be seen in flight"

    for event in EVENTS[-2::-1]:
        board.button("‹ Step").click()
        expect(board.banner).to_contain_text(event.text())
        expect_stacks(board, event.state)
    x, y = GRID.centre(0)
    board.expect_colour(x - 54, y, WAITING)

    board.button("Play").click()
    expect(board.banner).to_contain_text("explodes")
    board.button("Undo").click()
    expect_stacks(board, START)
    board.button("Move »").click()
    expect_stacks(board, EVENTS[-1].state)


def test_with_reduced_motion_nothing_flies(page, app):
    page.emulate_media(reduced_motion="reduce")
    open_in_app(page, app, "chaos.ipynb")
    watch_the_chain(page)
    assert page.evaluate("seen.size") <= 1 + len(EVENTS)


@pytest.mark.thorough
def test_the_longest_chain_plays_while_the_rest_of_the_page_answers(page, app):
    open_in_app(page, app, "chaos_lab.ipynb")
    orders, board = Board(page, 3), Board(page, AVALANCHE)
    board.root.get_by_label("Speed").select_option("Fast")
    board.canvas.evaluate(WATCH)
    board.button("Play").click()
    expect(board.banner).to_contain_text("A piece from")
    orders.button("‹ Step").click()
    expect(orders.banner).to_contain_text("under way")
    expect(board.button("Pause")).to_be_enabled()
    board.canvas.scroll_into_view_if_needed()
    expect(board.banner).to_contain_text("Red, tap a cell", timeout=240_000)
    assert page.evaluate("seen.size") > 165
