"""Finding one's way: the first sight of a lesson, its parts, the bar, and a position's link."""

import re

import pytest
from playwright.sync_api import expect

from rules_kernel.game import games
from tests.browser.pages import DRAWN_TO_MEASURE, Board, make_a_move, open_in_app

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("folder", ["", "fa/"])
@pytest.mark.parametrize("game", games())
def test_a_lesson_opens_on_its_first_task_wholly_in_view(page, app, game, folder):
    open_in_app(page, app, f"{folder}{game}.ipynb")
    task = page.locator(".rx").first
    for width, height in (1366, 660), (390, 750):
        page.set_viewport_size({"width": width, "height": height})
        expect(task.locator("[data-target]").first).to_be_attached()
        page.wait_for_function(DRAWN_TO_MEASURE)
        for part in page.locator(".rx-ways"), task.locator(".rx-banner"), task.locator("canvas"):
            expect(part).to_be_in_viewport(ratio=0.999)
    page.set_viewport_size({"width": 360, "height": 700})
    # The page lays itself out a moment after the window changes, so this waits for it.
    expect(page.locator(".rx-ways")).to_have_js_property("scrollWidth", 360)


def test_a_part_is_built_when_it_is_opened_and_survives_back_and_a_reload(page, app):
    open_in_app(page, app, "fire.ipynb")
    boards, quiz = page.locator("canvas"), page.get_by_role("heading", name="Is this allowed?")
    expect(boards).to_have_count(1)
    expect(quiz).to_be_hidden()
    page.get_by_role("link", name="Next: You are ready to play").click()
    expect(boards).to_have_count(2)
    page.get_by_text("Contents").click()
    page.locator(".rx-ways").get_by_role("link", name="Is this allowed?").click()
    expect(quiz).to_be_in_viewport()
    page.reload()
    expect(quiz).to_be_in_viewport()
    expect(page.get_by_role("button", name="Yes")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="You are ready to play")).to_be_in_viewport()


@pytest.mark.thorough
def test_the_bar_leads_round_a_games_pages_and_home(page, app):
    open_in_app(page, app, "chaos.ipynb")
    bar = page.locator(".rx-ways")
    for way in "Play", "Rules", "Odds", "At the table", "Learn":
        bar.get_by_role("link", name=way).click()
        expect(bar.locator("b")).to_have_text(way)
        expect(page.locator(".rx").first).to_be_visible()
    bar.get_by_role("link", name="All the games").click()
    expect(page).to_have_url(re.compile("start.ipynb"))
    assert page.request.get(page.locator("[property='og:image']").get_attribute("content")).ok


def test_a_positions_link_opens_it_for_someone_else(page, other_page, app):
    open_in_app(page, app, "chaos_play.ipynb")
    make_a_move(page, "chaos")
    mine = Board(page, 0)
    expect(mine.side).to_contain_text("Red places")
    expect(mine.target("a1")).to_be_attached()
    position = mine.position.text_content()
    mine.button("Advanced").click()
    mine.button("Save and open").click()
    link = mine.root.locator(".rx-url").get_attribute("href")
    mine.press("a1")  # the link is to the position as it was
    other_page.goto(link)
    expect(Board(other_page, 0).position).to_have_text(position)
    other_page.goto(link[:-12])
    expect(other_page.get_by_role("alert").filter(has_text="cut short")).to_be_visible()
