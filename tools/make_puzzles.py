"""Find each game's puzzles in seeded games: python -m tools.make_puzzles [GAME...]

A position is kept if the coach sees one move clearly above all the others, a second look with fresh
samples and several times the work agrees, and one of the game's ideas explains it.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from random import Random

import rules_kernel as rk
from rules_kernel.coach.advice import judge_for
from rules_kernel.coach.ideas import contrast, ideas_of
from rules_kernel.coach.judge import by_chance
from rules_kernel.coach.puzzles import FILE, IN_THE_SERIES, Puzzle, wins_at_once
from rules_kernel.state import Move, State, unheard

KERNEL = Path(rk.__file__).parent
WANTED = IN_THE_SERIES + 40
FIRST_LOOK, SECOND_LOOK = 0.35, 2  # as shares of the work of a hint
LEAST_GAP = 0.03  # of the chance of winning
MOST_CHOICES, MOST_FROM_A_GAME, MOST_GAMES = 4, 3, 3_000
LARGEST_SHARE = 0.5  # of the puzzles, that may have one theme


def decisions(game: str, seed: int) -> list[State]:
    """Those of one game between simple bots that slip now and then, in a seeded order."""
    rng, bots, state, found = Random(f"puzzles {seed}"), rk.bots(game), rk.start(game), []
    while state.turn is not None and len(found) < 300:
        if state.turn == rk.CHANCE:
            move = by_chance(state, rng)
        else:
            found.append(state)
            move = bots["random" if rng.random() < 0.15 else "simple"](state.view(state.turn), rng)
        state = state.after(move, unheard)
    return rng.sample(found, len(found))


def clearly_ranked(state: State, moves: Sequence[Move], seed: str, effort: float) -> list[Move]:
    """The moves, best first; or none, unless the first is clearly above each of the others."""
    found = judge_for(state).weigh(state.view(state.mover), moves, Random(seed), effort)
    first, *others = ranked = sorted(found, key=lambda move: -found[move].chance)
    best = found[first]
    is_clear = all(
        best.chance - found[move].chance >= LEAST_GAP and best.clearly_beats(found[move])
        for move in others
    )
    return ranked if is_clear else []


def puzzle_at(played: State, is_full: set[str]) -> Puzzle | None:
    """`is_full` holds the themes of which there are enough."""
    blank = Puzzle(played.game_id, played.players, played.as_setup(), "", "", None)
    state = blank.state
    view = state.view(state.mover)
    moves = judge_for(state).candidates(view.position)
    if len(moves) < 2 or not (ranked := clearly_ranked(state, moves, "first", FIRST_LOOK)):
        return None
    best, *others = ranked
    bots = [rk.bots(state.game_id)[name](view, Random(0)) for name in ("simple", "careful")]
    others.sort(key=lambda move: move not in bots)
    themes = ((move, contrast(view, move, best).theme) for move in others[:MOST_CHOICES])
    tempting, theme = next((pair for pair in themes if pair[1]), ("", None))
    if theme is None or theme in is_full:
        return None
    if clearly_ranked(state, moves, "second", SECOND_LOOK)[:1] != [best]:
        return None
    offered = list(dict.fromkeys([best, tempting, *others]))[:MOST_CHOICES]
    is_open = wins_at_once(state, best) or set(state.moves()) <= set(moves)
    choices = [] if is_open else sorted(offered, key=lambda move: (len(move), move))
    level = 1 + sum(move != best for move in bots)  # by how many of those bots miss it
    return replace(blank, best=best, tempting=tempting, theme=theme, level=level, choices=choices)


def found_in(game: str) -> Iterator[Puzzle]:
    themes, seen = Counter[str | None](), set[object]()
    for seed in range(MOST_GAMES):
        is_full = {one for one in ideas_of(game) if themes[one] >= LARGEST_SHARE * WANTED}
        puzzles = (puzzle_at(state, is_full) for state in decisions(game, seed)[:25])
        for puzzle in islice(filter(None, puzzles), MOST_FROM_A_GAME):
            if (sight := str(puzzle.state.view(puzzle.state.mover))) not in seen:
                seen.add(sight)
                themes[puzzle.theme] += 1
                yield puzzle


def write(game: str) -> None:
    puzzles = list(islice(found_in(game), WANTED))
    rng = Random(game)
    rng.shuffle(puzzles)
    # Easier first, but not strictly, so that a learner meets a harder one now and then.
    series = sorted(puzzles[:IN_THE_SERIES], key=lambda one: one.level + 3 * rng.random())
    lines = (json.dumps(asdict(one)) + "\n" for one in (*series, *puzzles[IN_THE_SERIES:]))
    (KERNEL / game / FILE).write_text("".join(lines), encoding="utf-8")
    print(game, dict(Counter((one.theme, one.level) for one in puzzles)))


if __name__ == "__main__":
    for name in sys.argv[1:] or rk.games():
        write(name)
