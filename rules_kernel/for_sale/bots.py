"""Strategies for For Sale."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from statistics import fmean

from rules_kernel.for_sale.odds import mean_cheques
from rules_kernel.for_sale.pieces import PROPERTIES, Cards
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.state import CHANCE, Move, View, unheard

NARROW, WIDE = 8, 28  # gaps between the lowest and highest cheque, in steps
MOST_POSITIONS = 600  # that the careful bot looks at for one move of an auction


def simple(view: View[ForSale], rng: Random) -> Move:
    """Bid up to what the better property adds, and sell high when the cheques are far apart."""
    return by_rule_of_thumb(view.position, rng)


def by_rule_of_thumb(state: ForSale, rng: Random, extra: int = 0) -> Move:
    """The simple bot's move, if it were ready to bid `extra` coins past its usual limit."""
    seat = state.mover
    if state.phase == "sell":
        owned = state.properties[seat]
        place = round(_usual_pick(state, owned) + rng.uniform(-1, 1))  # not too predictable
        return f"sell {owned[min(max(place, 0), len(owned) - 1)]}"
    if not state.bidders:
        return f"offer {state.table[-1]}"
    if state.lot:
        gain = state.lot - fmean(card for card in state.table if card != state.lot)
    else:
        gain = (state.table[-1] - state.table[0]) * 3 / 4  # passing early is cheap or free
    share_of_purse = 2 * state.coins[seat] / (state.rounds - state.round_number + 2)
    limit = min(gain * _step(state) + rng.uniform(-1, 1), share_of_purse) + extra
    bid = max(state.bids) + 1
    return f"bid {bid}" if bid <= min(limit, state.coins[seat]) else "pass"


def _step(state: ForSale) -> float:
    """About what a step up in property adds: half a coin, with the box's cheques."""
    return max(1, state.all_cheques[-1]) / len(PROPERTIES)


def _usual_pick(state: ForSale, owned: Cards) -> float:
    """A place among one's properties: the lowest for a narrow gap, the highest for a wide one."""
    width = ((state.table[-1] - state.table[0]) / _step(state) - NARROW) / (WIDE - NARROW)
    return min(1, max(0, width)) * (len(owned) - 1)


def careful(view: View[ForSale], rng: Random) -> Move:
    """Play the rest of the round out before each bid, and weigh each sale against later ones."""
    state, seat = view.position, view.position.mover
    if state.phase == "sell":
        return f"sell {best_sale(state, seat)}"
    moves = state.moves()[:4] if state.bidders else state.moves()  # big jumps only waste coins
    worth, positions = dict.fromkeys(moves, 0.0), 0
    while len(moves) > 1 and positions < MOST_POSITIONS:
        luck = rng.random()  # the same for every move, so that they are compared fairly
        for move in moves:
            end, length = round_played_out(state, move, Random(luck))
            worth[move] += lead_of(end, seat)
            positions += length
    return max(moves, key=worth.__getitem__)


def round_played_out(state: ForSale, move: Move, rng: Random) -> tuple[ForSale, int]:
    length = 0
    while True:
        state, length = state.after(move, unheard), length + 1
        if state.turn == CHANCE:
            return state, length
        move = by_rule_of_thumb(state, rng)


def lead_of(state: ForSale, seat: int) -> float:
    """How far ahead of the average rival a seat stands, between two rounds."""
    wealth = [
        coins + _step(state) * sum(owned)
        for coins, owned in zip(state.coins, state.properties, strict=True)
    ]
    return wealth[seat] - fmean(wealth[:seat] + wealth[seat + 1 :])


def best_sale(state: ForSale, seat: int) -> int:
    """The property that earns most now, compared with what it would earn in a later sale."""
    mine = state.properties[seat]
    if len(mine) == 1:
        return mine[0]
    prospects = sale_prospects(state, seat)
    return max(mine, key=lambda card: prospects[card][0] - prospects[card][1])


def sale_prospects(state: ForSale, seat: int) -> dict[int, tuple[float, float]]:
    """For each of two or more properties, its likely cheque now and in a later sale."""
    rivals = [owned for other, owned in enumerate(state.properties) if other != seat]
    picks = [_likely_picks(state, owned) for owned in rivals]
    later = mean_cheques(len(state.players), state.cheque_deck)

    def cheques(card: int) -> tuple[float, float]:
        beaten_now = [sum(p for other, p in pick.items() if other > card) for pick in picks]
        beaten_later = [
            sum(1 - p for other, p in pick.items() if other > card) / (len(pick) - 1)
            for pick in picks
        ]
        return _expected(beaten_now, state.table[::-1]), _expected(beaten_later, later)

    return {card: cheques(card) for card in state.properties[seat]}


def _likely_picks(state: ForSale, owned: Cards) -> dict[int, float]:
    """A guess at a rival's choice: most likely the usual one, but any is possible."""
    usual = _usual_pick(state, owned)
    weights = [0.02 + 0.25 ** ((place - usual) ** 2) for place in range(len(owned))]
    return {card: weight / sum(weights) for card, weight in zip(owned, weights, strict=True)}


def _expected(beaten_by: Sequence[float], cheques: Sequence[float]) -> float:
    """The average cheque, highest first, given each rival's chance of pushing me down a place."""
    for chance in beaten_by:
        cheques = [high + chance * (low - high) for high, low in pairwise(cheques)]
    return cheques[0]
