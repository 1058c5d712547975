"""A teacher's own experiment, formulas and pictures."""

import base64
import io
from fractions import Fraction
from random import Random

import pytest
from PIL import Image

from rules_explorer import course
from rules_explorer.course.markbook.trials import pooled_trials
from rules_explorer.course.model.prose import rendered
from rules_explorer.course.own import files, photos
from rules_explorer.course.own.draft import Draft
from rules_explorer.course.own.experiment import story_in, things_in
from rules_explorer.course.paper import printables as paper
from rules_explorer.course.student.workbook import Workbook
from rules_kernel import RulesError
from tests.support.course import answer
from tests.support.driving import click, markup, text
from tests.support.moves import CASES
from tests.support.tab import Browser

FILE = (CASES / "released/lessons/format-2.toml").read_text("utf-8")


def test_a_file_gives_its_experiment_and_the_answers_that_follow():
    lesson = files.lesson_in(FILE)
    assert lesson.by_id["412q1"].answer == "2/5; 2/4; 2/4; 3/4; 1/4; 6/20; 6/20; 6/20; 2/20; 8/20"
    assert lesson.by_id["412q2"].answer == Fraction(1, 2)
    assert files.data_in(files.dumps(files.data_in(FILE))) == files.data_in(FILE)
    sheet = paper.document(lesson, "worksheet")
    assert all(part in sheet for part in ("<mfrac>", "data:image/png", "rx-tree", "1 for both"))
    assert "no plan" in paper.plan(lesson)
    assert Draft(files.data_in(FILE)).as_test(413).lesson.by_id["413q2"].answer == Fraction(1, 2)


@pytest.mark.parametrize(
    ("typed", "things"),
    [
        ("3 red, 2 blue", {"red": 3, "blue": 2}),
        ("Red,red;  BLUE ,", {"Red": 2, "BLUE": 1}),
        ("1, 2, 2, 5", {1: 1, 2: 2, 5: 1}),
        ("3x5, 2 × -1, 4 x box", {5: 3, -1: 2, "box": 4}),
        ("۳ قرمز، ۲ آبی", {"قرمز": 3, "آبی": 2}),
    ],
)
def test_a_bag_as_people_type_it(typed, things):
    assert things_in(typed) == things


def test_bags_dice_and_spinners_follow_one_another():
    stages = [{"die": 4}, {"bag": "2 1, 1 5", "times": 2}, {"spinner": "0, 0, 10"}]
    events = [{"name": "big", "of": "total", "at_least": 20}, {"name": "one", "of": "2", "is": 1}]
    story = story_in({"stage": stages, "event": events})
    big, one = (story.experiment.chance(event.happens) for event in story.events)
    assert (big, one) == (Fraction(1, 4) * Fraction(2, 3) * Fraction(1, 3), Fraction(2, 3))


@pytest.mark.parametrize(
    ("good", "bad", "told"),
    [
        ("3 red, 2 blue", "3 red 2 blue", "put a comma"),
        ("3 red, 2 blue", "9999 red, 2 blue", "at most 1,000"),
        ("times = 2", "times = 6", "times"),
        ('is = "red"', 'is = "rad"', "did you mean “red”"),
        ('is = "red"', 'is = "red, blue"', "always happens"),
        ('of = "same"', 'of = "total"', "whole number"),
        ('given = "red first"', 'given = "red firs"', "did you mean"),
        ('show = "venn"', 'show = "distribution"', "a number for each outcome"),
        (r"\frac{3}{5}", r"\frac{3}{5", "cannot be read"),
        (r"\frac{3}{5}", r"\fraq{3}{5}", "cannot be read"),
        (r"\frac{3}{5}", r"\def\a{\a\a}\a", "cannot be read"),
        (r"\frac{3}{5}", "1+" * 300, "at most 500"),
        ('picture = "iVB', 'picture = "PHN', "not a PNG"),
    ],
)
def test_a_bad_file_gets_its_line_and_cause(good, bad, told):
    assert good in FILE
    with pytest.raises(RulesError, match=rf"(?s)line \d+: .*{told}"):
        files.lesson_in(FILE.replace(good, bad))


@pytest.mark.parametrize("text", ["$5 and $10", "5$ or 10$", "$5-$10", "`$x$`", r"\$x\$", "$ x $"])
def test_prices_and_code_are_no_formulas(text):
    assert "<math" not in rendered(text)


def test_a_formula_is_typeset_and_stays_text():
    assert "<mn>2</mn><mo>*</mo><mn>3</mn>" in rendered("So $2*3$.").replace("∗", "*")
    page = rendered(r"$\text{<img src=x onerror=alert(1)>} \color{url(x)} a$ $\href{//x}{y}$")
    assert "<img" not in page
    assert "href=" not in page


def photograph(size=(3000, 2000)):
    picture = Image.frombytes("RGB", (300, 200), Random(1).randbytes(180_000)).resize(size)
    notes = picture.getexif()
    notes[274], notes[315] = 6, "A private note"  # it lies on its side
    picture.save(file := io.BytesIO(), "JPEG", exif=notes)
    return file.getvalue()


def test_a_photograph_is_turned_upright_made_small_and_loses_its_notes():
    kept = base64.b64decode(photos.shrunk(photograph()))
    width, height = Image.open(io.BytesIO(kept)).size
    assert len(kept) <= photos.MOST_KEPT_BYTES
    assert 300 < width < height
    assert b"private" not in kept
    for content in b"<svg/>", photograph()[:300], b"":
        with pytest.raises(RulesError, match="not a PNG"):
            photos.shrunk(content)


def test_from_a_blank_lesson_to_a_class_that_plays_pools_and_answers():
    editor = Browser().open(course.lesson_editor)
    click(editor, "Blank lesson", "A diagram to fill in")
    assert "First press “Your experiment”" in text(editor)
    click(editor, "Your experiment")
    stage, event = editor.form.rows["stage"][0], editor.form.rows["event"][0]
    stage.device.value, stage.holds.value = "die", "six"
    assert "whole number from 2 to 20" in text(editor)
    stage.holds.value, event.subject.value, event.test.value = "4", "total", "at_least"
    event.value.value, event.name.value = "7", "<b>big"
    click(editor, "Put it in the lesson", "A chance in my experiment")
    editor.form.boxes["ask"].value = "How likely is it?"
    click(editor, "Put it in the lesson", "Picture")
    editor.form._take("me.jpg", photograph((60, 40)))
    editor.form.boxes["description"].value = "Two dice"
    click(editor, "Put it in the lesson", "A finished diagram", "Put it in the lesson")
    click(editor, "Preview as a student")
    assert "<b>big" not in markup(editor)

    lesson = files.lesson_in(editor.now.text)
    with Browser().page():
        book = Workbook(lesson)
    assert "Right!" in answer(book, f"{lesson.number}q1", "3/16")
    click(book.show("play"), "Play the rest")
    click(book.show("simulate").panel, "Run 100 trials")
    [rule], rows = lesson.experiment.rules, book.book.work.rows
    assert len(pooled_trials(lesson.experiment, rows, rule).values[rule]) == 10

    click(editor, "Close the preview", "Your experiment")
    editor.form.rows["event"][0].value.value = "6"
    click(editor, "Put it in the lesson")
    later = editor.now.lesson.experiment
    assert not any(pooled_trials(later, rows, *later.rules).values.values())
    assert len(editor.now.entries) == len(files.data_in(files.dumps(editor.now.data))["part"])
    assert len(editor.now.lesson.parts) == len(lesson.parts)


def test_a_copy_of_lesson_2_from_release_0_3_opens_whole():
    lesson = files.load_lesson(CASES / "released/lessons/format-1-copy-of-2.toml")
    ids = [question.id[1:] for question in lesson.questions]
    assert ids == ["guess", *"abcdef", "why", "exit", "stretch"]
    assert "rx-venn" in paper.document(lesson, "worksheet")


def test_a_blank_lesson_and_its_test_say_what_the_experiment_is():
    stages = [{"bag": "3 *red*, 2 blue", "times": 2}, {"die": 6}]
    tables = {"stage": stages, "event": [{"name": "six", "of": "3", "is": 6}]}
    asked = {"kind": "chance", "id": "q1", "ask": "A six?", "event": "six"}
    draft = Draft.blank(412).with_experiment(tables, 1, 413).spliced(2, 2, asked)
    for one in draft, draft.as_test(414):
        sheet = paper.document(one.lesson, "worksheet")
        assert "3 *red*, 2 blue. You draw 2, one after another. None goes back." in sheet
        assert "A fair die has 6 faces. You roll it." in sheet


def test_questions_follow_a_renamed_event_and_another_bag_makes_another_lesson():
    draft = Draft(files.data_in(FILE))
    same, red = draft.data["event"]
    tables = {"stage": draft.data["stage"], "event": [same, red | {"name": "a red"}]}
    renamed = draft.with_experiment(tables, 1, 413).lesson
    assert renamed.by_id["412q2"].answer == draft.lesson.by_id["412q2"].answer
    tables["stage"] = [{"bag": "3 red, 4 blue", "times": 2}]
    assert draft.with_experiment(tables, 1, 413).lesson.by_id["413q2"].answer == Fraction(1, 3)
