"""Ideas for Plague. The figures come from rounds played out in deals that fit the view."""

from functools import lru_cache, partial
from random import Random
from typing import NamedTuple

import numpy as np

from rules_kernel.coach.ideas import Finding, Idea
from rules_kernel.coach.judges import is_fitted
from rules_kernel.coach.network import Array, generator, lead_of
from rules_kernel.plague.pieces import COLOURS, SUITS
from rules_kernel.plague.rounds import Rounds
from rules_kernel.plague.rules import Plague, score
from rules_kernel.state import Move, View
from rules_kernel.text import _

DEALS, REPEATS = 100, 3
FEW_POINTS = 0.4


class Prospect(NamedTuple):
    """What a card brings, on average."""

    takes: float  # the chance that the seat takes this trick
    now: float  # the seat's points from this trick
    rivals: float  # the other seats' points from it
    later: float  # the seat's points from the later tricks
    tops: float  # the chance that nobody scores more in this round


@lru_cache(maxsize=16)
def _prospects(state: Plague) -> dict[Move, Prospect]:
    rng, seat, cards = Random("ideas"), state.mover, state.playable()
    hands = [state.filled_in(rng).hands for _deal in range(DEALS)]
    table = Rounds.of(state, hands).rows(np.tile(np.arange(DEALS), REPEATS * len(cards)))
    before, numbers = table.points.copy(), generator(rng)

    def luck() -> Array:
        return np.tile(numbers.random((len(SUITS), DEALS * REPEATS), np.float32), len(cards))

    table.play(np.repeat([state.deck.places[card] for card in cards], DEALS * REPEATS))
    while len(table.trick):
        table.play(table.by_rule_of_thumb(luck()))
    takes, gains = table.leader == seat, table.points - before
    final = table.played_out(luck)
    own, later = gains[:, seat], (final - before - gains)[:, seat]
    figures = np.array([takes, own, gains.sum(1) - own, later, lead_of(final)[:, seat] >= 0])
    means = figures.reshape(len(figures), len(cards), -1).mean(2).T.tolist()
    return {f"play {card}": Prospect(*row) for card, row in zip(cards, means, strict=True)}


TOLD = {
    "now": _(
        "With {card} you take this trick {takes:.0%} of the time, "
        "and it brings you {now:+.1f} points on average."
    ),
    "rivals": _("With {card}, your rivals get {rivals:+.1f} points from this trick on average."),
    "later": _(
        "If you play {card} now, the cards that you keep bring you {later:+.1f} points on average."
    ),
    "tops": _("With {card} you win this round {tops:.0%} of the time."),
}
# A weak card can score more than a strong one, which its name does not show.
WITH_ITS_POINTS = _(
    "With {card}, which scores {points} if it wins a clean trick, you take this trick "
    "{takes:.0%} of the time. That brings you {now:+.1f} points on average."
)


def measured(figure: str, view: View[Plague], move: Move) -> Finding | None:
    state = view.position
    if not is_fitted(state):
        return None
    prospect = _prospects(state)[move]._asdict()
    shown = {
        name: round(value, 2 if name in ("takes", "tops") else 1) or 0
        for name, value in prospect.items()
    }
    card, piles, told = state.deck.card_in[move], state.piles[state.mover], TOLD[figure]
    if figure == "now" and shown["now"] > 0 and card.suit in COLOURS:
        told = WITH_ITS_POINTS.fill(points=score((*piles, card)) - score(piles))
    told = told.fill(card=card.spoken(), **shown)
    return Finding(-shown[figure] if figure == "rivals" else shown[figure], told)


IDEAS: list[Idea[Plague]] = [
    Idea(
        "take_the_points",
        _("Take clean tricks, and duck plagued ones"),
        _(
            "When no plague is likely, win with the card that scores most. "
            "That is often a low card. "
            "If a plague is in the trick, play a card that loses."
        ),
        partial(measured, "now"),
        FEW_POINTS,
    ),
    Idea(
        "deny_the_points",
        _("Keep points from your rivals"),
        _(
            "A point that a rival misses counts as much as one that you win. "
            "Beat a card that would score well, or spoil its trick with a plague."
        ),
        partial(measured, "rivals"),
        FEW_POINTS,
    ),
    Idea(
        "keep_good_cards",
        _("Think of the hand that you keep"),
        _(
            "Spend the cards that will be of no use later. Keep those that will win a clean "
            "trick, and a low one for slipping under a plague."
        ),
        partial(measured, "later"),
        FEW_POINTS,
    ),
    Idea(
        "win_the_round",
        _("Watch who leads the round"),
        _(
            "Only the best score wins a round. "
            "Keep points from your closest rival, even when that brings you none."
        ),
        partial(measured, "tops"),
        0.03,
    ),
]
