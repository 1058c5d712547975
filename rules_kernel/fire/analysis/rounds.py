"""Thousands of rounds at once, in NumPy, for the coach and its self-play. Usual rules only.

Each row is one imagined round. Its seats are in the order of play, so the first player is 0.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from rules_kernel.coach.network import Array, Network, columns, lead_of, shares_of_the_highest
from rules_kernel.fire.pieces import BONUS, COALS, LOWEST_SPACE_ENDS, PACT_PRICE, SMALLEST_CHIP

VALUES = np.array(COALS)
LONGEST_TURN = 16  # coals; nobody is imagined to draw more


@dataclass
class Rounds:
    oven: Array  # by row and kind; a count need not be whole
    chips: Array  # this and the rest are by row and seat
    pacts: Array
    bets: Array
    hauls: Array
    counts: Array  # of coals held
    luck: Array  # by row, which line of the random numbers it uses

    def repeated(self, times: int) -> Self:
        """All the rows again and again, with the same luck, to compare choices fairly."""
        parts = {name: np.concatenate([part] * times) for name, part in vars(self).items()}
        return replace(self, **parts)

    def draw(self, seat: int, randoms: Array, reaching: bool) -> None:
        """A turn by rule of thumb. `randoms` are by line, seat and coal."""
        best, most = (
            by_column(part)[:seat].max(0, initial=0) for part in (self.hauls, self.counts)
        )
        needed = np.where(self.bets[:, seat] > best, self.bets[:, seat], 0)
        # A haul that wins a rival's higher bet does more harm than a bonus does good.
        bets = by_column(self.bets)
        waiting = np.where(bets > np.maximum(best, needed), bets, 10_000).min(0)
        is_last, rows = seat == self.chips.shape[1] - 1, np.arange(len(best))
        for number in range(LONGEST_TURN):
            haul, count = self.hauls[rows, seat], self.counts[rows, seat]
            no_bonus = (haul < best[rows]) & (count < most[rows])
            modest = (haul <= best[rows]) if is_last else (haul < 60)
            keen = (no_bonus | (modest & (count <= most[rows] + 1))) & (haul + 30 < waiting[rows])
            rows = rows[(count == 0) | (haul < needed[rows]) | keen | (reaching and not number)]
            totals = self.oven[rows].cumsum(1)
            rows, totals = rows[has_coal := totals[:, -1] > 0.5], totals[has_coal]
            if not len(rows):
                break
            place = randoms[self.luck[rows], seat, number] * totals[:, -1]
            kinds = (by_column(totals)[:-1] <= place).sum(0)
            self.oven[rows, kinds] = np.maximum(self.oven[rows, kinds] - 1, 0)
            self.hauls[rows, seat] += VALUES[kinds]
            self.counts[rows, seat] += 1
            self.meet_devil(seat, rows[VALUES[kinds] == 0])
            rows = rows[VALUES[kinds] > 0]

    def meet_devil(self, seat: int, rows: Array) -> None:
        self.hauls[rows, seat] = self.counts[rows, seat] = 0
        owed = PACT_PRICE * self.pacts[rows]
        owed[:, seat] = 0
        can_pay = self.chips[rows, seat] >= self.bets[rows, seat] + owed.sum(1)
        owed[:, seat] = -owed.sum(1) * can_pay
        self.chips[rows] += owed

    def finished(self, drawer: int, randoms: Array, reaching: bool = False) -> Array:
        """Everyone's chips, once this seat and those after it have drawn.

        `reaching`: that seat has already said that it draws another coal.
        """
        for seat in range(drawer, self.chips.shape[1]):
            self.draw(seat, randoms, reaching and seat == drawer)
        best, most, top = (row_max(part) for part in (self.hauls, self.counts, self.bets))
        gains = np.where(self.bets <= best, self.bets * (1 + (self.bets == top)), -self.bets)
        bonuses = (self.hauls == best).astype(int) + (self.counts == most)
        return np.asarray(self.chips + gains + BONUS * bonuses * (self.counts > 0))


def by_column(values: Array) -> Array:
    """Copy the transpose, because NumPy is slow along rows as short as these."""
    return np.ascontiguousarray(values.T)


def row_max(values: Array) -> Array:
    return np.asarray(by_column(values).max(0)[:, None])


def usual_bets(chips: Array, oven: Array, goal: Array | int, rng: np.random.Generator) -> Array:
    """Near the haul that the oven promises, and bolder for whoever is running out of time."""
    promise = (oven @ VALUES / (oven[:, -1] + 1))[:, None]
    leader = row_max(chips)
    urgency = np.minimum(1, (leader - chips) / (np.maximum(goal - leader, 0) + 300))
    bets = promise * (0.8 + 0.05 * chips.shape[1]) * (0.9 + 0.8 * urgency)
    bets = np.minimum(bets * rng.lognormal(0, 0.25, chips.shape), chips)
    return np.asarray((bets / SMALLEST_CHIP).round().astype(int) * SMALLEST_CHIP)


def pacts_for(chips: Array, track: tuple[int, ...]) -> Array:
    spaces = np.searchsorted(track, chips) + np.searchsorted(track, chips, "right") + 1
    spaces[chips <= LOWEST_SPACE_ENDS] = 0
    rearmost = spaces == spaces.min(1, keepdims=True)
    return np.asarray(rearmost & ((rearmost.sum(1, keepdims=True) == 1) | (spaces == 0)))


def features(chips: Array, goal: int) -> Array:
    """Between rounds, with the next first player in seat 0."""
    seats, leader = chips.shape[1], row_max(chips)
    to_go, behind = (goal - leader) / goal, (leader - chips) / goal
    return columns(
        (goal - chips) / goal,
        to_go,
        behind,
        behind / np.sqrt(to_go + 0.03),
        np.minimum(goal - chips, 400) / 400,
        np.minimum(chips, 300) / 300,
        np.tanh(lead_of(chips) / 200),
        np.arange(seats) / (seats - 1),
        2 / seats,
    )


def chances(chips: Array, goal: int, network: Network) -> Array:
    """Each seat's chance once a round has left these chips."""
    # Many imagined rounds end alike, so each ending is evaluated once.
    digits = np.minimum(chips // SMALLEST_CHIP, 999).astype(np.int64)
    keys = digits @ 1000 ** np.arange(chips.shape[1], dtype=np.int64)
    keys = np.where(row_max(chips)[:, 0] < 999 * SMALLEST_CHIP, keys, -1 - np.arange(len(keys)))
    _keys, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    chips = chips[firsts]
    shares = shares_of_the_highest(chips)
    going_on = row_max(chips)[:, 0] < goal
    if going_on.any():
        passed_on = np.roll(chips[going_on], -1, 1)
        shares[going_on] = np.roll(network.shares(features(passed_on, goal)), 1, 1)
    return np.asarray(shares[places])
