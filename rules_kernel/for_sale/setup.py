"""The opening position, or one from `[setup]` if it could be real."""

from collections.abc import Mapping, Sequence
from itertools import chain
from statistics import mode
from typing import Any

from rules_kernel.errors import Place, ScenarioError, impossible, under
from rules_kernel.for_sale.mid_round import in_a_sale, in_an_auction
from rules_kernel.for_sale.pieces import (
    CHEQUES,
    PROPERTIES,
    Cards,
    left_after,
    round_count,
    starting_coins,
)
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.state import CHANCE
from rules_kernel.text import _


def begin(
    players: tuple[str, ...], first: int, options: Mapping[str, Any], setup: Mapping[str, Any]
) -> ForSale:
    count, edition = len(players), options["edition"]
    rounds = options["rounds"] or round_count(edition, count)
    coins = starting_coins(edition, count) if options["coins"] is None else options["coins"]
    all_cheques = tuple(sorted(options["cheques"] or CHEQUES))
    _check_enough(rounds, count, all_cheques)
    properties = _hands(setup, "properties", PROPERTIES, players)
    cheques = _hands(setup, "cheques", all_cheques, players)
    owned, sold = len(properties[0]), len(cheques[0])
    if owned > rounds:
        reason = _("each player buys only {rounds} properties, not {owned}.")
        raise ScenarioError(under("setup.properties", reason.fill(rounds=rounds, owned=owned)))
    if sold and (owned + sold != rounds or not owned):
        reason = _(
            "once the selling has begun, each player has {rounds} cards, "
            "properties and cheques together, and at least one is a property."
        )
        raise ScenarioError(under("setup.cheques", reason.fill(rounds=rounds)))
    state = ForSale(
        players=players,
        turn=CHANCE,
        phase="buy",
        edition=edition,
        pay_to=options["pay_to"],
        refund=options["refund"],
        rounds=rounds,
        all_cheques=all_cheques,
        coins=tuple(setup.get("coins", [coins] * count)),
        properties=properties,
        cheques=cheques,
        property_deck=left_after(PROPERTIES, chain(*properties)),
        cheque_deck=left_after(all_cheques, chain(*cheques)),
        first=first,
        seller=players.index(setup.get("seller", players[first])),
        round_number=1,
    )
    if owned + sold == rounds:
        return in_a_sale(state.with_round_begun("sell", sold + 1), setup)
    return in_an_auction(state.with_round_begun("buy", owned + 1), setup)


def _check_enough(rounds: int, players: int, cheques: Cards) -> None:
    for place, deck in ("options.rounds", PROPERTIES), ("options.cheques", cheques):
        if rounds * players > len(deck):
            reason = _(
                "{place}: {players} players use {needed} cards of each deck in {rounds} rounds, "
                "and there are only {count}."
            ).fill(place=Place(place), players=players, needed=rounds * players)
            raise ScenarioError(reason.fill(rounds=rounds, count=len(deck)))


def _hands(
    setup: Mapping[str, Any], key: str, deck: Cards, players: Sequence[str]
) -> tuple[Cards, ...]:
    if not (hands := setup.get(key)):
        return ((),) * len(players)
    check_in_deck(list(chain(*hands)), deck, Place(f"setup.{key}"))
    counts = [len(hand) for hand in hands]
    for name, count in zip(players, counts, strict=True):
        if count != mode(counts):
            cause = _(
                "Everyone has as many from the earlier rounds, but these counts are {counts}."
            )
            raise impossible(key, cause.fill(counts=counts), name)
    return tuple(tuple(sorted(hand)) for hand in hands)


def check_in_deck(cards: Sequence[int], deck: Cards, place: str) -> None:
    for card in cards:
        copies, given = deck.count(card), cards.count(card)
        if given <= copies:
            continue
        if card in deck:
            reason = _(
                "The {card} is used {given} times here ({place}), and the box has only {copies}."
            )
        else:
            reason = _("The box has no {card} ({place}).")
        raise ScenarioError(reason.fill(place=place, card=card, given=given, copies=copies))
