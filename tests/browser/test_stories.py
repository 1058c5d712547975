"""A lab's story, and the answers that a phone must scroll to."""

import tomllib
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from tests.browser.pages import Board, open_in_app
from tests.browser.programs import write_notebook

PHONE = {"width": 390, "height": 750}
COUNT_ANIMATIONS = """const { animate } = Element.prototype;
window.animated = 0;
Element.prototype.animate = function (...given) {
  animated += 1;
  return animate.apply(this, given);
};"""


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_hundred_rounds_fall_on_a_phone_unless_motion_is_reduced(page, app, motion):
    page.set_viewport_size(PHONE)
    page.emulate_media(reduced_motion=motion)
    page.add_init_script(COUNT_ANIMATIONS)
    open_in_app(page, app, "fire_lab.ipynb")
    story = Board(page, 0)
    picture = story.root.locator("rx-film svg")
    expect(picture).to_have_attribute("viewBox", "0 0 371 370")
    story.button("Play one round").click()
    story.button("Try a hundred").click()
    expect(picture).to_contain_text("On average")
    expect(story.button("Next: Every bet")).to_be_in_viewport(ratio=1)
    assert (page.evaluate("animated") > 100) == (motion != "reduce")
    assert (page.evaluate("animated") == 0) == (motion == "reduce")

    lost = story.root.locator("[data-tap=bad]")
    lost.click()
    expect(picture).to_contain_text("Nobody kept 150: you lose")
    story.root.get_by_role("slider").press("Home")
    expect(picture).to_contain_text("You bet 10")
    story.button("Next: Every bet").click()
    expect(story.banner).to_contain_text("Which bet gains most?")
    page.reload()
    expect(Board(page, 0).banner).to_contain_text("Which bet gains most?")


def test_a_phone_shows_the_odds_with_the_chips_and_a_hint_above_an_open_review(page, app):
    page.set_viewport_size(PHONE)
    open_in_app(page, app, "fire_play.ipynb")
    game = Board(page, 0)
    game.button("Odds").click()
    game.press("chip 100")
    picture = game.side.get_by_role("img", name="A bet of 100")
    expect(picture).to_be_in_viewport(ratio=0.95)
    expect(game.target("bet")).to_be_in_viewport(ratio=1)
    game.press("bet")
    expect(game.target("draw")).to_be_attached()
    game.button("Timeline").click()
    for _bet in range(3):
        game.button("« Move").click()
    expect(game.target("bet")).to_be_attached()
    game.button("Review").click()
    expect(game.root.locator("rx-graph")).to_be_attached()
    game.button("Hint").click()
    expect(game.root.locator(".rx-advice li").first).to_be_in_viewport(ratio=0.95)


def test_a_lesson_leads_on_to_a_game(page, app):
    open_in_app(page, app, "chaos.ipynb")
    tasks = Board(page, 0)
    tasks.button("7 Win").click()
    expect(tasks.banner).to_contain_text("Win the game")
    tasks.press("c3")
    tasks.button("Play a real game").click()
    expect(page.get_by_role("heading", name="Play Chaos")).to_be_visible()


def test_a_named_card_fits_its_key_on_a_phone(page, app):
    page.set_viewport_size(PHONE)
    example = files("rules_kernel.plague").joinpath("decks/example.toml").read_text("utf-8")
    deck = tomllib.loads(example)["deck"] | {"invented": False}
    table = f"import rules_explorer as rx; rx.table('plague', deck={deck})"
    write_notebook(app.folder / "pad.ipynb", [table])
    open_in_app(page, app, "pad.ipynb")
    pad = Board(page, 0)
    pad.button("Score pad").click()
    pad.root.locator(".rx-primary:visible").first.click()
    expect(pad.button("Princess")).to_be_visible()
    cut = "keys => keys.filter((key) => key.scrollWidth > key.clientWidth).length"
    assert pad.root.locator(".rx-keys button").evaluate_all(cut) == 0
