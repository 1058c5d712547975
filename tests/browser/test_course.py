"""Lesson 3 as a student and then as a teacher, and the papers as they print."""

import csv
import re

import pytest
from playwright.sync_api import expect

from rules_explorer.course.lessons import all_lessons
from rules_explorer.course.paper import printables as paper
from tests.browser.access import serious_faults
from tests.browser.lesson import LESSON, add_a_choice, answer, button, card, download
from tests.browser.pages import Server, bring_into_view, open_in_app, open_in_lab, run_all
from tests.support.course import handed_in

pytestmark = pytest.mark.slow
IDLE_ON_DEMAND = """{
    const whenIdle = requestIdleCallback.bind(window);
    const idle = new Promise((resolve) => { window.beIdle = resolve; });
    window.requestIdleCallback = (...job) => { idle.then(() => whenIdle(...job)); };
}"""


def test_a_student_outlasts_the_server_and_the_teacher_pools_thirty_files(page, tmp_path):
    for name in "first", "second":
        (tmp_path / name).mkdir()
    with Server("app", tmp_path / "first") as server:
        open_in_app(page, server, LESSON)
        page.get_by_label("Your name").fill("=Ana")
        answer(page, "3guess", "100", "You guessed 100")
        trials = page.locator(".rx", has=button(page, "Play the rest"))
        trials.get_by_role("button", name="Draw", exact=True).click()
        expect(trials.locator(".rx-banner")).to_contain_text(re.compile("You have|A devil"))
        button(page, "Play the rest").click()
        expect(trials).to_contain_text("Trial 5 of 5")
        hauls = trials.locator("tr").nth(1).inner_text()
        answer(page, "3a", "40", "plain mean")
        card(page, "3a").get_by_role("button", name="Hint").click()
        expect(card(page, "3a")).to_contain_text("Hint 1")
        answer(page, "3a", "32", "Right!")

    card(page, "3why").get_by_label("Answer").fill("Typed with no server.")
    card(page, "3why").get_by_role("button", name="Save").click()
    expect(page.get_by_text("The server is not answering")).to_be_visible()
    early = download(page, page.get_by_text("Download my results"), tmp_path / "early.csv")

    page.goto("about:blank")

    with Server("app", tmp_path / "second", port=server.port) as server:
        open_in_app(page, server, LESSON)
        page.get_by_role("button", name="I am =Ana").click()
        expect(card(page, "3a")).to_contain_text("Right!")
        assert trials.locator("tr").nth(1).inner_text() == hauls
        card(page, "3why").get_by_role("button", name="Save").click()
        expect(card(page, "3why")).to_contain_text("Saved: Typed with no server.")
        for row, rule in enumerate(["Stop at 100", "Stop at 250"], 2):
            button(page, rule).click()
            expect(trials).to_contain_text("Trial 1 of 5")
            button(page, "Play the rest").click()
            expect(trials.locator("tr").nth(row).locator("td").nth(1)).to_have_text("5")
        bring_into_view(page.locator(".rx").nth(5))
        button(page, "Run 1,000 trials").click()
        expect(page.get_by_role("cell", name="1,000", exact=True)).to_have_count(1)
        for question, typed in ("3b", "26,5"), ("3c", "4970/47"), ("3d", "184.1"), ("3e", "۱۲۷"):
            answer(page, question, typed, "Right!")
        answer(page, "3f", "127", "full oven")
        answer(page, "3exit2", "14", "Saved: 14")
        expect(page.get_by_text("You have answered it all.")).to_be_visible()
        assert serious_faults(page) == set()
        card(page, "3exit2").get_by_label("Answer").fill("90")  # and straight on to the download
        files = [download(page, page.get_by_text("Download my work to hand"), tmp_path / "ana.csv")]
        for number in range(29):
            files.append(tmp_path / f"{number}.csv")
            files[-1].write_bytes(handed_in(f"Student {number}").encode())

        open_in_app(page, server, "course/teacher.ipynb")
        bring_into_view(results := page.locator(".rx").nth(2))
        results.locator("input[type=file]").set_input_files([*files, early])
        expect(results).to_contain_text("Students in this lesson: 30")
        expect(results).to_contain_text("early.csv: 8 rows were in another download")
        expect(results.get_by_role("cell", name="150", exact=True)).to_have_count(3)
        expect(results.locator(".bqplot rect.bar").first).to_be_visible()
        button(page, "Marks (shows names)").click()
        expect(results.get_by_role("cell", name="=Ana")).to_be_visible()
        assert serious_faults(page) == set()
        marks = download(page, button(page, "Download marks (.csv)"), tmp_path / "marks.csv")
    table = list(csv.DictReader(marks.read_text("utf-8-sig").splitlines()))
    assert len(table) == 30
    wanted = {"student": "'=Ana", "total": "6", "3f": "0", "3a tries": "2", "3a hints": "1"}
    assert table[0].items() >= wanted.items()
    assert table[0]["3why answer"] == "Typed with no server."


@pytest.mark.thorough
def test_a_link_can_set_homework(page, app):
    open_in_app(page, app, "course/1_chance.ipynb?feedback=off&seed=7")
    expect(page.get_by_text("Everyone with this link plays the same trials")).to_be_visible()
    answer(page, "1a", "3/16", "Saved: 0.1875 (3/16)")


def test_a_teacher_adds_a_question_and_a_student_answers_it_by_her_link(page, other_page, app):
    open_in_app(page, app, "course/teacher.ipynb")
    bring_into_view(page.locator(".rx").last)
    editor = page.locator(".rx-editor")
    button(page, "Make homework").click()
    add_a_choice(page, "Is <b> a tag?")
    button(page, "Preview as a student").click()
    expect(editor.get_by_text("Is <b> a tag?", exact=True)).to_be_visible()
    assert serious_faults(page) == set()
    other_page.goto(editor.locator("a.rx-url").get_attribute("href"))
    button(other_page, "A. yes").click()
    expect(other_page.get_by_text("Right!")).to_be_visible()


def test_a_lessons_lab_is_made_when_the_reader_gets_to_it(page, app):
    open_in_app(page, app, "course/4_risk.ipynb")
    lab = page.locator(".rx").last
    expect(lab.locator("rx-lookout")).to_be_attached()
    bring_into_view(lab)
    expect(lab.locator(".rx-table tr")).to_have_count(5)
    lab.get_by_label("Players").select_option("2")
    expect(lab.locator(".rx-table tr")).to_have_count(3)


def test_a_lesson_works_in_jupyterlab(page, lab):
    open_in_lab(page, lab, "course/1_chance.ipynb")
    run_all(page)
    answer(page, "1guess", "20%", "You guessed")
    button(page, "Draw").click()
    expect(page.locator(".rx-banner").first).to_contain_text("You drew")
    answer(page, "1a", "18.75%", "Right!")
    page.wait_for_function("Object.values(localStorage).some(text => text.includes('0.1875'))")


def test_a_lesson_that_is_run_before_it_is_all_drawn_stays_at_its_top(page, lab):
    page.add_init_script(IDLE_ON_DEMAND)  # JupyterLab draws the later cells when it is idle
    open_in_lab(page, lab, "course/1_chance.ipynb")
    run_all(page)
    expect(page.get_by_label("Your name")).to_be_in_viewport()
    expect(page.locator(".jp-Notebook.rx-running")).to_be_attached()
    last = page.locator(".jp-Cell.jp-mod-active")
    expect(last).to_have_count(0)
    page.evaluate("beIdle()")
    expect(last).to_be_attached()
    page.evaluate("new Promise(requestAnimationFrame)")
    expect(page.get_by_label("Your name")).to_be_in_viewport()


def test_the_first_worksheet_fits_on_three_sides_with_its_worked_examples(page):
    page.set_content(paper.document(all_lessons()[0], "worksheet"))
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) <= 3


@pytest.mark.parametrize("size", ["A4", "Letter"])
def test_a_plan_prints_on_one_page(page, size):
    for lesson in all_lessons():
        page.set_content(paper.page("Plan", paper.plan(lesson)))
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size))) == 1, lesson.title
