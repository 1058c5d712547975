"""A teacher's own lesson: its file, its editor, and everywhere that it runs."""

import json
import re
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

import rules_kernel as rk
from rules_explorer import course
from rules_explorer.cli import main
from rules_explorer.course.bank.generators import GENERATORS
from rules_explorer.course.editor.forms import GOALS, last_move
from rules_explorer.course.lessons import all_lessons
from rules_explorer.course.markbook.rows import written
from rules_explorer.course.model.file_form import Misplaced
from rules_explorer.course.model.lesson import Extra
from rules_explorer.course.model.numbers import decimal
from rules_explorer.course.model.prose import rendered
from rules_explorer.course.own import files
from rules_explorer.course.own.draft import Draft
from rules_explorer.course.paper import printables as paper
from rules_explorer.explorer.sharing import packed
from rules_kernel import RulesError
from rules_kernel.fire.pieces import FULL_OVEN
from rules_kernel.game import games
from rules_kernel.match import Match
from tests.course.test_bank import assert_fair
from tests.course.test_teacher import drop
from tests.support.course import answer
from tests.support.driving import click, labels, markup, text
from tests.support.live import LiveClass
from tests.support.moves import CASES, ROOT
from tests.support.phone import Phone
from tests.support.tab import HERE, Browser, downloads

PATH = CASES / "released/lessons/format-1.toml"
FILE = PATH.read_text("utf-8")
LESSON = files.lesson_in(FILE)


def test_a_file_gives_its_parts_in_its_order_with_answers_from_its_oven():
    ids = ["314e", "314q1", "314q2", "314why1", "314q3", "314q4", "314q5", "finish"]
    assert [part.id for part in LESSON.parts[1:]] == ids
    assert [exercise.answer * 42 for exercise in LESSON.exercises] == [4200, 7, 20]
    assert LESSON.by_id["314b"].is_right("400/21")  # hidden, and still marked


def test_the_manual_has_a_good_example_and_every_kind_in_the_bank():
    manual = (ROOT / "docs/own_lessons.md").read_text("utf-8")
    assert len(files.lesson_in(re.search("(?s)```toml(.*?)```", manual)[1]).marked) == 3
    bank = (ROOT / "docs/bank.md").read_text("utf-8")
    assert all(f"| `{name}` |" in bank for name in GENERATORS)


def test_a_file_comes_back_from_the_editor_and_from_a_link():
    again = files.dumps(files.data_in(FILE))
    assert files.data_in(again) == files.data_in(FILE)
    assert opened(again).whole.workbook.book.lesson.ids == LESSON.ids
    with Browser().page(f"{HERE}?lesson={packed(again)[:-9]}"):
        page = course.own_lesson()
    assert "cut short" in text(page)


def test_a_fault_carries_its_place_as_data():
    with pytest.raises(Misplaced) as caught:
        files.lesson_in(broken := FILE.replace('answer = "1/6"', 'answer = "many"'))
    fault = caught.value
    assert (fault.key, files.data_in(FILE)["part"][fault.part]["id"]) == ("answer", "q1")
    assert broken.splitlines()[fault.line - 1] == 'answer = "many"'


@pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.number)
def test_an_unchanged_copy_is_our_lesson_without_its_code(lesson):
    copy = files.lesson_in(Draft.copy_of(lesson.number, 100).text)
    assert list(copy.parts) == [part for part in lesson.parts if not isinstance(part, Extra)]
    assert len(Draft.homework_on(lesson.number, 100).lesson.marked) >= 2


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("format = 1", "format = 3", "update Rules Explorer"),
        ("number = 314", "number = 3", "100"),
        ("based_on = 3", "based_on = 77", "based_on"),
        (", devil = 3", "", "needs a devil"),
        ("title =", "titel =", "title"),
        ('"3e"', '"3z"', "3z"),
        ('"3b"', '"3e"', "in the lesson already"),
        ("hidden = true", "hidden = 7", "hidden"),
        ('"1/6"', '"a sixth"', "a number"),
        ('"1/6"', '"__import__(1)"', "a number"),
        ('"1/2" =', '"2/12" =', "would be marked right"),
        ('id = "q2"', 'id = "q1"', "in the lesson already"),
        ("based_on = 3", 'removed = ["three"]\nbased_on = 3', "a list of ids"),
        ('"less likely"', '"Likelier"', "the same"),
        ('answer = "B"', 'answer = "D"', "A, B, C"),
        ('kind = "written"', 'kind = "python"', "python"),
        ('game = "fire"', 'game = "chess"', "chess"),
        ('"bet 100"', '"draw"', "bet"),
        ("turn =", "luck =", "luck"),
        ("safe = 5", "safe = 500", "numbers.safe"),
        ('"when to stop"', '"when to go"', "when to stop"),
        ('"Make any bet."', "Make any bet.", ""),
    ],
)
def test_a_bad_file_gets_its_line_and_cause(good, bad, cause):
    line = FILE[: FILE.index(good)].count("\n") + 1
    with pytest.raises(RulesError) as refusal:
        files.read_lesson(FILE.replace(good, bad, 1).encode(), "mine.toml")
    assert re.search(rf"mine\.toml.*line {line}\b", str(refusal.value))
    assert cause in str(refusal.value)


VALUES = st.sampled_from(
    [
        "0",
        "-1",
        "1e99",
        "nan",
        "true",
        '""',
        '"x"',
        "[]",
        "[1]",
        "[[]]",
        "{}",
        "{a=1}",
        "2026-01-01",
    ]
)


def refusal_of(make):
    try:
        make()
    except RulesError as error:
        return str(error)
    return None


@given(st.sampled_from(list(re.finditer(r"(?m)(?<= = ).*$", FILE))), st.lists(VALUES, min_size=4))
def test_any_value_in_any_key_is_read_or_refused_with_a_line(found, values):
    for value in values:
        changed = FILE[: found.start()] + value + FILE[found.end() :]
        assert "line" in (refusal_of(partial(files.data_in, changed)) or "line")


@given(st.tuples(*(st.integers(0, min(most, 4)) for most in FULL_OVEN)), st.sampled_from([1, 3]))
def test_any_oven_gives_a_fair_lesson_or_is_refused(oven, source):
    make = partial(Draft.copy_of(source, 100).with_oven, oven, 101)
    if refusal := refusal_of(make):
        assert "oven" in refusal
    for exercise in () if refusal else make().lesson.exercises:
        assert exercise.id.startswith("101")
        if exercise.mistakes:
            assert_fair(exercise)


@pytest.mark.parametrize("game", games())
def test_a_position_from_any_game_takes_every_move_that_reaches_its_goal(game):
    match = Match(rk.start(game), seed=1)
    while match.state.turn == rk.CHANCE:
        match.roll()
    before = match.state
    match.play(before.moves()[0])
    position, move, changed = last_move(match)
    assert set(before.summary()) <= set(GOALS)
    goal = dict([next(iter(changed.items()))])
    entry = {"kind": "position", "id": "q9", "ask": "Move.", "position": position, "goal": goal}
    draft = Draft.homework_on(1, 100).but(part=[entry | {"answer": move}])
    question = opened(draft.text).whole.workbook.show("100q9").question
    for other in before.moves()[:20]:
        reaches = before.play(other).state.summary().items() >= goal.items()
        assert question.grade(other).right == reaches
    assert "<img" in paper.document(draft.lesson, "worksheet")


@given(st.text(min_size=1, max_size=30).filter(str.strip) | st.just("\"\"\"\\\n[[part]]\r\n'''"))
def test_any_words_come_back_from_the_file(words):
    draft = Draft.homework_on(1, 100).spliced(0, 0, {"text": words})
    assert files.lesson_in(draft.text).parts[0].text == words.replace("\r\n", "\n").strip()


def test_her_words_stay_text_on_screen_and_on_paper():
    words = "<script>x()</script><img src=x> {0} [a](javascript:x) ![b](http://h/b.png)"
    hostile = FILE
    for ours in "Stopping", "Read", "What is", "Count", "Six or", "likelier", "Mentions", "Make":
        hostile = hostile.replace(ours, words if ours != "Stopping" else words[:40], 1)
    student = opened(hostile)
    book = student.whole.workbook
    click(book.show("314q1"), "Hint")
    answer(book, "314q1", "1/2")
    lesson = book.book.lesson
    for page in markup(student), *paper.documents(lesson).values():
        assert "&lt;script&gt;" in page
        assert not re.search('<script|<img src=x|"javascript:|"http://h/', page)


def opened(file, browser=None):
    with (browser or Browser()).page(f"{HERE}?lesson={packed(file)}"):
        page = course.own_lesson()
    assert not page.problem.value
    return page


def test_a_student_follows_the_link_and_her_file_is_marked(tmp_path, capsys):
    chrome = Browser()
    book = opened(FILE, chrome).whole.workbook
    book.name.value = "Ana"
    assert "Right!" in answer(book, "314e", "100")
    assert "not equally likely" in answer(book, "314q1", "50%")
    click(book.show("314q2"), "B. less likely")
    book.show("314q3").board.table.play("bet 20")  # not the move in the file
    answer(book, "314why1", "3/16")
    assert "Right!" in answer(book, "314q5", str(book.show("314q5").question.answer))
    (tmp_path / "ana.csv").write_text(handed := written(book.book.work.rows), "utf-8")
    assert main(["pool", str(tmp_path), str(PATH), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert not report["problems"]
    marks = {mark["question"][3:]: mark["right"] for mark in report["marks"]}
    assert marks == {"e": True, "q1": False, "q2": True, "q3": True, "q5": True}

    results = course.class_results()
    drop(results, handed)
    assert "add its lesson's file" in text(results)
    results.tray.picker.receive({"name": "mine.toml", "last": True}, FILE.encode())
    click(results, "Marks (shows names)")
    assert "Ana ✓ ✗ ✓ ✓ – ✓ … 4" in text(results)
    assert "Stopping, for 9b" in text(chrome.open(course.own_lesson))  # with no link


def test_printed_homework_differs_by_sheet_and_is_marked_from_the_sheets_number(tmp_path, capsys):
    draft = Draft.homework_on(3, 100)
    question = draft.lesson.marked[0]
    sheets, keys = (
        paper.document(draft.lesson, kind, 3).split("<article>")[1:]
        for kind in ("worksheet", "key")
    )
    assert len({sheet.partition("Name")[2] for sheet in sheets}) == 3
    answers = [re.search(r'"solution"><p><strong>([\d.]+)', key)[1] for key in keys]
    assert answers == [decimal(question.for_seed(seed).answer, 1) for seed in "123"]
    lines = f"Ana,2,{answers[1]}\nBen,3,{answers[1]}\nCy,,{answers[1]}\n"
    (tmp_path / "class.csv").write_text(f"Name,Sheet,{question.id}\n{lines}")
    (tmp_path / "homework.toml").write_text(draft.text)
    main(["pool", str(tmp_path), "--json"])
    report = json.loads(capsys.readouterr().out)
    assert [mark["right"] for mark in report["marks"]] == [True, False, None]


def test_the_paper_asks_everything_and_only_the_key_answers():
    sheet, key = (Markup(paper.document(LESSON, kind)).striptags() for kind in ("worksheet", "key"))
    for asked in "one die", "just as likely", "casinos", "Make any bet", "5 safe coals":
        assert asked in sheet
    for secret in "1/6 = 0.167", "Mentions", "bet 100":
        assert secret in key
        assert secret not in sheet


def add(editor, kind, **typed):
    click(editor, kind)
    for key, words in typed.items():
        editor.form.boxes[key].value = words
    click(editor, "Put it in the lesson")


def test_marks_follow_a_corrected_key_and_never_another_question_with_the_same_id():
    chrome = Browser()
    with chrome.page():
        results, editor = course.class_results(), course.lesson_editor()
    with chrome.tabs[-1].served():
        click(editor, "Make a copy")
        add(editor, "Number", ask="Half of 5?", answer="2")
        id = f"{editor.now.lesson.number}q1"
        sheet = f"student,question,value\nAna,{id},2.5\n".encode()
        results.tray.picker.receive({"name": "class.csv", "last": True}, sheet)
        click(results, "Marks (shows names)")
        assert results.chooser.label.endswith(f"({editor.now.lesson.number})")
        assert "Ana ✗" in text(results)
        add(editor, "Change", answer="2.5")
        assert "Ana ✓" in text(results)
        click(editor, "Remove")
    editor = chrome.open(course.lesson_editor)
    add(editor, "Number", ask="Half of 6?", answer="3")
    assert [entry["id"] for entry in editor.now.entries if "id" in entry] == ["q2"]
    assert f"No lesson has the question “{id}”" in text(results)


@pytest.mark.parametrize("sum", ["2*3*4 / 32", "3*1/6 + 2*1/6", "(a+b)*c*(d)", "2**3 + 4**2"])
def test_the_stars_of_a_sum_stay(sum):
    assert rendered(f"*Find* {sum}, or `{sum}`") == (
        f"<p><em>Find</em> {sum}, or <code>{sum}</code></p>\n"
    )


def test_homework_keeps_its_numbers_over_a_reload_before_any_name_and_has_no_oven():
    chrome = Browser()
    editor = chrome.open(course.lesson_editor)
    click(editor, "Make homework")
    assert "Use this oven" not in labels(editor)
    address, asked = f"{HERE}?lesson={packed(editor.now.text)}", []
    for reloaded in False, True, False:
        with chrome.page(address, reloaded):
            page = course.own_lesson()
        asked.append(text(page))
    assert asked[0] == asked[1] != asked[2]


def test_she_makes_a_lesson_with_no_code_and_finds_it_again():
    chrome = Browser()
    editor = chrome.open(course.lesson_editor)
    click(editor, "Make a copy", "Move down", "Hide")
    editor.title.value = "For 9b"
    editor.coals[-1].value = 3
    click(editor, "Use this oven")
    add(editor, "Text", text="Welcome")
    add(editor, "Number", ask="Half of 5?", answer="two and a half")
    assert "must be a number" in text(editor)
    editor.form.boxes["answer"].value = "2.5"
    click(editor, "Put it in the lesson")
    add(editor, "Choice", ask="Which?", choices="this\nthat", answer="b")
    add(editor, "Written answer", ask="Why?", scheme="Because")
    add(editor, "From the bank")
    click(editor, "Remove", "Undo", "Position")
    editor.form.game.value = "chaos"
    editor.form.explorer.table.play("place b2")
    editor.form.boxes["ask"].value = "Play b2."
    click(editor, "Put it in the lesson", "Preview as a student")
    assert not editor.problem.value
    for shown in "For 9b", "Welcome", "Half of 5?", "Which?", "Play b2.":
        assert shown in text(editor)
    assert "B. that" in labels(editor)
    assert "pull coals" not in text(editor)

    with chrome.tabs[-1].served():
        saved = downloads()
        click(editor, "Download its file")
    lesson = files.read_lesson(*saved.values(), "mine.toml")
    assert lesson.by_id[f"{lesson.number}a"].is_right("3/42")
    own = [type(part).__name__ for part in lesson.parts[:7]]
    assert own == ["Figure", "Prose", "Exercise", "Pick", "Explain", "Exercise", "Position"]
    assert chrome.open(course.lesson_editor).now.text == editor.now.text


@pytest.mark.slow
def test_every_kind_of_question_runs_in_a_live_class(tmp_path):
    with LiveClass(tmp_path) as server:
        teacher = Phone(server).open(server.teacher)
        server.code = teacher.text().partition("Join code ")[2].split()[0]
        teacher.click("Your own lesson")
        teacher.tell(teacher.lines("picker")[-1], {"name": "mine.toml"}, FILE.encode())
        teacher.click("Give it to the class now")
        ana = Phone(server).join("Ana")
        ana.see_every_part()
        ana.answer("314q1", "1/6")
        ana.click("B. less likely")
        assert "Make any bet" in ana.text()
        teacher.open("/teacher").click("Marks")
        assert "Ana – ✓ ✓ – – – – 2" in teacher.text()
    assert "Traceback" not in server.log.read_text()


def test_sixty_sheets_hold_each_picture_once_and_later_keys_hold_only_what_differs():
    copy = Draft.copy_of(3, 501)
    lesson = copy.spliced(0, 0, {"kind": "bank", "id": "q1", "bank": "one more"}).lesson
    one, sixty = (paper.document(lesson, "worksheet", sheets) for sheets in (1, 60))
    assert sixty.count("<img") == 60 * one.count("<img") > 0
    assert sixty.count("base64") == one.count("base64")
    first, *later = paper.document(lesson, "key", 60).split("<article>")[1:]
    assert first.count('class="solution"') == len(lesson.questions)
    assert [sheet.count('class="solution"') for sheet in later] == [1] * 59
