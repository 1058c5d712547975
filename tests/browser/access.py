"""Using a page with no mouse, and checking it with axe-core."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"
MOST_TABS = 150


def serious_faults(page):
    """What axe-core finds serious or critical inside our own widgets."""
    if not AXE.exists():
        missing = "axe-core is missing: npm install --no-package-lock --prefix tests/browser"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    expect(page.locator(".rx:not([lang])")).to_have_count(0)  # each has arrived on the page
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run('.rx', {resultTypes: ['violations']})")
    assert found["passes"]
    return {
        (fault["id"], node["html"][:200])
        for fault in found["violations"]
        for node in fault["nodes"]
        if node["impact"] in ("serious", "critical")
    }


def tab_to(page, control):
    """Reach a control by Tab or Shift+Tab, however far it is."""
    # How many presses to try: the exact number among a board's buttons, and otherwise one.
    way = """(control) => {
        const here = document.activeElement, fellows = [...control.parentElement.children];
        if (here === control || (here.target && fellows.includes(here))) {
            return fellows.indexOf(control) - fellows.indexOf(here);
        }
        return control.compareDocumentPosition(here) & Node.DOCUMENT_POSITION_PRECEDING ? 1 : -1;
    }"""
    handle = control.element_handle()
    for _attempt in range(MOST_TABS):
        if not (steps := handle.evaluate(way)):
            return
        for _step in range(abs(steps)):
            page.keyboard.press("Tab" if steps > 0 else "Shift+Tab")
    raise AssertionError(f"Tab does not reach {control}")


def swipe_up(page, x, y):
    screen = page.context.new_cdp_session(page)
    for kind, rise in ("Start", 0), *(("Move", step) for step in range(20, 160, 20)), ("End", None):
        touches = [] if rise is None else [{"x": x, "y": y - rise}]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
