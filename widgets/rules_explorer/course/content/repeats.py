"""Draws from an oven that is refilled each time, so that the devils are binomial."""

from fractions import Fraction
from random import Random

from rules_explorer.course.content import scenes
from rules_explorer.course.model.experiment import Dial, Experiment, Frame
from rules_kernel.fire.pieces import DEVIL
from rules_kernel.stats.chances import Chances, with_replacement
from rules_kernel.text import _, ngettext

COALS, FEW, MANY = 4, 4, 12


class Repeats(Experiment):
    question, measure = "repeats", _("Devils")
    wanted, action, followed, is_share = 6, _("Draw"), _("Average number of devils"), False
    dial = Dial(_("Devils among the four coals"), 1, COALS - 1, 1, 1)

    def __init__(self, devils: int = 1) -> None:
        self.chance = Fraction(devils, COALS)
        self.coals = [*[DEVIL] * devils, *(50, 20, 10)[: COALS - devils]]
        self.rules = {str(n): _("{draws} draws", draws=n) for n in (FEW, MANY)}

    def turned(self, setting: int) -> "Repeats":
        return Repeats(setting)

    def deal(self, rng: Random, rule: str) -> list[int]:
        return rng.choices(self.coals, k=int(rule))

    def value(self, dealt: list[int]) -> int:
        return dealt.count(DEVIL)

    def frames(self, dealt: list[int], rule: str) -> list[Frame]:
        before = _("You draw {draws} times. Each coal goes back.", draws=len(dealt))
        after = ngettext("You met {n} devil.", "You met {n} devils.", self.value(dealt))
        return [
            Frame(scenes.drawn_coals(dealt, is_shown), words)
            for is_shown, words in ((False, before), (True, after))
        ]

    def exact(self, rule: str) -> Chances:
        return with_replacement(int(rule), self.chance)

    def axis_ends(self) -> tuple[float, float]:
        return 0, MANY
