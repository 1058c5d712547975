"""What each move is worth to the seat that must choose, and the bot that takes the best."""

import importlib
import importlib.util
from dataclasses import dataclass
from functools import cache
from random import Random
from statistics import fmean
from typing import Any

from rules_kernel.coach.ideas import contrast
from rules_kernel.coach.judge import Estimate, Judge
from rules_kernel.errors import RulesError
from rules_kernel.fields import wrong
from rules_kernel.game import Strategy, find
from rules_kernel.match import Seed, read_seed
from rules_kernel.state import CHANCE, FACE_UP, Move, State, View
from rules_kernel.text import Text, _

STRONG_EFFORT = 0.35  # of the work that advice takes
ASSUMES = _("These chances are estimates. They assume that everyone plays soundly from here on.")
BY_PLAYOUTS = _(
    "The coach was not fitted for these rules, so its advice is rough. "
    "It gives a chance only where it has a proof, or enough playouts between simple bots."
)


@cache
def _judges(game: str) -> tuple[Judge[Any], Judge[Any] | None]:
    """They are in the game's coach.py, which is imported only now because it needs NumPy."""
    if not importlib.util.find_spec(name := f"rules_kernel.{game}.coach"):
        return Judge(), None
    module = importlib.import_module(name)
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
    return ASSUMES if is_fitted(state) else BY_PLAYOUTS


def weighed(view: View[Any], seed: Seed, played: Move | None = None) -> dict[Move, Estimate]:
    """The sensible moves, and the one that was played, best first. A sure win comes before all."""
    judge = judge_for(view.position)
    moves = [*judge.candidates(view.position), *([played] if played else [])]
    found = judge.weigh(view, list(dict.fromkeys(moves)), Random(f"{seed}:advice"))
    return dict(sorted(found.items(), key=lambda pair: (pair[1].chance < 1, -pair[1].worth)))


def advise(view: View[Any], *, seed: Seed = 0) -> list[dict[str, Any]]:
    """The sensible moves, best first, each with its chance of winning and a reason.

    >>> import rules_kernel as rk
    >>> best = rk.advise(rk.start("chaos", pieces=1).view(0))[0]
    >>> best["chance"], best["basis"], best["reason"]
    (1.0, 'exact', 'It empties your hand, which wins the game.')
    """
    if not isinstance(view, View):
        raise wrong("view", _("one player's view, as in state.view(0)"), type(view).__name__)
    state, seed = view.position, read_seed(seed)
    if state.turn in (None, CHANCE) or view.seat not in (state.turn, FACE_UP):
        raise RulesError(_("Advice is for the player whose turn it is."))
    if view.seat == FACE_UP:
        view = state.view(state.turn)
    found, rows = weighed(view, seed), []
    best = next(iter(found.values()))
    for move, estimate in found.items():
        low, high = estimate.interval()
        rows.append(
            {
                "move": move,
                "chance": estimate.chance,
                "low": low,
                "high": high,
                "reason": str(_reason(view, move, list(found))),
                "basis": estimate.basis,
                "points": fmean(estimate.points) if estimate.points else None,
                "close": not best.clearly_beats(estimate),
            }
        )
    return rows


def _reason(view: View[Any], move: Move, ranked: list[Move]) -> Text:
    """What sets the first move above the second, or any other move below the first."""
    if move == ranked[0]:
        if ranked[1:] and (findings := contrast(view, ranked[1], move).findings):
            return findings[1].told
    elif findings := contrast(view, move, ranked[0]).findings:
        return findings[0].told
    return judge_for(view.position).reason(view, move)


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
