"""A secret is kept if two games that differ only in it look exactly alike."""

from playwright.sync_api import expect


def open_scenario(game, text, prompt):
    """Open a scenario through the explorer's own file drawer."""
    if not game.button("Save and open").count():
        game.button("Advanced").click()
    if not game.root.locator(".rx-choose-file rx-picker label").count():
        game.button("Save and open").click()
    game.button("Story").click()
    with game.page.expect_file_chooser() as chooser:
        game.root.locator(".rx-choose-file rx-picker label").click()
    chooser.value.set_files({"name": "a.toml", "mimeType": "text/plain", "buffer": text.encode()})
    expect(game.banner).to_contain_text(prompt)


def everything_shown(game):
    """The log, the odds, a hint, what a screen reader gets, and the board's pixels."""
    story = game.side.inner_text()
    game.button("Odds").click()
    expect(game.side).to_contain_text("Exact")
    game.button("Hint").click()
    expect(game.banner).to_contain_text("Hint from the coach")
    labels = [each.get_attribute("aria-label") for each in game.root.locator("[data-target]").all()]
    words = [story, game.side.inner_text(), game.banner.inner_text(), game.position.text_content()]
    return [*words, *labels], game.picture().tobytes()


def looks_the_same(one, other, within=60):
    # Repainting part of a canvas changes the smoothing of an edge, but by much less than this.
    return max(map(abs, map(int.__sub__, one, other))) < within
