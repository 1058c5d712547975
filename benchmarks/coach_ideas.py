"""Whether each idea wins more games, and how many of a beginner's mistakes the ideas explain."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from itertools import count, islice, pairwise
from random import Random
from typing import Any

import rules_kernel as rk
from benchmarks.coach_truth import beginner, played
from rules_kernel.coach.ideas import Idea, ideas_of
from rules_kernel.coach.judge import by_chance, share_of
from rules_kernel.coach.judges import judge_for
from rules_kernel.coach.review import Decision, decision_at
from rules_kernel.game import Strategy
from rules_kernel.rummikub.solver import best_play
from rules_kernel.state import CHANCE, Move, State, View, unheard
from rules_kernel.stats.intervals import mean_and_margin

MISTAKES = 100
GAMES = {"fire": 100, "chaos": 200, "for_sale": 150, "plague": 300, "rummikub": 100}
PLAYERS = {"rummikub": ["Ana", "Ben"]}
# Whole games of these are slow, so they begin near the end.
SETUPS = {"plague": {"rounds_won": [2, 2, 2]}, "fire": {"chips": [1200, 1200, 1200]}}
LAYING_GAMES = 8


def simple(view: View[Any], rng: Random) -> Move:
    return rk.bots(view.position.game_id)["simple"](view, rng)


def at_random(view: View[Any], rng: Random) -> Move:
    return rng.choice(view.moves())


def careless(view: View[Any], rng: Random) -> Move:
    """Bids as the simple bot does in For Sale, but offers and sells at random."""
    return simple(view, rng) if view.position.bidders else at_random(view, rng)


def prone_to(move: Move, view: View[Any], rng: Random) -> Move:
    """Plays as the simple bot does, but makes this move half the time that it may."""
    return move if move in view.moves() and rng.random() < 1 / 2 else simple(view, rng)


def solver(view: View[Any], rng: Random) -> Move:
    """Lays all the tiles that it can, in Rummikub."""
    return best_play(view) or view.moves()[-1]


# An idea can only help a player who lacks it. Where the beginner mostly follows it already, or
# loses too often for it to show, these are the player and the rivals, by idea or by game.
TABLES: dict[str, tuple[Strategy, Strategy]] = {
    "plague": (at_random, at_random),
    "for_sale": (careless, simple),
    "pay_for_the_gap": (beginner, beginner),
    "stop_in_time": (partial(prone_to, "draw"), simple),
    "hold_back": (solver, solver),
}


def following(idea: Idea[Any], player: Strategy, view: View[Any], rng: Random) -> Move:
    """The player's move, changed for any that the idea prefers."""
    move = player(view, rng)
    for other in judge_for(view.position).candidates(view.position):
        if other != move and idea.compare(view, move, other):
            move = other
    return move


@cache
def result(game: str, number: int, player: Strategy, rival: Strategy) -> tuple[float, int]:
    """One seat's share of the win and its points, with the luck of the game of that number."""
    state = rk.start(game, PLAYERS.get(game), setup=SETUPS.get(game))
    seat = number % len(state.players)
    luck, *whims = (Random(f"ideas {number} {n}") for n in range(len(state.players) + 1))
    while state.turn is not None:
        if state.turn == CHANCE:
            move = by_chance(state, luck)
        else:
            bot = player if state.turn == seat else rival
            move = bot(state.view(state.turn), Random(whims[state.turn].random()))
        state = state.after(move, unheard)
    return share_of(state, seat), state.points()[seat]


def gain(game: str, idea: Idea[Any], games: int) -> str:
    """How much more a player wins by following the idea, in the same games."""
    player, rival = TABLES.get(idea.id) or TABLES.get(game) or (beginner, simple)
    gaps = []
    for number in range(games):
        taught = result(game, number, partial(following, idea, player), rival)
        plain = result(game, number, player, rival)
        gaps.append((taught[0] - plain[0], taught[1] - plain[1]))
    (won, margin), points = (mean_and_margin(list(part)) for part in zip(*gaps, strict=True))
    scored = f", and {points[0]:+.1f} ± {points[1]:.1f} points" * (game == "rummikub")
    return f"{idea.id}: {100 * won:+.1f} ± {100 * margin:.1f} wins in 100{scored} ({games} games)"


def wins(game: str, times: float) -> Iterator[str]:
    for idea in ideas_of(game).values():
        yield gain(game, idea, round(GAMES[game] * times))


def mistakes(game: str, seed: str) -> Iterator[tuple[State, Decision]]:
    """The clear mistakes of beginners who play each other, at about twelve decisions a game."""
    for number in count():
        states = played(game, beginner, f"{seed} {number}")
        turns = [n for n, s in enumerate(states[:-1]) if s.turn != CHANCE]
        for turn in Random(number).sample(turns, min(12, len(turns))):
            decision = decision_at(states[turn], _last_move(states[turn + 1]))
            if decision.is_mistake:
                yield states[turn], decision


def _last_move(state: State) -> Move:
    assert state.history
    return state.history.move


def tags(game: str, times: float) -> Iterator[str]:
    found = islice(mistakes(game, "tags"), total := round(MISTAKES * times))
    themes = Counter(decision.contrast.theme for _state, decision in found)
    yield f"{total - themes[None]} of {total} mistakes have an idea: {dict(themes.most_common())}"


def blame(game: str, times: float) -> Iterator[str]:
    """How many of the solver's own lays in Rummikub are called mistakes."""
    if game != "rummikub":
        return
    lays = clear = blamed = draws = 0
    for number in range(round(LAYING_GAMES * times)):
        states = played(game, solver, f"blame {number}")
        earlier: dict[int, list[Decision]] = {}
        for state, after in pairwise(states):
            if (move := _last_move(after)).startswith("lay"):
                own, decision = earlier.setdefault(state.mover, []), decision_at(state, move)
                own.append(decision.after(own))
                lays, clear = lays + 1, clear + decision.is_mistake
                blamed += own[-1].is_mistake
                draws += next(iter(decision.options)) == "draw"
    yield f"{blamed} of {lays} lays are blamed; {clear} would be, if a habit were blamed every time"
    yield f"the advice is to draw in {draws} of those positions"
