"""Rummikub: lay runs and groups, rearrange the table, and be the first to empty your rack."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from rules_kernel.errors import IllegalMove, RulesError
from rules_kernel.rummikub import dealing, diagram, lays, scoring
from rules_kernel.rummikub.sets import worth
from rules_kernel.rummikub.tiles import (
    BOX,
    HIDDEN,
    KINDS,
    Table,
    Tile,
    Tiles,
    in_order,
    name_of,
    names_of,
    read_table,
    tiles_on,
    without,
)
from rules_kernel.state import CHANCE, Log, Move, State, with_item
from rules_kernel.text import _


class Deed(NamedTuple):
    """An event's detail: who acted, and the sets that they made or changed."""

    seat: int
    sets: Table = ()


@dataclass(frozen=True, kw_only=True, repr=False)
class Rummikub(State):
    game_id: ClassVar[str] = "rummikub"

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

    # Reading the position

    @property
    def rack(self) -> Tiles:
        return self.racks[self.mover]

    @property
    def has_opened(self) -> bool:
        return self.mover in self.opened

    def facts(self) -> dict[str, Any]:
        return {
            "rack_sizes": [len(rack) for rack in self.racks],
            "opened": self.names(self.opened),
            "scores": list(self.scores),
        }

    def as_setup(self) -> dict[str, Any]:
        setup: dict[str, Any] = {} if self.contenders else {"first": self.players[self.mover]}
        setup["racks"] = [" ".join(rack) * (self.phase != "setup") for rack in self.racks]
        setup["table"] = [" ".join(tiles) for tiles in self.table]
        setup["opened"] = self.names(self.opened)
        if len(self.pool + tiles_on(self.racks + self.table + self.shown)) < len(BOX):
            setup["pool"] = " ".join(self.pool)
        return setup

    def __str__(self) -> str:
        return diagram.describe(self)

    # What may be played

    def choices(self) -> Sequence[Move]:
        """There are too many lays to list, so these are the plain ones. `play` judges any."""
        if self.has_opened:
            tables = list(lays.plain_lays(self.table, self.rack))
        else:
            alone = lays.plain_lays((), self.rack)
            tables = [self.table + new for new in alone if worth(new[0]) >= self.opening]
        return (*dict.fromkeys(map(lays.lay_move, tables)), "draw" if self.pool else "pass")

    def unseen(self) -> dict[Move, int]:
        counts = Counter(self.face_down or self.pool)
        return {f"tile {tile}": count for tile, count in counts.items()}

    def accept(self, typed: object) -> Move:
        verb, rest = (*str(typed).split(maxsplit=1), "", "")[:2]
        if self.turn not in (None, CHANCE):
            if verb.casefold() == "lay":
                return self._accept_lay(rest)
            if typed == "draw" and self.pool:  # the usual move, so spare it the list of lays
                return "draw"
        return super().accept(typed)

    def _accept_lay(self, sets: str) -> Move:
        try:
            table = read_table(sets)
        except RulesError as error:
            raise IllegalMove("rummikub.lay", error.reason) from None
        if refusal := lays.objection_to(self, table):
            raise refusal
        return lays.lay_move(table)

    def objection(self, verb: str, rest: str) -> IllegalMove | None:
        if verb not in ("lay", "draw", "pass", "tile") or (verb in ("draw", "pass") and rest):
            return None
        name = self.players[self.mover]
        if self.turn == CHANCE:
            if verb != "tile":
                reason = _("{name} is taking a tile, so say which, as in “tile R5”.", name=name)
            elif rest.upper() in KINDS:
                reason = _("The pool no longer holds {tile}.", tile=name_of(rest.upper()))
            else:
                return None
            return IllegalMove(self.rule_in_force(), reason)
        if verb == "draw":
            reason = _("The pool is empty, so {name} must lay or pass.")
        elif verb == "pass":
            reason = _("The pool still has tiles, so {name} must lay or draw.")
        else:
            reason = _("{name} has not chosen to draw.")
        return IllegalMove("rummikub.draw", reason.fill(name=name))

    # What follows from a move

    def after(self, move: Move, log: Log | None) -> "Rummikub":
        verb, _space, rest = move.partition(" ")
        if verb == "lay":
            return self._lay(lays.in_place_of(self.table, read_table(rest)), log)
        if verb == "tile":
            return dealing.take(self, rest, log) if self.phase == "setup" else self._take(rest, log)
        return self._reach_in(log) if verb == "draw" else self._pass(log)

    def _lay(self, table: Table, log: Log | None) -> "Rummikub":
        seat, added = self.mover, lays.added_tiles(self.table, table)
        name, rack = self.players[seat], without(self.rack, added)
        opened = tuple(sorted({*self.opened, seat}))
        state = self.but(table=table, racks=with_item(self.racks, seat, rack), opened=opened)
        state = state.but(passes=0).to_move(self.next_seat() if rack else seat)
        if log:
            deed = Deed(seat, lays.sets_beyond(table, self.table))
            if not self.has_opened:
                tiles, total = names_of(tiles_on(deed.sets)), sum(map(worth, deed.sets))
                text = _("{name} opens with {tiles}, worth {total}.", name=name)
                log.tell("rummikub.opening", state, text.fill(tiles=tiles, total=total), deed)
            else:
                text = _("{name} lays {tiles}.", name=name, tiles=names_of(added))
                log.tell("rummikub.lay", state, text, deed)
            if lays.frees_a_joker(self.table, table):
                text = _("{name} freed a joker, and it now stands for another tile.", name=name)
                log.tell("rummikub.joker", state, text, deed)
        return state if rack else scoring.gone_out(state, seat, log)

    def _reach_in(self, log: Log | None) -> "Rummikub":
        state = self.but(turn=CHANCE, phase="draw")
        if log:
            text = _("{name} lays nothing, and so draws.", name=self.players[self.mover])
            log.tell("rummikub.draw", state, text)
        return state

    def _take(self, tile: Tile, log: Log | None) -> "Rummikub":
        state = self.with_tile_taken(tile).to_move(self.next_seat())
        if log:
            name = self.players[self.mover]
            secret = _("{name} takes {tile} from the pool.", name=name, tile=name_of(tile))
            text = _("{name} takes a tile from the pool.", name=name)
            log.tell("rummikub.draw", state, text, Deed(self.mover), secret=(self.mover, secret))
        return state

    def _pass(self, log: Log | None) -> "Rummikub":
        state = self.but(passes=self.passes + 1).to_move(self.next_seat())
        if log:
            text = _("The pool is empty, and {name} passes.", name=self.players[self.mover])
            log.tell("rummikub.draw", state, text)
        return scoring.blocked(state, log) if state.passes == len(self.players) else state

    # Small changes of position

    def next_seat(self) -> int:
        return self.left_of(self.mover)

    def to_move(self, seat: int) -> Self:
        return self.but(turn=seat, mover=seat, phase="lay" if seat in self.opened else "opening")

    def with_tile_taken(self, tile: Tile) -> Self:
        racks = with_item(self.racks, self.mover, in_order((*self.rack, tile)))
        return self.but(racks=racks, pool=without(self.pool, [tile]))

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
