"""Whether the coach's chances come true, in seeded games that it was not fitted on."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import sqrt
from random import Random
from statistics import fmean
from typing import Any

import numpy as np

import rules_kernel as rk
from rules_kernel.chaos.analysis import boards
from rules_kernel.coach.advice import weighed
from rules_kernel.coach.judge import by_chance, share_of
from rules_kernel.coach.judges import judge_for
from rules_kernel.coach.network import fitted
from rules_kernel.game import Strategy
from rules_kernel.state import CHANCE, Move, State, View, highest
from rules_kernel.stats.intervals import Z_95, mean_and_margin

# Who sits in every seat, and for how many games. The first is the game's usual table.
TABLES = {
    "fire": {"careful": 200, "strong": 150},
    "chaos": {"slipping": 300},
    "for_sale": {"careful": 200},
    "plague": {"simple": 600},
    "rummikub": {"careful": 80},
}
MOMENTS = {"fire": 3, "chaos": 2, "for_sale": 3, "plague": 1, "rummikub": 8}  # of each game
ENOUGH_GAMES = 50  # with a position in a tenth, for that tenth to count
POSITIONS = 40  # at which the bots' moves are judged
STANDING: dict[str, Callable[[Any], Sequence[int]]] = {
    "fire": lambda state: state.chips,
    "chaos": lambda state: [-hand for hand in state.hands],
    "for_sale": lambda state: [
        2 * total + sum(owned)
        for total, owned in zip(state.totals(), state.properties, strict=True)
    ],
    "plague": lambda state: [
        1000 * won + score for won, score in zip(state.rounds_won, state.scores, strict=True)
    ],
    "rummikub": lambda state: [-len(rack) for rack in state.racks],
}


def slipping(view: View[Any], rng: Random) -> Move:
    """The player of Chaos that the coach assumes: strong, but now and then at random."""
    if rng.random() < boards.SLIPS:
        return rng.choice(view.moves())
    chances = boards.move_chances(boards.board_of(view.position), fitted("chaos"), (4, 3))
    return view.moves()[int(chances.argmax())]


def sound_player(game: str, name: str = "") -> Strategy:
    return {**rk.bots(game), "slipping": slipping}[name or next(iter(TABLES[game]))]


def played(game: str, bot: Strategy, seed: str, **options: Any) -> list[State]:
    """Every state of a game with that bot in each seat."""
    rng, states = Random(seed), [rk.start(game, **options)]
    while (state := states[-1]).turn is not None:
        move = by_chance(state, rng) if state.turn == CHANCE else bot(state.view(state.turn), rng)
        states.append(state.play(move).state)
    return states


def chance_in(state: State, seat: int, rng: Random) -> float:
    if state.turn is None:
        return share_of(state, seat)
    return judge_for(state).chance(state.view(seat), rng).chance


def strokes_of_luck(states: Sequence[State]) -> list[tuple[State, State]]:
    """The states before and after each run of chance's moves."""
    starts = [n for n, s in enumerate(states) if s.turn == CHANCE]
    ends = [after for before, after in pairwise(states) if before.turn == CHANCE != after.turn]
    firsts = [states[n] for n in starts if not n or states[n - 1].turn != CHANCE]
    return list(zip(firsts, ends, strict=True))


def calibration(game: str, times: float) -> Iterator[str]:
    for name, count in TABLES[game].items():
        yield f"with {name} in every seat"
        yield from calibration_among(game, sound_player(game, name), round(count * times))


def calibration_among(game: str, bot: Strategy, count: int) -> Iterator[str]:
    rng, cases, luck = Random("calibration"), [], []
    for number in range(count):
        states = played(game, bot, f"calibration {number}")
        seats = range(len(states[0].players))
        for state in rng.choices([s for s in states[:-1] if s.turn != CHANCE], k=MOMENTS[game]):
            leaders = highest(STANDING[game](state))
            for seat in seats if game != "chaos" else [state.mover]:
                chance, leads = chance_in(state, seat, rng), (seat in leaders) / len(leaders)
                cases.append((number, chance, leads, share_of(states[-1], seat)))
        if strokes := strokes_of_luck(states):
            (before, after), seat = rng.choice(strokes), rng.choice(seats)
            luck.append(chance_in(after, seat, rng) - chance_in(before, seat, rng))

    numbers, given, leading, won = np.array(cases).T
    brier = np.mean((given - won) ** 2), np.mean((leading - won) ** 2)
    yield f"{count} games; Brier {brier[0]:.3f}, and for “the leader wins” {brier[1]:.3f}"
    for tenth in range(10):
        inside = np.minimum(given * 10, 9).astype(int) == tenth
        if (games := len(set(numbers[inside]))) >= ENOUGH_GAMES:
            # Positions of one game share its result, so the error is reckoned by games.
            misses = (won - given)[inside]
            by_game = np.bincount(numbers[inside].astype(int), misses - misses.mean())
            margin = Z_95 * sqrt((by_game**2).sum()) / inside.sum()
            shares = f"given {given[inside].mean():.1%}, won {won[inside].mean():.1%}"
            yield f"  {shares} (±{margin:.1%}, {games} games)"
    if luck:
        mean, margin = mean_and_margin(luck)
        yield f"a stroke of luck averages {100 * mean:+.2f} ± {100 * margin:.2f} points"


def losses(game: str, times: float) -> Iterator[str]:
    """Each bot is asked at the same positions, and judged with samples that it did not see."""
    rng, bots = Random("losses"), rk.bots(game)
    lost: dict[str, list[float]] = {name: [] for name in ("random", "simple", "strong")}
    for number in range(round(POSITIONS * times / 5)):
        states = played(game, bots["simple"], f"losses {number}")
        open_ones = [s for s in states[:-1] if s.turn != CHANCE and len(s.moves()) > 1]
        for state in rng.choices(open_ones, k=5):
            view = state.view(state.mover)
            found = weighed(view, number)
            for name, record in lost.items():
                move = bots[name](view, rng)
                chances = found if move in found else weighed(view, number, move)
                record.append(max(e.chance for e in chances.values()) - chances[move].chance)
    yield ", ".join(f"{name} {100 * fmean(record):.2f}" for name, record in lost.items())
