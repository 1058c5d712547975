"""What every kind of question can do. Each kind has a module in kinds/."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from markupsafe import Markup

from rules_explorer.course.model.ids import ROLES, parse_id
from rules_explorer.course.model.numbers import Number, as_plain
from rules_explorer.course.model.prose import Figure, Words
from rules_explorer.course.model.row import Row, Value
from rules_kernel.spelling import plain, quoted
from rules_kernel.state import View
from rules_kernel.text import Text, _, isolated


class Sign(StrEnum):
    RIGHT = auto()
    CARRIED = auto()  # it follows rightly from a wrong cell, and so earns its mark
    WRONG = auto()
    EMPTY = auto()


class CellMark(NamedTuple):
    """How one cell of a diagram was filled in."""

    sign: Sign
    value: Fraction | None = None
    advice: Words = ""
    mistake: Words | None = None


class Verdict(NamedTuple):
    right: bool | None  # None: it cannot be marked, and `advice` says why
    mistake: Words | None = None  # the usual mistake that it is, as the question names it
    advice: Words = ""  # what to tell whoever gave it
    readings: tuple[Fraction, ...] = ()  # the right one, or else all that it may mean
    marks: int | None = None  # if it can earn some of its marks without being right
    cells: Mapping[str, CellMark] = {}  # of a diagram


class PaperForm(NamedTuple):
    """What a worksheet prints below a question's words."""

    choices: Sequence[str] = ()
    picture: Figure | View[Any] | None = None  # a diagram, or a game's board
    lines: int = 1  # to write on
    blank: Markup = Markup()  # a diagram to fill in
    solved: Markup = Markup()  # the same, as a key shows it

    def lettered_choices(self) -> Markup:
        items = Markup().join(map(Markup("<li><bdi>{}</bdi></li>").format, self.choices))
        return items and Markup('<ol type="A">{}</ol>').format(items)


@dataclass(frozen=True)
class Question:
    """A kind that the grader marks overrides `grade` and `answer_and_working`."""

    id: str  # stored in students' files, so it must keep its meaning for ever
    question: Words
    skill: str = field(default="", kw_only=True)  # unless its lesson names it
    hints: Sequence[Words] = field(default=(), kw_only=True)
    like: str = field(
        default="", kw_only=True
    )  # the generator in the bank that makes more of these
    place: int = field(default=0, kw_only=True, compare=False)  # see `Lesson.__post_init__`

    is_marked: ClassVar[bool] = True  # by the grader
    is_personal: ClassVar[bool] = False  # each student has numbers of their own

    @property
    def role(self) -> str:
        return parse_id(self.id).role

    @property
    def label(self) -> Text:
        if self.place:
            return _("Exercise {number} ({id})", number=self.place, id=self.id)
        return ROLES.get(self.role, _("Exercise {id}", id=self.id))

    @property
    def is_optional(self) -> bool:
        return self.role == "stretch"

    @property
    def is_exit_ticket(self) -> bool:
        """Whether it is for the teacher to see, so that the student gets no verdict."""
        return self.role == "exit"

    @property
    def is_trivial(self) -> bool:
        """Whether its answer is 0 or 1, which a generator should not ask for."""
        return False

    @property
    def scheme(self) -> Sequence[Words]:
        """What earns each mark, if the teacher marks it by hand."""
        return ()

    @property
    def out_of(self) -> int:
        return 1 if self.is_marked else len(self.scheme)

    @property
    def settled_by(self) -> "Question | None":
        """The marked question that gives its answer."""
        return self if self.is_marked else None

    def for_seed(self, seed: str) -> "Question":
        """The question as it is put to the student with this seed."""
        return self

    def asked(self, seed: str = "") -> Words:
        return self.for_seed(seed).question if seed else self.question

    def answer_and_working(self, seed: str = "") -> tuple[Words, Words] | None:
        """What to reveal, if the question has an answer of its own."""
        return None

    def instruction(self) -> Words:
        """How to give the answer, on screen and on paper alike."""
        return ""

    def solution(self) -> str:
        """What a key says, as Markdown."""
        if found := self.answer_and_working():
            return f"**{isolated(str(found[0]))}**. {found[1]}"
        return str(self.question)

    def paper_form(self) -> PaperForm:
        return PaperForm()

    def grade(self, given: Number | str, seed: str = "") -> Verdict:
        """Judge what was typed or kept. This is the one grader, for answer boxes and files."""
        raise NotImplementedError

    def mark(self, row: Row) -> Verdict | None:
        """Grade a row. Its seed is the number on a printed sheet, or else its work's id."""
        return self.grade(row.given, plain(row.seed) or row.work) if self.is_marked else None

    def value_of(self, row: Row, verdict: Verdict | None = None) -> Value:
        """The value that was marked: in the question's unit, and of two readings the better."""
        if isinstance(row.given, str) and (verdict := verdict or self.mark(row)):
            return as_plain(verdict.readings[0]) if verdict.readings else row.value
        return row.value

    def as_typed(self, row: Row) -> Value:
        """What the student wrote, or the words that they chose."""
        return row.given if self.is_marked else row.value

    def method_in(self, row: Row) -> str:
        """The arithmetic that was typed, if any."""
        return ""

    def doubt_about(self, row: Row, student: str) -> Text | None:
        """Tell the teacher why this row goes unmarked, or may be marked wrongly."""
        verdict = self.mark(row)
        if verdict is None or (verdict.right is not None and len(verdict.readings) < 2):
            return None
        said = quoted(str(self.as_typed(row)))
        fields = {"student": quoted(student), "question": self.id, "value": said}
        if verdict.right is None:
            told = _("{value} from {student} for {question} is not marked. {why}")
            return told.fill(**fields, why=verdict.advice)
        told = _("{value} from {student} for {question} is wrong as {one} and as {other}.")
        one, other = (f"{float(number):.6g}" for number in verdict.readings)
        return told.fill(**fields, one=one, other=other)
