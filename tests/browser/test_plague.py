import pytest
from playwright.sync_api import expect

from rules_explorer.drawing import art
from rules_explorer.games.plague import art as cards
from rules_kernel.plague import load_deck
from tests.browser.pages import Board, open_in_app
from tests.browser.twins import everything_shown, looks_the_same, open_scenario

pytestmark = pytest.mark.slow

TASKS, GAME, SANDBOX, OVERTAKING, PLAGUE_LED, QUIZ, DECK = range(7)
TRICK = """
game = "plague"
seed = 1
moves = ["play R4", "play R6"]
[setup]
first = "Ben"
hands = ["R2 R8 B5", "R4 {}", "R6 {}"]
"""
# Above a card that is not raised, but on one that is.
ABOVE = 312  # the top of a raised card, and above one that is not


def test_a_trick_hidden_hands_the_sandbox_and_a_deck_of_ones_own(page, app):
    open_in_app(page, app, "plague.ipynb")
    game = Board(page, GAME)
    expect(game.side).to_have_text("Everyone has 12 cards, and Ana leads.")
    game.button("Timeline").click()
    for told in "Cy is dealt a card.", "Ben is dealt a card.", "Ana is dealt blue 10.":
        game.button("‹ Step").click()
        expect(game.banner).to_contain_text(told)

    shown = []
    for ben, cy in ("G1 Priest", "B9 P4"), ("P1 Fortress", "G7 R10"):
        open_scenario(game, TRICK.format(ben, cy), "Ana, tap a card to play it")
        expect(game.banner).not_to_contain_text("Hint")
        game.expect_colour(380, ABOVE, cards.FACES["R"])
        game.expect_colour(450, ABOVE, art.FELT)
        shown.append(everything_shown(game))
    assert shown[0][0] == shown[1][0]
    assert looks_the_same(shown[0][1], shown[1][1])

    game.button("Story").click()
    game.press("play B5")
    expect(game.banner).to_contain_text("Ana has a red card, so must follow it")
    game.press("play R8")
    expect(game.side).to_contain_text("Ana wins the trick with red 8")
    expect(game.banner).to_contain_text("Ana, tap a card to lead it")
    assert not looks_the_same(shown[1][1], game.picture().tobytes())

    deck = Board(page, DECK)
    deck.button("Enter my own cards").click()
    deck.root.get_by_label("is card").first.fill("B11")
    deck.button("Save and use this deck").click()
    expect(deck.root.get_by_role("alert")).to_contain_text("Princess: this deck has no B11")
    deck.root.get_by_label("is card").first.fill("b2")
    deck.root.get_by_label("with a bonus of").first.fill("3")
    deck.button("Save and use this deck").click()
    with page.expect_download() as download:
        deck.root.get_by_role("link", name="Download a copy").click()
    princess = {"card": "B2", "points": 9, "name": "Princess", "per_pile": 3}
    assert princess in load_deck(download.value.path())["cards"]
    expect(Board(page, GAME).position).to_contain_text("Playing with your deck: My deck")

    sandbox = Board(page, SANDBOX)
    sandbox.press("R9", "B2", "P4")
    expect(sandbox.banner).to_contain_text("Ben wins with blue 2 (Princess)")
    expect(sandbox.banner).to_contain_text("plague 4 goes on top")
    expect(sandbox.side.get_by_text("Ben may play blue 2")).to_be_visible()


@pytest.mark.thorough
def test_the_lab_follows_the_cards(page, app):
    open_in_app(page, app, "plague_lab.ipynb")
    lab = Board(page, 2)
    expect(lab.root.locator(".rx-table")).to_contain_text("3.6%")
    line = lab.root.locator("path.line").first
    drawn = line.get_attribute("d")
    lab.press("play R10")
    expect(lab.position).to_contain_text("tops")
    expect(lab.root.locator(".rx-table")).not_to_contain_text("3.6%")
    expect(line).not_to_have_attribute("d", drawn)
