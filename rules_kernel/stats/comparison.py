"""What a set of rules is like: how long a game lasts, who has the edge, and what care is worth."""

from collections.abc import Mapping, Sequence
from math import hypot
from random import Random
from typing import Any, NamedTuple

from rules_kernel.game import bots, find, random_move
from rules_kernel.state import Move, View
from rules_kernel.stats.intervals import mean_and_margin, wilson
from rules_kernel.stats.simulation import Series

SLIP_ONE_IN = 5  # moves; wholly random rivals would lose nearly always, under any rules


class Estimate(NamedTuple):
    """A figure in its 95% interval."""

    value: float
    low: float
    high: float

    def less(self, other: "Estimate") -> "Estimate":
        """The difference, with Newcombe's interval."""
        change = self.value - other.value
        down = hypot(self.value - self.low, other.high - other.value)
        up = hypot(self.high - self.value, other.value - other.low)
        return Estimate(change, change - down, change + up)


class Trial:
    """Seeded games under one set of rules, which can be added to."""

    def __init__(
        self, game: str, players: Sequence[str], options: Mapping[str, Any], bot: str = "simple"
    ) -> None:
        self.opening = find(game).start(players, options)
        self.leader, self.simple = players[0], bots(game)[bot]
        self._decisions = 0
        # The seats rotate, so the one who starts is named. No game then draws for it.
        twins = dict.fromkeys(players, self._counted)
        first = {"first": self.leader} if find(game).setup else None
        self.even = Series(find(game), twins, "even", options, first)
        one_careful = dict.fromkeys(players, self._careless) | {self.leader: self.simple}
        self.uneven = Series(find(game), one_careful, "uneven", options, None)
        self.lengths: list[int] = []  # in decisions, by all the players together
        self.first_wins = self.careful_wins = 0.0
        self.unfinished = 0

    def _counted(self, view: View[Any], rng: Random) -> Move:
        self._decisions += 1
        return self.simple(view, rng)

    def _careless(self, view: View[Any], rng: Random) -> Move:
        return (self.simple if rng.randrange(SLIP_ONE_IN) else random_move)(view, rng)

    def play_one_more(self) -> None:
        self._decisions = 0
        even, uneven = self._leaders_share(self.even), self._leaders_share(self.uneven)
        self.lengths.append(self._decisions)
        self.first_wins += even or 0
        self.careful_wins += uneven or 0
        self.unfinished += (even, uneven).count(None)

    def _leaders_share(self, series: Series) -> float | None:
        end, forfeit = series.play(len(self.lengths))
        if forfeit:
            raise forfeit
        winners = end.names(end.winners)
        is_by_seat = series is self.even and not series.setup  # an own game has no setup
        leader = end.players[0] if is_by_seat else self.leader
        return winners.count(leader) / len(winners) if winners else None

    def length(self) -> Estimate:
        mean, margin = mean_and_margin(self.lengths)
        return Estimate(mean, max(0, mean - margin), mean + margin)

    def first_seat(self) -> Estimate:
        return self._share(self.first_wins)

    def skill(self) -> Estimate:
        return self._share(self.careful_wins)

    def _share(self, wins: float) -> Estimate:
        return Estimate(wins / len(self.lengths), *wilson(wins, len(self.lengths)))
