"""Ideas for Escape from the Fire. The figures come from the coach's imagined rounds."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from rules_kernel.coach.ideas import Finding, Idea
from rules_kernel.coach.judges import is_fitted
from rules_kernel.coach.network import shares_of_the_highest
from rules_kernel.fire.coach import Imagined
from rules_kernel.fire.pieces import HIDDEN
from rules_kernel.fire.rules import Fire
from rules_kernel.state import Move, View
from rules_kernel.text import Text, _

SAMPLES = 4_500  # shared out among the seats
FEW_CHIPS = 4  # a smaller difference in the average could come from the sampling
CLOSE = 100  # chips; hidden purses make a smaller gap uncertain
LAST_STRETCH = 500  # chips from the goal


class Prospect(NamedTuple):
    """How this round ends after a move, on average."""

    wins: float  # the chance that the seat's bet is won
    gain: int  # in chips
    edge: int  # that gain, less the average rival's
    leads: float  # the chance that the seat then has the most chips


def _stake(move: Move) -> int:
    return int(move.removeprefix("bet "))


@lru_cache(maxsize=64)
def _prospect(state: Fire, move: Move) -> Prospect:
    imagined = Imagined(View(state.mover, state), SAMPLES, Random("ideas"))
    rounds, seat = imagined.rounds, imagined.seat
    before, drawer = rounds.chips.copy(), seat + (move == "stop")
    if state.phase == "bet":
        rounds.bets[:, seat], drawer = _stake(move), 0
    chips = rounds.finished(drawer, imagined.randoms, reaching=move == "draw")
    gains = (chips - before).mean(0)
    return Prospect(
        float((rounds.bets[:, seat] <= rounds.hauls.max(1)).mean()),
        round(gains[seat]),
        round(gains[seat] - np.delete(gains, seat).mean()),
        float(shares_of_the_highest(chips)[:, seat].mean()),
    )


def payout(view: View[Fire], move: Move) -> Finding | None:
    if not is_fitted(view.position):
        return None
    if not (bet := _stake(move)):
        gain = _prospect(view.position, move).gain
        told = _("A bet of 0 wins nothing, and the round brings you {gain:+} chips on average.")
        return Finding(gain, told.fill(gain=gain))
    wins, gain, _edge, _leads = _prospect(view.position, move)
    told = _(
        "A bet of {bet} is won in {wins:.0%} of rounds, "
        "and the round brings you {gain:+} chips on average."
    )
    return Finding(gain, told.fill(bet=bet, wins=wins, gain=gain))


def _chips_seen(state: Fire) -> list[int]:
    """Everyone's chips; for a hidden purse, the middle of what its pawn allows."""
    return [
        (low + (high or low)) // 2 if chips == HIDDEN else chips
        for chips, (low, high) in zip(state.chips, state.ranges, strict=True)
    ]


def _lead(state: Fire) -> int:
    chips = _chips_seen(state)
    return round(chips.pop(state.mover) - max(chips), -1)


def race(view: View[Fire], move: Move) -> Finding | None:
    state = view.position
    if not is_fitted(state):
        return None
    leads, lead = round(_prospect(state, move).leads, 2), _lead(state)
    told = _(
        "From about {gap} chips behind, a bet of {bet} takes the lead in {leads:.0%} of rounds."
    )
    if lead > -CLOSE:
        told = _("With a bet of {bet}, you end the round in the lead {leads:.0%} of the time.")
    return Finding(round(100 * leads), told.fill(gap=abs(lead), bet=_stake(move), leads=leads))


def _fate_of_the_bet(state: Fire, move: Move, wins: float) -> Text:
    """Anyone's haul can win a bet, so it says when the haul is a rival's."""
    seat, bet = state.mover, state.bets()[state.mover]
    is_won = bet and any(state.haul(rival) >= bet for rival in state.order() if rival != seat)
    if move == "draw" and is_won:
        return _(
            "If you draw, with {devils} devils among {left} coals, a rival's haul still wins "
            "your bet of {bet}, and {standing}."
        )
    if move == "draw":
        return _(
            "If you draw, with {devils} devils among {left} coals, your bet of {bet} is won in "
            "{wins:.0%} of rounds, and {standing}."
        )
    if is_won:
        return _(
            "You have already won your bet of {bet}, thanks to a rival's haul. "
            "If you stop at {haul}, {standing}."
        )
    if wins and state.haul(seat) < bet:
        return _(
            "If you stop at {haul}, only a rival's haul can win your bet of {bet}. "
            "That happens in {wins:.0%} of rounds. Counting all rounds, {standing}."
        )
    return _(
        "If you stop at {haul}, your bet of {bet} is won in {wins:.0%} of rounds, and {standing}."
    )


def next_coal(view: View[Fire], move: Move) -> Finding | None:
    state, seat = view.position, view.position.mover
    if not is_fitted(state):
        return None
    wins, _gain, edge, _leads = _prospect(state, move)
    told = _fate_of_the_bet(state, move, wins)
    told = told.fill(devils=state.oven[-1], left=sum(state.oven), haul=state.haul(seat))
    standing = _("on average you get {chips} chips more than a rival", chips=edge)
    if edge < 0:
        standing = _("on average you get {chips} chips fewer than a rival", chips=-edge)
    return Finding(edge, told.fill(bet=state.bets()[seat], wins=wins, standing=standing))


def _raises(state: Fire, worse: Move, better: Move) -> bool:
    return state.phase == "bet" and _stake(better) > _stake(worse)


def _lowers(state: Fire, worse: Move, better: Move) -> bool:
    return _raises(state, better, worse)


def _is_late(state: Fire) -> bool:
    return max(_chips_seen(state)) >= state.goal - LAST_STRETCH


IDEAS: list[Idea[Fire]] = [
    Idea(
        "bet_within_reach",
        _("Bet what the oven can reach"),
        _(
            "A bet is lost unless someone's haul reaches it. "
            "Big hauls are rare, so a very big bet loses chips on average."
        ),
        payout,
        FEW_CHIPS,
        _lowers,
    ),
    Idea(
        "bet_enough",
        _("Do not bet too little"),
        _(
            "Anyone's haul can win your bet, and the highest bet is paid double. "
            "A tiny bet is safe, but it leaves those chips to your rivals."
        ),
        payout,
        FEW_CHIPS,
        _raises,
    ),
    Idea(
        "mind_the_race",
        _("Near the end, bet for first place"),
        _(
            "Only the richest player wins. When the goal is near, bet boldly if you are behind, "
            "and take no needless risk if you are ahead."
        ),
        race,
        2,
        lambda state, worse, better: state.phase == "bet" and _is_late(state),
    ),
    Idea(
        "keep_drawing",
        _("Draw while there is more to win"),
        _(
            "A haul is worth nothing by itself. "
            "If it wins neither your bet nor a bonus yet, a devil takes little from you."
        ),
        next_coal,
        FEW_CHIPS,
        lambda state, worse, better: better == "draw",
    ),
    Idea(
        "stop_in_time",
        _("Stop when you have what you need"),
        _(
            "Once your haul wins your bet, another coal risks it all. "
            "A bigger haul may also win your rivals' bets for them."
        ),
        next_coal,
        FEW_CHIPS,
        lambda state, worse, better: better == "stop",
    ),
]
