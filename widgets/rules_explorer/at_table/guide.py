"""What a game gives the table. `games/<game>/at_table.py` holds it as GUIDE."""

import importlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any, NamedTuple

from rules_explorer.drawing.scene import Piece, Point
from rules_kernel.pad import Scored
from rules_kernel.rulebook import Clause
from rules_kernel.text import Text, isolated

WIDTH, HEIGHT = 360, 240  # of the picture of a table that is set up

Token = int | str  # what a key enters
# Tokens by column, then by seat. A finished round of a game with decks also has its "deck".
Round = dict[str, Any]


class Step(NamedTuple):
    """A line of the checklist, and where its number stands in the picture."""

    clause: Clause
    spot: Point | None = None


class Key(NamedTuple):
    token: Token
    label: Text | str = ""  # if not the token
    colour: str = ""
    is_last: bool = False  # nothing can follow it, so the pad moves on


def listed(tokens: Sequence[Token]) -> Text | str:
    return isolated("  ".join(map(str, tokens))) or "–"


def added(tokens: Sequence[Any]) -> Text | str:
    return str(sum(tokens))


@dataclass(frozen=True)
class Column:
    """One thing to enter for each player. `name` is that of the kernel's argument."""

    name: str
    title: Text
    prompt: Text  # with the player's `{name}`
    keys: Sequence[Key]
    shown: Callable[[Sequence[Any]], Text | str] = listed
    most: int = 60  # tokens; the pad then moves on
    is_required: bool = False  # so that a Next out of habit, just after that, skips nobody


@dataclass(frozen=True)
class Pad:
    columns: Callable[[Any], Sequence[Column]]  # from the state before the round
    score: Callable[[Any, Round], Scored[Any]]
    # The score sheet, from the states before and after the latest round: a value for each seat.
    standing: Callable[[Any, Any], Mapping[Text, Sequence[object]]]
    heading: Text  # of a round, with its `{number}`
    note: Callable[[Any], Text | str] = lambda state: ""
    first: Callable[[Any], int] = lambda state: 0  # the seat whose entries come first
    agreed: str = ""  # an option that the players choose before they begin
    # Raises EntryError for a round that could be scored, but cannot have been played.
    check: Callable[[Any, Round], object] = lambda state, entries: None
    doubt: Callable[[Any, Round], Text | None] = lambda state, entries: None  # about a scored round


@dataclass(frozen=True)
class Guide:
    """Each part is made from the game's opening state, for so many players and these options."""

    steps: Callable[[Any], Sequence[Step]]
    picture: Callable[[Any], Iterable[Piece]]
    pad: Pad | None = None


def changes(before: Sequence[int], after: Sequence[int]) -> list[str]:
    return [f"{new - old:+}" if new != old else "0" for old, new in zip(before, after, strict=True)]


def places(count: int, y: float = HEIGHT - 44) -> list[Point]:
    """For the players' things, in a row along the picture."""
    step = min(110, (WIDTH - 24) / count)
    return [(WIDTH / 2 + step * (seat - (count - 1) / 2), y) for seat in range(count)]


def guide_for(game: str) -> Guide | None:
    module = f"rules_explorer.games.{game}.at_table"
    return importlib.import_module(module).GUIDE if find_spec(module) else None
