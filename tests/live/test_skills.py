"""Skills and practice, marks that are returned, and a student's way to other lessons."""

import re
from contextlib import suppress

import pytest

from rules_explorer.course.bank.generators import GENERATORS
from rules_explorer.course.bank.skills import SKILLS
from rules_explorer.course.lessons import all_lessons, find_lesson
from rules_explorer.course.markbook.book import Markbook
from rules_explorer.course.markbook.records import DroppedFile
from rules_explorer.course.markbook.term import Term
from rules_explorer.course.own.draft import Draft
from rules_explorer.course.paper.reports import reports
from tests.support.phone import Phone


@pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.number)
def test_every_question_that_earns_marks_has_a_skill_and_keeps_it_in_a_copy(lesson):
    copy = Draft.copy_of(lesson.number, 501).lesson
    ours, hers = ([one.skill_of(q) for q in one.questions if q.out_of] for one in (lesson, copy))
    assert ours == hers
    assert set(ours) <= SKILLS.keys()


def test_every_generator_gives_practice_in_a_skill():
    assert {name for skill in SKILLS.values() for name in skill.generators} == GENERATORS.keys()


@pytest.mark.parametrize(
    ("last_box", "heading"), [("3/4", "Needs more practice"), ("", "Going well")]
)
def test_a_usual_mistake_is_not_hidden_by_the_other_marks_of_a_diagram(last_box, heading):
    book, lesson = Markbook(), find_lesson(2)
    tree = lesson.by_id["2g"].answer.replace("10/12", last_box)
    book.add_file(DroppedFile("ana.csv", f"student,question,value\nAna,2g,{tree}".encode()))
    term = Term(book, [lesson])
    assert term.lines[0].marks == 9
    assert re.findall("<h2>(.+?)</h2>", reports(term)) == [heading]


def link_to(phone, title):
    return re.search(f'href="([^"]+)"[^>]*>[^<]*{title}', phone.page)[1].replace("&amp;", "&")


def test_she_sees_the_commonest_mistake_and_makes_practice_for_one_student(server, teacher):
    lesson = find_lesson(3)
    exercise = next(one for one in lesson.marked if one.mistakes)
    (mistake, advice), skill = next(iter(exercise.mistakes.items())), lesson.skill_of(exercise)
    phones = {name: Phone(server).join(name) for name in ("Ana", "Ben", "Cy")}
    for phone, given in zip(phones.values(), (mistake, mistake, exercise.answer), strict=True):
        phone.see_every_part()
        phone.answer(exercise.id, str(given))
    teacher.click("Skills")
    teacher.await_text(f"33% {SKILLS[skill].title} 1 out of 3")
    assert f"(2×) gets this advice: {advice}" in teacher.text()

    teacher.choose("Skills of", "Cy")
    teacher.click("Make practice on what went wrong")
    assert "nothing to practise" in teacher.text()
    teacher.choose("Skills of", "Ana")
    teacher.click("Make practice on what went wrong")
    practice = link_to(phones["Ana"].open(), "Practice: ")
    assert f"Practice: {SKILLS[skill].title}" in phones["Ana"].open(practice).page
    assert "Practice: " not in phones["Ben"].open(practice).page


def test_marks_and_comments_reach_their_student_alone_when_she_returns_them(server, teacher):
    ana, ben, comment = Phone(server).join("Ana"), Phone(server).join("Ben"), "Say <b>why</b>."
    ana.see_every_part()
    ana.answer("3why", "It is an average.")
    ana.answer("3a", "32")
    teacher.click("Written answers")
    teacher.await_text("It is an average.")
    teacher.set(teacher.find(description="Comment"), value=comment)
    teacher.click("1")
    assert "Say" not in ana.open().text()
    teacher.click("Marks")
    teacher.click("Return marks and comments to the students")
    ana.see_every_part()
    ana.await_text("Your marks: 2 out of")
    assert comment in ana.text()
    ben.see_every_part()
    ben.await_text("Nothing was handed in.")
    assert comment not in ben.text()


def test_a_student_changes_language_and_goes_back_only_to_lessons_that_were_opened(server, teacher):
    ana = Phone(server).join("Ana")
    ana.answer("3guess", "123")
    with suppress(ConnectionError):
        teacher.set(teacher.find(description="Lesson"), index=3)
    earlier = link_to(ana.open(), str(find_lesson(3).title))
    assert ana.open(earlier).models[ana.box_of("3guess")]["value"] == "123"
    assert ana.open("/student?lesson=5&during=4").box_of("4guess")
    assert "rx-live-rtl" in ana.open("/student?language=fa").page
    assert "کار" in ana.open().text()
