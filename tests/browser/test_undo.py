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
