"""A game in which to make one move. Any move that reaches the goal is right."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rules_explorer.course.model.file_form import (
    ASK,
    WORKING,
    Data,
    FileForm,
    in_key,
    needed,
    text_at,
)
from rules_explorer.course.model.numbers import Number
from rules_explorer.course.model.prose import Words
from rules_explorer.course.model.question import PaperForm, Question, Verdict
from rules_kernel import CHANCE, RulesError, fields
from rules_kernel.files.scenario import Scenario, loads
from rules_kernel.match import Match
from rules_kernel.spelling import quoted
from rules_kernel.state import State
from rules_kernel.text import _


@dataclass(frozen=True, kw_only=True)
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

    def solution(self) -> str:
        told = _("**{move}**, or any move that reaches the same goal.", move=self.answer)
        return f"{told} {self.working}"

    def paper_form(self) -> PaperForm:
        return PaperForm(picture=self.state.view(self.state.mover))


def _read(id: str, data: Data) -> Position:
    asked = Position(id, text_at(data, "ask"), scenario="", goal={}, answer=text_at(data, "answer"))
    with in_key("position"):
        scenario = needed(data, "position")
        if not isinstance(scenario, str):
            raise fields.wrong("position", _("text in quotation marks"), scenario)
        asked = replace(asked, scenario=scenario, working=text_at(data, "working", False))
        state = asked.state
        if state.turn in (None, CHANCE):
            raise RulesError(_("no player is to move in this position."))
    with in_key("goal"):
        goal = fields.table(data.get("goal") or needed({}, "goal"), state.summary(), "goal")
    asked = replace(asked, goal=goal)
    with in_key("answer"):
        state.accept(asked.answer)
        if not asked.grade(asked.answer).right:
            raise RulesError(_("{move} does not reach the goal.", move=quoted(asked.answer)))
    return asked


OTHER_KEYS = "position", "goal", "answer"
FILE_FORM = FileForm("position", _("Position"), 4, _read, [ASK, WORKING], OTHER_KEYS)
