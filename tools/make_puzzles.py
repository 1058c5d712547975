"""Find each game's puzzles in seeded games: python -m tools.make_puzzles [GAME...]

A position is kept if the coach sees one move clearly above the others on offer, a second look with
fresh samples and more work agrees, and one of the game's ideas explains it. Its level rises
by one if another move is nearly as good, and by one if a bot goes wrong there. Going out in
Rummikub is graded by the sets that must be taken apart.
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
from rules_kernel.coach.ideas import contrast, ideas_of
from rules_kernel.coach.judge import by_chance
from rules_kernel.coach.judges import judge_for
from rules_kernel.coach.puzzles import FILE, IN_THE_SERIES, MOST_CHOICES, Puzzle, wins_at_once
from rules_kernel.rummikub.coach import laid_by
from rules_kernel.rummikub.pieces import read_table
from rules_kernel.rummikub.rules import Rummikub
from rules_kernel.state import Move, State, unheard

KERNEL = Path(rk.__file__).parent
WANTED = IN_THE_SERIES + 40
FIRST_LOOK, SECOND_LOOK = 0.35, 2  # as shares of the work of a hint
LEAST_GAP, OBVIOUS_GAP = 0.03, 0.08  # of the chance of winning
MOST_FROM_A_GAME, MOST_GAMES = 3, 3_000
LARGEST_SHARE = 0.4  # of the puzzles, that may have one theme
FEW = 14  # for a habit, whose puzzles all have the same answer
FEWEST_TILES, MOST_BROKEN = 3, 4  # on a rack, and of the sets on the table
# A bet, a bid or a lay is seldom clearly above its neighbours, so these games can offer a few.
WITH_CHOICES = "fire", "for_sale", "rummikub"
Gaps = dict[Move, float]  # how much of the chance of winning each move loses


def decisions(game: str, seed: int) -> list[State]:
    """Those of one game between simple bots that slip now and then, in a seeded order."""
    rng, bots, state = Random(f"puzzles {seed}"), rk.bots(game), rk.start(game)
    found: list[State] = []
    while state.turn is not None and len(found) < 300:
        if state.turn == rk.CHANCE:
            move = by_chance(state, rng)
        else:
            found.append(state)
            move = bots["random" if rng.random() < 0.15 else "simple"](state.view(state.turn), rng)
            if isinstance(state, Rummikub) and move.startswith("lay ") and rng.random() < 0.5:
                found[-1] = about_to_go_out(state, move)
        state = state.after(move, unheard)
    return rng.sample(found, len(found))


def about_to_go_out(state: Rummikub, lay: Move) -> State:
    """Leave only this lay's tiles on the rack. Real endings are seldom easy to see."""
    setup = state.as_setup()
    setup["passes"] = 0  # since the other tiles go back to the pool
    setup["racks"][state.mover] = " ".join(laid_by(state, lay))
    return rk.start(state.game_id, state.players, setup=setup)


def clearly_ranked(state: State, moves: Sequence[Move], seed: str, effort: float) -> Gaps:
    """The best move, and after it those that are clearly worse, from the least bad down."""
    found = judge_for(state).weigh(state.view(state.mover), moves, Random(seed), effort)
    first, *others = sorted(found, key=lambda move: -found[move].worth)
    worse = (move for move in others if found[first].clearly_beats(found[move]))
    gaps = {move: found[first].chance - found[move].chance for move in worse}
    return {first: 0.0} | {move: gap for move, gap in gaps.items() if gap >= LEAST_GAP}


def puzzle_at(played: State, is_full: set[str]) -> Puzzle | None:
    """`is_full` holds the themes of which there are enough."""
    blank = Puzzle(played.game_id, played.players, played.as_setup(), "", "", None)
    state = blank.state
    view = state.view(state.mover)
    if len(moves := judge_for(state).candidates(view.position)) < 2:
        return None
    best, *worse = clearly_ranked(state, moves, "first", FIRST_LOOK)
    is_open = wins_at_once(state, best) or set(state.moves()) <= {best, *worse}
    if not (is_open or state.game_id in WITH_CHOICES):
        return None
    bots = [rk.bots(state.game_id)[name](view, Random(0)) for name in ("simple", "careful")]
    worse.sort(key=lambda move: move not in bots)
    themes = ((move, contrast(view, move, best).theme) for move in worse[:MOST_CHOICES])
    tempting, theme = next((pair for pair in themes if pair[1]), ("", None))
    if theme is None or theme in is_full:
        return None
    # The other choices are picked at random, so that the best is not always the odd one out.
    others = Random(best).sample(worse, len(worse))
    offered = list(dict.fromkeys([best, tempting, *others]))[: None if is_open else MOST_CHOICES]
    confirmed = clearly_ranked(state, offered, "second", SECOND_LOOK)
    if len(confirmed) < len(offered) or confirmed[best]:
        return None
    choices = [] if is_open else sorted(offered, key=lambda move: (len(move), move))
    is_subtle = min(filter(None, confirmed.values())) < OBVIOUS_GAP
    level = 1 + is_subtle + any(move in worse for move in bots)
    if isinstance(state, Rummikub) and theme == "go_out":
        after = read_table(best.removeprefix("lay "))
        broken = sum(not any({*old} <= {*new} for new in after) for old in state.table)
        if broken > MOST_BROKEN or len(state.rack) < FEWEST_TILES:
            return None
        level = 1 + (broken >= 1) + (broken >= 3)
    return replace(blank, best=best, tempting=tempting, theme=theme, level=level, choices=choices)


def found_in(game: str) -> Iterator[Puzzle]:
    themes, seen = Counter[str | None](), set[object]()
    for seed in range(MOST_GAMES):
        most = max(LARGEST_SHARE * WANTED, seed)  # it gives way, since some ideas are rare
        is_full = {
            id for id, idea in ideas_of(game).items() if themes[id] >= (FEW if idea.once else most)
        }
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
