"""A phone beside the real box: the score pad, a reload, and a dispute."""

import re

import pytest
from playwright.sync_api import expect

from rules_explorer.serve.site import rules
from rules_explorer.serve.site.pages import rules_folder
from rules_explorer.ui.page.folder import FILE as KEPT_WORK
from tests.browser.pages import open_in_app
from tests.browser.programs import write_notebook

pytestmark = pytest.mark.slow
PHONE = {"width": 360, "height": 750}
MISFITS = """(root) => [...root.querySelectorAll("button, summary, input, nav a")]
    .filter((target) => target.checkVisibility())
    .filter((target) => {
        const { width, height, left, right } = target.getBoundingClientRect();
        return Math.min(width, height) < 43.5 || left < 0 || right > innerWidth;
    })
    .map((target) => target.outerHTML)"""


def expect_to_fit(root):
    assert root.evaluate(MISFITS) == []
    assert root.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_round_is_scored_survives_a_reload_and_a_dispute_is_settled(app, page):
    def tap(*labels):
        for label in labels:
            root.get_by_role("button", name=label, exact=True).locator("visible=true").last.click()

    page.set_viewport_size(PHONE)
    write_notebook(app.folder / "pad.ipynb", ["import rules_explorer as rx; rx.table('rummikub')"])
    open_in_app(page, app, "pad.ipynb")
    root = page.locator(".rx")
    expect(root.get_by_role("img", name="The table, set up for 3 players")).to_be_in_viewport()
    expect_to_fit(root)
    tap("Score pad")
    root.get_by_placeholder("Player 1").fill("Mina")
    tap("Start scoring", "Next", "2", "3", "Next", "10", "Joker")
    expect(root.locator(".rx-slots .rx-on")).to_have_text("10 J")
    expect(root.get_by_role("button", name="Work out the score")).to_be_in_viewport()
    expect_to_fit(root)
    tap("Work out the score")
    winner = root.get_by_role("row", name=re.compile(r"Mina \+45 45"))
    expect(winner).to_be_visible()
    expect_to_fit(root)

    page.wait_for_function("Object.keys(localStorage).some((key) => key.endsWith('/rounds'))")
    (app.folder / KEPT_WORK).unlink()  # the browser's copy is enough
    page.reload()
    expect(winner).to_be_visible()

    tap("Settle a dispute")
    root.get_by_role("textbox").fill("How long can a turn take?")
    expect(root.get_by_text("One minute is usual").locator("visible=true")).to_be_in_viewport()
    expect_to_fit(root)
    root.get_by_role("textbox").fill("Can we play in teams?")
    expect(root.get_by_text("No rule seems to say.")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("code", "question", "answer", "unsettled"),
    [
        ("en", "I can't afford to pay the 50", "Paying a pact", "Is there a time limit?"),
        ("fa", "بازی کی تمام می‌شود؟", "پایان بازی", "می‌شود به دوستم قرض بدهم؟"),
    ],
)
def test_a_plain_rules_page_searches_itself(code, question, answer, unsettled, page, tmp_path):
    rules.write(tmp_path, code)
    page.set_viewport_size(PHONE)
    page.goto((tmp_path / rules_folder(code) / "fire.html").as_uri())
    page.get_by_role("searchbox").fill(question)
    card = page.locator(".answer", has=page.get_by_text(answer, exact=True))
    expect(card).to_have_attribute("open", "")
    expect(page.locator("#doubt")).to_be_hidden()
    expect_to_fit(page.locator("main"))
    card.get_by_role("link").click()
    expect(page.get_by_role("heading", name=answer)).to_be_in_viewport()
    page.get_by_role("searchbox").fill(unsettled)
    expect(page.locator("#doubt")).to_be_in_viewport()
    expect(page.locator(".answer[open]")).to_have_count(0)
