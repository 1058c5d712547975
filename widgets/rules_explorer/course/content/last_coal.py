"""Lesson 8's experiment: an ending so small that its review can be worked out by hand."""

from fractions import Fraction
from itertools import permutations
from random import Random
from typing import NamedTuple

from rules_explorer.course.content import scenes
from rules_explorer.course.model.experiment import Dial, Experiment, Frame
from rules_kernel.coach.verdict import signed
from rules_kernel.fire.pieces import DEVIL
from rules_kernel.fire.rules import haul_of
from rules_kernel.stats.chances import Chances
from rules_kernel.text import _

HELD, FIFTIES = 20, 3


class Ending(NamedTuple):
    rule: str
    own: list[int]
    rival: int

    @property
    def is_won(self) -> bool:
        return haul_of(self.own) > self.rival


class LastCoal(Experiment):
    """You stop, or draw one more coal. Then Ben draws one. Yours must be the better haul."""

    question, measure = "luck", _("Luck in the review")
    wanted, action, is_share = 6, _("Play and review"), False
    followed = _("Average luck")
    dial = Dial(_("Coals worth 50 in the oven"), 1, 7, 1, FIFTIES)

    def __init__(self, fifties: int = FIFTIES) -> None:
        self.coals = [*[50] * fifties, 10, DEVIL]
        self.rules = {"stop": _("Stop at once"), "draw": _("Draw one more")}
        pairs = list(permutations(self.coals, 2))
        self.chances = {
            rule: Fraction(sum(self.ending(rule, *pair).is_won for pair in pairs), len(pairs))
            for rule in self.rules
        }

    def turned(self, setting: int) -> "LastCoal":
        return LastCoal(setting)

    def ending(self, rule: str, first: int, second: int) -> Ending:
        return (
            Ending(rule, [HELD, first], second) if rule == "draw" else Ending(rule, [HELD], first)
        )

    def deal(self, rng: Random, rule: str) -> Ending:
        return self.ending(rule, *rng.sample(self.coals, 2))

    def luck(self, rule: str, is_won: bool) -> int:
        return round(100 * (is_won - self.chances[rule]))

    def skill(self, rule: str) -> int:
        return round(100 * (self.chances[rule] - max(self.chances.values())))

    def value(self, dealt: Ending) -> int:
        return self.luck(dealt.rule, dealt.is_won)

    def frames(self, dealt: Ending, rule: str) -> list[Frame]:
        names, size = [_("You"), _("Ben")], len(self.coals) + 1
        told = (
            _("You win. The review says: luck {luck}, skill {skill}.")
            if dealt.is_won
            else _("You lose. The review says: luck {luck}, skill {skill}.")
        )
        return [
            Frame(
                scenes.oven([[HELD], []], names, size, adds_up=True),
                _("You hold {haul}, and Ben will draw one coal.", haul=HELD),
            ),
            Frame(
                scenes.oven([dealt.own, [dealt.rival]], names, size, adds_up=True),
                told.fill(luck=signed(self.value(dealt)), skill=signed(self.skill(rule))),
            ),
        ]

    def axis_ends(self) -> tuple[float, float]:
        return -100, 100

    def exact(self, rule: str) -> Chances:
        chance = self.chances[rule]
        return {self.luck(rule, False): 1 - chance, self.luck(rule, True): chance}
