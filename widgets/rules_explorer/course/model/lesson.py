"""What a lesson is made of. Notebooks, worksheets, keys and plans are all built from this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from string import ascii_lowercase
from typing import Any, NamedTuple

from rules_explorer.course.model.diagrams.diagram import Diagram
from rules_explorer.course.model.diagrams.story import Story
from rules_explorer.course.model.experiment import Experiment
from rules_explorer.course.model.function_task import FunctionTask
from rules_explorer.course.model.ids import ROLES, parse_id
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.prose import Figure, Passage, Photo, Words, headings_in
from rules_explorer.course.model.question import Question
from rules_kernel.languages import in_use
from rules_kernel.text import _

FIRST_CHECK_NUMBER = 98  # the starting check and the test come just below teachers' lessons
FIRST_OWN_NUMBER = 100  # teachers' lessons are numbered from here
IN_CODE = "rx-in-code"  # the tag of a notebook's cells that come from `Code`


class Activity(NamedTuple):
    id: str  # "decide", "play", "pool", "simulate", "bot" or "finish"


@dataclass(frozen=True, kw_only=True)
class Extra:
    """Something to try that only our own lessons have. Paper leaves it out."""

    introduction: Words = ""
    id = "code"


@dataclass(frozen=True, kw_only=True)
class RealGame(Extra):
    game: str
    options: Mapping[str, Any]  # of `rx.explore`
    ending: Mapping[str, Any] | None = None  # the setup from which to play


@dataclass(frozen=True, kw_only=True)
class Lab(Extra):
    named: Sequence[str]  # as `rx.lab` takes it


@dataclass(frozen=True, kw_only=True)
class Code(Extra):
    """Python for the student to change, which a notebook shows wherever its code is shown."""

    source: str
    solved: str = ""  # what the teachers' copies have instead
    task: FunctionTask | None = None  # that it sets
    varies: bool = False  # what it shows is not the same on every run
    shows_answers: bool = False  # to some exercises, so homework leaves it out


class Diagrams(NamedTuple):
    """Finished pictures of one experiment, which light up together."""

    id: str
    story: Story
    kinds: Sequence[type[Diagram]]
    offers_given: bool = False  # it should wait until “given” has been taught

    @property
    def diagrams(self) -> list[Diagram]:
        return [kind(self.story) for kind in self.kinds]


class Example(NamedTuple):
    """A question with its solution. The easier path follows it with a warm-up that is like it."""

    id: str
    worked: Callable[[], Question]
    warm_up: Callable[[str], Question]  # given a seed


Part = Passage | Question | Figure | Photo | Diagrams | Example | Activity | Extra


class Section(NamedTuple):
    title: str  # plain text
    parts: list[Part]  # from the one that holds its heading


@dataclass(frozen=True, kw_only=True)
class Plan:
    needs: Words
    timing: Sequence[tuple[int, Words]]  # minutes, and what happens in them
    misconceptions: Sequence[Words]
    discussion: Sequence[Words]


@dataclass(frozen=True, kw_only=True)
class Lesson:
    number: int
    title: Words
    aims: Sequence[Words]
    experiment: Experiment
    on_paper: Words  # how to run the trials without a computer
    parts: Sequence[Part]
    plan: Plan
    retired: Sequence[Question] = ()  # no longer asked, but still in students' files
    retired_parts: Sequence[Part] = ()  # no longer shown, but still in teachers' copies
    newer: Sequence[str] = ()  # the ids of the questions that came when the retired ones went
    feedback: bool = True  # without it answers are kept, and the student gets no verdict
    # By skill, the ids of its questions without the lesson's number, as in {"bayes": "f exit"}.
    skills: Mapping[str, str] = field(default_factory=dict)
    # In the same way, by generator, the questions that the first of their skill's is not like.
    likes: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Number the exercises if their ids do not run a, b, c, lest a gap look like a misprint."""
        ids = [question.id for question in self.questions if question.role not in ROLES]
        is_plain = ids == [f"{self.number}{letter}" for letter in ascii_lowercase[: len(ids)]]
        places = {} if is_plain else {id: place for place, id in enumerate(ids, 1)}
        parts = [
            replace(part, place=places.get(part.id, 0))
            if isinstance(part, Question) and part.place != places.get(part.id, 0)
            else part
            for part in self.parts
        ]
        object.__setattr__(self, "parts", parts)

    @property
    def sections(self) -> list[Section]:
        """One for each heading, in the reader's language. Parts above the first are in none."""
        if (language := in_use()) not in self._sections:
            found: list[Section] = []
            for part in self.parts:
                titles = headings_in(part.text) if isinstance(part, Passage) else []
                found += [Section(title, []) for title in titles]
                if found:
                    found[-1].parts.append(part)
            self._sections[language] = found
        return self._sections[language]

    @cached_property
    def _sections(self) -> dict[str, list[Section]]:
        return {}

    def skill_of(self, question: Question) -> str:
        """Its name, or "" for a guess and for a teacher's question that she has not tagged."""
        return question.skill or _tag_of(question, self.skills)

    def like_of(self, question: Question) -> str:
        return question.like or _tag_of(question, self.likes)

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
    def task(self) -> FunctionTask | None:
        return next((one.task for one in self.parts if isinstance(one, Code) and one.task), None)

    @property
    def by_id(self) -> dict[str, Question]:
        return {question.id: question for question in (*self.questions, *self.retired)}

    @property
    def ids(self) -> set[str]:
        """What the `question` column of its results can hold."""
        return {self.experiment.question, *self.by_id}

    @property
    def is_personal(self) -> bool:
        return any(question.is_personal for question in self.questions)

    @property
    def is_own(self) -> bool:
        return self.number >= FIRST_OWN_NUMBER

    @property
    def has_trials(self) -> bool:
        return Activity("play") in self.parts

    @property
    def teaches_intervals(self) -> bool:
        return "interval" in self.skills

    @property
    def full_title(self) -> Words:
        ours = _("Lesson {number}: {title}", number=self.number, title=self.title)
        return ours if self.number < FIRST_CHECK_NUMBER else self.title

    @property
    def heading(self) -> str:
        """Its number and title. They are in the reader's language, so do not keep them."""
        return str(self.full_title)

    @property
    def listed(self) -> str:
        """Its name in a list, where a teacher's lessons may share a title."""
        return f"{self.heading} ({self.number})" if self.is_own else self.heading


def _tag_of(question: Question, tags: Mapping[str, str]) -> str:
    name = "".join(parse_id(question.id)[1:])
    return next((tag for tag, names in tags.items() if name in names.split()), "")
