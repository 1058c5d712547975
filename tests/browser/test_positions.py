"""Editing a position and looking at its futures, with fingers and with the keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.access import serious_faults, tab_to
from tests.browser.pages import DRAWN_TO_MEASURE, Board, open_in_app

EDIT, START, LOOK = "Edit this position", "Start from this position", "What could happen?"


@pytest.fixture
def phone(browser):
    size = {"width": 360, "height": 740}
    context = browser.new_context(viewport=size, has_touch=True, reduced_motion="reduce")
    yield context.new_page()
    context.close()


def drag_with_a_finger(page, start, end):
    touch = page.context.new_cdp_session(page)
    halfway = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
    for kind, (x, y) in ("touchStart", start), ("touchMove", halfway), ("touchMove", end):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def point_in(target, across):
    target.tap(trial=True)  # waits until it has stopped moving
    box = target.bounding_box()
    return box["x"] + across, box["y"] + box["height"] / 2


def test_on_a_small_phone_i_hold_125_survives_a_reload_and_has_its_futures(phone, app):
    open_in_app(phone, app, "fire_play.ipynb")
    board = Board(phone, 0)
    phone.wait_for_function(DRAWN_TO_MEASURE)
    board.button(EDIT).tap()
    for coal in "75", "100", "25":
        board.target(f"add {coal}").tap()
    expect(board.target("coals 0")).to_have_accessible_name("Ana's coals: 75, 100, 25, Drawing now")
    for part in board.banner, board.canvas, board.button(START):
        expect(part).to_be_in_viewport(ratio=0.99)
    start, end = point_in(board.target("coals 0"), 16), point_in(board.target("coals 2"), 60)
    drag_with_a_finger(phone, start, end)
    expect(board.banner).to_contain_text("Ben draws before Cy")

    phone.reload()
    board = Board(phone, 0)
    expect(board.banner).to_contain_text("Ben draws before Cy")
    board.target("coals 2").tap()
    expect(board.target("take 0")).to_have_accessible_name("Take away 75")
    board.target("take 0").tap()
    expect(board.banner).to_contain_text("Ana is to move")
    board.button(START).tap()
    expect(board.banner).to_contain_text("stop and keep 125")

    board.button(LOOK).tap()
    marks = phone.locator("rx-futures i")
    expect(marks).to_have_count(200)
    expect(phone.locator(".rx-futures")).to_be_in_viewport(ratio=0.99)
    expect(marks.last).to_have_css("animation-name", "none")
    marks.last.tap()
    expect(phone.locator(".rx-futures")).to_contain_text("Ana loses 100")
    board.button("Step through it").tap()
    board.button("Play").tap()
    expect(phone.locator(".rx-one-future .rx-page")).to_contain_text("devil")


@pytest.mark.slow
def test_a_position_and_its_futures_by_keyboard(page, app):
    open_in_app(page, app, "chaos_play.ipynb")
    board, keys = Board(page, 0), page.keyboard
    tab_to(page, board.button(EDIT))
    keys.press("Enter")
    expect(board.target("b2")).to_have_accessible_name("Stack on b2: empty")
    expect(board.target("b2")).to_be_focused()
    keys.press("ArrowLeft")
    keys.press("Enter")
    expect(board.target("a2")).to_have_class("rx-likely")
    expect(board.target("a2")).to_be_focused()
    for key in "Tab", "Tab", "Tab", "Enter":
        keys.press(key)
    expect(board.target("a2")).to_have_accessible_name("Stack on a2: blue")
    assert serious_faults(page) == set()
    tab_to(page, board.button(START))
    keys.press("Enter")

    tab_to(page, board.button(LOOK))
    keys.press("Enter")
    expect(page.locator("rx-futures i")).to_have_count(200)
    assert serious_faults(page) == set()
    expect(page.locator("rx-futures > div").first).to_be_focused()
    keys.press("End")
    expect(page.locator(".rx-futures")).to_contain_text("Blue does not win")
    keys.press("Enter")
    expect(board.button("Play")).to_be_focused()
    tab_to(page, board.button("Back to the futures"))
    keys.press("Enter")
    expect(page.locator("rx-futures > div").first).to_be_focused()
