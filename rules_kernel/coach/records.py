"""What seeded games have shown, kept in a game's `records.json`: luck, and an example of each idea.

`python -m tools.refit_coach.records` writes those files.
"""

import json
from bisect import bisect
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from rules_kernel.game import find
from rules_kernel.state import Move, State


class Case(NamedTuple):
    """A position in which an idea tells a better move from a worse one."""

    state: State
    worse: Move
    better: Move


def file_of(game: str) -> Path:
    return Path(__file__).parent.parent / game / "records.json"


@cache
def _records(game: str) -> dict[str, Any]:
    return json.loads(file_of(game).read_text("utf-8")) if file_of(game).exists() else {}


def rank_of_luck(game: str, luck: float) -> int | None:
    """How many games in ten had less luck, from 1 to 9."""
    marks = _records(game).get("luck")  # at 15%, 25% and so on to 85% of the games
    return 1 + bisect(marks, luck) if marks else None


def example_of(game: str, idea: str) -> Case:
    kept = _records(game)["examples"][idea]
    return Case(find(game).start(kept["players"], {}, kept["setup"]), kept["worse"], kept["better"])
