"""The model of a lesson: its ids, its sections, and what it takes to add a kind of question."""

import json
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer import course
from rules_explorer.cli import main
from rules_explorer.course.lessons import all_lessons, find_lesson
from rules_explorer.course.markbook.rows import written
from rules_explorer.course.model import kinds
from rules_explorer.course.model.ids import QUESTION_ID, ROLES, parse_id
from rules_explorer.course.model.lesson import Lab, RealGame
from rules_explorer.course.own import files
from rules_explorer.course.own.draft import Draft
from rules_explorer.course.paper import printables as paper
from rules_explorer.course.paper.links import Handout
from rules_explorer.course.paper.notebooks import lesson_notebook
from rules_explorer.course.student import cards
from rules_explorer.course.student.workbook import Workbook
from rules_kernel import languages
from tests.course.test_own_lessons import add
from tests.support.driving import click, text
from tests.support.moves import ROOT
from tests.support.tab import Browser

TOY_KIND = """
from dataclasses import dataclass
from rules_explorer.course.model.file_form import ASK, Box, FileForm, text_at
from rules_explorer.course.model.question import PaperForm, Question, Verdict

@dataclass(frozen=True, kw_only=True)
class YesOrNo(Question):
    answer: str

    def grade(self, given, seed=""):
        return Verdict(given == self.answer)

    def answer_and_working(self, seed=""):
        return self.answer, "Think of a coin."

    def paper_form(self):
        return PaperForm(choices=["yes", "no"], lines=0)

def read(id, data):
    return YesOrNo(id, text_at(data, "ask"), answer=text_at(data, "truth"))

FILE_FORM = FileForm("yes or no", "Yes or no", 9, read, [ASK, Box("truth", "Which?")])
"""
TOY_CARD = """
from functools import partial
from rules_explorer.course.model.kinds.toy import YesOrNo
from rules_explorer.course.student.cards.card import card_for
from rules_explorer.course.student.cards.pressed import PressedCard

@card_for.register(YesOrNo)
class YesOrNoCard(PressedCard):
    def __init__(self, question, book):
        super().__init__(question, book)
        buttons = [self.button(word, partial(self.take, word)) for word in ("yes", "no")]
        self.lay_out(self.asks, *buttons, self.status)
"""


@pytest.fixture
def toy(tmp_path_factory, monkeypatch):
    """One more module among the kinds, and one among the cards."""
    for package, source in (kinds, TOY_KIND), (cards, TOY_CARD):
        folder = tmp_path_factory.mktemp("toy")
        (folder / "toy.py").write_text(source)
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(folder)])
    files.file_forms.cache_clear()
    yield
    files.file_forms.cache_clear()
    for package in kinds, cards:
        sys.modules.pop(f"{package.__name__}.toy", None)


def test_a_new_kind_needs_only_its_module_and_its_card(toy, tmp_path, capsys):
    chrome = Browser()
    editor = chrome.open(course.lesson_editor)
    click(editor, "Make a copy")
    add(editor, "Yes or no", ask="Is a tail ever due?", truth="no")
    lesson = files.lesson_in(editor.now.text)
    id = f"{lesson.number}q1"

    sheet, key = (paper.document(lesson, name) for name in ("worksheet", "key"))
    assert (
        f'<p><strong>Exercise 1 ({id}).</strong> Is a tail ever due?</p>\n<ol type="A"><li><bdi>yes'
        in sheet
    )
    assert "Think of a coin" not in sheet
    assert "no. Think of a coin." in Markup(key).striptags()

    for name, word, told in ("Ana", "no", "Right!"), ("Ben", "yes", "Not that"):
        with Browser().page():
            book = Workbook(lesson)
            book.name.value = name
            click(book.show(id), word)
        assert told in text(book.show(id))
        (tmp_path / f"{name}.csv").write_text(written(book.book.work.rows), "utf-8")
    (tmp_path / "lesson.toml").write_text(editor.now.text, "utf-8")
    assert main(["pool", str(tmp_path), "--json"]) == 0
    marks = json.loads(capsys.readouterr().out)["marks"]
    assert {mark["student"]: mark["right"] for mark in marks} == {"Ana": True, "Ben": False}


@given(st.integers(1, 9999), st.sampled_from([*ROLES, "a", "q"]), st.sampled_from(["", "2", "13"]))
def test_an_id_comes_apart_as_it_was_put_together(lesson, role, version):
    assert QUESTION_ID.fullmatch(id := f"{lesson}{role}{version}")
    assert parse_id(id) == (str(lesson), role, version)


def test_a_new_version_of_the_stretch_question_stays_optional():
    lesson = find_lesson(1)
    parts = [replace(p, id="1stretch2") if p.id == "1stretch" else p for p in lesson.parts]
    book = Workbook(replace(lesson, parts=parts))
    assert "Stretch" in text(book.show("1stretch2"))
    assert "Exit ticket." in text(book.show("finish"))
    assert "Stretch" not in text(book.show("finish"))


def test_each_question_knows_its_marks_and_what_settles_it():
    asked = find_lesson(2).by_id
    guess, exercise, why = asked["2guess"], asked["2b"], asked["2why"]
    found = [(one.out_of, one.is_marked, one.settled_by) for one in (guess, exercise, why)]
    assert found == [(0, False, exercise), (1, True, exercise), (3, False, None)]


def test_sections_follow_the_headings_in_the_readers_language():
    lesson = find_lesson(2)
    assert [section.title for section in lesson.sections[:2]] == ["The question", "Play"]
    assert [part for section in lesson.sections for part in section.parts] == list(lesson.parts)
    with languages.using("fa"):
        assert not lesson.sections[0].title.isascii()
    texts = "Hello", "## *A* & B\n\nC\n---", "### D\n\n    ## code"
    own = Draft.copy_of(1, 100).but(part=[{"text": words} for words in texts]).lesson
    assert [(title, len(parts)) for title, parts in own.sections] == [("A & B", 0), ("C", 3)]


@pytest.mark.parametrize("lesson", all_lessons()[:8], ids=lambda lesson: lesson.number)
def test_a_game_or_lab_is_the_same_from_its_cell_and_without_a_notebook(lesson):
    [part] = [part for part in lesson.parts if isinstance(part, RealGame | Lab)]
    cells = [cell["source"] for cell in lesson_notebook(lesson, False, Handout())["cells"]]
    *steps, last = next(cell for cell in cells if ".later(" in cell or ".per_s" in cell).split("\n")
    recorder = SimpleNamespace(later=lambda *args: args, per_student=lambda *args, **kw: (args, kw))
    names = {"lesson": recorder, "rx": rx, "rk": rk}
    exec("\n".join(steps), names)
    assert eval(last, names) == Workbook.extra(recorder, part)


def test_the_model_loads_no_widgets():
    # The top package is the notebooks' own front, which does load them.
    code = f"""
import pkgutil, sys, types
top = sys.modules["rules_explorer"] = types.ModuleType("rules_explorer")
top.__path__ = [{str(ROOT / "widgets/rules_explorer")!r}]
from rules_explorer.course import model
for module in pkgutil.walk_packages(model.__path__, model.__name__ + "."):
    __import__(module.name)
assert "rules_explorer.course.model.kinds.pick" in sys.modules
assert not {{"ipywidgets", "anywidget", "traitlets", "IPython"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
