"""Scoring a round that was played with the real box."""

from collections.abc import Sequence

from rules_kernel.fields import whole_number
from rules_kernel.pad import EntryError, Scored, entry, scored
from rules_kernel.plague.pieces import HAND_SIZES, HIDDEN, Card
from rules_kernel.plague.rules import Plague
from rules_kernel.plague.setup import MOST_POINTS, cards_named
from rules_kernel.text import Text, _

MOST_BONUSES = 3  # the box has three cards with a bonus, and each is entered as one more number


def score(state: Plague, tops: Sequence[Sequence[int | str]]) -> Scored[Plague]:
    """From the top cards of each seat's piles: cards of the deck, or points read off real ones.

    >>> import rules_kernel as rk
    >>> score(rk.start("plague"), [[7, 3, -4], ["Fortress", "P4"], []]).state.scores
    (6, 1, 0)
    """
    result, tricks = counted(state, tops), HAND_SIZES[len(tops)]
    if not any(tops):
        reason = _("Nothing is entered yet. Somebody took each of the {tricks} tricks.")
        raise EntryError("tops", 0, reason.fill(tricks=tricks))
    if (count := sum(map(len, tops))) > tricks + MOST_BONUSES:
        reason = _("A round has only {tricks} tricks, but {count} cards are entered in all.")
        longest = max(range(len(tops)), key=lambda seat: len(tops[seat]))
        raise EntryError("tops", longest, reason.fill(tricks=tricks, count=count))
    return result


def doubt(tops: Sequence[Sequence[int | str]]) -> Text | None:
    """A word if the count is odd. Cards worth nothing may be left out, and bonuses added."""
    count, tricks = sum(map(len, tops)), HAND_SIZES[len(tops)]
    if tricks - 2 <= count <= tricks:  # the Priest scores nothing, and its cure joins two piles
        return None
    said = _("Please check this round. Tricks played: {tricks}. Cards entered: {count}.")
    return said.fill(tricks=tricks, count=count)


def counted(state: Plague, tops: Sequence[Sequence[int | str]]) -> Scored[Plague]:
    """Score a round as `score` does, however few or many numbers were entered."""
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
