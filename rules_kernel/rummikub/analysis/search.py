"""The best way to put tiles into sets: a dynamic programme over the numbers 1 to 13.

The idea is van Rijn, Takes and Vis's, in "The complexity of Rummikub problems". Visit the 52 kinds
of tile from the 1s to the 13s, and decide how many of each go into runs and into groups. All that
the rest needs to know of earlier decisions is how long each colour's runs are (1, 2 or enough), and
how many jokers are left. A joker is one more copy of whichever tile it stands for.

The programme is filled in on demand, depth first, and asks only whether the tiles left on the rack
can cost no more than a budget. Each failure says what the next budget must be, and rules out every
position that is no better placed.

A thrifty search uses a joker only where it helps, and tucks the spare ones in at the end. In the
rare case that they fit nowhere, and for openings, where they add worth, it places every joker.
"""

from collections import Counter, deque
from collections.abc import Callable
from itertools import repeat
from operator import add

from rules_kernel.errors import RulesError
from rules_kernel.rummikub.analysis.uses import (
    COLOUR_BITS,
    MOST_RUNS,
    Use,
    group_counts,
    packed,
    uses,
)
from rules_kernel.rummikub.pieces import COLOURS, JOKER, NUMBERS, Table, Tile, Tiles
from rules_kernel.rummikub.rules import reading
from rules_kernel.text import _

CELLS = [f"{colour}{number}" for number in NUMBERS for colour in COLOURS]
IS_HIGH = [number >= 9 for number in NUMBERS for _colour in COLOURS]
WIDTH, END = len(COLOURS), len(CELLS)
NEVER = 10**6  # the cost of something impossible
OFF_THE_END = (-9,) * 2 * WIDTH  # the stock of 14s and 15s: not even jokers make up for it
MOST_POSITIONS = 200_000
FAILURES_BEFORE_A_BOUND = 24  # with fewer, the extra search seldom pays
FAILURES_KEPT = 64  # for each number; comparing with more costs more time than it saves

# The four colours' runs share one number, and take turns to be in its lowest bits.
LOWEST_COLOUR, HIGHEST_COLOUR = (1 << COLOUR_BITS) - 1, COLOUR_BITS * (WIDTH - 1)
NO_RUNS = sum(packed(0, 0, 0) << COLOUR_BITS * colour for colour in range(WIDTH))
BEST_RUNS = sum(packed(0, 0, MOST_RUNS) << COLOUR_BITS * colour for colour in range(WIDTH))

Plan = tuple[int, Use, "Plan"] | None  # how many groups, the use of this cell, and the rest
Answer = tuple[int, Plan]  # a plan and its cost, or no plan and the least that one could cost
Memory = tuple[dict[int, Answer], deque[tuple[int, int]]]  # of one number: answers and failures
FINISHED: Plan = 0, Use(0, 0, 0, 0, 0, 0, 0), None


class Search:
    """Arrangements for one rack. It remembers what it learns, to help with similar tables."""

    def __init__(
        self, rack: Tiles, cost: Callable[[Tile], int], opening: int = 0, downward: bool = False
    ) -> None:
        """Without an opening to count, the search may as well go `downward` from the 13s."""
        self.cells = CELLS[::-1] if downward else CELLS
        self.rack = [rack.count(tile) for tile in self.cells]
        self.rack_jokers = rack.count(JOKER)
        self.costs = list(map(cost, self.cells))
        self.joker_cost = cost(JOKER)
        self.opening = opening
        self.positions = 0
        self.memories: dict[tuple[bool, tuple[int, ...]], Memory] = {}

    def within(self, table: Tiles, first_budget: int, last_budget: int) -> tuple[int, Table] | None:
        """Sets that hold all of `table`, and the first budget in the range that allows them."""
        for thrifty in (False,) if self.opening else (True, False):
            jokers, budget, plan = self._load(table, thrifty), first_budget, None
            while not plan:
                if budget > last_budget:
                    return None
                budget, plan = self._start_number(0, NO_RUNS, jokers, jokers, self.opening, budget)
            sets, spare_jokers = _sets_from(plan, self.cells, jokers)
            if not thrifty or _tuck_in(spare_jokers, sets):
                break
        return budget, tuple(map(tuple, sets))

    def _load(self, table: Tiles, thrifty: bool) -> int:
        lying = Counter(table)
        counts = tuple(map(lying.get, self.cells, repeat(0)))
        self.thrifty = thrifty
        self.totals = tuple(map(add, counts, self.rack)) + OFF_THE_END
        ahead = self.totals[WIDTH:], self.totals[2 * WIDTH :]
        self.stocks = list(zip(counts, self.rack, *ahead, IS_HIGH, repeat(thrifty), strict=False))
        # What is known from a number on holds for every table with the same tiles from there on.
        self.memory = {
            cell: self.memories.setdefault(
                (thrifty, counts[cell:]), ({}, deque(maxlen=FAILURES_KEPT))
            )
            for cell in range(0, END, WIDTH)
        }
        return self.rack_jokers + lying[JOKER]

    def _start_number(
        self, cell: int, runs: int, jokers: int, free: int, need: int, budget: int
    ) -> Answer:
        """Choose how many groups this number has. `need` is what an opening still lacks."""
        if cell == END:
            if self.thrifty:
                return 0, FINISHED
            cost = NEVER if need or jokers > self.rack_jokers else jokers * self.joker_cost
            return cost, FINISHED if cost <= budget else None
        answers, failures = self.memory[cell]
        # In a thrifty search, more jokers mean more bits. Otherwise only equal jokers compare.
        extras = (1 << jokers) - 1 if self.thrifty else 1 << 3 * need + jokers
        position = extras << COLOUR_BITS * WIDTH | runs
        answer = answers.get(position)
        if answer and (answer[0] <= budget if answer[1] else answer[0] > budget):
            return answer
        for failed, least in failures:
            if least > budget and position & failed == position:
                answer = answers[position] = least, None
                return answer
        if len(failures) >= FAILURES_BEFORE_A_BOUND and runs != BEST_RUNS:
            # If even the best runs fail from here, that one failure rules out all the others.
            bound = self._start_number(cell, BEST_RUNS, jokers, jokers, need, budget)
            if not bound[1]:
                return bound
        self.positions += 1
        if self.positions > MOST_POSITIONS:
            reason = _("The solver gave up on this table after {most:,} positions.")
            raise RulesError(reason.fill(most=MOST_POSITIONS))
        least = NEVER
        for groups in group_counts(self.totals[cell : cell + WIDTH], free):
            answer = self._place(cell, runs, groups, groups, jokers, free, need, budget)
            if answer[1]:
                answers[position] = answer
                return answer
            least = min(least, answer[0])
        failures.appendleft((position, least))
        answer = answers[position] = least, None
        return answer

    def _place(
        self, cell: int, runs: int, groups: int, skips: int,
        jokers: int, free: int, need: int, budget: int,
    ) -> Answer:  # fmt: skip
        """Choose what becomes of the copies of one tile."""
        least = NEVER
        for use in uses(self.stocks[cell], runs & LOWEST_COLOUR, groups, skips, free):
            unplayed, own_runs, skips, free, wild, in_runs, in_groups = use
            cost = unplayed and unplayed * self.costs[cell]
            if cost > budget:
                return cost if cost < least else least, None
            after = own_runs << HIGHEST_COLOUR | runs >> COLOUR_BITS
            lack = need and max(0, need - (cell // WIDTH + 1) * (in_runs + in_groups))
            left, allowed = jokers - wild, budget - cost
            if (cell + 1) % WIDTH:
                rest, plan = self._place(cell + 1, after, groups, skips, left, free, lack, allowed)
            else:
                rest, plan = self._start_number(cell + 1, after, left, free, lack, allowed)
            if plan:
                return cost + rest, (groups, use, plan)
            if cost + rest < least:
                least = cost + rest
        return least, None


def _sets_from(plan: Plan, cells: list[Tile], jokers: int) -> tuple[list[list[Tile]], int]:
    """The sets that a plan makes, and how many jokers it leaves."""
    sets: list[list[Tile]] = []
    groups: list[list[Tile]] = []
    open_runs: dict[str, list[list[Tile]]] = {colour: [] for colour in COLOURS}
    for tile in cells:
        assert plan
        group_count, use, plan = plan
        if tile[0] == cells[0][0]:
            groups = [[] for _group in range(group_count)]
            sets += groups
        runs = open_runs[tile[0]]  # shortest first
        del runs[use.in_runs :]
        while len(runs) < use.in_runs:
            runs.insert(0, [])
            sets.append(runs[0])
        if runs or use.in_groups:
            groups.sort(key=len)  # a group that has skipped a colour must not skip another
            for place, tiles in enumerate(runs + groups[: use.in_groups]):
                tiles.append(JOKER if place < use.jokers_used else tile)
            jokers -= use.jokers_used
    return sets, jokers


def _tuck_in(jokers: int, sets: list[list[Tile]]) -> bool:
    """Add the jokers to sets that have room, and say if there was room for all."""
    for tiles in sets:
        while jokers and reading((*tiles, JOKER)):
            tiles.append(JOKER)
            jokers -= 1
    return not jokers
