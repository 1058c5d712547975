"""Scoring a round that was played with the real box."""

from collections import Counter
from collections.abc import Sequence

from rules_kernel.fire.pieces import COALS, DEVIL, FACES
from rules_kernel.fire.rules import Fire
from rules_kernel.pad import EntryError, Scored, entry, scored
from rules_kernel.spelling import quoted
from rules_kernel.state import Tell
from rules_kernel.text import _


def score(state: Fire, bets: Sequence[int], coals: Sequence[Sequence[int]]) -> Scored[Fire]:
    """From each seat's bet and coals. A devil may stand alone, as the coals before it are lost.

    >>> import rules_kernel as rk
    >>> score(rk.start("fire"), [100, 60, 120], [[50, 50], [DEVIL], [25]]).state.chips
    (400, 260, 80)
    """
    for seat in state.order():
        with entry("bets", seat):
            state = state.play(f"bet {bets[seat]}").state
    _check(state, coals)
    drawn = state.but(coals=tuple(map(tuple, coals)))

    def work(tell: Tell) -> Fire:
        paid = drawn
        for seat in drawn.order():
            if DEVIL in coals[seat]:
                paid = paid.pay_pacts(seat, tell)
        return paid.end_round(tell)

    # Only the players can see when the real oven needs refilling.
    return scored(work, unsaid=("oven empty", "oven left", "oven refilled", "pawns moved"))


def _check(state: Fire, coals: Sequence[Sequence[int]]) -> None:
    left, is_empty = Counter(dict(zip(COALS, state.full_oven, strict=True))), False
    for seat in state.order():
        if (coals[seat] and is_empty) or (not coals[seat] and seat == state.first):
            reason = _("A player goes without a turn only once the oven is empty.")
            raise EntryError("coals", seat, reason)
        is_empty = not coals[seat]
        for coal in coals[seat]:
            if coal not in COALS:
                raise EntryError("coals", seat, _("There is no coal {coal}.", coal=quoted(coal)))
            if not left[coal]:
                reason = _("No {face} is left in the oven.", face=FACES[COALS.index(coal)])
                raise EntryError("coals", seat, reason)
            left[coal] -= 1
