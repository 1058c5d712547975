"""Rummikub for a learning program: it picks rack tiles one by one, and the solver lays them."""

from collections.abc import Iterator, Sequence

from rules_kernel.encoding import SHARE, Bounds, Encoding, counts
from rules_kernel.rummikub.pieces import BOX, KINDS, Tiles, in_order, penalty, tiles_on, without
from rules_kernel.rummikub.rules import Rummikub, lay_move
from rules_kernel.rummikub.solver import best_table, most_tiles
from rules_kernel.state import Move

LARGE_SCORE = 100


class RummikubEncoding(Encoding[Rummikub]):
    def actions(self, opening: Rummikub) -> Sequence[str]:
        return ["draw", "pass", "lay", *(f"pick {tile}" for tile in KINDS)]

    def features(self, known: Rummikub, seat: int) -> Iterator[float]:
        yield from counts(known.racks[seat], KINDS)
        yield from counts(tiles_on(known.table), KINDS)
        yield from (len(known.pool) / len(BOX), known.passes, known.game_number / known.games)
        for player in known.seats_from(seat):
            yield len(known.racks[player]) / known.rack_size
            yield known.scores[player] / LARGE_SCORE
            yield from (player in known.opened, player == known.turn)

    def bounds(self, opening: Rummikub) -> Iterator[Bounds]:
        tiles = [(0, copies) for copies in counts(BOX, KINDS)]
        games_left = opening.games - opening.game_number + 1
        score = (max(map(abs, opening.scores)) + games_left * penalty(BOX)) / LARGE_SCORE
        yield from (*tiles, *tiles, SHARE, (0, len(opening.players)), SHARE)
        for _player in opening.players:
            yield from ((0, len(BOX) / opening.rack_size), (-score, score), SHARE, SHARE)
        yield from tiles

    def begun_features(self, begun: Sequence[str]) -> Iterator[float]:
        return counts(_picked(begun), KINDS)

    def offered(self, known: Rummikub, begun: Sequence[str]) -> Iterator[str]:
        picked = _picked(begun)
        yield "draw" if known.pool else "pass"  # which puts the picked tiles back
        yield from (f"pick {tile}" for tile in without(known.rack, picked))
        if picked and most_tiles(known, picked) == len(picked):
            yield "lay"

    def move(self, known: Rummikub, begun: Sequence[str]) -> Move | None:
        if begun[-1] == "lay":
            return lay_move(best_table(known, _picked(begun[:-1])) or ())
        return None if begun[-1].startswith("pick") else begun[-1]


def _picked(begun: Sequence[str]) -> Tiles:
    return in_order(action.removeprefix("pick ") for action in begun)


ENCODING = RummikubEncoding()
