"""What each move is worth to the seat that must choose."""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any

from rules_kernel.coach.ideas import contrast
from rules_kernel.coach.judge import Estimate
from rules_kernel.coach.judges import judge_for
from rules_kernel.coach.seating import read_seats, tilt_for
from rules_kernel.errors import RulesError
from rules_kernel.fields import wrong
from rules_kernel.match import Seed, read_seed
from rules_kernel.state import CHANCE, FACE_UP, Move, View
from rules_kernel.text import Text, _


def weighed(view: View[Any], seed: Seed, played: Move | None = None) -> dict[Move, Estimate]:
    """The sensible moves, and the one that was played, best first. A sure win comes before all."""
    judge = judge_for(view.position)
    moves = [*judge.candidates(view.position), *([played] if played else [])]
    found = judge.weigh(view, list(dict.fromkeys(moves)), Random(f"{seed}:advice"))
    return dict(sorted(found.items(), key=lambda pair: (pair[1].chance < 1, -pair[1].worth)))


def advise(view: View[Any], *, seed: Seed = 0, seats: Sequence[str] = ()) -> list[dict[str, Any]]:
    """The sensible moves, best first, each with its chance of winning and a reason.

    `seats` says who plays each seat, as `match.seats` does. Without it, all count as people.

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
    tilt = tilt_for(view.position, state.mover, read_seats(state, seats))
    found, rows = weighed(view, seed), []
    best = next(iter(found.values()))
    for move, estimate in found.items():
        shown = tilt(estimate)
        low, high = shown.interval()
        rows.append(
            {
                "move": move,
                "chance": shown.chance,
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
