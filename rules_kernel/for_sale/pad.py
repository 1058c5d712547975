"""The final count of a game that was played with the real box."""

from collections.abc import Sequence
from itertools import chain

from rules_kernel.fields import whole_number
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.pad import EntryError, Scored, entry, scored
from rules_kernel.spelling import quoted
from rules_kernel.state import Tell
from rules_kernel.text import _


def score(
    state: ForSale, coins: Sequence[int], cheques: Sequence[Sequence[int]]
) -> Scored[ForSale]:
    """From the opening state, and the coins and cheques that each seat ends with.

    >>> import rules_kernel as rk
    >>> won = [[0, 7, 10, 15], [4, 9, 12, 5], [6, 8, 14, 3]]
    >>> score(rk.start("for_sale"), [9, 14, 11], won).state.totals()
    [41, 44, 42]
    """
    for seat, held in enumerate(cheques):
        with entry("coins", seat):  # coins only change hands or go to the bank
            whole_number(coins[seat], _("Coins"), 0, sum(state.coins) - sum(coins[:seat]))
        if len(held) != state.rounds:
            reason = _(
                "Everyone ends with {rounds} cheques, but this player has {count}. "
                "A cheque for 0 counts too."
            )
            raise EntryError("cheques", seat, reason.fill(rounds=state.rounds, count=len(held)))
        for cheque in held:
            if list(chain(*cheques[: seat + 1])).count(cheque) > state.all_cheques.count(cheque):
                reason = _("The box does not have so many of {tile}.", tile=quoted(cheque))
                raise EntryError("cheques", seat, reason)
    counted = state.but(coins=tuple(coins), cheques=tuple(tuple(sorted(c)) for c in cheques))

    def work(tell: Tell) -> ForSale:
        for seat in range(len(counted.players)):
            tell("counted", counted, seat)
        return counted.end_game(tell)

    return scored(work)
