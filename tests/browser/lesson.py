"""Working through a lesson in a browser."""

from playwright.sync_api import expect

LESSON = "course/3_expectation.ipynb"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def card(page, question):
    return page.locator(".rx", has=page.locator(f".rx-question-{question}")).last


def name_myself(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_text(f"This is {name}'s work")).to_be_visible()


def answer(page, question, typed, told):
    card(page, question).get_by_label("Answer").fill(typed)
    page.keyboard.press("Enter")
    expect(card(page, question)).to_contain_text(told)


def download(page, control, path):
    with page.expect_download() as started:
        control.click()
    started.value.save_as(path)
    return path


def add_a_choice(page, question):
    """In the teacher's editor: yes or no, and yes is right."""
    button(page, "Choice").click()
    fields = {"The question": question, "The choices": "yes\nno", "The right choice": "A"}
    for label, typed in fields.items():
        page.locator(".rx-editor").get_by_label(label).fill(typed)
    button(page, "Put it in the lesson").click()


def cell_with(page, words):
    return page.locator(".jp-CodeCell", has=page.locator(".cm-content", has_text=words))


def run_cell(page, words, instead=None):
    editor = cell_with(page, words).locator(".cm-content")
    editor.click()
    if instead:
        editor.fill(instead)
    page.keyboard.press("Control+Enter")
