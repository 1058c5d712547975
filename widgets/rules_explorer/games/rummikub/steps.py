"""A lay told as a few moves that a person could make, one finished set at a time."""

from itertools import product
from typing import NamedTuple

from rules_explorer.games.rummikub.draft import Layout, Pile, Token, faces, is_run, tidied
from rules_kernel.rummikub.pieces import NUMBER, Table, without
from rules_kernel.rummikub.rules import arranged, reading
from rules_kernel.rummikub.words import names_of
from rules_kernel.text import Text, _

# One that is being started, and one that lies on the table.
RUNS = {
    "R": (_("a red run"), _("the red run")),
    "B": (_("a blue run"), _("the blue run")),
    "Y": (_("a yellow run"), _("the yellow run")),
    "K": (_("a black run"), _("the black run")),
}


class Step(NamedTuple):
    layout: Layout  # after it
    moved: Pile
    text: Text
    left_behind: Pile  # the rest of the sets that the moved tiles came from


class Goal(NamedTuple):
    """A set of the finished table."""

    tokens: Pile
    home: int | None  # the set that it grows out of, if any


def steps_to(layout: Layout, rack: Pile, table: Table) -> list[Step]:
    """The moves that turn `layout` into `table`."""
    piles, steps = list(layout), []
    goals = [goal for goal in _goals(layout, rack, table) if _arrivals(goal, piles)]
    while goals:
        goal = min(goals, key=lambda goal: _mess(_after(goal, piles)))
        goals.remove(goal)
        text, coming = _told(goal, piles, rack), _arrivals(goal, piles)
        sources = (pile for pile in piles if not set(pile).isdisjoint(coming))
        left = tuple(token for pile in sources for token in pile if token not in coming)
        piles = _after(goal, piles)
        steps.append(Step(tuple(tidied(pile) for pile in piles if pile), coming, text, left))
    return steps


def _goals(layout: Layout, rack: Pile, table: Table) -> list[Goal]:
    """Decide which physical tile goes where, keeping together as many as can stay together."""
    spare, needs = [list(pile) for pile in layout], list(map(arranged, table))
    chosen: list[list[Token]] = [[] for _set in table]
    homes: dict[int, int] = {}

    def shared(pair: tuple[int, int]) -> tuple[int, int]:
        need, have = needs[pair[0]], faces(spare[pair[1]])
        count = len(need) - len(without(need, have))
        return count + 99 * (count == len(table[pair[0]]) == len(layout[pair[1]])), -len(have)

    def take(new: int, source: list[Token]) -> None:
        for token in list(source):
            if token.tile in needs[new]:
                needs[new] = without(needs[new], [token.tile])
                chosen[new].append(token)
                source.remove(token)

    pairs = [pair for pair in product(range(len(table)), range(len(layout))) if shared(pair)[0]]
    while pairs:
        new, old = best = max(pairs, key=shared)
        if shared(best)[0] > 1 and new not in homes and old not in homes.values():
            homes[new] = old
        take(new, spare[old])
        pairs = [pair for pair in pairs if shared(pair)[0]]
    held = list(rack)
    for new in range(len(table)):
        take(new, held)
    return [Goal(tidied(tokens), homes.get(new)) for new, tokens in enumerate(chosen)]


def _arrivals(goal: Goal, piles: list[Pile]) -> Pile:
    there = () if goal.home is None else piles[goal.home]
    return tuple(token for token in goal.tokens if token not in there)


def _after(goal: Goal, piles: list[Pile]) -> list[Pile]:
    coming = _arrivals(goal, piles)
    after = [tuple(token for token in pile if token not in coming) for pile in piles]
    if goal.home is None:
        return [*after, coming]
    after[goal.home] += coming
    return after


def _mess(piles: list[Pile]) -> int:
    return sum(1 for pile in piles if pile and not reading(faces(pile)))


def _told(goal: Goal, piles: list[Pile], rack: Pile) -> Text:
    """Every set on the table is called what it is before the move."""
    coming = _arrivals(goal, piles)
    own = names_of(token.tile for token in coming if token in rack)
    borrowed = [_taken(coming, pile) for pile in piles if not set(pile).isdisjoint(coming)]
    if goal.home is None:
        if own and borrowed:
            text = _("Start {set} with {borrowed}, and {own} from your rack.")
        elif own:
            text = _("Start {set} with {own} from your rack.")
        else:
            text = _("Start {set} with {borrowed}.")
        return text.fill(own=own, borrowed=borrowed, set=_called(goal.tokens, is_new=True))
    if own and borrowed:
        text = _("Move {borrowed} to {set}, and add {own} from your rack.")
    elif own:
        text = _("Add {own} from your rack to {set}.")
    else:
        text = _("Move {borrowed} to {set}.")
    return text.fill(own=own, borrowed=borrowed, set=_called(piles[goal.home]))


def _taken(coming: Pile, pile: Pile) -> Text:
    tiles = names_of(token.tile for token in coming if token in pile)
    if not reading(faces(tidied(pile))):
        return _("the leftover {tiles}", tiles=tiles)
    return _("{tiles} from {set}", tiles=tiles, set=_called(pile))


def _called(pile: Pile, is_new: bool = False) -> Text:
    tiles = faces(tidied(pile))
    if not reading(tiles):
        return _("the leftovers ({tiles})", tiles=names_of(tiles))
    first = next(tile for tile in tiles if tile in NUMBER)
    if not is_run(tiles):
        text = _("a group of {number}s") if is_new else _("the group of {number}s")
        return text.fill(number=NUMBER[first])
    low = min(NUMBER[tile] - place for place, tile in enumerate(tiles) if tile in NUMBER)
    run = RUNS[first[0]][not is_new]
    return _("{run} ({low} to {high})", run=run, low=low, high=low + len(tiles) - 1)
