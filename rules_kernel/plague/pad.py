"""Scoring a round that was played with the real box."""

from collections.abc import Sequence

from rules_kernel.fields import whole_number
from rules_kernel.pad import EntryError, Scored, entry, scored
from rules_kernel.plague.pieces import HAND_SIZES, HIDDEN, Card
from rules_kernel.plague.rules import Plague
from rules_kernel.plague.setup import MOST_POINTS, cards_named
from rules_kernel.text import _


def score(state: Plague, tops: Sequence[Sequence[int | str]]) -> Scored[Plague]:
    """From the top cards of each seat's piles: cards of the deck, or points read off real ones.

    >>> import rules_kernel as rk
    >>> score(rk.start("plague"), [[7, 3, -4], ["Fortress", "P4"], []]).state.scores
    (6, 1, 0)
    """
    piles: list[tuple[Card, ...]] = []
    named: list[Card] = []
    for seat, entered in enumerate(tops):
        with entry("tops", seat):
            piles.append(tuple(_card(state, top) for top in entered))
        for card in piles[seat]:
            if card in named:
                raise EntryError("tops", seat, _("The deck has only one {card}.", card=str(card)))
            named += [card] * (card.suit != HIDDEN.suit)
        if len(named) > (tricks := HAND_SIZES[len(tops)]):
            reason = _("A round has only {tricks} tricks, so these are too many piles.")
            raise EntryError("tops", seat, reason.fill(tricks=tricks))
    return scored(state.but(piles=tuple(piles)).end_round)


def _card(state: Plague, top: int | str) -> Card:
    if isinstance(top, str):
        return cards_named(top, state.deck, _("Top cards"))[0]
    return HIDDEN._replace(points=whole_number(top, _("Points"), -MOST_POINTS, MOST_POINTS))
