"""python -m tools.refit_coach.seating [GAME...]

Writes each game's `seating.json`: how the chances change with who sits at the table.
"""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

import rules_kernel as rk
from benchmarks.coach_truth import MIX, played_by
from rules_kernel.coach.judge import share_of
from rules_kernel.coach.judges import judge_for
from rules_kernel.coach.network import Array, logistic
from rules_kernel.coach.seating import SEES_A_HARD_WIN, file_of, log_odds, stage_of
from rules_kernel.match import PERSON
from rules_kernel.state import CHANCE, State

# By who the rivals are, the games for each player of the mix.
GAMES = {
    "chaos": {"random": 25, "simple": 150, PERSON: 40, "careful": 70, "strong": 5},
    "fire": {"random": 40, "simple": 500, PERSON: 70, "careful": 400, "strong": 8},
    "for_sale": {"random": 40, "simple": 600, PERSON: 70, "careful": 500, "strong": 15},
    "plague": {"random": 25, "simple": 200, PERSON: 40, "careful": 80, "strong": 5},
    "rummikub": {"random": 15, "simple": 500, PERSON: 200, "careful": 500, "strong": 20},
}
FEW_GAMES = {"random": 15, "strong": 6}  # for the other bots, against each kind of rival
MOMENTS = {"chaos": 3, "fire": 8, "for_sale": 5, "plague": 5, "rummikub": 16}  # of each game
KINDS = PERSON, "random", "simple", "careful", "strong"
FIGURES = 6  # for each pair of kinds: see `seating._fitted`
LEAST_STRETCH = 0.1  # so that a better move always shows a better chance
# How firmly figures are held to zero: the part that a kind of player brings, and a pair's own.
HOLD_KIND, HOLD_PAIR = 0.2, 2
Example = tuple[Array, float, float, int]


class Moment(NamedTuple):
    state: State
    seat: int
    chance: float  # as the judge gave it
    won: float
    weight: int  # the positions of its game; or quick wins would count for more than slow losses
    is_hard_win: bool = False  # so the chance is that of a player who misses it


def tables(game: str) -> Iterator[tuple[list[str], int, str]]:
    """Each game's seats, the one seat that may differ from the rest, and its seed."""
    size = len(rk.start(game).players)
    for rival, games in GAMES[game].items():
        for player, count in (dict.fromkeys(MIX, games) | FEW_GAMES).items():
            for number in range(min(count, games)):
                seats = [player if seat == number % size else rival for seat in range(size)]
                yield seats, number % size, f"seating {player} {rival} {number}"


def moments(game: str, seats: Sequence[str], odd: int, seed: str) -> Iterator[Moment]:
    """Some positions of one game. Most are seen from the odd seat."""
    states, rng = played_by(game, seats, seed), Random(f"{seed} moments")
    if states[-1].turn is not None:
        return
    positions = [state for state in states[:-1] if state.turn != CHANCE]
    for state in rng.choices(positions, k=MOMENTS[game]):
        seat = rng.choice([odd, rng.randrange(len(seats))])
        found = judge_for(state).chance(state.view(seat), rng)
        chance, won = (found.if_missed or found).chance, share_of(states[-1], seat)
        yield Moment(state, seat, chance, won, len(positions), bool(found.if_missed))


def examples(seats: Sequence[str], odd: int, moment: Moment) -> Iterator[Example]:
    """Features by player, rival and figure, with the judge's log-odds, the result and the weight.

    Each player of the mix has as many games in the odd seat, so that seat stands for a person too.
    """
    state, seat, chance, won, weight, is_hard_win = moment
    if chance in (0, 1):
        return
    terms = log_odds(chance) - log_odds(1 / len(seats)), 1, judge_for(state).lead(state, seat)
    for name in KINDS:
        if name == seats[odd] or (name == PERSON and seats[odd] in MIX):
            kinds = [KINDS.index(name if n == odd else kind) for n, kind in enumerate(seats)]
            features, own = np.zeros((len(KINDS), len(KINDS), FIGURES)), kinds.pop(seat)
            if is_hard_win and KINDS[own] not in SEES_A_HARD_WIN:
                continue
            for rival in kinds:
                features[own, rival] += np.outer(stage_of(state), terms).ravel() / len(kinds)
            yield features.ravel(), log_odds(chance), won, weight


def sides(moment: Moment) -> list[Moment]:
    """In Chaos, one player's chance tells the other's."""
    other = moment._replace(seat=1 - moment.seat, chance=1 - moment.chance, won=1 - moment.won)
    return [moment, other] if moment.state.game_id == "chaos" else [moment]


def fit(found: Iterable[Example], per_game: int) -> Array:
    """Logistic regression by Newton's method. A pair with few games borrows from its two kinds."""
    features, given, won, weights = map(np.array, zip(*found, strict=True))
    weighted = features.T * weights / weights.mean()
    same, alike = np.eye(len(KINDS)), np.ones((len(KINDS), len(KINDS)))
    by_kind = np.kron(same, alike) + np.kron(alike, same)
    spread = by_kind / HOLD_KIND + np.kron(same, same) / HOLD_PAIR
    hold = per_game * np.linalg.inv(np.kron(spread, np.eye(FIGURES)))
    figures, least = np.zeros(len(hold)), np.resize([LEAST_STRETCH - 1, -np.inf, 0], len(hold))
    # Nobody has an edge over their own kind. But a lead does not average zero, so it needs a shift.
    has_lead = features[:, FIGURES - 1 :: FIGURES].any()
    is_even = np.kron(same.ravel(), [0, 1, 0, 0, not has_lead, 0]) > 0
    for _step in range(60):
        chances = logistic(given + features @ figures)
        slope = weighted @ (won - chances) - hold @ figures
        curve = (weighted * chances * (1 - chances)) @ features + hold
        free = ((figures > least) | (slope > 0)) & ~is_even
        step = np.linalg.solve(curve[free][:, free], slope[free])
        figures[free] += step / max(1, 4 * np.abs(step).max())  # a long step would overshoot
        figures = np.maximum(figures, least)
    return figures


def store(game: str, figures: Array) -> None:
    rows = zip(KINDS, figures.round(2).reshape(len(KINDS), -1, FIGURES).tolist(), strict=True)
    by_kind = {kind: dict(zip(KINDS, row, strict=True)) for kind, row in rows}
    file_of(game).write_text(json.dumps(by_kind) + "\n", "utf-8")


if __name__ == "__main__":
    for game in sys.argv[1:] or rk.games():
        found = (
            example
            for seats, odd, seed in tables(game)
            for moment in moments(game, seats, odd, seed)
            for side in sides(moment)
            for example in examples(seats, odd, side)
        )
        store(game, fit(found, MOMENTS[game]))
        print(game, flush=True)
