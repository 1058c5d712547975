"""Strategies for Escape from the Fire."""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random
from statistics import fmean

from rules_kernel.fire.odds import devil_comes_at
from rules_kernel.fire.pieces import COALS, SMALLEST_CHIP, Oven, worth_of
from rules_kernel.fire.rules import Fire
from rules_kernel.state import Move, View, with_item

USUAL_BET = 70
USUAL_BETS = range(USUAL_BET - 20, USUAL_BET + 40, SMALLEST_CHIP)
LEAST_HAUL = 50  # that the simple bot stops with
HIGHEST_BET = 400  # the careful bot looks no higher
LOOK_AHEAD = 6  # coals; at most 924 different handfuls


def simple(view: View[Fire], rng: Random) -> Move:
    """Bet a modest amount, and draw until that bet is won."""
    state = view.position
    if state.phase == "bet":
        return f"bet {min(state.chips[state.mover], rng.choice(USUAL_BETS))}"
    return draw_for_own_bet(state)


def draw_for_own_bet(state: Fire) -> Move:
    seat = state.mover
    return "draw" if state.haul(seat) < max(state.bets()[seat], LEAST_HAUL) else "stop"


def careful(view: View[Fire], rng: Random) -> Move:
    """Weigh every bet and every draw with the exact odds of this oven and the bets on show."""
    state, seat = view.position, view.position.mover
    if state.phase == "bet":
        return f"bet {_best_bet(state, seat)}"
    return "draw" if not state.coals[seat] or _worth_drawing(state, seat) else "stop"


@lru_cache(maxsize=64)
def chances_to_reach(oven: Oven) -> Sequence[float]:
    """`reach` for every target up to HIGHEST_BET, in one pass."""
    devil_at = devil_comes_at(oven, HIGHEST_BET)
    worth = worth_of(oven)
    chances = [1.0]
    for haul in range(HIGHEST_BET):
        chances.append(max(0, chances[-1] - float(devil_at.get(haul, 0))) if haul < worth else 0)
    return chances


def _keenness(target: int) -> float:
    """A guess at how likely a rival is to go for a target that is not their own."""
    return min(1, (USUAL_BET / max(target, 1)) ** 2)


def _best_bet(state: Fire, seat: int) -> int:
    reach, rivals = chances_to_reach(state.oven), len(state.players) - 1

    def gain(bet: int) -> float:
        wins = 1 - (1 - reach[bet]) * (1 - reach[bet] * _keenness(bet)) ** rivals
        is_doubled = state.double_pay * min(1, bet / (1.7 * USUAL_BET)) ** (2 * rivals)
        expected = bet * (wins * (1 + is_doubled) - (1 - wins))
        # Losing costs a little more than the stake: a short purse cannot make good bets.
        purse = state.chips[seat] + state.haul_bonus + state.coals_bonus
        return expected - (1 - wins) * bet**2 / max(1, purse) / 2

    return max(range(0, min(state.chips[seat], HIGHEST_BET) + 1, SMALLEST_CHIP), key=gain)


def _worth_drawing(state: Fire, seat: int) -> bool:
    """Whether one more coal, and the best play after it, beats stopping now."""
    order, bets = state.order(), state.bets()
    earlier, later = order[: order.index(seat)], order[order.index(seat) + 1 :]
    best_haul = max((state.haul(rival) for rival in earlier), default=0)
    most_coals = max((len(state.kept(rival)) for rival in earlier), default=0)
    reach = chances_to_reach(state.oven)
    # A chip matters to me in full if it is mine, and against me in part if it is a rival's.
    matters = [1 if other == seat else -1 / (len(order) - 1) for other in range(len(order))]
    rival_share = 1 / (len(order) - 1)
    typical_coal = fmean(COALS[2:-1])

    @cache
    def missed_later(target: int) -> float:
        chance = 1.0
        for rival in later:
            keen = 1 if bets[rival] >= target else _keenness(target)
            chance *= 1 - keen * reach[min(target, HIGHEST_BET)]
        return chance

    @cache
    def stopping(haul: int, coals: int) -> float:
        worth = 0.0
        for bet, weight in zip(bets, matters, strict=True):
            wins = 1 if bet <= max(haul, best_haul) else 1 - missed_later(bet)
            worth += weight * wins * bet * (3 if state.double_pay and bet == max(bets) else 2)
        for mine, theirs, unit, bonus in (
            (haul, best_haul, 1, state.haul_bonus),
            (coals, most_coals, typical_coal, state.coals_bonus),
        ):
            if mine and mine >= theirs:
                lead = 1 + rival_share * (mine > theirs)
                worth += bonus * lead * missed_later(round((mine + 1) * unit))
        return worth

    holders = [holder for holder in state.pacts if holder != seat]
    i_pay = state.chips[seat] - bets[seat] >= state.pact_price * len(holders)
    devil = stopping(0, 0) - state.pact_price * len(holders) * (i_pay + rival_share)

    @cache
    def drawing(oven: Oven, haul: int, coals: int, depth: int) -> float:
        total = oven[-1] * devil
        for kind, coal in enumerate(COALS[:-1]):
            if oven[kind]:
                best = stopping(haul + coal, coals + 1)
                if depth > 1 and sum(oven) > 1:
                    rest = with_item(oven, kind, oven[kind] - 1)
                    best = max(best, drawing(rest, haul + coal, coals + 1, depth - 1))
                total += oven[kind] * best
        return total / sum(oven)

    haul, coals = state.haul(seat), len(state.coals[seat])
    # Looking further can only make drawing better, so a short look that says "draw" is final.
    return any(
        drawing(state.oven, haul, coals, depth) > stopping(haul, coals) for depth in (1, LOOK_AHEAD)
    )
