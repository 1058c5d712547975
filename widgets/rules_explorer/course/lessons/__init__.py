"""The one source of each lesson. The kernel works out every answer when a lesson is opened."""

import importlib

from rules_explorer.course.model.lesson import FIRST_OWN_NUMBER, Lesson
from rules_kernel.fields import whole_number

TOPICS = ("chance", "replacement", "expectation", "risk", "bayes", "ranks", "evidence", "luck")


def find_lesson(number: object) -> Lesson:
    topic = TOPICS[whole_number(number, "lesson", 1, len(TOPICS)) - 1]
    lesson: Lesson = importlib.import_module(f"{__name__}.{topic}").LESSON
    return lesson


def all_lessons() -> list[Lesson]:
    return [find_lesson(number) for number in range(1, len(TOPICS) + 1)]


def file_stem(number: int) -> str:
    """The name of a lesson's notebook. All teachers' lessons open in one."""
    return "own" if number >= FIRST_OWN_NUMBER else f"{number}_{TOPICS[number - 1]}"
