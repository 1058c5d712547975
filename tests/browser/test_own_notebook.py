"""An instructor's notebook in JupyterLab and in Notebook 7, and a lesson's part in code."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from rules_explorer.serve.launch import packaged_lessons
from tests.browser.lesson import answer, button, card, cell_with, download, name_myself, run_cell
from tests.browser.pages import Board, Server, bring_into_view, open_in_app, open_in_lab, run_all

pytestmark = pytest.mark.slow
EXAMPLE = "projects/your_own_notebook.ipynb"


@pytest.fixture
def notebook_7(browser, tmp_path):
    """As anyone starts it, with none of our settings."""
    server = Server("lab", tmp_path)
    shutil.copytree(packaged_lessons(), server.folder)
    server.arguments = [sys.executable, "-m", "notebook", server.folder, "--no-browser"]
    server.arguments += [f"--port={server.port}", "--ip=127.0.0.1", "--allow-root"]
    with server:
        yield server


def run_all_in_notebook_7(page, server, notebook):
    page.goto(f"{server.url}/notebooks/{notebook}?token={server.token}")
    expect(page.locator('.jp-Notebook-ExecutionIndicator[data-status="idle"]')).to_be_attached()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    expect(page.locator(".rx").first).to_be_attached()
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)


def move_the_board_and_the_slider(page):
    box = cell_with(page, "widgets.VBox")
    bring_into_view(box.locator(".rx"))
    board = Board(page, page.locator(".rx").count() - 1)
    expect(board.side).to_contain_text("Red places a piece on b2")
    box.locator(".noUi-handle").first.focus()
    page.keyboard.press("Home")
    expect(box).to_contain_text("In hand: (12, 12)")
    expect(board.side).not_to_contain_text("places")
    board.press("c3")
    expect(box).to_contain_text("In hand: (11, 12)")
    expect(box.locator(".widget-readout").first).not_to_have_text("0")


def test_in_notebook_7_an_answer_is_marked_and_reaches_the_teachers_page(
    notebook_7, page, tmp_path
):
    run_all_in_notebook_7(page, notebook_7, EXAMPLE)
    move_the_board_and_the_slider(page)
    name_myself(page, "Ana")
    answer(page, "314q1", "13/25", "The first tile stays out.")
    answer(page, "314q1", "0.4", "Right!")
    file = download(page, page.get_by_text("Download my work to hand in"), tmp_path / "ana.csv")
    run_all_in_notebook_7(page, notebook_7, "course/teacher.ipynb")
    results = page.locator(".rx", has_text="Drop the class's CSV")
    results.locator("input[type=file]").set_input_files(file)
    expect(results).to_contain_text("Students in this lesson: 1.")
    button(page, "Marks (shows names)").click()
    expect(results).to_contain_text("314q2")
    expect(results).to_contain_text("Ana")


def test_in_jupyterlab_it_outlasts_a_second_run_new_words_and_a_reload(lab, page):
    open_in_lab(page, lab, EXAMPLE)
    run_all(page)
    name_myself(page, "Ana")
    answer(page, "314q1", "0.4", "Right!")
    run_cell(page, "314q1", 'course.exercise("In new words?", "1/2", id="314q1")')
    expect(card(page, "314q1")).to_contain_text("In new words?")
    expect(card(page, "314q1").get_by_label("Answer")).to_have_value("0.4")
    expect(card(page, "314q1")).not_to_contain_text("Right!")
    answer(page, "314q1", "1/2", "Right!")
    run_cell(page, "widgets.VBox")
    expect(cell_with(page, "widgets.VBox").locator(".jp-InputPrompt")).to_have_text("[6]:")
    page.keyboard.press("Control+s")
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Saving completed")
    page.reload()
    button(page, "I am Ana (1 answer)").click()
    expect(card(page, "314q1")).to_contain_text("Right!")
    move_the_board_and_the_slider(page)


def test_a_lessons_part_in_code_runs_in_jupyterlab_and_is_not_in_the_app(lab, app, page):
    open_in_lab(page, lab, "course/2_replacement.ipynb")
    run_all(page)
    expect(cell_with(page, "lesson.check")).to_contain_text("not written yet")
    answer(page, "2guess", "20%", "You guessed")
    button(page, "Play the rest").click()
    run_cell(page, "lesson.trials()")
    expect(cell_with(page, "lesson.trials()").locator("tbody tr")).to_have_count(6)
    run_cell(page, "lesson.check", "lesson.check(lambda s, d: (s / (s + d)) ** 2)")
    expect(cell_with(page, "lesson.check")).to_contain_text("if the first coal goes back")

    open_in_app(page, app, "course/2_replacement.ipynb")
    expect(page.get_by_text("Now play the real game")).to_be_attached()
    expect(page.get_by_text("The simulation")).to_have_count(0)
    expect(page.get_by_text("not written yet")).to_have_count(0)
