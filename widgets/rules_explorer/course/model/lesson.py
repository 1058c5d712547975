"""What a lesson is made of. Notebooks, worksheets, keys and plans are all built from this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules_explorer.course.model.experiment import Experiment
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.prose import (
    IN_NOTEBOOKS,
    Reading,
    Words,
    headings_in,
)
from rules_explorer.course.model.question import Question
from rules_explorer.drawing.scene import Scene
from rules_kernel.languages import in_use
from rules_kernel.text import _

FIRST_OWN_NUMBER = 100  # teachers' lessons are numbered from here


class Figure(NamedTuple):
    id: str
    description: Words
    draw: Callable[[], Scene]


class Activity(NamedTuple):
    id: str  # "decide", "play", "pool", "simulate", "bot" or "finish"


class Code(NamedTuple):
    source: str
    varies: bool = False  # what it shows is not the same on every run
    id: str = IN_NOTEBOOKS


Part = Reading | Question | Figure | Activity | Code


class Section(NamedTuple):
    title: str  # plain text
    parts: list[Part]  # from the one that holds its heading


@dataclass(frozen=True)
class Plan:
    needs: Words
    timing: Sequence[tuple[int, Words]]  # minutes, and what happens in them
    misconceptions: Sequence[Words]
    discussion: Sequence[Words]
    standards: Sequence[str]


@dataclass(frozen=True)
class Lesson:
    number: int
    title: Words
    aims: Sequence[Words]
    experiment: Experiment
    on_paper: Words  # how to run the trials without a computer
    parts: Sequence[Part]
    plan: Plan
    retired: Sequence[Question] = ()  # no longer asked, but still in students' files
    feedback: bool = True  # without it answers are kept, and the student gets no verdict

    @property
    def sections(self) -> list[Section]:
        """One for each heading, in the reader's language. Parts above the first are in none."""
        if (language := in_use()) not in self._sections:
            found: list[Section] = []
            for part in self.parts:
                titles = headings_in(part.text) if isinstance(part, Reading) else []
                found += [Section(title, []) for title in titles]
                if found:
                    found[-1].parts.append(part)
            self._sections[language] = found
        return self._sections[language]

    @cached_property
    def _sections(self) -> dict[str, list[Section]]:
        return {}

    @property
    def questions(self) -> list[Question]:
        return [part for part in self.parts if isinstance(part, Question)]

    @property
    def exercises(self) -> list[Exercise]:
        return [part for part in self.parts if isinstance(part, Exercise)]

    @property
    def marked(self) -> list[Question]:
        """The questions that the grader marks."""
        return [part for part in self.questions if part.is_marked]

    @property
    def guess(self) -> Guess | None:
        return next((part for part in self.parts if isinstance(part, Guess)), None)

    @property
    def by_id(self) -> dict[str, Question]:
        return {question.id: question for question in (*self.questions, *self.retired)}

    @property
    def ids(self) -> set[str]:
        """What the `question` column of its results can hold."""
        return {self.experiment.question, *self.by_id}

    @property
    def is_own(self) -> bool:
        return self.number >= FIRST_OWN_NUMBER

    @property
    def heading(self) -> str:
        """In the reader's language, so it is not to be kept."""
        ours = _("Lesson {number}: {title}", number=self.number, title=self.title)
        return str(self.title if self.is_own else ours)

    @property
    def listed(self) -> str:
        """Among others, as a teacher's lessons may share a title."""
        return f"{self.heading} ({self.number})" if self.is_own else self.heading
