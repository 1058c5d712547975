"""A question that is answered in words, and marked by the teacher."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules_explorer.course.model.prose import Words
from rules_explorer.course.model.question import Question


@dataclass(frozen=True)
class Explain(Question):
    points: Sequence[Words]  # one mark each

    is_marked = False

    @property
    def scheme(self) -> Sequence[Words]:
        return self.points
