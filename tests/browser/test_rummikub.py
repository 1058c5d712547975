import pytest
from playwright.sync_api import expect

from rules_explorer.drawing import art
from rules_explorer.games.rummikub import art as tiles
from tests.browser.pages import Board, open_in_app, open_in_lab, run_all

pytestmark = pytest.mark.slow

TASKS, REARRANGING, GAME, BOX, SCORING, QUIZ, PUZZLES, ASK = range(8)
DONE_BUTTON = 606, 406
FIRST_PLATES_EDGE = 14, 110


def centre(button):
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(board, tile, onto):
    mouse = board.page.mouse
    board.target(tile).hover()
    mouse.down()
    mouse.move(*centre(board.target(onto)), steps=5)
    expect(board.root.locator(".rx-ghost")).to_be_visible()
    mouse.up()
    expect(board.root.locator(".rx-ghost")).to_have_count(0)


def test_a_learner_has_a_bad_table_refused_resets_and_drags_a_split(page, lab):
    open_in_lab(page, lab, "rummikub.ipynb")
    expect(page.locator(".jp-OutputArea img").first).to_be_visible()
    run_all(page)
    board = Board(page, REARRANGING)
    board.button("3 Split").click()

    drag(board, "Y3.1", "B7.1")
    board.expect_colour(*FIRST_PLATES_EDGE, tiles.WRONG)
    board.press("done")
    expect(board.banner).to_contain_text("Not allowed: “yellow 3, blue 6, 7, 8, 9, 10” mixes")
    board.press("reset")
    expect(board.target("Y3.1")).to_have_accessible_name("yellow 3 on your rack")
    board.expect_colour(*DONE_BUTTON, art.FELT)

    drag(board, "B8.2", "B9.1")
    expect(board.target("B8.2")).to_have_accessible_name("blue 8 in B8 B9 B10")
    board.expect_colour(*DONE_BUTTON, art.GOLD)
    board.press("done")
    expect(board.banner).to_contain_text("Well done")
    expect(board.position).to_contain_text("Table: B6 B7 B8 | B8 B9 B10")

    # By keyboard alone.
    board = Board(page, TASKS)
    for name in "R4.1", "R5.1", "R6.1", "new set":
        board.target(name).press("Enter")
    expect(board.banner).to_contain_text("That works")
    board.target("done").press("Enter")
    expect(board.banner).to_contain_text("That is a run")

    ask = Board(page, ASK)
    ask.root.get_by_label("Your rack", exact=True).fill("r6 k1")
    ask.button("Find my best play").click()
    expect(ask.banner).to_contain_text("You can lay")


def test_a_finger_drags_a_tile_in_the_app(browser, app):
    with browser.new_context(viewport={"width": 820, "height": 1100}, has_touch=True) as tablet:
        page = tablet.new_page()
        page.set_default_timeout(60_000)
        open_in_app(page, app, "rummikub.ipynb")
        board = Board(page, TASKS)
        board.target("R4.1").tap()
        board.target("new set").tap()
        expect(board.target("R4.1")).to_have_accessible_name("red 4 in R4")

        screen = tablet.new_cdp_session(page)
        start, end = centre(board.target("R5.1")), centre(board.target("R4.1"))
        for kind, points in ("Start", [start]), ("Move", [end]), ("End", []):
            touches = [{"x": x, "y": y} for x, y in points]
            screen.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
            )
        expect(board.target("R5.1")).to_have_accessible_name("red 5 in R4 R5")
