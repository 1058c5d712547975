"""The position that a game starts from, checked against what is in the box."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

from rules_kernel import fields
from rules_kernel.errors import Place, RulesError, ScenarioError, impossible
from rules_kernel.files.toml_files import at
from rules_kernel.rummikub.pieces import (
    BOX,
    COPIES,
    SHORTEST,
    Tiles,
    in_order,
    read_tiles,
    tiles_on,
    without,
)
from rules_kernel.rummikub.rules import Rummikub, arranged
from rules_kernel.rummikub.words import fault, name_of
from rules_kernel.state import CHANCE
from rules_kernel.text import Text, _

MOST_SETS = len(BOX) // SHORTEST


def _at(place: Text | str, reason: Text) -> ScenarioError:
    return ScenarioError(_("{place}: {reason}", place=place, reason=reason))


def _tiles(value: object, place: Text | str) -> Tiles:
    if not isinstance(value, str):
        raise fields.wrong(place, _('tiles in quotation marks, such as "R3 R4 J"'), value)
    with at(place):
        return read_tiles(value)


class Pool(fields.Field):
    def read(self, value: object, place: str, players: Sequence[str]) -> str:
        return " ".join(_tiles(value, place))


class Racks(fields.Field):
    def read(self, value: object, place: str, players: Sequence[str]) -> list[str]:
        given = fields.listed(value, place)
        if len(given) != len(players):
            wanted = _("{count} racks, one for each player", count=len(players))
            raise fields.wrong(place, wanted, value)
        named = zip(players, given, strict=True)
        racks = [" ".join(_tiles(rack, Place(f"{place} ({name})"))) for name, rack in named]
        if any(racks) and not all(racks):
            reason = _("A rack needs at least one tile, unless all are left empty to be dealt.")
            raise _at(Place(f"{place} ({players[racks.index('')]})"), reason)
        return racks


class Sets(fields.Field):
    def read(self, value: object, place: str, players: Sequence[str]) -> list[str]:
        given = fields.listed(value, place)
        if len(given) > MOST_SETS:
            raise _at(place, _("The tiles can make at most {most} sets.", most=MOST_SETS))
        sets = []
        for number, text in enumerate(given, 1):
            where = Place(f"{place} ({number})")
            tiles = _tiles(text, where)
            if not tiles:
                raise _at(where, _("A set needs at least three tiles."))
            if found := fault(tiles):
                raise _at(where, found.reason)
            sets.append(" ".join(tiles))
        return sets


def check_copies(tiles: Tiles) -> None:
    for tile, count in Counter(tiles).items():
        if count > COPIES:
            reason = _("The box has only two of each tile, so {tile} cannot be here {count} times.")
            raise RulesError(reason.fill(tile=name_of(tile), count=count))


def begin(
    players: tuple[str, ...], first: int, options: Mapping[str, Any], setup: Mapping[str, Any]
) -> Rummikub:
    racks = tuple(in_order(rack.split()) for rack in setup.get("racks", [""] * len(players)))
    table = tuple(arranged(tuple(tiles.split())) for tiles in setup.get("table", []))
    placed = tiles_on(racks + table)
    pool = in_order(setup["pool"].split()) if "pool" in setup else without(BOX, placed)
    places = [*(f"racks ({name})" for name in players)]
    places += [*(f"table ({number + 1})" for number in range(len(table))), "pool"]
    for place, tiles in zip(places, accumulate((*racks, *table, pool)), strict=True):
        with at(Place(f"setup.{place}")):
            check_copies(tiles)
    state = Rummikub(
        players=players,
        turn=CHANCE,
        phase="setup",
        mover=first,
        rack_size=options["rack"],
        opening=options["opening"],
        opening_sets=options["opening_sets"],
        games=options["games"],
        blocked=options["blocked"],
        racks=racks,
        table=table,
        pool=pool,
        opened=tuple(players.index(name) for name in setup.get("opened", [])),
        scores=tuple(setup.get("scores", [0] * len(players))),
        passes=setup.get("passes", 0),
        game_number=setup.get("game_number", 1),
    )
    if state.passes and pool:
        raise impossible("passes", _("Nobody passes until the pool is empty."))
    if state.passes >= len(players):
        raise impossible("passes", _("Everyone has passed, so this game would be over."))
    if state.game_number > state.games:
        raise impossible("game_number", _("The match ends with game {last}.", last=state.games))
    if any(racks):
        return state.to_move(first)
    if len(pool) < state.rack_size * len(players):
        reason = _("The pool has too few tiles to deal {count} each; give the racks too.")
        raise impossible("pool", reason.fill(count=state.rack_size))
    return state if "first" in setup else state.drawing_for_first()
