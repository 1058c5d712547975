"""How the players stand between two rounds, as numbers for the coach's network."""

from collections.abc import Sequence

import numpy as np

from rules_kernel.coach.network import Array, Network, columns, lead_of
from rules_kernel.for_sale.odds import mean_cheques
from rules_kernel.for_sale.pieces import PROPERTIES
from rules_kernel.for_sale.rules import ForSale

CARDS = np.array(PROPERTIES)


def features(states: Sequence[ForSale]) -> Array:
    """The states have one number of players and one phase, and own equally many properties."""
    first, seats = states[0], len(states[0].players)
    owned = np.array([state.properties for state in states], int)
    owned = owned.reshape(len(states), seats, len(first.properties[0]))
    coins = np.array([state.coins for state in states])
    money = np.array([state.totals() for state in states])
    cheques = np.array([mean_cheques(seats, state.cheque_deck) for state in states])
    to_buy = first.rounds - owned.shape[2] if first.phase == "buy" else 0
    to_sell = owned.shape[2] + to_buy

    # The share of the rivals' properties, bought or still to come, that each of one's own beats.
    holds = (owned[..., None] == CARDS).any(2)
    deck = ~holds.any(1, keepdims=True)
    unbought = deck * to_buy / np.maximum(1, deck.sum(2, keepdims=True))
    rivals = (holds.sum(1, keepdims=True) - holds) / (seats - 1) + unbought
    beats = (rivals.cumsum(2) - rivals / 2) / to_sell
    strength = (beats * (holds + unbought)).sum(2) - to_sell / 2
    spread = cheques[:, :1] - cheques[:, -1:]
    wealth = money + spread * strength
    ahead, doubt = wealth - wealth.mean(1, keepdims=True), _doubt(first)
    turn = np.arange(seats) - np.array([[state.seller] for state in states])
    return columns(
        ahead / doubt,
        np.tanh(lead_of(wealth) / doubt),
        spread * strength / doubt,
        spread * ((beats - 0.5) ** 2 * holds).sum(2) / doubt,
        (beats * holds).max(2),
        (coins - coins.mean(1, keepdims=True)) * (to_buy > 0) / doubt,
        np.minimum(coins / max(1, to_buy), 6) * (to_buy > 0) / 6,
        turn % seats / seats * (to_buy > 0),
        to_buy / 4,
        1 / to_sell,
        3 / seats,
        first.published,
        first.pay_to == "seller" and not first.published,
    )


def _doubt(state: ForSale) -> float:
    """About how far the rounds to come may still move a player's wealth."""
    owned = len(state.properties[0])
    to_buy = state.rounds - owned if state.phase == "buy" else 0
    return float(5 * np.sqrt(owned + 3 * to_buy))


def leads(states: Sequence[ForSale]) -> Array:
    """Each seat's lead over its best rival, in money and in what its properties promise."""
    return lead_of(features(states)[..., 0] * _doubt(states[0]))


def chances(states: Sequence[ForSale], network: Network) -> Array:
    """Each seat's, in states that all came of the same round."""
    if states[0].turn is not None:
        return network.shares(features(states))
    seats = range(len(states[0].players))
    return np.array([[(s in end.winners) / len(end.winners) for s in seats] for end in states])
