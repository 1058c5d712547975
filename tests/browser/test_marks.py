"""An answer's way from the box to the teacher's marks, and a shared computer."""

import csv
import re

import pytest
from playwright.sync_api import expect

from rules_explorer.course.markbook.pool import Pool
from tests.browser.access import serious_faults
from tests.browser.lesson import answer, button, card, download, name_myself
from tests.browser.pages import Board, bring_into_view, open_in_app
from tests.course.test_exports import ODD

pytestmark = pytest.mark.slow
LUCK = "course/8_luck.ipynb"


def test_a_download_keeps_the_method_and_holds_no_formula(page, app, tmp_path):
    open_in_app(page, app, LUCK)
    name_myself(page, name := "Ana;=1+1;")
    answer(page, "8a", "40", "add the % sign")
    answer(page, "8b", "3/5 + 1/5 × 1/4", "Right!")
    answer(page, "8c", "25%", "Right!")
    answer(page, "8d", "60", "Right!")
    card(page, "8d").get_by_label("Answer").fill("100 - 35")
    file = download(page, page.get_by_text("Download my work to hand"), tmp_path / "ana.csv")
    split = csv.reader(file.read_text("utf-8-sig").splitlines(), delimiter=";")
    assert not [cell for cells in split for cell in cells if cell.startswith("=")]
    (pool := Pool()).add_path(file)
    assert {row.student for row in pool.rows} == {name}
    assert {row.question: (row.value, row.typed, row.tries) for row in pool.rows} == {
        "8a": (40, "", 1),
        "8b": (0.65, "3/5 + 1/5 × 1/4", 1),
        "8c": (25, "25%", 1),
        "8d": ("100 - 35", "", 2),
    }


def test_a_lessons_game_goes_with_its_student(page, app):
    def game():
        last = page.locator(".rx", has=page.locator(".rx-question-8f")).last
        bring_into_view(holder := last.locator("xpath=following::*[contains(@class, 'rx ')][1]"))
        return Board(page, page.locator(".rx").evaluate_all(
            "(all, one) => all.indexOf(one)", holder.element_handle()
        ))  # fmt: skip

    open_in_app(page, app, LUCK)
    name_myself(page, "Ana")
    game().press("chip 100", "bet")
    expect(game().side).to_contain_text("Ana bets 100")
    button(page, "Someone else's turn").click()
    name_myself(page, "Ben")
    expect(game().target("chip 100")).to_be_visible()
    expect(game().side).not_to_contain_text("Ana bets 100")
    answer(page, "8a", "0.3", "Not 0.3")
    page.reload()
    expect(page.get_by_text("Who are you?")).to_be_visible()
    answer(page, "8a", "2/5", "Right!")
    name = page.get_by_label("Your name")
    name.fill("Ana")
    name.press("Enter")
    button(page, "Yes, it is mine").click()
    expect(page.get_by_text("This is Ana's work")).to_be_visible()
    expect(card(page, "8a")).to_contain_text("Right!")
    expect(game().side).to_contain_text("Ana bets 100")


def test_a_teacher_says_which_column_is_which(page, app, tmp_path):
    (file := tmp_path / "9b.csv").write_text(ODD)
    open_in_app(page, app, "course/teacher.ipynb")
    bring_into_view(results := page.locator(".rx").nth(2))
    results.locator("input[type=file]").set_input_files(file)
    button(page, "Say which column is which").click()
    results.get_by_label("Wer", exact=True).select_option(label="The student's name")
    for title, id in ("Aufgabe 1", "1a"), ("Aufgabe 2", "1b"):
        box = results.get_by_label(title, exact=True)
        box.select_option(
            label=box.locator("option", has_text=re.compile(f"^{id}:")).text_content()
        )
    expect(results).to_contain_text("4 answers or trials are read.")
    expect(results).to_contain_text("Students in this lesson: 2")
    assert serious_faults(page) == set()
