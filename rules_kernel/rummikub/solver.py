"""The best lay in any position, found exactly."""

from collections.abc import Callable
from typing import Any

from rules_kernel import fields
from rules_kernel.errors import RulesError
from rules_kernel.rummikub.analysis.search import Search
from rules_kernel.rummikub.pieces import NUMBER, Table, Tile, Tiles, penalty, tiles_on
from rules_kernel.rummikub.rules import (
    Rummikub,
    added_tiles,
    arranged,
    lay_move,
    sets_within,
    worth,
)
from rules_kernel.spelling import pick
from rules_kernel.state import FACE_UP, Move, View
from rules_kernel.text import _

__all__ = ["best_play"]

HIGH = 10  # a set that is centred here or higher is looked at from the 13s down
GOALS: dict[str, Callable[[Tile], int]] = {
    "tiles": lambda tile: 1,
    "points": lambda tile: penalty([tile]),
}


def best_play(view: View[Any], maximize: str = "tiles") -> Move | None:
    """The legal lay that sheds the most "tiles" or "points", or None if there is no lay.

    Points are what the tiles would cost at the end, so a joker is 30. Among equal plays, no set
    that this one disturbs could also have been left alone.
    """
    state = position_in(view)
    goal = pick(maximize, GOALS, "maximize")
    if state.turn != state.mover or view.seat not in (state.turn, FACE_UP):
        return None
    table = best_table(state, state.rack, goal)
    return lay_move(table) if table else None


def position_in(view: object) -> Rummikub:
    if not isinstance(view, View):
        raise RulesError(_("This needs one player's view of a game, such as state.view(0)."))
    if not isinstance(view.position, Rummikub):
        raise fields.wrong("view", _("of a game of Rummikub"), view.position.game_id)
    return view.position


def best_table(state: Rummikub, rack: Tiles, goal: str = "tiles") -> Table | None:
    """The table after the mover's best lay, if they held `rack`."""
    cost = GOALS[goal]
    most = sum(map(cost, rack)) - 1  # at least one tile must go
    if state.has_opened:
        up, down = Search(rack, cost), Search(rack, cost, downward=True)
        found = up.within(tiles_on(state.table), 0, most)
        return found and _least_disturbed(up, down, state.table, *found)
    if state.opening_sets == "one":
        openings = [tiles for tiles in sets_within(rack) if worth(tiles) >= state.opening]
        best = max(openings, key=lambda tiles: sum(map(cost, tiles)), default=None)
        return (*state.table, best) if best else None
    # The best of all lays is usually worth enough, and quicker to find than the best opening.
    found = Search(rack, cost).within((), 0, most)
    if found and sum(map(worth, found[1])) < state.opening:
        found = Search(rack, cost, state.opening).within((), found[0], most)
    return found and state.table + found[1]


def most_tiles(state: Rummikub, rack: Tiles) -> int:
    """How many tiles the mover could lay from `rack`; quicker than finding the tidiest way."""
    if not state.has_opened:
        return len(added_tiles(state.table, best_table(state, rack) or ()))
    found = Search(rack, GOALS["tiles"]).within(tiles_on(state.table), 0, len(rack) - 1)
    return len(rack) - found[0] if found else 0


def _least_disturbed(up: Search, down: Search, table: Table, cost: int, sets: Table) -> Table:
    """Set aside each set of the table that an equally good play can do without."""
    kept: list[Tiles] = []
    loose, rest = list(table), list(map(arranged, sets))
    # Low sets go first, so that what the search knows of the higher numbers stays true.
    # A search learns most quickly about the numbers near its start, and what it knows of the
    # numbers beyond a set stays true when that set is put aside.
    high = [tiles for tiles in table if sum(_ends(tiles)) >= 2 * HIGH]
    low = [tiles for tiles in table if tiles not in high]
    trials = [(up, tiles) for tiles in sorted(low, key=lambda tiles: _ends(tiles)[1])]
    trials += [(down, tiles) for tiles in sorted(high, key=_ends, reverse=True)]
    for search, tiles in trials:
        loose.remove(tiles)
        if tiles in rest:
            rest.remove(tiles)
            kept.append(tiles)
        elif found := search.within(tiles_on(loose), cost, cost):
            rest = list(map(arranged, found[1]))
            kept.append(tiles)
        else:
            loose.append(tiles)
    return (*kept, *rest)


def _ends(tiles: Tiles) -> tuple[int, int]:
    numbers = [NUMBER[tile] for tile in tiles if tile in NUMBER]
    return min(numbers), max(numbers)
