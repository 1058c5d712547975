"""What a generator is: a function from a few whole numbers to a question."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules_explorer.course.model.question import Question
from rules_kernel.text import Text, _


class Setting(NamedTuple):
    label: Text
    allowed: range  # for a teacher
    drawn: range  # by a seed


class Generator(NamedTuple):
    lesson: int
    title: Text
    make: Callable[..., Question]  # given an id, and the numbers by name
    numbers: Mapping[str, Setting]


THEME = Setting(_("Story (1 is from a game)"), range(1, 4), range(1, 4))


def themed(
    lesson: int, title: Text, make: Callable[..., Question], **numbers: Setting
) -> Generator:
    """A generator that tells its question in three ways, of which two have no game in them."""
    return Generator(lesson, title, make, {"theme": THEME, **numbers})


def sentences(*told: Text) -> Text:
    first, *rest = told
    return _("{first} {second}", first=first, second=sentences(*rest)) if rest else first
