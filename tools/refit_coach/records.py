"""python -m tools.refit_coach.records [examples | luck] [GAME...]

Writes each game's `records.json`: an example of each idea, and how luck is spread over games.
"""

import json
import sys
from collections.abc import Iterator
from itertools import count, permutations
from random import Random
from typing import Any

import numpy as np

import rules_kernel as rk
from benchmarks.coach_ideas import solver
from benchmarks.coach_truth import beginner, chance_in, played, strokes_of_luck
from rules_kernel.coach.advice import weighed
from rules_kernel.coach.ideas import contrast, ideas_of
from rules_kernel.coach.judges import judge_for
from rules_kernel.coach.records import file_of
from rules_kernel.state import CHANCE, State

GAMES = {"fire": 50, "for_sale": 80, "plague": 100, "rummikub": 30}  # for luck
CLEAR = 0.02  # the least that an example's worse move loses


def _positions(game: str) -> Iterator[State]:
    """Positions from seeded games, each begun afresh from its setup, as its example will be."""
    player = solver if game == "rummikub" else beginner  # beginners seldom come near going out
    for number in count():
        states = [s for s in played(game, player, f"example {number}")[:-1] if s.turn != CHANCE]
        for state in Random(number).sample(states, min(12, len(states))):
            yield rk.start(game, state.players, setup=state.as_setup())


def examples(game: str) -> dict[str, Any]:
    """For each idea, the first position in which it explains a clear mistake."""
    found: dict[str, Any] = {}
    positions = _positions(game)
    while missing := [idea for idea in ideas_of(game).values() if idea.id not in found]:
        state = next(positions)
        view = state.view(state.turn)
        pairs = list(permutations(judge_for(state).candidates(view.position), 2))
        if not any(idea.compare(view, *pair) for idea in missing for pair in pairs):
            continue
        (better, best), *others = weighed(view, 0).items()
        for worse, option in others:
            is_costly = best.clearly_beats(option) and best.chance - option.chance >= CLEAR
            if (is_costly or best.clearly_outscores(option)) and (
                theme := contrast(view, worse, better).theme
            ):
                start = {"players": state.players, "setup": state.as_setup()}
                found.setdefault(theme, start | {"worse": worse, "better": better})
    return found


def luck(game: str) -> list[float]:
    """The luck that 15%, 25% and so on to 85% of the games between simple bots fall short of."""
    rng, sums = Random("luck"), []
    for number in range(GAMES.get(game, 0)):
        states = played(game, rk.bots(game)["simple"], f"luck {number}")
        seat, strokes = number % len(states[0].players), strokes_of_luck(states)
        sums.append(sum(chance_in(b, seat, rng) - chance_in(a, seat, rng) for a, b in strokes))
    return np.quantile(sums, np.arange(15, 90, 10) / 100).round(3).tolist() if sums else []


if __name__ == "__main__":
    parts = {"examples": examples, "luck": luck}
    for game in [name for name in sys.argv[1:] if name not in parts] or rk.games():
        for part in [name for name in sys.argv[1:] if name in parts] or parts:
            made, file = parts[part](game), file_of(game)
            kept = json.loads(file.read_text("utf-8")) if file.exists() else {}
            file.write_text(json.dumps(kept | {part: made}) + "\n", "utf-8")
            print(game, part, flush=True)
