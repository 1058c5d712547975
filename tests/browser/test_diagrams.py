"""Diagrams in a real browser: lighting up, and filling in by touch and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.access import serious_faults
from tests.browser.pages import open_in_app
from tests.browser.programs import write_notebook

pytestmark = pytest.mark.slow
PHONE = {"width": 360, "height": 700}
PUT_BACK = ["1/2"] * 5 + ["1/4"] * 4 + ["3/4"]
NEWS_FROM_ANOTHER_TAB = """(count) => dispatchEvent(new StorageEvent("storage", {
    key: "rules-explorer:/course/2/someone/hints/2a",
    newValue: JSON.stringify([Date.now() + count, count]) }))"""
# A busy browser takes keys before timers, so it may be long until a new drawing's script starts.
NEW_DRAWINGS_NEVER_START = """() => new MutationObserver(() => {
    document.querySelectorAll("rx-fill-in").forEach((drawing) => drawing.stay.abort());
}).observe(document.body, { childList: true, subtree: true })"""
NOTE_ANY_GAP_IN_KEEPING = """(row) => new MutationObserver(() => {
    if (!row.className.includes("rx-typing:")) row.dataset.gap = "";
}).observe(row, { attributeFilter: ["class"] })"""
FITS = "(part) => part.scrollWidth <= part.clientWidth"


def test_an_event_lights_the_same_outcomes_in_every_cell_of_a_notebook(page, app):
    setup = (
        "import rules_kernel as rk, rules_explorer as rx\n"
        "two = rk.draws({'red': 3, 'blue': 2}, 2)\n"
        "events = {'same': lambda a, b: a == b, 'red first': lambda a, b: a == 'red'}\n"
    )
    write_notebook(app.folder / "linked.ipynb", [setup + "rx.tree(two, events)", "rx.grid(two)"])
    open_in_app(page, app, "linked.ipynb")
    tree, grid = page.locator("rx-linked").first, page.locator("rx-linked").last
    expect(grid.locator(".rx-cell")).to_have_count(20)
    expect(grid.locator("[data-state]")).to_have_count(20)
    tree.get_by_role("button", name="same", exact=True).first.click()
    expect(grid.locator("[data-state=lit]")).to_have_count(8)
    tree.get_by_role("group", name="Given").get_by_role("button", name="red first").click()
    expect(grid.locator("[data-state=lit]")).to_have_count(6)
    expect(grid.locator("[data-state=faded]")).to_have_count(8)
    expect(grid.get_by_role("status")).to_contain_text("6/12 = 50%")
    tree.locator("[data-key='2.1']").click()  # a branch is a chance, given the path before it
    expect(tree.get_by_role("status")).to_contain_text("6/8 = 75%")
    assert not serious_faults(page)


@pytest.mark.parametrize(("folder", "marks"), [("", "8 of 10 marks"), ("fa/", "8 نمره از 10")])
def test_a_tree_is_filled_in_on_a_phone_and_outlasts_a_reload(page, app, folder, marks):
    page.set_viewport_size(PHONE)
    open_in_app(page, app, f"{folder}course/2_replacement.ipynb")
    card = page.locator(".rx-boxed", has=page.locator(".rx-question-2g"))
    boxes = card.locator("[data-box]")
    expect(boxes.first.locator("..")).to_have_attribute("data-sign", "")
    boxes.first.focus()
    for typed in PUT_BACK[:4]:
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
    page.reload()
    page.locator(".rx-known button").first.click()  # it asks whose work this is
    expect(boxes.nth(3)).to_have_value("1/2")
    expect(boxes.first.locator("..")).to_have_attribute("data-sign", "")
    for box, typed in zip(boxes.all()[4:], PUT_BACK[4:], strict=True):
        box.fill(typed)
    card.locator(".rx-primary").dblclick()
    expect(card.get_by_role("status")).to_contain_text(marks)
    expect(card.locator("[data-sign=wrong]")).to_have_count(2)
    expect(card.locator("[data-sign=carried]")).to_have_count(7)
    assert card.locator(".rx-wide-part").evaluate(FITS)
    assert (boxes.first.bounding_box()["x"] > boxes.nth(8).bounding_box()["x"]) == bool(folder)
    assert not serious_faults(page)
    boxes.nth(1).fill("1/3")
    expect(card.locator("[data-sign=wrong]")).to_have_count(1)


def test_typing_in_a_diagram_goes_on_when_kept_work_arrives(page, app):
    open_in_app(page, app, "course/2_replacement.ipynb")
    card = page.locator(".rx-boxed", has=page.locator(".rx-question-2g"))
    boxes, drawn = card.locator("[data-box]"), card.locator("rx-fill-in")
    expect(boxes.first.locator("..")).to_have_attribute("data-sign", "")
    boxes.nth(1).focus()
    page.keyboard.type("1/")
    page.evaluate(NEW_DRAWINGS_NEVER_START)
    controls = card.locator(".rx-question-2g")
    controls.evaluate(NOTE_ANY_GAP_IN_KEEPING)
    for news in range(2):
        turn = drawn.get_attribute("data-turn")
        page.evaluate(NEWS_FROM_ANOTHER_TAB, news)
        expect(drawn).not_to_have_attribute("data-turn", turn)
    page.keyboard.type("2\n1/3")
    expect(boxes.nth(1)).to_have_value("1/2")
    expect(boxes.nth(2)).to_have_value("1/3")
    assert controls.get_attribute("data-gap") is None
    page.reload()
    page.locator(".rx-known button").first.click()
    expect(boxes.nth(2)).to_have_value("1/3")
