"""The coach beside exact answers, which are found here by playing every line with the rules."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

import rules_kernel as rk
from benchmarks.coach_truth import played
from rules_kernel.chaos.search import forced_win
from rules_kernel.coach.judge import share_of
from rules_kernel.state import CHANCE, Move, State, unheard

CASES = 40
Case = tuple[State, dict[Move, float]]  # and the exact chance after each move that has one


class GameGoesOn(Exception):
    """Some line leads to another round, so there is no exact answer."""


def exact_chances(state: Any) -> dict[Move, float]:
    """With every secret on show and everyone playing best, if this round must end the game."""

    @cache
    def shares(node: Any) -> tuple[float, ...]:
        seats = range(len(node.players))
        if node.turn is None:
            return tuple(share_of(node, seat) for seat in seats)
        if node.round_number != state.round_number:
            raise GameGoesOn
        onward = {move: shares(in_order(node.after(move, unheard))) for move in node.moves()}
        if node.turn != CHANCE:
            return max(onward.values(), key=lambda found: found[node.turn])
        odds = node.odds().items()
        return tuple(sum(float(p) * onward[move][seat] for move, p in odds) for seat in seats)

    return {move: shares(state.after(move, unheard))[state.mover] for move in state.moves()}


def in_order(node: Any) -> Any:
    """The order in which coals came makes no difference, and would make the lines too many."""
    if node.game_id != "fire":
        return node
    return node.but(coals=tuple(tuple(sorted(coals)) for coals in node.coals))


def last_drawers(rng: Random) -> Iterator[State]:
    """Ana's chips are known, since her pawn stands on a mark, and her bet takes her to the goal."""
    while True:
        oven = {face: rng.randint(1, 2) for face in ("50", "25", "20", "10", "devil")}
        setup = {"chips": [1600, rng.randrange(1350, 1600, 10)], "oven": oven | {"100": 1}}
        state = rk.start("fire", ["Ana", "Ben"], setup=setup)
        bets = f"bet {rng.randrange(0, 100, 10)}", f"bet {rng.randrange(60, 200, 10)}"
        coal = f"coal {rng.choice([50, 25, 20, 10])}"
        for move in *bets, "draw", "coal 100", "stop", "draw", coal:
            state = state.play(move).state
        yield state


def last_tricks(rng: Random) -> Iterator[State]:
    """Of three players' last three tricks, when what the mover has seen fixes every hand."""
    while True:
        setup = {"rounds_won": [2, 2, 2]}
        for state in played("plague", rk.bots("plague")["simple"], str(rng.random()), setup=setup)[
            -10:-1
        ]:
            view = state.view(state.mover)
            if all(view.sample(rng) == state for _sample in range(30)):
                yield state


def forced_wins(rng: Random) -> Iterator[Case]:
    while True:
        for state in played("chaos", rk.bots("chaos")["simple"], str(rng.random()))[-8:-1]:
            if move := forced_win(state, 7):
                yield state, {move: 1.0}


def cases(game: str, rng: Random) -> Iterator[Case]:
    """Only those in which the choice makes a difference."""
    if game == "chaos":
        yield from forced_wins(rng)
    for state in last_drawers(rng) if game == "fire" else last_tricks(rng):
        try:
            chances = exact_chances(state)
        except GameGoesOn:
            continue
        if len({round(chance, 9) for chance in chances.values()}) > 1:
            yield state, chances


def errors(game: str, count: int) -> list[tuple[float, float]]:
    """For each case: what the advised move really loses, and the worst error in a chance."""
    found = []
    for _number, (state, exact) in zip(range(count), cases(game, Random("exact")), strict=False):
        given = {row["move"]: row["chance"] for row in rk.advise(state.view(state.mover))}
        best = next(iter(given))
        if game == "chaos":  # there may be several wins, so the advised one is proved afresh
            after = state.play(best).state
            replies = [after.play(move).state for move in after.moves()]
            exact = {best: float(all(forced_win(reply, 5) for reply in replies))}
            found.append((1 - exact[best], 1 - given[best]))
        else:
            worst = max(abs(given[move] - chance) for move, chance in exact.items())
            found.append((max(exact.values()) - exact[best], worst))
    return found


def agreement(game: str, times: float) -> Iterator[str]:
    if game in ("fire", "chaos", "plague"):
        found = errors(game, round(CASES * times))
        right, worst = sum(loss < 1e-9 for loss, _error in found), max(e for _loss, e in found)
        yield f"best move in {right} of {len(found)}; largest error {100 * worst:.2f} points"
