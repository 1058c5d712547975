"""From the start page to a move of each game, and to everyone's first notebook."""

import pytest
from playwright.sync_api import expect

from rules_kernel.game import games
from tests.browser.pages import make_a_move, open_in_lab, play_from_the_front_door, run_all

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", games())
def test_one_click_in_the_app_leads_to_a_move(game, app, page):
    page.goto(app.first_url)
    play_from_the_front_door(page, game)
    make_a_move(page, game)
    expect(page.get_by_text("Run All Cells")).to_be_hidden()


def test_a_tablet_shows_two_cards_abreast_with_their_pictures(app, page):
    page.set_viewport_size({"width": 768, "height": 1024})
    page.goto(app.first_url)
    pictures = page.locator(".jp-RenderedMarkdown img:not([src*=chain])")
    expect(pictures).to_have_count(len(games()) + 1)
    page.wait_for_function("[...document.images].every((image) => image.naturalWidth)")
    boxes = [picture.bounding_box() for picture in pictures.all()]
    assert len({box["x"] for box in boxes}) == 2
    assert max(box["x"] + box["width"] for box in boxes) <= 768


@pytest.mark.thorough
def test_jupyterlab_keeps_the_cards_and_opens_a_board(lab, page):
    open_in_lab(page, lab, "start.ipynb")
    buttons = page.get_by_role("link", name="Play", exact=True)
    expect(buttons).to_have_count(len(games()))
    assert buttons.nth(1).bounding_box()["x"] > buttons.nth(0).bounding_box()["x"] + 200
    buttons.first.click()
    page.locator(".rx-run-first").click()
    run_all(page)
    make_a_move(page, "fire")
