"""What a bet is worth, given everyone's bets and stopping rules: exactly, or by simulation."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rules_kernel.errors import RulesError
from rules_kernel.fields import whole_number
from rules_kernel.fire.analysis.stretches import all_fall_short
from rules_kernel.fire.pieces import COALS, DEVIL, Oven
from rules_kernel.fire.rules import gain
from rules_kernel.stats.intervals import wilson

MOST_ROUNDS = 1_000_000
BATCH = 50_000  # rounds simulated side by side, which bounds the memory used

Hauls = NDArray[np.int16]


@dataclass(frozen=True)
class Outlook:
    """One bet's prospects. For an exact chance, `low` and `high` are equal to it."""

    bet: int
    pays: int  # if it wins; twice the stake for the highest bet
    chance: float
    low: float
    high: float
    exact: bool

    def gain(self, chance: float | None = None) -> float:
        """The average change in chips, without bonuses or pacts."""
        wins = self.chance if chance is None else chance
        return wins * self.pays - (1 - wins) * self.bet


def outlooks(
    oven: Oven, bets: Sequence[int], stops: Sequence[int], best: Hauls, double_pay: bool = True
) -> list[Outlook]:
    """Each bet's prospects; from the simulated `best` hauls where no exact figure is known."""
    found = []
    for bet in bets:
        pays = gain(bet, best_haul=bet, highest_bet=max(bets), double_pay=double_pay)
        chance = exact_chance(oven, stops, bet)
        if chance is None:
            wins = int(np.count_nonzero(best >= bet))
            found.append(Outlook(bet, pays, wins / len(best), *wilson(wins, len(best)), False))
        else:
            found.append(Outlook(bet, pays, chance, chance, chance, True))
    return found


def exact_chance(oven: Oven, stops: Sequence[int], bet: int) -> float | None:
    """The chance that the best haul reaches `bet`, in the cases that have a formula."""
    if bet == 0:
        return 1.0
    largest = max(coal for coal, count in zip(COALS, oven, strict=True) if count)
    if bet >= max(stops) + largest:
        return 0.0
    # With one shared target every haul is 0 or reaches it, so a lower bet has the same chance.
    # That fails if the oven can run dry, since its last coal may end a turn short of the target.
    can_run_dry = oven[-1] < len(stops)
    if len(set(stops)) == 1 and (bet == stops[0] or (bet < stops[0] and not can_run_dry)):
        with suppress(RulesError):  # too many handfuls, in an oven larger than the box's
            return 1 - all_fall_short(oven, stops[0], len(stops))
    return None


def best_hauls(oven: Oven, stops: Sequence[int], rounds: int, seed: int) -> Hauls:
    """The best haul of each simulated round. Player n draws until they have `stops[n]`."""
    rounds = whole_number(rounds, "rounds", 1, MOST_ROUNDS)
    rng = np.random.default_rng(seed)
    batches = [min(BATCH, rounds - done) for done in range(0, rounds, BATCH)]
    return np.concatenate([_play_rounds(oven, stops, size, rng) for size in batches])


def _play_rounds(oven: Oven, stops: Sequence[int], rounds: int, rng: np.random.Generator) -> Hauls:
    """All rounds draw their next coal at once, and each drops out when its last turn ends."""
    total = sum(oven)
    ovens = np.tile(np.repeat(np.array(COALS, np.int8), oven), rounds)
    targets = np.array(stops)
    best = np.zeros(rounds, np.int16)
    playing = np.arange(rounds)
    drawer, haul = np.zeros(rounds, np.intp), np.zeros(rounds, np.int16)
    for left in range(total, 0, -1):
        chosen = playing * total + rng.integers(left, size=len(playing))
        coal = ovens[chosen]
        ovens[chosen] = ovens[playing * total + left - 1]  # the last coal fills the gap
        haul = (haul + coal) * (coal != DEVIL)
        ended = (coal == DEVIL) | (haul >= targets[drawer]) | (left == 1)
        best[playing] = np.maximum(best[playing], haul * ended)
        haul, drawer = haul * ~ended, drawer + ended
        going_on = np.flatnonzero(drawer < len(stops))
        playing, drawer, haul = playing[going_on], drawer[going_on], haul[going_on]
    return best
