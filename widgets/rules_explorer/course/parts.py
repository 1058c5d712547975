"""What a lesson is made of. Notebooks, worksheets, keys and plans are all built from this.

Prose is Markdown. A lesson's own words are English, like those of its notebook.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from textwrap import dedent
from typing import NamedTuple

import mistune
from markupsafe import Markup

from rules_explorer.course.experiments import Experiment
from rules_explorer.drawing.scene import Scene
from rules_kernel.text import Text, _, ngettext

Number = Fraction | int | float
CHANCE_PLACES = 3

_to_html = mistune.create_markdown(escape=True, plugins=["table"])


def rendered(markdown: str) -> Markup:
    return Markup(_to_html(dedent(markdown)))


def rounded(number: Number, places: int) -> Fraction:
    """Halves go away from zero, as they do at school. A float counts as it was typed."""
    exact = Fraction(str(number))
    steps = math.floor(abs(exact) * 10**places + Fraction(1, 2))
    return Fraction(steps if exact >= 0 else -steps, 10**places)


def decimal(number: Number, places: int = CHANCE_PLACES) -> str:
    return f"{float(rounded(number, places)):.{places}f}".replace("-", "−")


@dataclass(frozen=True)
class Exercise:
    id: str  # stored in students' files, so it must keep its meaning for ever
    question: str
    answer: Number
    working: str
    hints: Sequence[str] = ()
    mistakes: Mapping[Number, str] = field(default_factory=dict)  # what to say to each
    places: int | None = None  # None: the answer is a chance
    carried: Sequence[Number] = ()  # also right: it follows from figures that were rightly rounded

    OUT_OF_RANGE = _("A chance lies between 0 and 1. If you mean a percentage, add the % sign.")

    @property
    def is_exit_ticket(self) -> bool:
        """It is for the teacher to see, so the student gets no verdict."""
        return self.id.endswith("exit")

    def rounding(self) -> Text:
        if self.places is None:
            return _("Give a fraction, a decimal to 3 places, or a percentage to 1 place.")
        if self.places == 0:
            return _("Give a whole number.")
        return ngettext("Round to {n} decimal place.", "Round to {n} decimal places.", self.places)

    def matches(self, given: Number, wanted: Number) -> bool:
        if self.places == 0:
            return given == rounded(wanted, 0)
        places = self.places or CHANCE_PLACES
        return rounded(given, places) == rounded(wanted, places)

    def is_right(self, given: Number | str) -> bool:
        rights = self.answer, *self.carried
        return not isinstance(given, str) and any(self.matches(given, right) for right in rights)

    def diagnosis(self, given: Number) -> Text | str:
        """What to say to a wrong answer."""
        for mistake, advice in self.mistakes.items():
            if self.matches(given, mistake):
                return advice
        if self.places is None and not 0 <= given <= 1:
            return self.OUT_OF_RANGE
        places = CHANCE_PLACES if self.places is None else self.places
        is_coarse = places and Fraction(str(given)) == rounded(self.answer, places - 1)
        if is_coarse or abs(given - self.answer) < 1.5 * 10**-places:
            return _("Very close. Look at your rounding, and round only at the end.")
        return _("Look at the question again, or take a hint.")

    def written(self, number: Number) -> str:
        if self.places is not None:
            return decimal(number, self.places)
        is_simple = isinstance(number, Fraction) and 1 < number.denominator < 1000
        return f"{number} = {decimal(number)}" if is_simple else decimal(number)


class Guess(NamedTuple):
    id: str
    question: str
    settled_by: Exercise  # whose answer it tries to guess


class Explain(NamedTuple):
    id: str
    question: str
    scheme: Sequence[str]  # one mark each


class Figure(NamedTuple):
    id: str
    description: str
    draw: Callable[[], Scene]


class Activity(NamedTuple):
    id: str  # "play", "pool", "simulate", "bot" or "finish"


class Code(NamedTuple):
    source: str
    varies: bool = False  # what it shows is not the same on every run


class OnScreen(NamedTuple):
    """Prose that a worksheet leaves out."""

    text: str


Question = Exercise | Guess | Explain
Part = str | OnScreen | Question | Figure | Activity | Code


@dataclass(frozen=True)
class Plan:
    needs: str
    timing: Sequence[tuple[int, str]]  # minutes, and what happens in them
    misconceptions: Sequence[str]
    discussion: Sequence[str]
    standards: Sequence[str]


@dataclass(frozen=True)
class Lesson:
    number: int
    title: str
    aims: Sequence[str]
    experiment: Experiment
    on_paper: str  # how to run the trials without a computer
    parts: Sequence[Part]
    plan: Plan

    @property
    def questions(self) -> list[Question]:
        return [part for part in self.parts if isinstance(part, Question)]

    @property
    def exercises(self) -> list[Exercise]:
        return [part for part in self.parts if isinstance(part, Exercise)]

    @property
    def ids(self) -> set[str]:
        """What the `question` column of its results can hold."""
        return {self.experiment.question, *(question.id for question in self.questions)}

    @property
    def heading(self) -> str:
        return f"Lesson {self.number}: {self.title}"


def label(question: Question) -> Text:
    kinds = {
        "guess": _("Your guess"),
        "why": _("Explain why"),
        "exit": _("Exit ticket"),
        "stretch": _("Stretch"),
    }
    return kinds.get(question.id[1:], _("Exercise {id}", id=question.id))
