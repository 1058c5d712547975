"""A whole lesson, with a teacher and three students, and a server that is killed halfway."""

import csv

import pytest
from playwright.sync_api import expect

from rules_explorer.course.lessons import find_lesson
from rules_kernel import languages
from rules_kernel.text import _
from tests.browser.access import serious_faults
from tests.browser.lesson import button, card, download
from tests.browser.pages import bring_into_view, hold_up_other_hosts
from tests.support.live import LiveClass, join

pytestmark = pytest.mark.slow

LESSON = find_lesson(3)


class Student:
    def __init__(self, browser, live, name, language="en"):
        self.language = language
        self.page = page = browser.new_context(viewport={"width": 390, "height": 750}).new_page()
        self.asked_elsewhere = hold_up_other_hosts(page)
        page.goto(live.students)
        if language != "en":
            page.locator(f'a[lang="{language}"]').click()
        page.get_by_label(self.words("Your name")).fill(name)
        page.keyboard.press("Enter")

    def words(self, english):
        with languages.using(self.language):
            return str(_(english))

    def answer(self, question, typed, told):
        box = card(self.page, question)
        box.get_by_label(self.words("Answer")).first.fill(typed)
        box.get_by_role("button").first.press("Enter")  # a click on the same spot is a double tap
        expect(box).to_contain_text(told)

    def play(self):
        for panel in self.page.locator(".rx:visible").all()[1:]:
            bring_into_view(panel)
        rest = button(self.page, self.words("Play the rest"))
        while rest.is_enabled():
            rest.dispatch_event("click")
            self.page.wait_for_timeout(300)


def test_a_whole_lesson_outlasts_a_killed_server(browser, page, tmp_path):
    teacher, asked_elsewhere = page, hold_up_other_hosts(page)
    with LiveClass(tmp_path) as live:
        teacher.goto(live.teacher)
        teacher.get_by_label("Lesson", exact=True).select_option(label=LESSON.heading)
        expect(button(teacher, "Exercise 3a · 0")).to_be_visible()
        teacher.get_by_label("Open up to").select_option(label="Play")
        ana, ben = (Student(browser, live, name) for name in ("Ana", "Ben"))
        sima = Student(browser, live, "سیما", "fa")
        students = ana, ben, sima
        for student, guess in zip(students, ["50", "250", "۱۲۷"], strict=True):
            student.answer(LESSON.guess.id, guess, str(int(guess)))
            expect(student.page.locator(".rx-held-back")).to_be_attached()
            expect(card(student.page, "3a")).to_be_hidden()
            student.play()
        expect(teacher.locator(".rx-dots circle")).to_have_count(3)
        button(teacher, "Trials").click()
        pooled = str(3 * LESSON.experiment.wanted)
        expect(teacher.get_by_role("cell", name=pooled, exact=True).first).to_be_visible()

        button(teacher, "Pause everyone").click()
        expect(ben.page.get_by_text("Paused. Look up")).to_be_visible()
        button(teacher, "Carry on").click()
        teacher.get_by_label("Open up to").select_option(label="The whole lesson")
        ana.answer("3a", "32", "Right!")
        ben.answer("3a", "40", "The devils count too")
        card(ben.page, "3why").get_by_label("Answer").fill("Half a thought")

        live.kill()
        expect(ana.page.get_by_text("The server is not answering")).to_be_visible()
        ana.answer("3b", "1/1000", "Not handed in yet")
        with (
            ana.page.expect_navigation(wait_until="commit"),
            ben.page.expect_navigation(wait_until="commit"),
            sima.page.expect_navigation(wait_until="commit"),
        ):
            live.start()
        expect(card(ana.page, "3a")).to_contain_text("Right!")
        expect(card(ana.page, "3b")).to_contain_text("✗ Not 0.001")
        expect(button(teacher, "Exercise 3b · 1")).to_be_visible()
        expect(card(ben.page, "3why").get_by_label("Answer")).to_have_value("Half a thought")

        for exercise in LESSON.exercises:
            told = "✓" if not exercise.is_exit_ticket else "ذخیره"
            sima.answer(exercise.id, str(exercise.answer), told)
        ben.answer("3why", "<b>The risk grows.</b>", "Saved")
        expect(teacher.get_by_text("Here: 3 of 3")).to_be_visible()
        button(teacher, "Exercise 3a · 3").click()
        expect(teacher.locator(".rx-bars")).to_contain_text("The devils count too")
        button(teacher, "Written answers").click()
        expect(teacher.locator("blockquote")).to_have_text("<b>The risk grows.</b>")
        button(teacher, "1").click()
        button(teacher, "Marks").click()
        marks = download(teacher, button(teacher, "Download marks (.csv)"), tmp_path / "marks.csv")
        rows = csv.DictReader(marks.read_text("utf-8-sig").splitlines())
        assert {row["student"]: (int(row["total"]), row["3why mark"]) for row in rows} == {
            "Ana": (1, ""),
            "Ben": (1, "1"),  # his one mark is for the written answer
            "سیما": (len(LESSON.exercises), ""),
        }
        assert serious_faults(teacher) == serious_faults(ana.page) == set()
        assert not asked_elsewhere + [url for one in students for url in one.asked_elsewhere]
        for student in students:
            student.page.context.close()


def test_an_old_phone_gets_the_lesson_and_an_older_one_is_told(page, other_page, tmp_path):
    page.add_init_script("delete AbortSignal.timeout; delete AbortSignal.any")  # as in Safari 15.4
    other_page.add_init_script("delete window.structuredClone")
    with LiveClass(tmp_path, "--lesson=3") as live:
        join(page, live, "Ana")
        card(page, "3a").get_by_label("Answer").fill("32")
        page.keyboard.press("Enter")
        expect(card(page, "3a")).to_contain_text("Right!")
        with page.expect_response("**/api/kernels/*"):
            pass
        expect(page.locator(".rx-lost, .rx-unsent")).to_have_count(0)

        other_page.goto(live.students)
        other_page.get_by_label("Your name").fill("Ben")
        other_page.get_by_label("Your name").press("Enter", no_wait_after=True)
        expect(other_page.get_by_role("alert")).to_contain_text("This browser is too old")
