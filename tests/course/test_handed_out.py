"""What must hold after a teacher's lesson has been handed out, and she changes it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_explorer import course
from rules_explorer.course.bank.generators import GENERATORS, MOST_UNLIKE, drawn
from rules_explorer.course.markbook.results import Results
from rules_explorer.course.markbook.rows import written
from rules_explorer.course.model.row import Row
from rules_explorer.course.own import files
from rules_explorer.course.own.draft import Draft
from rules_explorer.course.student.workbook import Workbook
from rules_explorer.explorer.sharing import packed
from rules_explorer.live.progress import standing
from tests.course.test_marks import HEADER, told, verdicts
from tests.course.test_own_lessons import FILE, add, opened
from tests.support.course import answer
from tests.support.driving import click, text
from tests.support.live import LiveClass
from tests.support.phone import Phone
from tests.support.tab import HERE, Browser

MOVED = ["just as likely", "likelier", "less likely"]


def with_choices(choices, answer):
    draft = Draft(files.data_in(FILE))
    return draft.spliced(4, 5, draft.entries[4] | {"choices": choices, "answer": answer})


def test_an_answer_stays_with_its_choice_when_the_choices_are_moved(tmp_path, pool):
    chrome = Browser()
    book = opened(FILE, chrome).whole.workbook
    book.name.value = "Ana"
    click(book.show("314q2"), "B. less likely")
    by_letter = written([Row("Ben", "314q2", "B", work="bcdfghjk")])
    by_form = f"{HEADER}Cy,314q2,B. less likely\nDara,314q2,likelier\n"
    moved = with_choices(MOVED, "C").text
    (path := tmp_path / "mine.toml").write_text(moved)
    report = pool(written(book.book.work.rows), by_letter, by_form, path)
    assert ([right for *_who, right in verdicts(report)], told(report)) == ([1, 1, 1, 0], "")
    assert "whose choices you have moved" in told(pool(f"{HEADER}Eli,314q2,b", path))
    later = opened(moved, chrome).whole.workbook
    click(later, "I am Ana (1 answer)")
    assert "Right!" in text(later.show("314q2"))
    assert "rx-on" in later.show("314q2").buttons["C"]._dom_classes


@given(st.permutations(["A", "B", "1/4", "25", "C. no"]), st.integers(0, 4), st.integers(0, 4))
def test_any_order_gives_the_same_mark(order, chosen, right):
    first = ["A", "B", "1/4", "25", "C. no"]
    row = Row(
        "Ana", "314q2", "ABCDE"[chosen], work="w", typed=f"{'ABCDE'[chosen]}. {first[chosen]}"
    )
    question = with_choices(order, "ABCDE"[order.index(first[right])]).lesson.by_id["314q2"]
    assert question.mark(row).right == (chosen == right)


@pytest.mark.parametrize(
    ("before", "after", "right"),
    [("less likley", "less likely", True), ("unlikely", "likely", None), ("-0.25", "0.25", None)],
)
def test_a_corrected_slip_keeps_its_answers_and_another_choice_does_not(before, after, right):
    question = with_choices(["no", after], "B").lesson.by_id["314q2"]
    row = Row("Ana", "314q2", "B", work="w", typed=f"B. {before}")
    assert question.mark(row).right is right


def test_in_her_form_the_key_follows_its_choice_and_a_number_has_a_unit():
    editor = Browser().open(course.lesson_editor)
    click(editor, "Make homework")
    add(editor, "Choice", ask="Which?", choices="this\nthat", answer="b")
    add(editor, "Change", choices="that\nthis")
    assert editor.now.entries[1]["answer"] == "A"
    click(editor, "Number")
    editor.form.unit.value = "points"
    editor.form.boxes["ask"].value, editor.form.boxes["answer"].value = "How much?", "0.5%"
    click(editor, "Put it in the lesson", "Change")
    assert editor.form.unit.value == "points"
    assert editor.now.lesson.exercises[0].is_right("0.5")


def test_the_later_of_a_dropped_file_and_her_editor_has_the_key():
    chrome = Browser()
    with chrome.page():
        results, editor = course.class_results(), course.lesson_editor()
    with chrome.tabs[-1].served():
        editor.picker.receive({"name": "mine.toml"}, FILE.encode())
        other = FILE.replace('"1/6"', '"1/5"').encode()
        for name, content in ("a.toml", other), ("a.csv", f"{HEADER}Ana,314q1,0.2".encode()):
            results.tray.picker.receive({"name": name, "last": True}, content)
        click(results, "Marks (shows names)")
        assert "Ana – ✓" in text(results)
        editor.parts.index = 3
        add(editor, "Change", answer="1/7")
        assert "Ana – ✗" in text(results)


def test_no_feedback_is_part_of_the_lesson_by_every_route(tmp_path):
    chrome = Browser()
    editor = chrome.open(course.lesson_editor)
    editor.picker.receive({"name": "mine.toml"}, FILE.encode())
    editor.out.homework.value = True
    assert chrome.open(course.lesson_editor).out.homework.value
    (path := tmp_path / "mine.toml").write_text(file := editor.now.text)
    with (home := Browser()).page(f"{HERE}?feedback=off&lesson={packed(FILE)}"):
        course.own_lesson()
    pages = opened(file), course.own_lesson(path), home.open(course.own_lesson)
    for book in *(page.whole.workbook for page in pages), Workbook(files.lesson_in(file)):
        assert answer(book, "314e", "7").endswith("Saved: 7")
        click(book.show("314q2"), "A. likelier")
        assert text(book.show("314q2")).endswith("Saved: A")
    results = Results(book.book.lesson, book.book.work.rows)
    assert standing(results, *results.students, 0).done == 2
    click(editor, "Undo")
    assert (editor.out.homework.value, editor.now.lesson.feedback) == (False, True)


@pytest.mark.slow
def test_a_live_class_gives_no_feedback_and_she_can_name_a_files_columns(tmp_path):
    with LiveClass(tmp_path) as server:
        teacher = Phone(server).open(server.teacher)
        server.code = teacher.text().partition("Join code ")[2].split()[0]
        teacher.click("Your own lesson")
        teacher.tell(teacher.lines("picker")[-1], {"name": "mine.toml"}, FILE.encode())
        teacher.set(teacher.find(description="Homework: no feedback"), value=True)
        teacher.click("Give it to the class now")
        ana = Phone(server).join("Ana")
        ana.see_every_part()
        ana.answer("314q1", "1/2 × 1/3")
        assert "Saved: 0.166667 (1/2 × 1/3)" in ana.text()
        assert "Right" not in ana.text()
        teacher.open("/teacher").click("Marks")
        sheet = {"name": "9b.csv", "last": True}, b"Name,Task\nBen,0.5\n"
        teacher.tell(teacher.lines("picker")[-1], *sheet)
        teacher.click("Say which column is which")
        box = teacher.find(tooltip="Task")
        offered = [label[:5] for label in teacher.models[box]["_options_labels"]]
        teacher.set(box, index=offered.index("314q1"))
        assert "Ana – ✓ 1/2 × 1/3 –" in teacher.text()
        assert "Ben – ✗ –" in teacher.text()
    assert "Traceback" not in server.log.read_text()


def asked(draft, seed):
    return {one.id: str(one.for_seed(seed).question) for one in draft.lesson.marked}


@pytest.mark.parametrize("source", range(1, 9))
def test_homework_never_asks_one_question_twice(source):
    draft = Draft(files.data_in(Draft.homework_on(source, 100).text))
    for seed in map(str, range(60)):
        assert len(set(asked(draft, seed).values())) == len(draft.entries)


@pytest.mark.parametrize("name", GENERATORS)
def test_a_kind_has_enough_different_questions(name):
    ids = [f"q{n}" for n in range(MOST_UNLIKE + 1)]
    questions = {str(drawn(id, name, "1", ids[:n]).question) for n, id in enumerate(ids)}
    assert len(questions) == len(ids)


@given(st.lists(st.sampled_from(["add", "remove", "move", "hide"]), max_size=8), st.integers(0, 9))
def test_editing_homework_changes_nobodys_numbers_and_adds_no_twin(steps, seed):
    def entry():
        return {"kind": "bank", "id": draft.next_id("bank"), "bank": "hidden red"}

    draft = Draft.homework_on(5, 100)
    for step in steps:
        before = asked(draft, str(seed))
        if step == "add" or len(draft.entries) == 1:
            draft = draft.spliced(0, 0, entry())
        else:
            edits = {"remove": draft.without, "hide": draft.toggled}
            draft = draft.moved(0, 1) if step == "move" else edits[step](0)
        after = asked(draft, str(seed))
        assert all(after[id] == before[id] for id in after.keys() & before.keys())
        assert len(set(after.values())) == len(after)


def test_homework_from_the_last_release_keeps_even_its_twins():
    parts = [{"kind": "bank", "id": id, "bank": "hidden red"} for id in ("q1", "q3")]
    old = Draft.homework_on(5, 100).but(part=parts).toggled(1).toggled(1)
    twins = [seed for seed in range(60) if len(set(asked(old, str(seed)).values())) == 1]
    assert twins == [39]
