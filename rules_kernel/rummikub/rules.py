"""Rummikub: lay runs and groups, rearrange the table, and be the first to empty your rack."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import Any, NamedTuple, Self

from rules_kernel.errors import RulesError
from rules_kernel.rummikub.pieces import (
    BOX,
    COLOURS,
    HIDDEN,
    JOKER,
    NUMBER,
    NUMBERS,
    RANK,
    SHORTEST,
    Table,
    Tile,
    Tiles,
    in_order,
    penalty,
    read_table,
    shapes_within,
    tiles_on,
    without,
    written,
)
from rules_kernel.state import CHANCE, Move, State, Tell, highest, with_item

# A set is a run of one colour, or a group of one number.


class Reading(NamedTuple):
    """A valid set."""

    tiles: Tiles  # in their proper order
    worth: int
    stand_ins: tuple[Tiles, ...]  # for each joker, the tiles that it could be


@lru_cache(maxsize=8192)
def reading(tiles: Tiles) -> Reading | None:
    """The tiles as a set, in whatever order they come. Jokers count as high as they can."""
    if len(tiles) < SHORTEST or set(tiles) == {JOKER}:
        return None
    real = in_order(tile for tile in tiles if tile != JOKER)
    if len(set(real)) < len(real):
        return None
    readings = filter(None, (_as_run(real, len(tiles)), _as_group(real, len(tiles))))
    return max(readings, key=lambda found: found.worth, default=None)


def _as_run(real: Tiles, length: int) -> Reading | None:
    start = min(NUMBER[real[0]], NUMBERS[-1] + 1 - length)
    numbers = range(start, start + length)
    run = [f"{real[0][0]}{number}" for number in numbers]
    if start < NUMBERS[0] or not set(real) <= set(run):
        return None
    tiles = tuple(tile if tile in real else JOKER for tile in run)
    return Reading(tiles, sum(numbers), tuple((tile,) for tile in run if tile not in real))


def _as_group(real: Tiles, length: int) -> Reading | None:
    number, jokers = NUMBER[real[0]], length - len(real)
    group = [f"{colour}{number}" for colour in COLOURS]
    if length > len(group) or not set(real) <= set(group):
        return None
    missing = tuple(tile for tile in group if tile not in real)
    return Reading(real + (JOKER,) * jokers, number * length, (missing,) * jokers)


def arranged(tiles: Tiles) -> Tiles:
    found = reading(tiles)
    return found.tiles if found else tiles


def worth(tiles: Tiles) -> int:
    found = reading(tiles)
    return found.worth if found else 0


def stand_ins(tiles: Tiles) -> tuple[Tiles, ...]:
    found = reading(tiles)
    return found.stand_ins if found else ()


@dataclass(frozen=True, kw_only=True, repr=False)
class Rummikub(State):
    game_id = "rummikub"

    rack_size: int
    opening: int
    opening_sets: str
    games: int
    blocked: str

    racks: tuple[Tiles, ...]
    table: Table = ()
    pool: Tiles = BOX
    opened: tuple[int, ...] = ()
    scores: tuple[int, ...]
    mover: int = 0  # whose turn it is, or who gets the tile that chance brings
    passes: int = 0  # in a row
    game_number: int = 1
    # The draw for first player: who is still in it, and each seat's face-up tiles.
    contenders: tuple[int, ...] = ()
    shown: tuple[Tiles, ...] = ()
    face_down: Tiles = ()  # in a view: the hidden tiles, without saying which is where

    @property
    def rack(self) -> Tiles:
        return self.racks[self.mover]

    @property
    def has_opened(self) -> bool:
        return self.mover in self.opened

    def choices(self) -> Sequence[Move]:
        """There are too many lays to list, so these are the plain ones. `play` judges any."""
        if self.has_opened:
            tables = list(plain_lays(self.table, self.rack))
        else:
            alone = plain_lays((), self.rack)
            tables = [self.table + new for new in alone if worth(new[0]) >= self.opening]
        return (*dict.fromkeys(map(lay_move, tables)), "draw" if self.pool else "pass")

    def unseen(self) -> dict[Move, int]:
        counts = Counter(self.face_down or self.pool)
        return {f"tile {tile}": count for tile, count in counts.items()}

    def accept(self, typed: object) -> Move:
        verb, rest = (*str(typed).split(maxsplit=1), "", "")[:2]
        if self.turn == self.mover and verb.casefold() == "lay":
            with suppress(RulesError):
                if not self.flaw_in(table := read_table(rest)):
                    return lay_move(table)
            raise self.words.objection(self, "lay", rest) or self._not_a_move(typed)
        if self.turn == self.mover and typed == "draw" and self.pool:
            return "draw"  # the usual move, so spare it the list of lays
        return super().accept(typed)

    def after(self, move: Move, tell: Tell) -> Self:
        verb, _space, rest = move.partition(" ")
        if self.phase == "setup":
            return self._turn_up(rest, tell) if self.contenders else self._deal(rest, tell)
        if verb == "lay":
            return self._lay(in_place_of(self.table, read_table(rest)), tell)
        if verb == "draw":
            state = self.but(turn=CHANCE, phase="draw")
            tell("reached in", state, self.mover)
            return state
        return self._take(rest, tell) if verb == "tile" else self._pass(tell)

    # Everyone turns up a tile, and the highest number starts. Then the racks are dealt.

    def drawing_for_first(self) -> Self:
        seats, shown = tuple(range(len(self.players))), ((),) * len(self.players)
        return self.but(phase="setup", turn=CHANCE, mover=0, contenders=seats, shown=shown)

    def _turn_up(self, tile: Tile, tell: Tell) -> Self:
        seat = self.mover
        shown = with_item(self.shown, seat, (*self.shown[seat], tile))
        # A joker has no number, so its player takes another tile.
        waiting = [seat] if tile == JOKER else [other for other in self.contenders if other > seat]
        pool = without(self.pool, [tile])
        state = self.but(shown=shown, pool=pool, mover=waiting[0] if waiting else seat)
        tell("turned up", state, seat, tile)
        return state if waiting else state._compare(tell)

    def _compare(self, tell: Tell) -> Self:
        numbers = {seat: NUMBER[self.shown[seat][-1]] for seat in self.contenders}
        best = tuple(seat for seat in numbers if numbers[seat] == max(numbers.values()))
        state = self.but(mover=best[0], contenders=best)
        all_back = state.but(pool=in_order(self.pool + tiles_on(self.shown)))
        if len(best) == 1:
            state = all_back.but(contenders=(), shown=())
        elif sum(tile != JOKER for tile in self.pool) < len(best):  # ties have used them up
            state = all_back.but(shown=((),) * len(self.players))
        tell("tied" if state.contenders else "starts", state, best[0])
        return state

    def _deal(self, tile: Tile, tell: Tell) -> Self:
        state = self._with_tile_taken(tile).but(mover=self.left_of(self.mover))
        tell("dealt", state, self.mover, tile)
        if len(state.rack) == self.rack_size:
            state = state.to_move(state.mover)
            tell("all dealt", state, state.mover)
        return state

    # A turn is a lay, which gives the whole table as it will be. Otherwise, draw or pass.

    def flaw_in(self, table: Table) -> tuple[str, Any] | None:
        """The first thing that is wrong with a lay, and the tiles or sets at fault."""
        if left_out := without(tiles_on(self.table), tiles_on(table)):
            return "left out", left_out
        added = added_tiles(self.table, table)
        if not_held := without(added, self.rack):
            return "not held", not_held[0]
        if not added:
            return "nothing added", None
        for tiles in table:
            if not reading(tiles):
                return "not a set", tiles
        if self.has_opened:
            return None
        # Your first lay is made of your own tiles alone, and must be worth enough.
        if touched := sets_beyond(self.table, table):
            return "table touched", touched[0]
        new_sets = sets_beyond(table, self.table)
        if self.opening_sets == "one" and len(new_sets) > 1:
            return "several sets", new_sets
        return ("worth too little", new_sets) if sum(map(worth, new_sets)) < self.opening else None

    def _lay(self, table: Table, tell: Tell) -> Self:
        seat, rack = self.mover, without(self.rack, added_tiles(self.table, table))
        opened = tuple(sorted({*self.opened, seat}))
        state = self.but(table=table, racks=with_item(self.racks, seat, rack), opened=opened)
        state = state.but(passes=0).to_move(self.left_of(seat) if rack else seat)
        tell("laid" if self.has_opened else "opened", state, seat, self.table)
        if frees_a_joker(self.table, table):
            tell("freed a joker", state, seat, self.table)
        return state if rack else state.end_game("went out", seat, 0, tell)

    def _take(self, tile: Tile, tell: Tell) -> Self:
        state = self._with_tile_taken(tile).to_move(self.left_of(self.mover))
        tell("drew", state, self.mover, tile)
        return state

    def _pass(self, tell: Tell) -> Self:
        state = self.but(passes=self.passes + 1).to_move(self.left_of(self.mover))
        tell("passed", state, self.mover)
        return state if state.passes < len(self.players) else state.end_blocked(tell)

    def end_blocked(self, tell: Tell) -> Self:
        """Nobody can lay. A winner by value lets the others off the worth of their own rack."""
        racks = [(len(rack), penalty(rack), seat) for seat, rack in enumerate(self.racks)]
        if self.blocked == "fewest_tiles":
            return self.end_game("has fewest tiles", min(racks)[-1], 0, tell)
        value, _size, winner = min((value, size, seat) for size, value, seat in racks)
        return self.end_game("has the lowest rack", winner, value, tell)

    def to_move(self, seat: int) -> Self:
        return self.but(turn=seat, mover=seat, phase="lay" if seat in self.opened else "opening")

    def _with_tile_taken(self, tile: Tile) -> Self:
        racks = with_item(self.racks, self.mover, in_order((*self.rack, tile)))
        return self.but(racks=racks, pool=without(self.pool, [tile]))

    # At the end, everyone pays the winner for the tiles left on their rack.

    def end_game(self, why: str, winner: int, let_off: int, tell: Tell) -> Self:
        state, scores = self.but(phase="end"), list(self.scores)
        tell(why, state, winner)
        for seat, rack in enumerate(self.racks):
            if seat != winner:
                points = penalty(rack) - let_off
                scores[seat] -= points
                scores[winner] += points
                state = state.but(scores=tuple(scores))
                tell("paid", state, seat, (points, winner))

        if self.game_number == self.games:
            state = state.won_by([winner] if self.games == 1 else highest(scores))
            tell("won", state)
            return state
        state = state.but(racks=((),) * len(self.players), table=(), pool=BOX, opened=(), passes=0)
        state = state.but(game_number=self.game_number + 1).drawing_for_first()
        tell("game begun", state)
        return state

    # Secrets: the pool and the other racks, until a game ends

    def hidden_from(self, seat: int | None) -> Self:
        if self.phase == "end":
            return self
        racks = tuple(
            rack if owner == seat else (HIDDEN,) * len(rack)
            for owner, rack in enumerate(self.racks)
        )
        others = [rack for owner, rack in enumerate(self.racks) if owner != seat]
        hidden = [tile for tile in tiles_on([self.pool, *others]) if tile != HIDDEN]
        face_down = in_order((*self.face_down, *hidden))
        return self.but(racks=racks, pool=(HIDDEN,) * len(self.pool), face_down=face_down)

    def filled_in(self, rng: Random) -> Self:
        shuffled = rng.sample(self.face_down, len(self.face_down))
        pool, *racks = (
            in_order(shuffled.pop() if tile == HIDDEN else tile for tile in tiles)
            for tiles in (self.pool, *self.racks)
        )
        return self.but(pool=pool, racks=tuple(racks), face_down=())

    # As plain data

    def points(self) -> Sequence[int]:
        return self.scores

    def round_and_scores(self) -> tuple[int, Sequence[int]] | None:
        return (self.game_number, self.scores) if self.games > 1 else None

    def standing(self) -> dict[str, Any]:
        return {
            "rack_sizes": [len(rack) for rack in self.racks],
            "opened": self.names(self.opened),
            "scores": list(self.scores),
        }

    def knowledge(self) -> dict[str, Any]:
        return {
            "racks": [None if HIDDEN in rack else list(rack) for rack in self.racks],
            "table": list(map(list, self.table)),
            "pool_size": len(self.pool),
            "unseen": dict(Counter(self.face_down or self.pool)),
            "mover": self.players[self.mover],
            "passes": self.passes,
            "turned_up": list(map(list, self.shown)),
            "contenders": self.names(self.contenders),
            "game": self.game_number,
            "games": self.games,
            "rack": self.rack_size,
            "opening": self.opening,
            "opening_sets": self.opening_sets,
            "blocked": self.blocked,
        }

    def as_setup(self) -> dict[str, Any]:
        setup: dict[str, Any] = {} if self.contenders else {"first": self.players[self.mover]}
        setup["racks"] = [" ".join(rack) * (self.phase != "setup") for rack in self.racks]
        setup["table"] = [" ".join(tiles) for tiles in self.table]
        setup["opened"] = self.names(self.opened)
        if len(self.pool + tiles_on(self.racks + self.table + self.shown)) < len(BOX):
            setup["pool"] = " ".join(self.pool)
        if self.game_number > 1 or any(self.scores):
            setup |= {"scores": list(self.scores), "game_number": self.game_number}
        return setup | ({"passes": self.passes} if self.passes else {})


# Writing, comparing and listing lays


def lay_move(table: Iterable[Tiles]) -> Move:
    """The one proper spelling of a lay."""
    sets = sorted(map(arranged, table), key=lambda tiles: [RANK[tile] for tile in tiles])
    return f"lay {written(sets)}"


def sets_beyond(table: Iterable[Tiles], other: Iterable[Tiles]) -> Table:
    """The sets of one table that the other does not have."""
    return tuple((Counter(map(arranged, table)) - Counter(map(arranged, other))).elements())


def added_tiles(before: Table, after: Table) -> Tiles:
    return in_order(without(tiles_on(after), tiles_on(before)))


def in_place_of(before: Table, after: Table) -> Table:
    """The new table, with each set where most of its tiles lay, so that little seems to move."""

    def place(tiles: Tiles) -> int:
        if tiles in before:
            return before.index(tiles)
        shared = [len(set(tiles) & set(old)) * (old not in after) for old in before]
        return shared.index(max(shared)) if max(shared, default=0) > 1 else len(before)

    return tuple(sorted(after, key=place))


def frees_a_joker(before: Table, after: Table) -> bool:
    """Whether a joker on the table no longer stands for anything that it did."""
    now = {tile for tiles in sets_beyond(after, before) for tile in tiles_on(stand_ins(tiles))}
    return any(now.isdisjoint(was) for old in sets_beyond(before, after) for was in stand_ins(old))


def plain_lays(table: Table, rack: Tiles) -> Iterator[Table]:
    """Each table made by adding one new set, or one tile to a set. Nothing is rearranged."""
    for tiles in sets_within(rack):
        yield (*table, tiles)
    for place, tiles in enumerate(table):
        for tile in dict.fromkeys(rack):
            if longer := reading((*tiles, tile)):
                yield with_item(table, place, longer.tiles)


def sets_within(rack: Tiles) -> list[Tiles]:
    """Every different set that could be made from these tiles."""
    held, jokers = set(rack), rack.count(JOKER)
    found: dict[Tiles, None] = {}
    for shape in shapes_within(held, jokers):
        real = [tile for tile in shape if tile in held]
        for size in range(max(1, len(shape) - jokers), len(real) + 1):
            for chosen in combinations(real, size):
                found[arranged(chosen + (JOKER,) * (len(shape) - size))] = None
    return list(found)
