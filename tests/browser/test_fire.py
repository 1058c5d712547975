import re

import pytest
from playwright.sync_api import expect

from rules_explorer.drawing import art
from rules_explorer.drawing.space import WIDE
from rules_explorer.games.fire.layout import layout
from tests.browser.pages import Board, open_in_app, open_in_lab, run_all
from tests.browser.twins import looks_the_same

TASKS, GAME, EXAMPLE, QUIZ, OWN = range(5)
BAR = layout(WIDE, 3).bar
BET_BUTTON = 588, BAR.y + 22
ANAS_ROW, BENS_ROW = (650, 115), (650, 205)


def finish_round(game):
    """Take one coal, keep it if it is no devil, and let the bots finish."""
    game.press("draw")
    expect(game.side).to_contain_text(re.compile("Ana draws|A devil! Ana"))
    if "Ana draws" in game.side.inner_text():
        expect(game.target("stop")).to_have_accessible_name(re.compile("Stop and keep"))
        game.press("stop")
    expect(game.side).to_contain_text(re.compile("Ben draws|A devil! Ben"))
    game.button("Skip ahead").click()
    expect(game.side).to_contain_text("Round 2 begins")


# Pictures from a dense screen average four pixels, which evens out the smoothing of edges.
@pytest.mark.parametrize("page", [2], indirect=True, ids=["dense screen"])
def test_a_newcomer_runs_the_lesson_and_plays_a_round(page, lab):
    page.goto(lab.first_url)
    expect(page.get_by_role("heading", name="Rules Explorer")).to_be_visible()
    open_in_lab(page, lab, "fire.ipynb")
    expect(page.locator(".jp-OutputArea img").first).to_be_visible()
    expect(page.locator(".rx")).to_have_count(0)
    assert "fire.ipynb is not trusted" in lab.log.read_text()

    run_all(page)
    expect(page.locator(".rx-steps").first).to_be_in_viewport()
    expect(page.locator(".rx-run-first")).to_be_hidden()
    game = Board(page, GAME)
    game.expect_colour(*ANAS_ROW, art.PANEL_LIT)
    game.expect_colour(*BENS_ROW, art.PANEL)

    game.press("chip 500", "bet")
    expect(game.banner).to_contain_text("Ana has only 200 in chips, so cannot bet 500")
    game.expect_colour(*BET_BUTTON, art.FELT)

    game.press("clear", "chip 100")
    game.expect_colour(*BET_BUTTON, art.GOLD)
    game.press("bet")
    expect(game.banner).to_contain_text("draw your first coal")
    expect(game.side).to_contain_text("The bets are shown: Ana 100")
    game.expect_colour(BAR.x + 12, BAR.y + 22, art.GOLD)

    game.button("Undo").click()
    expect(game.side).to_contain_text("Nothing has happened yet")
    game.expect_colour(*BET_BUTTON, art.PANEL_LIT)

    # By keyboard, with the focus staying on the board from one move to the next.
    game.target("chip 50").focus()
    page.keyboard.press("Enter")
    expect(game.target("bet")).to_have_accessible_name("Bet 50")
    game.target("bet").focus()
    page.keyboard.press("Space")
    expect(game.target("draw")).to_be_focused()
    finish_round(game)
    expect(game.banner).to_contain_text("Ana, tap chips")
    game.expect_colour(*BET_BUTTON, art.PANEL_LIT)
    before, story = game.picture(), game.side.inner_text()

    page.keyboard.press("Control+s")
    expect(page.locator(".jp-mod-dirty")).to_have_count(0)
    assert "widget-view" in (lab.folder / "fire.ipynb").read_text(encoding="utf-8")
    page.goto(f"{lab.url}/lab/tree/fire.ipynb")
    expect(page.locator(".rx")).to_have_count(5)
    game = Board(page, GAME)
    game.expect_colour(*BET_BUTTON, art.PANEL_LIT)
    # A whole repaint equals what many small ones had built up, but for the smoothing of edges.
    assert looks_the_same(game.picture().tobytes(), before.tobytes(), within=40)
    assert game.side.inner_text() == story
    game.press("chip 10")
    expect(game.target("bet")).to_have_accessible_name("Bet 10")

    game.target("chip 10").focus()
    for _key in range(len(game.root.locator("[data-target]").all())):
        page.keyboard.press("Tab")
    expect(game.button("Story")).to_be_focused()
    game.target("chip 10").focus()
    page.keyboard.press("Shift+Tab")
    expect(game.canvas).not_to_be_focused()

    box = game.canvas.bounding_box()
    page.mouse.move(box["x"] + 400, box["y"] + 250)
    page.mouse.wheel(0, 300)
    moved = "([canvas, top]) => canvas.getBoundingClientRect().top < top - 100"
    page.wait_for_function(moved, arg=[game.canvas.element_handle(), box["y"]])


def test_the_app_opens_already_run_and_takes_a_move(page, app):
    page.goto(app.first_url)
    page.get_by_role("link", name="Escape from the Fire").first.click()
    tasks = Board(page, TASKS)
    expect(page.get_by_text("import rules_explorer")).to_be_hidden()
    expect(page.locator(".rx-run-first")).to_be_hidden()
    tasks.button("3 Bet").click()
    tasks.press("chip 100")
    tasks.expect_colour(*BET_BUTTON, art.GOLD)
    tasks.press("bet")
    expect(tasks.banner).to_contain_text("Well done")

    own = Board(page, OWN)
    for label in "Start from this position", "Advanced", "Save and open", "Save":
        own.button(label).click()
    expect(own.root).to_contain_text("Saved as")
    with page.expect_download() as download:
        own.root.get_by_role("link", name="Download a copy").click()
    assert download.value.path().read_text() == (app.folder / "fire-1.toml").read_text()
    with page.expect_file_chooser() as chooser:
        own.root.get_by_text("From this device").click()
    text = b'game = "fire"\nplayers = ["Dara", "Eli"]'
    chooser.value.set_files({"name": "mine.toml", "mimeType": "text/plain", "buffer": text})
    expect(own.banner).to_contain_text("Dara, tap chips")

    page.locator(".rx-ways").get_by_role("link", name="Rules").click()
    page.get_by_label("Search the rules").fill("cannot afford")
    expect(page.locator(".rx-card").first).to_contain_text("Paying a pact")


def test_the_lab_redraws_when_a_bet_moves(page, app):
    open_in_app(page, app, "fire_lab.ipynb")
    lab = Board(page, 1).root
    lab.get_by_label("Everyone draws").select_option("for the highest bet")
    expect(lab.locator(".rx-table")).to_contain_text("87.0%")
    lines = lab.locator(".bqplot").first.locator("path.line")
    expect(lines).to_have_count(5)
    drawn = lines.first.get_attribute("d")
    readout = lab.locator(".widget-slider", has_text="Cy bets").locator(".widget-readout")
    readout.fill("200")
    readout.press("Enter")
    expect(lab.locator(".rx-table")).to_contain_text("71.6%")
    expect(lines.first).not_to_have_attribute("d", drawn)
