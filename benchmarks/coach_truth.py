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
from rules_kernel.coach.seating import tilt_for
from rules_kernel.game import Strategy
from rules_kernel.match import PERSON
from rules_kernel.state import CHANCE, Move, State, View, highest
from rules_kernel.stats.intervals import Z_95, mean_and_margin

SOUND = {"chaos": "slipping", "plague": "simple"}  # and otherwise "careful"
# A player and its rivals. The chances of the seats that are played like the first are measured.
TABLES = ("simple", "simple"), (PERSON, "simple"), ("careful", "careful"), (PERSON, "careful")
GAMES = {"simple": 600, "careful": 200}  # by who the rivals are
MOMENTS = {"fire": 3, "chaos": 2, "for_sale": 3, "plague": 1, "rummikub": 8}  # of each game
MIX = "beginner", "simple", "careful"  # a person is equally likely to play as each
WHIMS = 1 / 3  # the share of a beginner's moves that are made at random
ENOUGH_GAMES = 50  # with a position in a tenth, for that tenth to count
LONGEST_GAME = 5_000  # moves; in Fire, wild bettors may never reach the goal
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


def beginner(view: View[Any], rng: Random) -> Move:
    """Plays as the simple bot does, but one move in three at random."""
    if rng.random() < WHIMS:
        return rng.choice(view.moves())
    return rk.bots(view.position.game_id)["simple"](view, rng)


def sound_player(game: str) -> Strategy:
    return {**rk.bots(game), "slipping": slipping}[SOUND.get(game, "careful")]


def players_of(game: str, seats: Sequence[str], seed: str) -> list[Strategy]:
    """A bot for each seat. A person is one of the mix, and stays so for the whole game."""
    rng, known = Random(f"{seed} people"), rk.bots(game) | {"beginner": beginner}
    return [known[rng.choice(MIX) if s == PERSON else s] for s in seats]


def played_by(game: str, seats: Sequence[str], seed: str) -> list[State]:
    """Every state of a game between the players with these names."""
    bots = players_of(game, seats, seed)
    names = [f"Seat {seat}" for seat in range(len(seats))]
    return played(game, lambda view, rng: bots[view.own_seat](view, rng), seed, players=names)


def played(game: str, bot: Strategy, seed: str, **options: Any) -> list[State]:
    """Every state of a game with that bot in each seat."""
    rng, states = Random(seed), [rk.start(game, **options)]
    while (state := states[-1]).turn is not None and len(states) < LONGEST_GAME:
        move = by_chance(state, rng) if state.turn == CHANCE else bot(state.view(state.turn), rng)
        states.append(state.play(move).state)
    return states


def chance_in(state: State, seat: int, rng: Random, seats: Sequence[str] = ()) -> float:
    """At the table of those players, or else among sound ones."""
    if state.turn is None:
        return share_of(state, seat)
    view = state.view(seat)
    sound = judge_for(state).chance(view, rng)
    return (tilt_for(view.position, seat, seats)(sound) if seats else sound).chance


def strokes_of_luck(states: Sequence[State]) -> list[tuple[State, State]]:
    """The states before and after each run of chance's moves."""
    starts = [n for n, s in enumerate(states) if s.turn == CHANCE]
    ends = [after for before, after in pairwise(states) if before.turn == CHANCE != after.turn]
    firsts = [states[n] for n in starts if not n or states[n - 1].turn != CHANCE]
    return list(zip(firsts, ends, strict=True))


def calibration(game: str, times: float) -> Iterator[str]:
    for player, rival in TABLES:
        yield f"{player} against {rival}"
        yield from calibration_among(game, player, rival, round(GAMES[rival] * times))


def calibration_among(game: str, player: str, rival: str, count: int) -> Iterator[str]:
    rng, cases, luck = Random("calibration"), [], []
    size = len(rk.start(game).players)
    for number in range(count):
        table = [player if seat == number % size else rival for seat in range(size)]
        states = played_by(game, table, f"calibration {number}")
        seats = [seat for seat in range(size) if table[seat] == player]
        moments = [s for s in states[:-1] if s.turn != CHANCE]
        moments = [s for s in moments if game != "chaos" or s.mover in seats]
        for state in rng.choices(moments, k=MOMENTS[game]):
            leaders = highest(STANDING[game](state))
            for seat in seats if game != "chaos" else [state.mover]:
                chance = chance_in(state, seat, rng, table)
                leads = (seat in leaders) / len(leaders)
                cases.append((number, chance, leads, share_of(states[-1], seat), len(moments)))
        if strokes := strokes_of_luck(states):
            (before, after), seat = rng.choice(strokes), rng.choice(seats)
            luck.append(chance_in(after, seat, rng, table) - chance_in(before, seat, rng, table))

    # A learner sees a chance at every move, so a game counts by its length.
    numbers, given, leading, won, lengths = np.array(cases).T
    brier = [np.average((guess - won) ** 2, weights=lengths) for guess in (given, leading)]
    yield f"{count} games; Brier {brier[0]:.3f}, and for “the leader wins” {brier[1]:.3f}"
    for tenth in range(10):
        inside = np.minimum(given * 10, 9).astype(int) == tenth
        if (games := len(set(numbers[inside]))) >= ENOUGH_GAMES:
            # Positions of one game share its result, so the error is reckoned by games.
            misses, weights = (won - given)[inside], lengths[inside] / lengths[inside].sum()
            strays = weights * (misses - weights @ misses)
            margin = Z_95 * sqrt((np.bincount(numbers[inside].astype(int), strays) ** 2).sum())
            shares = f"given {weights @ given[inside]:.1%}, won {weights @ won[inside]:.1%}"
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
