"""A guess at the answer of a later exercise. It is not marked."""

from dataclasses import dataclass

from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.question import Question
from rules_kernel.text import _


@dataclass(frozen=True, kw_only=True)
class Guess(Question):
    exercise: Exercise

    is_marked = False

    @property
    def settled_by(self) -> Exercise:
        return self.exercise

    def solution(self) -> str:
        return str(_("Not marked. Exercise {id} settles it.", id=self.exercise.id))
