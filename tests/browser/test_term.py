"""A term with two classes, in real browsers. The totals are counted here, from what was typed."""

import json
import re
import subprocess
import sys
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from rules_explorer.live.school import IN_A_LESSON
from tests.browser.access import serious_faults
from tests.browser.lesson import LESSON, answer, button, card, download, name_myself
from tests.browser.pages import open_in_app
from tests.support.live import LiveClass, join

pytestmark = pytest.mark.slow

RIGHT = {"1a": "3/16", "1b": "13/16", "1d": "90", "3a": "32", "3e": "127", "3f": "150"}
OUT_OF = {1: 8 + 3, 3: 8 + 3}  # eight exercises, and a written answer
TEST_OUT_OF = 7 + 3  # it has no stretch
TABS = {
    "Markbook": "Handed in nothing",
    "Skills": "The commonest mistake",
    "Students": "Your class list",
    "Classes": "Download a backup",
    "Marks": "Take in the pasted work",
    "Test": "Give this lesson as a test",
}


class Tally:
    """The marks that each student should have, kept as a teacher would on paper."""

    def __init__(self):
        self.lessons, self.names, self.marks = {}, {}, {}

    def begin(self, title, lesson, out_of):
        self.title, self.lesson = title, lesson
        self.lessons.setdefault(title, {})[lesson] = out_of

    def note(self, name, question, marks):
        self.names.setdefault(self.title, set()).add(name)
        self.marks.setdefault((self.title, name, self.lesson), {})[question] = marks

    def answer(self, phone, name, question, typed=None):
        """Answer rightly, unless something else is `typed`."""
        answer(phone, question, typed or RIGHT[question], "✗" if typed else "Right!")
        self.note(name, question, int(not typed))

    def score(self, *key):
        return sum(self.marks[key].values()) if key in self.marks else None

    def check_markbook(self, teacher, title):
        button(teacher, "Markbook").click()
        lessons, cells = self.lessons[title], []
        for name in sorted(self.names[title]):
            scores = [(self.score(title, name, n), most) for n, most in lessons.items()]
            cells += [name, *("–" if got is None else f"{got}/{most}" for got, most in scores)]
            cells.append(f"{sum(got or 0 for got, _most in scores)}/{sum(lessons.values())}")
        expect(teacher.locator(".rx-scrolls tr:not(:last-child) td")).to_have_text(cells)

    def check_command(self, folder):
        command = [sys.executable, "-m", "rules_explorer", "marks", f"--folder={folder}", "--json"]
        rows = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        found = [(r["class"], r["student"], r["lesson"], r["score"], r["out_of"]) for r in rows]
        assert sorted(found) == sorted(
            (title, name, lesson, self.score(title, name, lesson), most)
            for title, lessons in self.lessons.items()
            for lesson, most in lessons.items()
            for name in self.names[title]
        )


@pytest.fixture
def phones(browser):
    contexts = [browser.new_context(viewport={"width": 390, "height": 750}) for _each in range(3)]
    yield [context.new_page() for context in contexts]
    for context in contexts:
        context.close()


def give_name(phone, name, address=None):
    if address:
        phone.goto(address)
    phone.get_by_label("Your name").fill(name)
    button(phone, "Join").click()


def expect_work_of(phone, name):
    expect(phone.get_by_text(f"This is {name}'s work")).to_be_visible()


def give_pass(phone, name, code):
    phone.get_by_label("Your pass").fill(code.lower())
    button(phone, "Join").click()
    expect_work_of(phone, name)


def from_the_menu(phone, link):
    phone.get_by_text("Your pass, lessons and language").click()
    phone.get_by_role("link", name=link).click()


def address_on_the_board(teacher, title):
    expect(teacher.locator(".rx-class-name")).to_have_text(title)
    return teacher.url.replace("teacher", "?code=") + teacher.locator(".rx-code").inner_text()


def turn_to(teacher, lesson, answers=0):
    teacher.get_by_label("Lesson", exact=True).select_option(index=lesson - 1)
    expect(button(teacher, f"Exercise {lesson}a · {answers}")).to_be_visible()


def sit_the_first_question(phone, is_right):
    """Work out the mean of this student's own oven, from the words on the phone."""
    box = phone.locator(".rx-boxed", has_text="expected value of one coal").first
    asked = box.inner_text()
    coals = [(int(n), int(worth)) for n, worth in re.findall(r"(\d+) coals? worth (\d+)", asked)]
    count = sum(n for n, _worth in coals) + int(re.search(r"(\d+) devil", asked)[1])
    mean = Fraction(sum(n * worth for n, worth in coals), count)
    box.get_by_label("Answer").fill(str(mean if is_right else mean + 7))
    box.get_by_role("button", name="Save").click()
    expect(box).to_contain_text("Saved")
    return box


def first_day(live, teacher, phones, tally):
    """Returns Ana's pass."""
    anas, omids, _spare = phones
    teacher.goto(live.teacher)
    tally.begin("9A", 3, OUT_OF[3])
    join(anas, live, "Ana")
    tally.answer(anas, "Ana", "3a")
    anas_pass = anas.locator(".rx-pass").text_content()
    from_the_menu(anas, "Someone else's turn")
    give_name(anas, "Ben")
    expect(card(anas, "3a").get_by_label("Answer")).to_have_value("")
    tally.answer(anas, "Ben", "3a", "40")
    tally.answer(anas, "Ben", "3f")
    from_the_menu(anas, "Someone else's turn")
    give_name(anas, "Ana")
    give_pass(anas, "Ana", anas_pass)
    expect(card(anas, "3a")).to_contain_text("Right!")
    tally.answer(anas, "Ana", "3e")
    card(anas, "3why").get_by_label("Answer").fill("Her hauls are larger.")
    card(anas, "3why").get_by_role("button", name="Save").click()
    join(omids, live, "Omid")
    tally.answer(omids, "Omid", "3a")

    button(teacher, "Exercise 3a · 3").click()
    button(teacher, "Reveal the answer, and close 3a").click()
    button(teacher, "Written answers").click()
    teacher.get_by_label("Comment", exact=True).fill("Use <b>figures</b>.")
    button(teacher, "2").click()
    tally.note("Ana", "3why", 2)
    button(teacher, "Marks").click()
    button(teacher, "Return marks and comments to the students").click()
    expect(card(anas, "3why")).to_contain_text("2 out of 3. Use <b>figures</b>.")
    tally.check_markbook(teacher, "9A")

    teacher.locator(".rx-class-name").click()
    teacher.get_by_label("Name of a new class").fill("9B")
    button(teacher, "Start a new class").click()
    afternoon = address_on_the_board(teacher, "9B")
    turn_to(teacher, 3)
    tally.begin("9B", 3, OUT_OF[3])
    omids.goto("about:blank")
    anas.goto("about:blank")
    give_name(omids, "Ana", afternoon)  # another Ana, on a phone from the morning
    tally.answer(omids, "Ana", "3a", "40")
    expect(card(omids, "3a")).not_to_contain_text("The answer is")
    tally.check_markbook(teacher, "9B")
    omids.goto("about:blank")
    return anas_pass


def a_week_later(live, teacher, phones, tally, anas_pass):
    ana, omid, ben = phones
    teacher.goto(live.teacher.replace("127.0.0.1", "localhost"))
    teacher.get_by_role("button", name="9B").click()
    address = address_on_the_board(teacher, "9B")
    turn_to(teacher, 1)
    tally.begin("9B", 1, OUT_OF[1])
    give_name(ben, "Cy", address)
    tally.answer(ben, "Cy", "1d")
    ben.goto("about:blank")

    teacher.locator(".rx-class-name").click()
    teacher.get_by_role("button", name="9A").click()
    address = address_on_the_board(teacher, "9A")
    turn_to(teacher, 1)
    tally.begin("9A", 1, OUT_OF[1])
    give_name(ana, "Ana", address)
    give_pass(ana, "Ana", anas_pass)
    give_name(ben, "Ben", address)
    button(ben, "I have no pass. Ask my teacher.").click()
    button(teacher, "Let in Ben").click()
    expect_work_of(ben, "Ben")
    give_name(omid, "Omid K", address)
    tally.answer(ana, "Ana", "1a")
    tally.answer(omid, "Omid", "1a")
    tally.answer(omid, "Omid", "1b")

    button(teacher, "Students").click()
    teacher.get_by_label("Keep", exact=True).select_option(label="Omid")
    teacher.get_by_label("Same student as").select_option(label="Omid K")
    button(teacher, "Merge").click()
    expect_work_of(omid, "Omid")
    expect(card(omid, "1b")).to_contain_text("Right!")
    from_the_menu(ana, "Lesson 3")
    expect(card(ana, "3why")).to_contain_text("2 out of 3")
    tally.check_markbook(teacher, "9A")
    omid.goto("about:blank")


def a_test_with_a_killed_server(live, teacher, phones, tally):
    ana, _absent, ben = phones
    turn_to(teacher, 3, answers=3)
    button(teacher, "Test").click()
    teacher.get_by_label("Minutes").click()  # which fails if anything covers it
    teacher.get_by_label("Minutes").fill("20")
    button(teacher, "Give this lesson as a test").click()
    expect(teacher.get_by_text("Finished: 0. Still working: 2.")).to_be_visible()
    listed = teacher.get_by_label("Lesson", exact=True).locator("option:checked").inner_text()
    tally.begin("9A", int(re.search(r"\((\d+)\)", listed)[1]), TEST_OUT_OF)
    expect(ana.get_by_role("timer")).to_have_text("20 minutes left")
    anas, bens = sit_the_first_question(ana, True), sit_the_first_question(ben, False)
    tally.note("Ana", "first", 1)
    tally.note("Ben", "first", 0)

    live.kill()
    with (
        ana.expect_navigation(wait_until="commit"),
        ben.expect_navigation(wait_until="commit"),
        teacher.expect_navigation(wait_until="commit"),
    ):
        live.start()
    expect(bens).to_contain_text("Saved")
    button(ana, "Hand in the test…").dblclick()
    expect(ana.get_by_role("timer")).to_be_in_viewport()
    button(ana, "Yes, hand it in").click()
    expect(teacher.get_by_text("Finished: 1. Still working: 1.")).to_be_visible()
    expect(ana.get_by_role("timer")).to_have_count(0)
    expect(anas).not_to_contain_text(re.compile("Right|The answer is|Your marks"))
    button(teacher, "Return marks and comments to the students").click()
    expect(anas).to_contain_text("Your marks: 1 out of 1.")
    expect(bens).to_contain_text("Your marks: 0 out of 1.")

    button(teacher, "Skills").click()
    teacher.get_by_label("Skills of").select_option(label="Ben")
    button(teacher, "Make practice on what went wrong").click()
    expect(ben.get_by_role("link", name="Practice")).to_be_visible()
    expect(ana.get_by_role("link", name="Practice")).to_have_count(0)


def test_two_classes_live_through_a_term(page, phones, tmp_path):
    teacher, tally = page, Tally()
    with LiveClass(tmp_path, "--class=9A", "--lesson=3") as live:
        anas_pass = first_day(live, teacher, phones, tally)
        teacher.goto("about:blank")
        live.stop()
    (live.folder / "classes" / IN_A_LESSON).unlink(missing_ok=True)  # Windows has no gentle stop

    with LiveClass(tmp_path) as live:
        a_week_later(live, teacher, phones, tally, anas_pass)
        a_test_with_a_killed_server(live, teacher, phones, tally)
        tally.check_markbook(teacher, "9A")
        button(teacher, "Classes").click()
        backup = download(teacher, button(teacher, "Download a backup"), tmp_path / "backup.zip")
    tally.check_command(live.folder)

    (laptop := tmp_path / "another laptop").mkdir()
    with LiveClass(laptop) as live:
        teacher.goto(live.teacher)
        button(teacher, "Classes").click()
        teacher.locator("input[type=file]").set_input_files(backup)
        expect(teacher.get_by_text("Restored: 9A")).to_be_visible()
        for title in "9B", "9A":
            teacher.locator(".rx-class-name").click()
            teacher.get_by_role("button", name=title).click()
            address = address_on_the_board(teacher, title)
            tally.check_markbook(teacher, title)
        give_name(phones[2], "Ana", address)
        give_pass(phones[2], "Ana", anas_pass)
        expect(phones[2].get_by_text(f"Your marks: 1 out of {TEST_OUT_OF}.")).to_be_visible()
    tally.check_command(live.folder)


def test_homework_comes_back_through_a_chat(page, other_page, app, tmp_path):
    student, teacher, tally = page, other_page, Tally()
    tally.begin("9A", 3, OUT_OF[3])
    open_in_app(student, app, LESSON)
    button(student, "Copy my work as a message").click()
    expect(student.locator("rx-hand-in [role=status]")).to_contain_text("First type your name")
    name_myself(student, "سیما  roe")
    for question, typed in ("3a", None), ("3e", "100"), ("3f", None):
        tally.answer(student, "سیما Roe", question, typed)
    button(student, "Copy my work as a message").click()
    expect(student.get_by_text("Copied. Paste it")).to_be_visible()
    line = student.locator("rx-hand-in textarea").input_value()

    with LiveClass(tmp_path, "--class=9A", "--lesson=3") as live:
        teacher.goto(live.teacher)
        button(teacher, "Students").click()
        teacher.get_by_label("Paste the names").fill("سیما Roe\nBen")
        button(teacher, "Add these students").click()
        tally.names["9A"].add("Ben")
        button(teacher, "Marks").click()
        box = teacher.get_by_label("Or paste the messages")
        damaged = "Ben: " + line[line.index("RX1=") : -30]
        box.fill(f"[18:02] Ben: is it due today?? 😅\n[18:03] {damaged}\n[18:40] Mum's phone: ")
        box.press("ControlOrMeta+v")
        teacher.keyboard.insert_text(" sorry it's late\n[18:41] Ben: 👍")
        assert line in box.input_value()
        button(teacher, "Take in the pasted work").dblclick()
        expect(teacher.get_by_text("The work of 1 student is in.")).to_be_visible()
        expect(teacher.locator("[role=status] .rx-bad")).to_contain_text("Ben")
        tally.check_markbook(teacher, "9A")
    tally.check_command(live.folder)


def test_the_terms_screens_can_be_read_and_a_double_tap_joins_once(page, phones, tmp_path):
    teacher, (ana, other, _spare) = page, phones
    with LiveClass(tmp_path, "--class=9A", "--lesson=3") as live:
        ana.goto(live.students)
        ana.get_by_label("Your name").fill("Ana")
        taps = "form => [1, 2].map(() => form.dispatchEvent(new Event(`submit`, {cancelable: 1})))"
        assert ana.locator("form").evaluate(taps) == [True, False]
        join(ana, live, "Ana")
        answer(ana, "3a", "40", "✗")
        give_name(other, "Ana", live.students)
        expect(other.get_by_text("Is that you, Ana?")).to_be_visible()
        other.get_by_role("link", name="Type another name").click()
        give_name(other, "Ben")
        expect_work_of(other, "Ben")

        teacher.set_viewport_size({"width": 1366, "height": 500})
        teacher.goto(live.teacher)
        for tab, shown in TABS.items():
            button(teacher, tab).click()
            teacher.get_by_text(shown).scroll_into_view_if_needed()
            button(teacher, "Remove").scroll_into_view_if_needed()
            expect(teacher.locator(".rx-class-name")).to_be_in_viewport()
            assert serious_faults(teacher) == set(), tab
        button(teacher, "Give this lesson as a test").click()
        expect(button(ana, "Hand in the test…")).to_be_visible()
        assert serious_faults(ana) == set()
