"""A game in which to make one move. Any move that reaches the goal is right."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules_explorer.course.model.numbers import Number
from rules_explorer.course.model.prose import Words
from rules_explorer.course.model.question import Question, Verdict
from rules_kernel import RulesError
from rules_kernel.files.scenario import Scenario, loads
from rules_kernel.match import Match
from rules_kernel.state import State
from rules_kernel.text import _


@dataclass(frozen=True)
class Position(Question):
    scenario: str
    goal: Mapping[str, Any]  # as a scenario's [expect]
    answer: str  # one such move
    working: Words = ""

    @cached_property
    def state(self) -> State:
        return loads(self.scenario).state

    def grade(self, given: Number | str, seed: str = "") -> Verdict:
        try:
            after = self.state.play(str(given)).state
        except RulesError as error:
            return Verdict(None, None, error.reason)
        if Scenario(Match(after), self.goal, None).differences():
            return Verdict(False, None, _("That move is allowed, but it does not reach the goal."))
        return Verdict(True, None, self.working)

    def answer_and_working(self, seed: str = "") -> tuple[Words, Words]:
        return self.answer, self.working
