"""Chances for the players who really sit at the table.

A judge gives the chance among sound players. A game's `seating.json` says how its log-odds stretch
and shift for each kind of player, against each kind of rival. That never reorders the moves.
`python -m tools.refit_coach.seating` writes those files.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import exp, log
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from rules_kernel import fields
from rules_kernel.coach import judges
from rules_kernel.coach.judge import Estimate
from rules_kernel.game import bots
from rules_kernel.match import OWN_BOT, PERSON
from rules_kernel.spelling import pick
from rules_kernel.state import State
from rules_kernel.text import Text, _

LATE = 0.25  # of the game still to go; from there to the end, the tilt fades away
DOUBT = 0.04  # allowed for the error of the fit, at even chances
# In Rummikub, going out by rearranging the table. A person who misses it once keeps missing it, so
# our mix took only 36 of 917 such chances, in 90 seeded games against simple bots.
SEES_A_HARD_WIN = {"random": 0, "simple": 0, PERSON: 0.04}
ASSUMES = _(
    "These chances are estimates for the players at this table. A bot counts as it really plays. "
    "A person counts as a mix of a beginner, a simple bot and a careful bot. "
    "A sure win counts as 100%, although a player may miss it. "
    "The best move and its explanation assume rivals who play well."
)


class Tilt(NamedTuple):
    """What one seat's table does to its log-odds, in one position."""

    stretch: float = 1  # above 1, a lead is safer than among sound players
    shift: float = 0
    sees: float = 1  # the chance that the player takes a sure win that is hard to see

    def __call__(self, estimate: Estimate) -> Estimate:
        """A sure win or loss stays as it is, unless the player may fail to see the win."""
        if estimate.if_missed and self.sees < 1:
            missed = self(estimate.if_missed)
            return replace(missed, samples=[self.sees + (1 - self.sees) * missed.chance])
        was = estimate.chance
        if was in (0, 1) or self == LEVEL:
            return estimate
        now = 1 / (1 + exp(-self.stretch * log_odds(was) - self.shift))
        slope = self.stretch * now * (1 - now) / (was * (1 - was))
        samples = [now + slope * (sample - was) for sample in estimate.samples]
        return replace(estimate, samples=samples, doubt=max(estimate.doubt, DOUBT))


LEVEL = Tilt()  # among sound players


def log_odds(chance: float) -> float:
    return max(-30, min(30, log(chance / (1 - chance))))


def file_of(game: str) -> Path:
    return Path(__file__).parent.parent / game / "seating.json"


@cache
def _fitted(game: str) -> dict[str, dict[str, list[float]]]:
    """By player and by rival, three figures for the start of the game and three for late on.

    They are the extra stretch, the shift, and the further shift for each unit of `Judge.lead`.
    """
    return json.loads(file_of(game).read_text("utf-8")) if file_of(game).exists() else {}


def _is_seated(state: State) -> bool:
    return judges.is_fitted(state) and bool(_fitted(state.game_id))


def stage_of(state: State) -> tuple[float, float]:
    """How much the figures for the start count in this position, and those for late on."""
    judge: Any = judges.judge_for(state)
    to_go = min(1, max(0, judge.to_go(state)))
    early = max(0, to_go - LATE) / (1 - LATE)
    return early, min(1 - early, to_go / LATE)


def tilt_for(state: State, seat: int, seats: Sequence[str]) -> Tilt:
    """`seats` names who plays each seat. Anyone who is not one of the game's bots is a person."""
    if state.turn is None or not _is_seated(state):
        return LEVEL
    fitted, count = _fitted(state.game_id), len(state.players)
    kinds = [name if name in fitted else PERSON for name in seats or [PERSON] * count]
    against = fitted[own := kinds.pop(seat)]
    figures = [fmean(part) for part in zip(*(against[rival] for rival in kinds), strict=True)]
    early, late = stage_of(state)
    extra, shift, per_lead = (early * figures[n] + late * figures[n + 3] for n in range(3))
    shift += per_lead * judges.judge_for(state).lead(state, seat)
    shift -= extra * log_odds(1 / count)  # it stretches from a fair share
    return Tilt(1 + extra, shift, SEES_A_HARD_WIN.get(own, 1))


def read_seats(state: State, given: object) -> tuple[str, ...]:
    """Who plays each seat, by the names that a scenario file has. Empty means that nobody knows."""
    seats, count = fields.listed(given, "seats"), len(state.players)
    if len(seats) not in (0, count):
        raise fields.wrong("seats", _("{count} entries, one for each player", count=count), given)
    return tuple(pick(seat, [PERSON, *bots(state.game_id), OWN_BOT], "seats") for seat in seats)


def caveat(state: State) -> Text:
    """What to tell whoever is shown the coach's figures."""
    return ASSUMES if _is_seated(state) else judges.caveat(state)
