"""The opening position, or one from `[setup]` if it could be real."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain
from typing import Any

from rules_kernel.errors import ScenarioError
from rules_kernel.plague.cards import HAND_SIZES, PLAGUE, PRIEST, in_order
from rules_kernel.plague.deck import build, cards_named
from rules_kernel.plague.rules import Plague
from rules_kernel.plague.scoring import at_the_goal
from rules_kernel.state import CHANCE
from rules_kernel.text import _


def begin(
    players: tuple[str, ...], first: int, options: Mapping[str, Any], setup: Mapping[str, Any]
) -> Plague:
    count = len(players)
    dealer = (first - 1) % count
    state = Plague(
        players=players,
        turn=CHANCE,
        phase="deal",
        deck=build(options["deck"], count),
        win_by=options["win_by"],
        fortress_any_time=options["fortress_any_time"],
        scores=tuple(setup.get("scores", [0] * count)),
        rounds_won=tuple(setup.get("rounds_won", [0] * count)),
        dealer=dealer,
        leader=first,
    ).with_table_cleared(dealer)
    for seat in at_the_goal(state):
        place = "setup.rounds_won" if state.win_by == "rounds" else "setup.scores"
        reason = _("{place}: {name} would have won the game already.")
        raise ScenarioError(reason.fill(place=place, name=players[seat]))
    if any([*setup.get("hands", []), *setup.get("tops", []), setup.get("played")]):
        return _between_tricks(state, setup)
    return state


def _between_tricks(state: Plague, setup: Mapping[str, Any]) -> Plague:
    count = len(state.players)
    hands, piles = (
        tuple(
            cards_named(names, state.deck, f"setup.{key} ({player})")
            for player, names in zip(state.players, setup.get(key, [""] * count), strict=True)
        )
        for key in ("hands", "tops")
    )
    fallen = (*chain(*piles), *cards_named(setup.get("played", ""), state.deck, "setup.played"))
    for card, times in Counter(chain(*hands, fallen)).items():
        if times > 1:
            raise ScenarioError(_("setup: {card} is in two places at once.", card=str(card)))

    sizes, most = [len(hand) for hand in hands], HAND_SIZES[count]
    if len(set(sizes)) > 1 or not 1 <= sizes[0] <= most:
        reason = _("setup.hands: all must hold as many cards, from 1 to {most}, not {sizes}.")
        raise ScenarioError(reason.fill(most=most, sizes=sizes))
    finished = most - sizes[0]
    if sum(map(len, piles)) > finished or len(fallen) > finished * count:
        reason = _(
            "setup: hands of {size} leave {finished} tricks played, too few for these cards."
        )
        raise ScenarioError(reason.fill(size=sizes[0], finished=finished))
    suits = {card.suit for card in fallen}
    if PRIEST in suits and PLAGUE not in suits:
        raise ScenarioError(
            _("setup.played: the Priest has been played, so name the plague before it.")
        )
    hands = tuple(map(in_order, hands))
    state = state.but(phase="trick", turn=state.leader, undealt=(), hands=hands, piles=piles)
    return state.but(fallen=fallen, plague_fell=PLAGUE in suits)
