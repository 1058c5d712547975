"""The one source of each lesson. The kernel works out every answer when a lesson is opened."""

import importlib
from functools import cache
from numbers import Integral

from rules_explorer.course.lessons.in_code import with_code
from rules_explorer.course.lessons.worked import with_examples
from rules_explorer.course.model.lesson import FIRST_CHECK_NUMBER, FIRST_OWN_NUMBER, Lesson
from rules_kernel.fields import whole_number

TOPICS = (
    *("chance", "replacement", "expectation", "risk", "bayes", "ranks", "evidence", "luck"),
    *("spaces", "tables", "counting", "repeats"),
)
CHECKS = dict(enumerate(("starting_check", "unit_test"), FIRST_CHECK_NUMBER))


def known_number(number: object, place: str = "lesson") -> int:
    """Raises RulesError unless it is the number of one of our lessons or checks."""
    if isinstance(number, Integral) and int(number) in CHECKS:
        return int(number)
    return whole_number(number, place, 1, len(TOPICS))


def find_lesson(number: object) -> Lesson:
    return _made(known_number(number))


@cache
def _made(number: int) -> Lesson:
    if number in CHECKS:
        check: Lesson = getattr(importlib.import_module(f"{__name__}.checks"), CHECKS[number])()
        return check
    topic = TOPICS[number - 1]
    return with_code(with_examples(importlib.import_module(f"{__name__}.{topic}").LESSON), topic)


def taught_lessons() -> list[Lesson]:
    return [find_lesson(number) for number in range(1, len(TOPICS) + 1)]


def all_lessons() -> list[Lesson]:
    """The lessons, and then the starting check and the test."""
    return [*taught_lessons(), *map(find_lesson, CHECKS)]


def file_stem(number: int) -> str:
    """The name of a lesson's notebook. All teachers' lessons open in one."""
    if number >= FIRST_OWN_NUMBER:
        return "own"
    return CHECKS.get(number) or f"{number}_{TOPICS[number - 1]}"
