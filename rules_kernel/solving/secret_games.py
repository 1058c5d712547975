"""Solving a small game with secrets for two players, as a linear programme.

This is the sequence form of Koller, Megiddo and von Stengel. A player's plan gives a weight to each
sequence of their own moves. The best plan is the one that loses least to the rival's best reply.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules_kernel.errors import RulesError
from rules_kernel.solving.solution import Aim, Solution, tidy, too_large
from rules_kernel.state import CHANCE, Move, State, View, unheard
from rules_kernel.text import _

MOST_SEQUENCES = 400  # of one player
MOST_POSITIONS, LONGEST_LINE = 20_000, 100
MOST_PIVOTS = 5_000
TINY, SECOND_AIM = 1e-10, 1e-6
SLIP = 1e-12  # the chance of a move that is never made, so that it too says something of a secret


@dataclass(eq=False)
class Decision:
    """One view in which a player must choose. It covers every position that looks the same."""

    earlier: int  # the number of the sequence of their own moves that leads to it
    sequences: dict[Move, int]
    nodes: list["Node"] = field(default_factory=list)
    mix: dict[Move, float] = field(default_factory=dict)  # empty if their plan never comes here
    worths: dict[Move, float] = field(default_factory=dict)


@dataclass(eq=False)
class Node:
    state: State
    luck: float  # the chance of chance's moves on the way here
    sequences: tuple[int, int]
    decision: Decision | None = None
    children: dict[Move, "Node"] = field(default_factory=dict)
    reach: tuple[float, float] = (1, 1)  # for each seat, the chance that the rival plays to here


class SecretGame(Solution):
    def __init__(self, start: State, aim: Aim, most: int) -> None:
        super().__init__(start)
        if len(start.players) != 2:
            raise RulesError(_("A game with secrets can be solved only for two players."))
        self._aim, self._most, self.positions = aim, min(most, MOST_POSITIONS), 0
        self._decisions: list[dict[State, Decision]] = [{}, {}]
        self._counts = [1, 1]  # of each seat's sequences, of which the first is empty
        self._ends: list[Node] = []
        self._alike: dict[View[Any], list[Node]] = defaultdict(list)
        self._value = cache(self._value_of)
        root = self._grow(Node(start, 1, (0, 0)), LONGEST_LINE)
        for seat in 0, 1:
            self._find_plan(seat)
        self._spread(root)
        self.values = tidy(self._value(root, 0)), tidy(self._value(root, 1))

    def _grow(self, node: Node, room: int) -> Node:
        state, self.positions = node.state, self.positions + 1
        if self.positions > self._most or not room or max(self._counts) > MOST_SEQUENCES:
            raise too_large(self._most)
        for seat in 0, 1:
            self._alike[state.view(seat)].append(node)
        if state.turn is None:
            self._ends.append(node)
        elif state.turn != CHANCE:
            node.decision = self._decision_at(node)
        odds = state.odds()
        for move in state.moves():
            sequences = list(node.sequences)
            if node.decision:
                sequences[state.mover] = node.decision.sequences[move]
            luck = node.luck * float(odds.get(move, 1))
            child = Node(state.after(move, unheard), luck, (sequences[0], sequences[1]))
            node.children[move] = self._grow(child, room - 1)
        return node

    def _decision_at(self, node: Node) -> Decision:
        seat, moves = node.state.mover, node.state.moves()
        seen, known = node.state.view(seat).position, self._decisions[seat]
        if seen not in known:
            numbers = {move: self._counts[seat] + place for place, move in enumerate(moves)}
            known[seen] = Decision(node.sequences[seat], numbers)
            self._counts[seat] += len(moves)
        if known[seen].earlier != node.sequences[seat] or set(moves) != set(known[seen].sequences):
            reason = _(
                "To solve a game with secrets, a player's view must show their own moves so far, "
                "and what they have seen. Keep those in a field."
            )
            raise RulesError(reason)
        known[seen].nodes.append(node)
        return known[seen]

    def _flows(self, seat: int) -> NDArray[np.float64]:
        """Give a row for the start and for each decision: its moves, less what leads to it."""
        flows = np.zeros((1 + len(self._decisions[seat]), self._counts[seat]))
        flows[0, 0] = 1
        for row, decision in enumerate(self._decisions[seat].values(), 1):
            flows[row, list(decision.sequences.values())] = 1
            flows[row, decision.earlier] = -1
        return flows

    def _find_plan(self, seat: int) -> None:
        own, rival = self._flows(seat), self._flows(1 - seat)
        gains = np.array([self._aim(end.state)[seat] for end in self._ends])
        gains = 1 + (gains - gains.min()) / (np.ptp(gains) or 1)  # so no weight is left unused
        payoffs = np.zeros((rival.shape[1], own.shape[1]))
        for end, gain in zip(self._ends, gains, strict=True):
            payoffs[end.sequences[1 - seat], end.sequences[seat]] += end.luck * gain
        # The unknowns are the plan, and then what it is sure to gain at each of the rival's rows.
        limits = np.block([[own, np.zeros((len(own), len(rival)))], [-payoffs, rival.T]])
        # Of all the perfect plans, it takes the one that does best against a random rival.
        at_random = np.ones(rival.shape[1])
        for decision in self._decisions[1 - seat].values():
            numbers = list(decision.sequences.values())
            at_random[numbers] = at_random[decision.earlier] / len(numbers)
        plan = _maximised(np.append(SECOND_AIM * at_random @ payoffs, 1), limits)
        for decision in self._decisions[seat].values():
            weights = {move: float(plan[number]) for move, number in decision.sequences.items()}
            if (total := sum(weights.values())) > TINY:
                decision.mix = {m: w / total for m, w in weights.items() if w > TINY * total}

    def _shares(self, node: Node) -> dict[Move, float]:
        """Give the chance of each move, when chance or a perfect rival makes it."""
        if not node.decision:
            return {move: child.luck / node.luck for move, child in node.children.items()}
        return node.decision.mix or dict.fromkeys(node.children, 1 / len(node.children))

    def _spread(self, node: Node) -> None:
        shares = self._shares(node)
        for move, child in node.children.items():
            share = shares.get(move, SLIP)
            first, second = node.reach
            child.reach = (
                first * (share if node.state.turn == 1 else 1),
                second * (share if node.state.turn == 0 else 1),
            )
            self._spread(child)

    def _value_of(self, node: Node, seat: int) -> float:
        """The seat makes its best replies, and the rival keeps to their plan."""
        if not node.children:
            return self._aim(node.state)[seat]
        if node.decision and node.state.turn == seat:
            worths = self._choices(node.decision)
            return self._value(node.children[max(worths, key=worths.__getitem__)], seat)
        shares = self._shares(node).items()
        return sum(share * self._value(node.children[move], seat) for move, share in shares)

    def _average(self, nodes: list[Node], seat: int) -> float:
        weights = [node.luck * node.reach[seat] for node in nodes]
        return float(np.average([self._value(node, seat) for node in nodes], weights=weights))

    def _choices(self, decision: Decision) -> dict[Move, float]:
        if not decision.worths:
            seat = decision.nodes[0].state.mover
            for move in decision.sequences:
                after = [node.children[move] for node in decision.nodes]
                decision.worths[move] = self._average(after, seat)
        return decision.worths

    def _seen(self, view: View[Any]) -> View[Any]:
        return View(view.seat, self._known_as(view.position))

    def covers(self, view: View[Any]) -> bool:
        return self._seen(view) in self._alike

    def worth(self, view: View[Any]) -> float:
        return tidy(self._average(self._alike[self._seen(view)], view.own_seat))

    def _decision_in(self, view: View[Any]) -> Decision:
        return self._decisions[view.own_seat][self._known_as(view.position)]

    def _worths(self, view: View[Any]) -> dict[Move, float]:
        return self._choices(self._decision_in(view))

    def strategy(self, view: View[Any], rng: Random) -> Move:
        best = super().strategy(view, rng)
        mix = self._decision_in(view).mix
        return rng.choices(list(mix), list(mix.values()))[0] if mix else best


def _maximised(aim: NDArray[np.float64], limits: NDArray[np.float64]) -> NDArray[np.float64]:
    """Make a weighted sum of the first unknowns largest, by the simplex method and Bland's rule.

    No unknown is negative. The first row of `limits` adds up to at most 1, and the rest to 0.
    """
    rows, columns = limits.shape
    table = np.block([[limits, np.eye(rows), np.eye(rows, 1)], [np.zeros(columns + rows + 1)]])
    table[-1, : len(aim)] = -aim
    basis = np.arange(columns, columns + rows)
    for _pivot in range(MOST_PIVOTS):
        if not len(improving := np.flatnonzero(table[-1, :-1] < -TINY)):
            found = np.zeros(columns + rows)
            found[basis] = table[:-1, -1]
            return found
        column = improving[0]
        limiting = np.flatnonzero(table[:-1, column] > TINY)
        room = table[limiting, -1] / table[limiting, column]
        tightest = limiting[room <= room.min() + TINY]
        row = tightest[basis[tightest].argmin()]
        table[row] /= table[row, column]
        others = np.flatnonzero(table[:, column])
        others = others[others != row]
        table[others] -= np.outer(table[others, column], table[row])
        basis[row] = column
    reason = _("The values of this game did not settle in {most:,} rounds of working.")
    raise RulesError(reason.fill(most=MOST_PIVOTS))
