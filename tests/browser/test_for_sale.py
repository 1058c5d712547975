import pytest
from playwright.sync_api import expect

from rules_explorer.drawing import art
from rules_explorer.drawing.space import WIDE
from rules_explorer.games.for_sale import art as cards
from rules_explorer.games.for_sale.layout import layout
from tests.browser.pages import Board, open_in_app, open_in_lab, run_all
from tests.browser.twins import everything_shown, looks_the_same, open_scenario

pytestmark = pytest.mark.slow

TASKS, BOX, GAME = range(3)
BID_BUTTON = 380, layout(WIDE, 3).bar_top + 22
BENS_CARD = 360, layout(WIDE, 3).seats[1].spot[1] + 15
SALE = """
game = "for_sale"
seed = 1
moves = ["cheque 0", "cheque 8", "cheque 15", "sell {}", "sell {}"]
[setup]
first = "Ben"
properties = [[3, 9, 17, 28], [6, 11, 20, 24], [2, 12, 15, 30]]
"""


def test_an_auction_in_each_edition_and_a_sealed_sale(page, lab):
    open_in_lab(page, lab, "for_sale.ipynb")
    run_all(page)
    game = Board(page, GAME)
    game.press("offer 22")
    expect(game.banner).to_contain_text("Ana, bid for property 22")
    game.press("all", "more")
    game.expect_colour(*BID_BUTTON, art.FELT)
    game.press("bid")
    expect(game.banner).to_contain_text("holds only 20, so a bid of 21 is too much")
    game.press("less")
    game.expect_colour(*BID_BUTTON, art.GOLD)
    game.press("bid")
    expect(game.side).to_contain_text("Ana wins property 22 and, being the seller, pays 20")

    shown = []
    for ben, cy in (6, 2), (24, 15):
        open_scenario(game, SALE.format(ben, cy), "Ana, tap one of your properties")
        expect(game.banner).not_to_contain_text("Hint")
        game.expect_colour(*BENS_CARD, cards.BACK)
        shown.append(everything_shown(game))
    assert shown[0][0] == shown[1][0]
    assert looks_the_same(shown[0][1], shown[1][1])
    game.button("Story").click()
    game.press("sell 17")
    expect(game.side).to_contain_text("The properties turn over: Ana 17, Ben 24, Cy 15")
    expect(game.side).to_contain_text("Ana's 17 comes next, and takes the cheque for 8")
    assert not looks_the_same(shown[1][1], game.picture().tobytes())

    Board(page, BOX).button("Published rules").click()
    tasks = Board(page, TASKS)
    tasks.button("2 Pass").click()
    expect(tasks.target("pass")).to_have_accessible_name("Pass: take 5, pay 2")
    tasks.press("pass")
    expect(tasks.banner).to_contain_text("pay only half of your bid")
    game = Board(page, GAME)
    game.press("all", "bid")
    expect(game.side).to_contain_text("takes property 22 and pays the full 18")


def test_the_lab_follows_what_is_typed(page, app):
    open_in_app(page, app, "for_sale_lab.ipynb")
    lab = Board(page, 2).root
    expect(lab).to_contain_text("Property 20 earns a cheque of 9.4")
    bar = lab.locator("rect.bar").first
    expect(lab.locator("rect.bar")).to_have_count(4)
    lab.get_by_title("Ben").fill("27 28 29 30")
    page.keyboard.press("Enter")
    expect(lab.locator(".rx-table")).to_contain_text("0.0%")
    expect(bar).to_have_attribute("height", "0")
