"""Which of a board's buttons make a move, so that a game can be played with nothing else."""

from dataclasses import replace

from rules_explorer.games.rummikub.draft import faces
from rules_explorer.games.rummikub.turn import Turn
from rules_kernel.rummikub.pieces import read_table


def presses(view, move):
    """The ids of the targets to press, in order. Nothing is dragged or typed."""
    if move.startswith("lay "):
        return _laying(Turn(view.table.moment()), read_table(move.removeprefix("lay ")))
    moment = view.table.moment()
    ways = [(moment.draft, [])]
    seen = {moment.draft}
    for draft, way in ways:
        for target in view.kit.board(replace(moment, draft=draft)).targets:
            if target.move == move:
                return [*way, target.id]
            if target.move is None and target.draft not in seen and len(seen) < 5_000:
                seen.add(target.draft)
                ways.append((target.draft, [*way, target.id]))
    raise AssertionError(f"no buttons make {move}")


def _laying(turn, table):
    """Leave the sets that stay, and build each of the others afresh, a tile at a time."""
    wanted, spare = [sorted(tiles) for tiles in table], []
    for pile in turn.start:
        if sorted(faces(pile)) in wanted:
            wanted.remove(sorted(faces(pile)))
        else:
            spare += pile
    spare += turn.own
    ids = []
    for tiles in wanted:
        first, *rest = (spare.pop(faces(spare).index(tile)).id for tile in tiles)
        ids += [first, "new set", *(id for tile in rest for id in (tile, first))]
    return [*ids, "done"]


def breaks_a_set(before, move):
    """Whether a lay takes some set apart, rather than only adding to the table."""
    after = read_table(move.removeprefix("lay ")) if move.startswith("lay ") else before.table
    return any(not any(set(old) <= set(new) for new in after) for old in before.table)
