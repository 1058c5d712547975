"""The best way to put tiles into sets: a dynamic programme over the numbers 1 to 13.

The idea is van Rijn, Takes and Vis's, in "The complexity of Rummikub problems". Visit the 52 kinds
of tile from the 1s to the 13s, and decide how many of each go into runs and into groups. All that
the rest needs to know of earlier decisions is how long each colour's runs are (1, 2 or enough), and
how many jokers are left. A joker is one more copy of whichever tile it stands for.

The programme is filled in on demand, depth first, and asks only whether the tiles left on the rack
can cost no more than a budget. Each failure says what the next budget must be.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from rules_kernel.errors import RulesError
from rules_kernel.rummikub.tiles import COLOURS, JOKER, NUMBERS, Table, Tile, Tiles
from rules_kernel.text import _

CELLS = [f"{colour}{number}" for number in NUMBERS for colour in COLOURS]
WIDTH = len(COLOURS)
# A run need not start with a joker, which would do as well at its other end, or at the end of a
# piece split off it. The exceptions are runs that end at 13 and are too short to split.
IS_HIGH = [number >= 9 for number in NUMBERS for _colour in COLOURS]
NEVER = 10**6  # the cost of something impossible
OFF_THE_END = -9  # the stock of 14s: not even jokers make up for it
MOST_POSITIONS = 1_000_000

Runs = tuple[int, int, int]  # one colour's open runs: how many have 1 tile, 2 tiles, and enough
NO_RUNS = ((0, 0, 0),) * WIDTH

# Each colour's runs, this cell's colour first; the groups of this number, and how many of them
# may still skip a colour; the jokers that no short run is counting on; and the points that an
# opening still needs.
Position = tuple[tuple[Runs, ...], int, int, int, int]


class Use(NamedTuple):
    """One way to use one kind of tile, and what it leaves."""

    unplayed: int
    runs: Runs
    skips: int
    free_jokers: int
    jokers_used: int
    in_runs: int
    in_groups: int


# Copies on the table, on the rack, and in all of the next two numbers; and if the number is high.
Stock = tuple[int, int, int, int, bool]
Plan = tuple[int, Use, "Plan"] | None  # how many groups, the use of this cell, and the rest
Answer = tuple[int, Plan]  # a plan and its cost, or no plan and the least that one could cost


@cache
def _uses(stock: Stock, runs: Runs, groups: int, skips: int, jokers: int) -> list[Use]:
    """Every way to use a cell's tiles, most promising first."""
    on_table, on_rack, next_stock, later_stock, is_high = stock
    ones, twos, long = runs
    jokers += _jokers_owed(ones, twos, on_table + on_rack, next_stock)
    found = []
    for unplayed, wild, skipped in product(
        range(on_rack + 1), range(jokers + 1), range(min(groups, skips) + 1)
    ):
        in_groups, left = groups - skipped, jokers - wild
        real = on_table + on_rack - unplayed
        in_runs = real + wild - in_groups
        spare = in_runs - ones - twos  # short runs must go on; then long ones; then new ones start
        started = max(0, spare - long)
        owed = _jokers_owed(started, ones, next_stock, later_stock)
        if spare >= 0 and owed <= left and (started <= real or is_high):
            can_go_on = max(0, next_stock + left - started - ones)
            after = started, ones, min(twos + spare - started, can_go_on)
            use = Use(unplayed, after, skips - skipped, left - owed, wild, in_runs, in_groups)
            found.append(((unplayed, wild + owed, started, skipped), use))
    return [use for _promise, use in sorted(found)]


def _jokers_owed(ones: int, twos: int, next_stock: int, later_stock: int) -> int:
    """How many jokers it must take to bring one colour's short runs up to three tiles."""
    needs = (ones + twos, next_stock), (ones, later_stock)
    return sum(max(0, needed - stock) for needed, stock in needs if needed)


class Search:
    """Arrangements for one rack. It remembers what it learns, to help with similar tables."""

    def __init__(self, rack: Tiles, cost: Callable[[Tile], int], opening: int = 0) -> None:
        held = Counter(rack)
        self.rack = [held[tile] for tile in CELLS]
        self.rack_jokers = held[JOKER]
        self.costs = [cost(tile) for tile in CELLS]
        self.joker_cost = cost(JOKER)
        self.opening = opening
        self.positions = 0
        self.memories: dict[tuple[int, ...], list[dict[Position, Answer]]] = {}

    def best(self, table: Tiles, most: int) -> tuple[int, Table] | None:
        """The least cost, up to `most`, with sets that achieve it and hold all of `table`."""
        jokers, budget = self._load(table), 0
        while budget <= most:
            budget, plan = self._start_number(0, NO_RUNS, jokers, self.opening, budget)
            if plan:
                return budget, _sets_from(plan)
        return None

    def any(self, table: Tiles, most: int) -> Table | None:
        """Sets that hold all of `table` and leave a cost of at most `most`."""
        jokers = self._load(table)
        _cost, plan = self._start_number(0, NO_RUNS, jokers, self.opening, most)
        return _sets_from(plan) if plan else None

    def _load(self, table: Tiles) -> int:
        lying = Counter(table)
        counts = tuple(lying.get(tile, 0) for tile in CELLS)
        self.totals = [a + b for a, b in zip(counts, self.rack, strict=True)]
        ahead = self.totals + [OFF_THE_END] * 2 * WIDTH
        columns = counts, self.rack, ahead[WIDTH:], ahead[2 * WIDTH :], IS_HIGH
        self.stocks = list(zip(*columns, strict=False))
        # What is known from a number on holds for every table with the same tiles from there on.
        self.known: list[dict[Position, Answer]] = []
        for cell in range(0, len(CELLS), WIDTH):
            self.known += self.memories.setdefault(counts[cell:], [{}, {}, {}, {}])
        return self.rack_jokers + lying[JOKER]

    def _start_number(
        self, cell: int, runs: tuple[Runs, ...], jokers: int, need: int, budget: int
    ) -> Answer:
        """Choose how many groups this number has."""
        if cell == len(CELLS):
            cost = NEVER if need or jokers > self.rack_jokers else jokers * self.joker_cost
            return cost, _FINISHED if cost <= budget else None
        least = NEVER
        for groups in _group_counts(tuple(self.totals[cell : cell + WIDTH]), jokers):
            cost, plan = self._place(cell, (runs, groups, groups, jokers, need), budget)
            if plan:
                return cost, plan
            least = min(least, cost)
        return least, None

    def _place(self, cell: int, position: Position, budget: int) -> Answer:
        """Choose what becomes of one kind of tile."""
        known = self.known[cell]
        answer = known.get(position)
        if answer and (answer[0] <= budget if answer[1] else answer[0] > budget):
            return answer
        self.positions += 1
        if self.positions > MOST_POSITIONS:
            reason = _("The solver gave up on this table after {most:,} positions.")
            raise RulesError(reason.fill(most=MOST_POSITIONS))
        runs, groups, skips, jokers, need = position
        least, others, each = NEVER, runs[1:], self.costs[cell]
        for use in _uses(self.stocks[cell], runs[0], groups, skips, jokers):
            cost = use.unplayed * each
            if cost > budget:
                least = min(least, cost)
                break
            after = (*others, use.runs)
            short = need and max(0, need - (cell // WIDTH + 1) * (use.in_runs + use.in_groups))
            if (cell + 1) % WIDTH:
                onward = after, groups, use.skips, use.free_jokers, short
                rest, plan = self._place(cell + 1, onward, budget - cost)
            else:
                rest, plan = self._start_number(
                    cell + 1, after, use.free_jokers, short, budget - cost
                )
            if plan:
                answer = known[position] = cost + rest, (groups, use, plan)
                return answer
            if cost + rest < least:
                least = cost + rest
        answer = known[position] = least, None
        return answer


_FINISHED: Plan = 0, Use(0, (0, 0, 0), 0, 0, 0, 0, 0), None


@cache
def _group_counts(stock: Sequence[int], jokers: int) -> list[int]:
    """How many groups one number's tiles could make, those that need no joker first."""
    owed = {count: 3 * count - sum(min(count, copies) for copies in stock) for count in range(4)}
    possible = [count for count in owed if owed[count] <= jokers]
    return sorted(possible, key=lambda count: (max(0, owed[count]), -count))


def _sets_from(plan: Plan) -> Table:
    sets: list[list[Tile]] = []
    open_runs: dict[str, list[list[Tile]]] = {colour: [] for colour in COLOURS}
    groups: list[list[Tile]] = []
    for tile in CELLS:
        assert plan
        group_count, use, plan = plan
        if tile[0] == COLOURS[0]:
            groups = [[] for _group in range(group_count)]
            sets += groups
        runs = open_runs[tile[0]]
        if runs or use.in_runs:
            runs.sort(key=len)
            del runs[use.in_runs :]
            while len(runs) < use.in_runs:
                runs.append([])
                sets.append(runs[-1])
        groups.sort(key=len)  # a group that has skipped a colour must not skip another
        for place, tiles in enumerate(runs + groups[: use.in_groups]):
            tiles.append(JOKER if place < use.jokers_used else tile)
    return tuple(map(tuple, sets))
