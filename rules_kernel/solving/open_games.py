"""Solving a game with no secrets, by value iteration over all of its positions.

Each sweep gives a position the value of its best move, or the average over chance's moves. That is
repeated until nothing changes, so a game may come back to an earlier position, as Pig does.
"""

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules_kernel.errors import RulesError
from rules_kernel.solving.solution import MOVES_FOR_EACH_POSITION, Aim, Solution, tidy, too_large
from rules_kernel.state import CHANCE, Move, State, View, unheard
from rules_kernel.text import _

MOST_SWEEPS = 2_000
SETTLED = 1e-11
HURRY = 1 - 1e-11  # of two equal moves it prefers the quicker win, so nobody wins in circles

Values = NDArray[np.float64]  # by seat and position


class OpenGame(Solution):
    def __init__(self, start: State, aim: Aim, most: int) -> None:
        super().__init__(start)
        self._numbers, states = {start: 0}, [start]
        # For each move: where it is made, where it leads, and its chance if chance makes it.
        sources, targets, chances = array("q"), array("q"), array("d")
        for number, state in enumerate(states):
            bag = state.bag()
            total = sum(bag.values())
            for move in bag or state.moves():
                after = state.after(move, unheard)
                sources.append(number)
                targets.append(self._numbers.setdefault(after, len(states)))
                chances.append(bag[move] / total if bag else 0)
                if targets[-1] == len(states):
                    states.append(after)
            if len(states) > most or len(targets) > most * MOVES_FOR_EACH_POSITION:
                raise too_large(most)
        self.positions = len(states)
        draw = sum(aim(start.won_by([]))) / len(start.players)  # as a game that never ends counts
        above_a_draw = np.zeros((len(start.players), len(states)))
        for number, state in enumerate(states):
            if state.turn is None:
                above_a_draw[:, number] = [worth - draw for worth in aim(state)]
        movers = np.array([state.turn or 0 for state in states])
        _settle(above_a_draw, movers, np.array(sources), np.array(targets), np.array(chances))
        self._values = above_a_draw + draw
        self.values = tuple(map(tidy, self._values[:, 0]))

    def covers(self, view: View[Any]) -> bool:
        return self._known_as(view.position) in self._numbers

    def _value(self, state: State, seat: int) -> float:
        return float(self._values[seat, self._numbers[self._known_as(state)]])

    def worth(self, view: View[Any]) -> float:
        return tidy(self._value(view.position, view.own_seat))

    def _worths(self, view: View[Any]) -> dict[Move, float]:
        state = self._known_as(view.position)
        return {m: self._value(state.after(m, unheard), state.mover) for m in state.moves()}


class Moves:
    """The moves of some positions, with those of each position side by side."""

    def __init__(self, sources: NDArray[Any], targets: NDArray[Any]) -> None:
        self.positions, self.owners = np.unique(sources, return_inverse=True)
        self.targets = targets

    def totals(self, of_each_move: NDArray[Any]) -> NDArray[Any]:
        return np.bincount(self.owners, of_each_move, len(self.positions))

    def average_into(self, values: Values, weights: NDArray[Any]) -> None:
        for row in values:
            row[self.positions] = HURRY * self.totals(weights * row[self.targets])


def _settle(
    values: Values,
    movers: NDArray[Any],
    sources: NDArray[Any],
    targets: NDArray[Any],
    chances: NDArray[Any],
) -> None:
    """Spread the values of the endings to all the other positions, in place."""
    is_luck = movers[sources] == CHANCE
    luck, choices = (Moves(sources[part], targets[part]) for part in (is_luck, ~is_luck))
    chances, settled = chances[is_luck], SETTLED * max(1, np.abs(values).max())
    to_chooser = movers[sources[~is_luck]] * values.shape[1] + choices.targets  # in flat `values`
    for _sweep in range(MOST_SWEEPS):
        before = values.copy()
        luck.average_into(values, chances)
        worths, best = values.take(to_chooser), np.full(len(choices.positions), -np.inf)
        np.maximum.at(best, choices.owners, worths)
        is_best = worths == best[choices.owners]
        # Equal best moves are equally likely, which matters only to a third player.
        choices.average_into(values, is_best / choices.totals(is_best)[choices.owners])
        if np.abs(values - before).max() <= settled:
            return
    reason = _("The values of this game did not settle in {most:,} rounds of working.")
    raise RulesError(reason.fill(most=MOST_SWEEPS))
