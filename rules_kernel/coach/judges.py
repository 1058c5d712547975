"""Which judge a position gets, and the bot that follows it."""

import importlib
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from rules_kernel.coach.judge import Judge
from rules_kernel.coach.own_games import OwnGame, is_solved
from rules_kernel.game import SHIPPED, Strategy, find
from rules_kernel.state import Move, State, View
from rules_kernel.text import Text, _

STRONG_EFFORT = 0.35  # of the work that advice takes
ASSUMES = _("These chances are estimates. They assume that everyone plays soundly from here on.")
SOLVED = _(
    "These chances are exact, if everyone plays perfectly from here on. A draw counts as its share."
)
SEARCHED = _(
    "This game could not be solved, so these chances are rough. "
    "They come from playing it out many times between simple bots."
)
BY_PLAYOUTS = _(
    "The coach was not fitted for these rules, so its advice is rough. "
    "It gives a chance only where it has a proof, or enough playouts between simple bots."
)


@cache
def _judges(game: str) -> tuple[Judge[Any], Judge[Any] | None]:
    """They are in the game's coach.py, which is imported only now because it needs NumPy."""
    if game not in SHIPPED:
        return OwnGame(), None
    module = importlib.import_module(f"rules_kernel.{game}.coach")
    return module.Playouts(), module.Fitted()


def is_fitted(state: State) -> bool:
    """Whether every option is at its default, or at a value that the evaluation has seen."""
    fitted, declared = _judges(state.game_id)[1], find(state.game_id).options
    return fitted is not None and all(
        _plain(value) in map(_plain, [declared[key].default, *fitted.options.get(key, ())])
        for key, value in state.chosen_options.items()
    )


def _plain(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value


def judge_for(state: State) -> Judge[Any]:
    playouts, fitted = _judges(state.game_id)
    return fitted if fitted and is_fitted(state) else playouts


def caveat(state: State) -> Text:
    """What to tell whoever is shown the coach's figures."""
    if state.game_id not in SHIPPED:
        return SOLVED if is_solved(state) else SEARCHED
    return ASSUMES if is_fitted(state) else BY_PLAYOUTS


@dataclass(frozen=True)
class Strong:
    """Plays the coach's best move. Under other rules a few playouts would be worse than none."""

    otherwise: Strategy

    def __call__(self, view: View[Any], rng: Random) -> Move:
        if not is_fitted(view.position):
            return self.otherwise(view, rng)
        judge, view = judge_for(view.position), View(view.position.turn, view.position)
        moves = judge.candidates(view.position)
        if len(moves) == 1:
            return moves[0]
        found = judge.weigh(view, moves, rng, STRONG_EFFORT)
        return max(found, key=lambda move: found[move].chance)
