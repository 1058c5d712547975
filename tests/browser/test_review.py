import pytest
from playwright.sync_api import expect

from tests.browser.pages import DRAWN_TO_MEASURE, Board, open_in_app
from tests.browser.twins import open_scenario
from tests.coach.test_review import TIMID

pytestmark = pytest.mark.slow


def test_a_review_fills_in_moves_the_board_and_offers_another_try(page, app):
    open_in_app(page, app, "fire_play.ipynb")
    game = Board(page, 0)
    open_scenario(game, TIMID, "Ben wins")
    game.button("Review").click()
    review, graph = game.root.locator(".rx-review"), game.root.locator("rx-graph")
    expect(review).to_contain_text("Better was “draw”")
    game.button("Show me").first.click()
    game.button("Your move").click()
    expect(game.banner).to_contain_text("Your move: stop")
    game.button("Back to the game").click()
    graph.click()
    expect(review).to_contain_text("After move 4 of 8")
    expect(game.banner).to_contain_text("50")
    graph.press("ArrowLeft")
    expect(graph).to_have_attribute("aria-valuenow", "3")
    game.button("Try again").first.click()
    expect(game.target("stop")).to_be_attached()
    expect(graph).to_have_attribute("aria-valuenow", "7")


@pytest.mark.parametrize(("width", "height"), [(1366, 660), (390, 750)])
def test_the_verdict_comes_into_view_and_the_graph_leads_to_the_board(page, app, width, height):
    page.set_viewport_size({"width": width, "height": height})
    open_in_app(page, app, "fire_play.ipynb")
    game = Board(page, 0)
    page.wait_for_function(DRAWN_TO_MEASURE)
    open_scenario(game, TIMID, "Ben wins")
    game.button("Story").click()  # folds it away again on a phone
    expect(game.root).not_to_contain_class("rx-unfolded")
    game.button("Review").click()
    graph, mistake = game.root.locator("rx-graph"), game.root.locator(".rx-moments h4").first
    for part in game.root.locator(".rx-figures"), mistake, graph:
        expect(part).to_be_in_viewport(ratio=0.99)
    graph.click()
    expect(game.canvas).to_be_in_viewport(ratio=0.5)
    expect(graph).to_be_in_viewport(ratio=0.99)
