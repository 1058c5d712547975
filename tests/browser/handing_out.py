"""Taking a link from the teacher's page, and seeing what it opens."""

from playwright.sync_api import expect

TEACHERS_PAGE = "course/teacher.ipynb"


def copy_link(page, title):
    """For lesson 3 as homework, with one game for all. It is what the button really copies."""
    page.get_by_label("Lesson", exact=True).first.select_option(index=2)
    page.get_by_label("Homework").check()
    page.get_by_label("Same game for all").fill("class 9b")
    page.keyboard.press("Enter")
    offer = page.locator("rx-copy", has=page.get_by_text(title, exact=True))
    expect(offer).to_contain_text("9b")
    page.evaluate("delete Navigator.prototype.clipboard")  # as over plain HTTP
    offer.get_by_role("button", name="Copy the link").click()
    expect(offer).to_contain_text("Copied.")
    with page.context.new_page() as chat:
        chat.set_content("<textarea></textarea>")
        chat.locator("textarea").press("ControlOrMeta+v")
        link = chat.locator("textarea").input_value()
    expect(offer.get_by_role("link")).to_have_text(link)
    return link


def expect_the_homework(page):
    desk = page.locator(".rx", has=page.get_by_label("Your name"))
    expect(desk).to_contain_text("not marked")
    expect(desk).to_contain_text("the same trials")
    expect(page.locator(".rx-question-3a")).to_be_attached()
