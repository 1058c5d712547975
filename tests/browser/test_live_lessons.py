"""Our lessons and a teacher's reach a live page by one route."""

import pytest
from playwright.sync_api import expect

from tests.support.live import LiveClass

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("is_own", [False, True])
def test_the_contents_lead_to_each_heading_and_persian_runs_from_the_right(page, tmp_path, is_own):
    with LiveClass(tmp_path, "--lesson=2") as live:
        if is_own:
            page.goto(live.teacher)
            for name in "Your own lesson", "Make a copy", "Give it to the class now":
                page.get_by_role("button", name=name, exact=True).click()
            expect(page.get_by_label("Lesson", exact=True).locator("option")).to_have_count(15)
        student = page.context.browser.new_page(viewport={"width": 390, "height": 750})
        student.goto(live.students)
        student.locator('a[lang="fa"]').click()
        student.locator("input[name=name]").fill("Ana")
        student.keyboard.press("Enter")
        expect(student.locator(".rx-answer").first).to_be_attached()
        student.locator(".rx-ways summary").click()
        student.locator(".rx-ways li a").nth(3).click()
        expect(student.locator(".jp-RenderedMarkdown h2").nth(3)).to_be_focused()
        expect(student.locator(".jp-RenderedMarkdown > p").first).to_have_css("text-align", "start")
        student.close()
