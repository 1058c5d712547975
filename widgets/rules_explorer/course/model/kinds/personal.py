"""An exercise in which each student has numbers of their own."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules_explorer.course.model.answers import working_in
from rules_explorer.course.model.numbers import Number
from rules_explorer.course.model.prose import Words
from rules_explorer.course.model.question import Question, Verdict
from rules_explorer.course.model.row import Row
from rules_kernel.text import _


@dataclass(frozen=True, kw_only=True)
class Personal(Question):
    question: Words = field(default=_("Each student has numbers of their own."), init=False)
    draw: Callable[[str], Question]  # given a seed

    is_personal = True

    def for_seed(self, seed: str) -> Question:
        return replace(self.draw(seed), place=self.place)

    @cached_property
    def out_of(self) -> int:
        """It is the same for every seed."""
        return self.draw("").out_of

    def answer_and_working(self, seed: str = "") -> tuple[Words, Words] | None:
        return self.for_seed(seed).answer_and_working() if seed else None

    def grade(self, given: Number | str, seed: str = "") -> Verdict:
        if seed:
            return self.for_seed(seed).grade(given)
        return Verdict(
            None,
            None,
            _("It needs the number at the top of the student's sheet, in a column named sheet."),
        )

    def method_in(self, row: Row) -> str:
        return working_in(row.given) if isinstance(row.given, str) else ""
