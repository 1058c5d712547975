"""Positions with one clearly best move. `python -m tools.make_puzzles` finds them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from rules_kernel.game import find
from rules_kernel.state import Move, State, unheard

FILE = "puzzles.jsonl"  # in the game's folder, with one puzzle on each line
IN_THE_SERIES = 100  # the rest are puzzles of the day, so that neither spoils the other
LEVELS = 1, 2, 3
MOST_CHOICES = 4


@dataclass(frozen=True)
class Puzzle:
    game: str
    players: Sequence[str]
    setup: Mapping[str, Any]
    best: Move
    tempting: Move  # the wrong move that the best one is explained against
    theme: str | None  # the id of an idea
    level: int = 1
    choices: Sequence[Move] = ()  # if there are none, any move can be made on the board
    options: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def state(self) -> State:
        return find(self.game).start(self.players, self.options, self.setup)

    def is_solved_by(self, move: Move) -> bool:
        """A win at once is right however it is written, as when tiles are arranged another way."""
        return move == self.best or wins_at_once(self.state, move)


def wins_at_once(state: State, move: Move) -> bool:
    return state.after(move, unheard).winners == (state.mover,)


@cache
def puzzles_of(game: str) -> Sequence[Puzzle]:
    """The series, and then the puzzles of the day. It is empty if the game has none."""
    path = files("rules_kernel").joinpath(find(game).id, FILE)
    lines = path.read_text("utf-8").splitlines() if path.is_file() else []
    return [Puzzle(**json.loads(line)) for line in lines]


def of_the_day(game: str, day: date) -> Puzzle:
    """The same for everyone, since it follows from the date alone."""
    daily = puzzles_of(game)[IN_THE_SERIES:] or puzzles_of(game)
    return daily[day.toordinal() % len(daily)]
