"""What every kind of chapter has in common."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules_explorer.drawing.film import Film
from rules_explorer.drawing.scene import Point
from rules_kernel.text import Text

Words = tuple[Text, Text | str]  # a headline, and more
Job = Iterator[None]  # long work, which pauses whenever it has something new to show


@dataclass(eq=False)
class Dial:
    """A number that the reader sets with a slider. Chapters that share a dial share its value."""

    label: Text
    values: range
    value: int

    def turn_to(self, wanted: float) -> None:
        self.value = min(self.values, key=lambda value: abs(value - wanted))


class Action(NamedTuple):
    label: Text
    do: Callable[[], None]


@dataclass(kw_only=True)
class Chapter:
    title: Text
    job: Job | None = field(default=None, init=False)

    def dials(self) -> Sequence[Dial]:
        """List those that are offered now."""
        raise NotImplementedError

    def say(self) -> Words:
        raise NotImplementedError

    def draw(self, film: Film) -> None:
        raise NotImplementedError

    def actions(self) -> Sequence[Action]:
        """List what can be pressed now, the likeliest first."""
        return ()

    def is_told(self) -> bool:
        """Say whether its point has been made, so that the next chapter is the thing to press."""
        raise NotImplementedError

    def follow_dials(self) -> None:
        """Catch up with the dials. It is called when one is moved, and when the chapter opens."""

    def tap(self, target: str, at: Point | None) -> None:
        """Answer a press on the picture."""

    def begin(self, job: Job) -> None:
        """Drop any unfinished work, and take the first step of this."""
        self.job = job
        self.work()

    def work(self) -> None:
        job, self.job = self.job, None  # a job that fails is not tried again
        for _pause in job or ():
            self.job = job
            break
