"""Ideas for Plague. The figures come from rounds played out in deals that fit the view."""

from functools import lru_cache, partial
from random import Random
from typing import NamedTuple

import numpy as np

from rules_kernel.coach.advice import is_fitted
from rules_kernel.coach.ideas import Finding, Idea
from rules_kernel.coach.network import Array, generator, lead_of
from rules_kernel.plague.pieces import FORTRESS, PLAGUE, PRIEST, SUITS
from rules_kernel.plague.rounds import Rounds
from rules_kernel.plague.rules import Plague, winner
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
    "rivals": _("With {card}, this trick brings your rivals {rivals:+.1f} points on average."),
    "later": _(
        "If you play {card} now, the cards that you keep bring you {later:+.1f} points on average."
    ),
    "tops": _("With {card} you win this round {tops:.0%} of the time."),
}


def measured(figure: str, view: View[Plague], move: Move) -> Finding | None:
    state = view.position
    if not is_fitted(state):
        return None
    prospect = _prospects(state)[move]._asdict()
    shown = {
        name: round(value, 2 if name in ("takes", "tops") else 1) or 0
        for name, value in prospect.items()
    }
    told = TOLD[figure].fill(card=state.deck.card_in[move].spoken(), **shown)
    return Finding(-shown[figure] if figure == "rivals" else shown[figure], told)


def _suit(state: Plague, move: Move) -> str:
    return state.deck.card_in[move].suit


def _costs_points(state: Plague, move: Move) -> bool:
    return is_fitted(state) and _prospects(state)[move].now < 0


def _is_a_gift(state: Plague, move: Move) -> bool:
    """Whether it is a plague, in a trick that a rival is winning."""
    card = state.deck.card_in[move]
    return card.suit == PLAGUE and winner((*state.trick, card)).suit != PLAGUE


IDEAS: list[Idea[Plague]] = [
    Idea(
        "dodge_the_plague",
        _("Do not take a plagued trick"),
        _(
            "A plague goes on top of the pile, and costs its winner points. "
            "If one is in the trick, or may still come, play a card that loses."
        ),
        partial(measured, "now"),
        FEW_POINTS,
        lambda state, worse, better: _costs_points(state, worse),
    ),
    Idea(
        "give_the_plague",
        _("Give your plagues away"),
        _("When a rival is winning the trick and you may play a plague, give them your worst one."),
        partial(measured, "rivals"),
        FEW_POINTS,
        lambda state, worse, better: _is_a_gift(state, better),
    ),
    Idea(
        "take_the_points",
        _("Take a clean trick with a card that pays"),
        _(
            "A pile is worth the points on the card that won it. "
            "When no plague is likely, win with the card that scores most."
        ),
        partial(measured, "now"),
        FEW_POINTS,
    ),
    Idea(
        "save_the_specials",
        _("Save the Priest and the Fortress"),
        _(
            "The Priest is worth most when he cures a bad plague, and the Fortress when it is "
            "sure to hold. Do not spend them on a trick that brings little."
        ),
        partial(measured, "later"),
        FEW_POINTS,
        lambda state, worse, better: _suit(state, worse) in (PRIEST, FORTRESS),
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
