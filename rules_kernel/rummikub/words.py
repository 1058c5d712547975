"""Rummikub in words: what happened, why a move is refused, and a diagram."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules_kernel.errors import IllegalMove, RulesError
from rules_kernel.rummikub.pieces import (
    HIDDEN,
    JOKER,
    KINDS,
    NUMBER,
    NUMBERS,
    SHORTEST,
    Table,
    Tile,
    Tiles,
    in_order,
    penalty,
    read_table,
    tiles_on,
    written,
)
from rules_kernel.rummikub.rules import Rummikub, added_tiles, reading, sets_beyond, worth
from rules_kernel.state import CHANCE, Event, Fact
from rules_kernel.text import Text, _, ngettext
from rules_kernel.words import lay_out, seat_lines

SETS_PER_LINE = 5
NAMES = {
    "R": _("red {number}"),
    "B": _("blue {number}"),
    "Y": _("yellow {number}"),
    "K": _("black {number}"),
}


class Deed(NamedTuple):
    """An event's detail: who acted, and the sets that they made or changed."""

    seat: int
    sets: Table = ()


class Fault(NamedTuple):
    label: Text  # short enough to print under the set
    reason: Text


def name_of(tile: Tile) -> Text:
    return _("a joker") if tile == JOKER else NAMES[tile[0]].fill(number=NUMBER[tile])


def names_of(tiles: Iterable[Tile]) -> list[Text]:
    return [name_of(tile) for tile in tiles]


def set_named(tiles: Tiles) -> Text:
    """Name tiles as they look, since they carry no letters. A colour is not said twice in a row."""
    names = [
        NUMBER[tile] if tile != JOKER and tile[0] == before[0] else name_of(tile)
        for before, tile in zip((JOKER, *tiles), tiles, strict=False)
    ]
    return _("“{tiles}”", tiles=names)


def narrate(facts: Sequence[Fact]) -> Iterator[Event]:
    return map(_event, facts)


def _event(fact: Fact) -> Event:
    state, seat, detail = fact.state, fact.seat, fact.detail
    match fact.what:
        case "turned up" if detail == JOKER:
            text = _("{name} turns up a joker, and takes another tile.")
            return fact.event("rummikub.setup", text)
        case "turned up":
            return fact.event("rummikub.setup", _("{name} turns up {tile}.", tile=name_of(detail)))
        case "tied":
            text = _("It is a tie, so these players draw again: {names}.")
            return fact.event("rummikub.setup", text.fill(names=state.names(state.contenders)))
        case "starts":
            text = _("{name} has the highest number and will start. The tiles go back.")
            return fact.event("rummikub.setup", text)
        case "dealt":
            secret = _("{name} is dealt {tile}.", tile=name_of(detail))
            event = fact.event("rummikub.setup", _("{name} is dealt a tile."), secret)
            return event._replace(routine=True)
        case "all dealt":
            text = _("Everyone has {count} tiles, and {name} starts.", count=state.rack_size)
            return fact.event("rummikub.setup", text)
        case "opened" | "laid" | "freed a joker":
            deed = Deed(seat, sets_beyond(state.table, detail))
            return fact.event(*_lay(fact, deed.sets), detail=deed)
        case "reached in":
            return fact.event("rummikub.draw", _("{name} lays nothing, and so draws."))
        case "drew":
            secret = _("{name} takes {tile} from the pool.", tile=name_of(detail))
            text = _("{name} takes a tile from the pool.")
            return fact.event("rummikub.draw", text, secret, Deed(seat))
        case "passed":
            return fact.event("rummikub.draw", _("The pool is empty, and {name} passes."))
        case "went out":
            return fact.event("rummikub.end", _("{name} has no tiles left, and calls “Rummikub!”"))
        case "has fewest tiles":
            text = _("Everyone has passed. {name} wins the count for fewest tiles.")
            return fact.event("rummikub.blocked", text)
        case "has the lowest rack":
            text = _("Everyone has passed. {name} wins the count for the lowest rack.")
            return fact.event("rummikub.blocked", text)
        case "paid":
            (points, winner), value = detail, penalty(state.racks[seat])
            text = _("{name} is left with tiles worth {value}, and loses {points} to {winner}.")
            text = text.fill(value=value, points=points, winner=state.players[winner])
            return fact.event("rummikub.end", text)
        case "game begun":
            text = _("All the tiles go back for game {number} of {games}.", games=state.games)
            return fact.event("rummikub.setup", text.fill(number=state.game_number))
        case "won":
            if len(winners := state.names(state.winners)) == 1:
                text = _("{names} wins with a score of {score}.")
            else:
                text = _("The win is shared, with a score of {score} each: {names}.")
            return fact.event("rummikub.end", text.fill(names=winners, score=max(state.scores)))
    raise LookupError(fact.what)


def _lay(fact: Fact, new_sets: Table) -> tuple[str, Text]:
    if fact.what == "opened":
        text = _("{name} opens with {tiles}, worth {total}.", total=sum(map(worth, new_sets)))
        return "rummikub.opening", text.fill(tiles=names_of(tiles_on(new_sets)))
    if fact.what == "laid":
        added = added_tiles(fact.detail, fact.state.table)
        return "rummikub.lay", _("{name} lays {tiles}.", tiles=names_of(added))
    return "rummikub.joker", _("{name} freed a joker, and it now stands for another tile.")


def objection(state: Rummikub, verb: str, rest: str) -> IllegalMove | None:
    if verb not in ("lay", "draw", "pass", "tile") or (verb in ("draw", "pass") and rest):
        return None
    name = state.players[state.mover]
    if state.turn == CHANCE:
        if verb != "tile":
            reason = _("{name} is taking a tile, so say which, as in “tile R5”.", name=name)
        elif rest.upper() in KINDS:
            reason = _("The pool no longer holds {tile}.", tile=name_of(rest.upper()))
        else:
            return None
        return IllegalMove(state.rule_in_force(), reason)
    if verb == "lay":
        try:
            return objection_to(state, read_table(rest))
        except RulesError as error:
            return IllegalMove("rummikub.lay", error.reason)
    if verb == "draw":
        reason = _("The pool is empty, so {name} must lay or pass.")
    elif verb == "pass":
        reason = _("The pool still has tiles, so {name} must lay or draw.")
    else:
        reason = _("{name} has not chosen to draw.")
    return IllegalMove("rummikub.draw", reason.fill(name=name))


def objection_to(state: Rummikub, table: Table) -> IllegalMove | None:
    """Why a lay is refused, or None if it is legal."""
    match state.flaw_in(table):
        case "left out", tiles:
            reason = _("Every tile from the table must go back on it, and this leaves out {tiles}.")
            rule, reason = "harvest", reason.fill(tiles=names_of(tiles))
        case "not held", tile:
            culprit = next(tiles for tiles in sets_beyond(table, state.table) if tile in tiles)
            reason = _("{set} needs {tile}, which {name} does not have to lay.")
            rule, reason = "lay", reason.fill(set=set_named(culprit), tile=name_of(tile))
        case "nothing added", _none:
            rule, reason = "lay", _("{name} must add at least one tile from the rack.")
        case "not a set", tiles:
            rule, reason = "set", _diagnosis(tiles)[1].fill(set=set_named(tiles))
        case "table touched", tiles:
            reason = _("{name} has not opened yet, so must leave {set} as it is.")
            rule, reason = "opening", reason.fill(set=set_named(tiles))
        case "several sets", sets:
            reason = _("In this game an opening is a single set, and {sets} is more than one.")
            rule, reason = "opening", reason.fill(sets=list(map(set_named, sets)))
        case "worth too little", sets:
            reason = _(
                "An opening must be worth {opening} or more, and {sets} is worth only {total}."
            ).fill(opening=state.opening, total=sum(map(worth, sets)))
            rule, reason = "opening", reason.fill(sets=list(map(set_named, sets)))
        case _:
            return None
    return IllegalMove(f"rummikub.{rule}", reason.fill(name=state.players[state.mover]))


def fault(tiles: Tiles) -> Fault | None:
    """Why the tiles are no set, or None if they are one."""
    if reading(tiles):
        return None
    label, reason = _diagnosis(tiles)
    return Fault(label, reason.fill(set=set_named(tiles)))


def _diagnosis(tiles: Tiles) -> tuple[Text, Text]:
    real = in_order(tile for tile in tiles if tile != JOKER)
    if len(tiles) < SHORTEST or not real:
        return _("too short"), _("{set} is too short: a set has at least three tiles.")
    colours, numbers = Counter(tile[0] for tile in real), Counter(NUMBER[tile] for tile in real)
    twins = names_of(tile for tile, count in Counter(real).items() if count > 1)
    if len(numbers) == 1 and twins:
        reason = _("{set} repeats a colour: a group cannot have {tile} twice.", tile=twins[0])
        return _("repeated colour"), reason
    if len(numbers) == 1:
        return _("too long"), _("{set} is too long: a group has at most four tiles.")
    if len(colours) == 1 and twins:
        reason = _("{set} repeats a number: a run cannot have {tile} twice.", tile=twins[0])
        return _("repeated number"), reason
    if len(colours) == 1:
        return _broken_run(real, len(tiles))
    if max(numbers.values()) > max(colours.values()) or len(colours) == len(real) > len(numbers):
        return _("mixed numbers"), _("{set} mixes numbers: a group is all one number.")
    return _("mixed colours"), _("{set} mixes colours: a run is all one colour.")


def _broken_run(real: Tiles, length: int) -> tuple[Text, Text]:
    if length > len(NUMBERS):
        return _("too long"), _("{set} is too long: a run stops at 1 and at 13.")
    numbers = [NUMBER[tile] for tile in real]
    # It would be a run if the numbers went round like a clock's.
    if any(all((n - start) % len(NUMBERS) < length for n in numbers) for start in numbers):
        return _("13 to 1"), _("{set} goes from 13 to 1, but a run stops at 13.")
    span = [f"{real[0][0]}{number}" for number in range(numbers[0], numbers[-1])]
    missing = [name_of(tile) for tile in span if tile not in real]
    if length > len(real):
        reason = _("{set} has a gap: it has too few jokers to stand for {missing}.")
    else:
        reason = _("{set} has a gap: the run needs {missing}.")
    return _("gap"), reason.fill(missing=missing)


def diagram(state: Rummikub) -> str:
    lines = [_("Pool: {count}", count=len(state.pool))]
    for start in range(0, len(state.table), SETS_PER_LINE):
        lines.append(_("Table: {sets}", sets=written(state.table[start:][:SETS_PER_LINE])))
    return lay_out(state, _heading, *lines, *seat_lines(state, _holdings))


def _heading(state: Rummikub) -> Text:
    if state.turn == CHANCE:
        text = _("Game {number}: {name} takes a tile")
    elif state.phase == "opening":
        text = _("Game {number}: {name} needs {opening} to open")
    elif state.phase == "lay":
        text = _("Game {number}: {name} to play")
    else:
        text = _("Game {number}: scoring")
    name = state.players[state.mover]
    return text.fill(number=state.game_number, name=name, opening=state.opening)


def _holdings(state: Rummikub, seat: int) -> list[Text]:
    rack, parts = state.racks[seat], []
    if rack and HIDDEN not in rack:
        parts.append(_("{tiles}", tiles=" ".join(rack)))
    else:
        parts.append(ngettext("{n} tile", "{n} tiles", len(rack)))
    if state.shown and state.shown[seat]:
        parts.append(_("turned up {tiles}", tiles=" ".join(state.shown[seat])))
    if seat in state.opened:
        parts.append(_("opened"))
    if any(state.scores):
        parts.append(_("score {score}", score=state.scores[seat]))
    return parts
