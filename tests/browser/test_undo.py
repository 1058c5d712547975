"""Double taps on a phone, and the offer to undo."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import open_in_app
from tests.browser.programs import write_notebook
from tests.support.moves import ROOT

pytestmark = pytest.mark.slow
GUESTS = (ROOT / "tests" / "support" / "guest_list.py").read_text(encoding="utf-8")


@pytest.fixture
def phone(browser):
    context = browser.new_context(viewport={"width": 390, "height": 750}, has_touch=True)
    yield context.new_page()
    context.close()


def button(page, label):
    return page.get_by_role("button", name=label, exact=True).locator("visible=true").last


def tap_twice(target, pause):
    target.tap(trial=True)
    box, page = target.bounding_box(), target.page
    page.wait_for_timeout(600)  # or the browser counts that trial as a first tap
    for _tap in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(pause)
    page.wait_for_timeout(700)


def test_a_double_tap_removes_one_thing_and_undo_is_in_view(app, phone):
    write_notebook(app.folder / "guests.ipynb", [GUESTS + "\nGuestList(map(str, range(60)))"])
    open_in_app(phone, app, "guests.ipynb")
    names = phone.locator(".rx li")
    for left, pause in (59, 0), (58, 120), (57, 300):
        tap_twice(button(phone, "Remove"), pause)
        expect(names).to_have_count(left)
    expect(phone.get_by_role("alert")).to_have_text("2 was removed.")
    expect(button(phone, "Undo")).to_be_in_viewport()
    tap_twice(button(phone, "Undo"), 120)
    expect(names).to_have_count(58)

    button(phone, "Remove").focus()
    for _press in range(2):
        phone.keyboard.press("Enter")
    phone.wait_for_timeout(700)
    expect(names).to_have_count(57)


@pytest.mark.parametrize("pause", [60, 250])
def test_double_taps_on_the_score_pad_lose_nothing(app, phone, pause):
    open_in_app(phone, app, "plague_table.ipynb")
    for label in "Score pad", "Start scoring", "7", "Work out the score":
        button(phone, label).tap()
    for number in 2, 3:
        for label in f"Enter: Round {number}", "Next", str(number), "Work out the score":
            button(phone, label).tap()
    rounds = phone.locator(".rx-round")
    expect(rounds).to_have_count(3)
    for label in "Edit", "Remove it":
        tap_twice(button(phone, label), pause)
    expect(rounds).to_have_count(2)
    tap_twice(button(phone, "Clear the pad"), pause)
    expect(button(phone, "Start scoring")).to_be_visible()
    expect(button(phone, "Undo")).to_be_in_viewport()
    phone.reload()
    for count in 2, 3:
        tap_twice(button(phone, "Undo"), pause)
        expect(rounds).to_have_count(count)


def test_a_button_that_comes_under_the_finger_waits_but_a_key_repeats(app, phone):
    swap = """
import rules_explorer as rx
from rules_explorer.ui.controls import html
from rules_explorer.ui.panel import Panel

panel, said = Panel(), html()
def say(word):
    said.value += word
danger = panel.button("Danger", lambda: say("lost"))
key = panel.button("Key", lambda: say("k"))
panel.lay_out(panel.button("Open", lambda: panel.lay_out(danger, key, said)), key, said)
panel"""
    write_notebook(app.folder / "swap.ipynb", [swap])
    open_in_app(phone, app, "swap.ipynb")
    tap_twice(button(phone, "Open"), 250)
    tap_twice(button(phone, "Key"), 100)
    button(phone, "Danger").tap()
    expect(phone.get_by_text("kklost", exact=True)).to_be_visible()


def test_tiles_that_are_still_being_typed_outlast_a_reload(app, phone):
    ask = "import rules_explorer as rx; rx.lab('rummikub', 'ask')"
    write_notebook(app.folder / "ask.ipynb", [ask])
    open_in_app(phone, app, "ask.ipynb")
    phone.get_by_label("The table").fill("R1-13, B1-13")
    phone.reload()
    expect(phone.get_by_label("The table")).to_have_value("R1-13, B1-13")
    expect(phone.locator(".rx-position")).to_contain_text("B12 B13")
