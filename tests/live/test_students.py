"""A student is one person: on any device, on her list, after a merge, and in another class."""

import io
import re

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_explorer.course.markbook.book import Markbook
from rules_explorer.course.markbook.class_list import enrol, names_in
from rules_explorer.course.markbook.moving import move_work
from rules_explorer.course.markbook.records import Attempt, Student
from rules_kernel import RulesError
from tests.support.phone import Phone

SECRET = "Only Ana may read this."


def pass_of(teacher, name):
    teacher.await_text(name)
    teacher.choose("Student", name)
    teacher.click("Show the pass")
    return re.search(r"the pass (\w+)", teacher.text())[1]


def knocking(server, name):
    phone = Phone(server)
    assert "Waiting for your teacher" in phone.get("/", name=name, code=server.code, knock="yes")[1]
    return phone


def test_a_name_alone_opens_no_work_and_the_pass_does(server, teacher):
    Phone(server).join("Ana").answer("3why", SECRET)
    other = Phone(server)
    for form in {}, {"pass": "BBBBB"}, {"pass": " "}:
        page = other.get("/", name=" ana", code=server.code, **form)[1]
        assert ("Is that you" in page, SECRET in page, list(other.cookies)) == (True, False, [])
    assert SECRET not in Phone(server).join("Ana", namesake="yes").text()
    assert SECRET in other.join("Ana", **{"pass": pass_of(teacher, "Ana")}).text()


def test_guessing_a_pass_soon_gets_no_answer_and_the_teacher_can_still_let_her_in(server, teacher):
    present = Phone(server).join("Ana")
    present.answer("3why", SECRET)
    tries = ["AAAAA"] * 5 + [pass_of(teacher, "Ana")]
    statuses = [
        Phone(server).get("/", name="Ana", code=server.code, **{"pass": p})[0] for p in tries
    ]
    assert statuses == [403] * 5 + [429]
    ana = knocking(server, "Ana")
    teacher.await_text("This student is here already.")
    assert SECRET not in ana.get("/waiting")[1]
    teacher.click("Let in Ana")
    assert SECRET in ana.open("/waiting").text()


def test_one_tap_lets_a_room_in_but_not_two_devices_for_one_student(server, teacher):
    for name in "Ana", "Ben", "Cy":
        Phone(server).join(name).socket.close()
    teacher.await_text("Here: 0 of 3")
    ana, ben, cy, impostor = (knocking(server, name) for name in ("Ana", "Ben", "Cy", "Cy"))
    teacher.await_text("Two devices ask")
    teacher.click("Let in all 2")
    assert "Ana's work" in ana.open("/waiting").text()
    assert "Ben's work" in ben.open("/waiting").text()
    teacher.click("No")
    assert "not let in" in impostor.get("/waiting")[1]
    assert "Waiting for your teacher" in cy.get("/waiting")[1]


def test_a_phone_that_is_lent_forgets_its_student_until_she_gives_her_pass(server, teacher):
    phone = Phone(server).join("Omid")
    phone.answer("3why", SECRET)
    assert "I am Omid" not in phone.get("/leave")[1]
    assert "Join code" in phone.get("/student")[1]
    assert SECRET not in phone.join("Ben").text()
    assert SECRET in phone.join("Omid", **{"pass": pass_of(teacher, "Omid")}).text()
    teacher.await_text("of 2.")


def test_a_listed_name_is_taken_once_and_is_shown_only_with_the_code(server, teacher):
    teacher.click("Students")
    for _twice in range(2):
        teacher.set(
            teacher.find(description="Paste the names, one on each line"), value="Ana Roe\nBen"
        )
        teacher.click("Add these students")
    teacher.click("Close the door")
    assert "Ana Roe" in Phone(server).get(f"/?code={server.code}")[1]
    assert "Ana Roe" not in Phone(server).get("/?code=BBBBBB")[1] + Phone(server).get("/")[1]
    Phone(server).join("ana  roe")
    teacher.await_text("Here: 1 of 2")
    assert "Is that you" in Phone(server).get("/", name="Ana Roe", code=server.code)[1]


def test_a_merge_joins_the_work_and_the_phones_and_can_be_undone(server, teacher):
    first, second = (Phone(server).join("Omid", namesake="yes") for _phone in range(2))
    first.answer("3a", "40")
    first.answer("3why", SECRET)
    second.answer("3a", "32")
    teacher.await_text("Omid (2)")
    teacher.click("Students")
    teacher.choose("Keep", "Omid")
    teacher.choose("Same student as", "Omid (2)")
    teacher.click("Merge")
    teacher.await_text("of 1.")
    assert all(words in second.open().text() for words in ("Right!", SECRET))
    teacher.click("Undo")
    assert "The devils count too" in first.open().text()
    assert ("Right!" in second.open().text(), SECRET in second.text()) == (True, False)


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for cells in rows:
        book.active.append(cells)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        b"Ana Roe\r\n\r\nBen Poe\r\n",
        b"1. Ana Roe\n2) Ben  Poe",
        b"1\tAna\tRoe\n2\tBen\tPoe",
        b"Ana Roe,ana@example.org,9A\nBen Poe,ben@example.org,9A",
        b"Year 9\n\nID;Last name;First name;Tutor\n7;Roe;Ana;Ms Lee\n8;Poe;Ben;Ms Lee\n",
        "\ufeffName\nAna Roe\nBen Poe".encode(),
        "نام,نام خانوادگی\nAna,Roe\nBen,Poe".encode("utf-16"),
        workbook(["Student name", "Born"], ["Ana Roe", 2012], [], ["Ben Poe", 2011]),
        workbook(["Ana Roe"], ["Ben Poe"]),
        b'```\nName,Group\n"Ana\nRoe",9A\nBen Poe,9A\n```',
    ],
    ids=range(10),
)
def test_a_class_list_is_read_as_people_keep_it(content):
    assert names_in(content) == ["Ana Roe", "Ben Poe"]


@pytest.mark.parametrize(
    ("content", "why"),
    [(b"Ana,Roe,Ms Lee", "Line 1 has more than a name"), ("سارا".encode("cp1256"), "not Unicode")],
)
def test_an_unclear_class_list_is_refused(content, why):
    with pytest.raises(RulesError, match=why):
        names_in(content)


def test_a_long_list_is_read_whole_and_one_past_the_limit_adds_nobody():
    names = [f"Student {chr(97 + n % 26)}{chr(97 + n // 26)}" for n in range(401)]
    assert names_in("\n".join(names).encode()) == names
    with pytest.raises(RulesError, match="it takes 400"):
        enrol(book := Markbook(), names, "en")
    assert not book.names()


ATTEMPTS = st.lists(
    st.tuples(st.booleans(), st.sampled_from(["3a", "3b", "haul"]), st.integers(1, 4))
)


@given(ATTEMPTS)
def test_moving_work_keeps_every_trial_and_the_latest_answer_and_is_undone_whole(given):
    book, people = Markbook(), [Student.new(name, "en") for name in "AB"]
    for who, question, n in given:
        key = people[who].id, 3, question, "", n * (question == "haul")
        book.attempts.put(Attempt(*key, n, "", 1, 0, "", "" if key[4] else str(n), 1.0))
    before = set(book.attempts)
    undo = move_work(book, people[0], book, people[1], {3})
    assert {one.student for one in book.attempts} <= {people[1].id}
    assert sum(bool(one.trial) for one in book.attempts) == sum(bool(one.trial) for one in before)
    for answer in (one for one in book.attempts if not one.trial):
        assert answer.value == max(one.value for one in before if one.question == answer.question)
    undo(book)
    assert set(book.attempts) == before
