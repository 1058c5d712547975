"""Solving a small game exactly. `open_games` and `secret_games` do the work, with NumPy."""

from typing import Any

from rules_kernel import fields
from rules_kernel.errors import RulesError
from rules_kernel.game import find
from rules_kernel.solving.solution import AIMS, MOST_POSITIONS, USUAL_POSITIONS, Solution
from rules_kernel.spelling import pick
from rules_kernel.state import State
from rules_kernel.text import _


def solve(
    game: str | type[State] | State,
    *,
    aim: str = "wins",
    most: int = USUAL_POSITIONS,
    **options: Any,
) -> Solution:
    """Work out what a game is worth to each seat when everyone plays perfectly, and how to play.

    `game` is a game, with its options as keywords, or a state to start from. The players aim for
    "wins", or for a lead in "points". It raises `RulesError` if the game has more than `most`
    positions, or has secrets and is not of a kind that can be solved.

    >>> solve("chaos", pieces=1).values
    (1.0, 0.0)
    """
    # Here, so that playing needs only the standard library.
    from rules_kernel.solving.open_games import OpenGame
    from rules_kernel.solving.secret_games import SecretGame

    if isinstance(game, State):
        fields.table(options, (), _("options of a game that has begun"))
    start = game if isinstance(game, State) else find(game).start(options=options)
    most = fields.whole_number(most, "most", 1, MOST_POSITIONS)
    try:
        hash(start)
    except TypeError:
        reason = _("To solve a game, its fields must be tuples, and not lists, sets or dicts.")
        raise RulesError(reason) from None
    kind = SecretGame if type(start).hidden_from is not State.hidden_from else OpenGame
    return kind(start, AIMS[pick(aim, AIMS, "aim")], most)
