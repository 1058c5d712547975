"""The search's known values and the careful bot's strength: python benchmarks/chaos.py"""

import time
from concurrent.futures import ProcessPoolExecutor
from random import Random

import rules_kernel as rk
from rules_kernel.chaos.analysis.puzzles import positions
from rules_kernel.chaos.search import forced_win

FASTEST_WINS = {3: 5, 4: 7, 5: 9, 6: 11, 7: 13}  # pieces each: plies, computed independently
GAMES = 200


def prove_wins() -> None:
    for pieces, plies in FASTEST_WINS.items():
        state, began = rk.start("chaos", pieces=pieces), time.process_time()
        move = forced_win(state, plies, budget=20_000_000)
        seconds = time.process_time() - began
        assert move is not None
        assert forced_win(state, plies - 1) is None
        assert pieces != 7 or move == "place c2"
        print(f"{pieces} pieces: {move} wins within {plies} plies ({seconds:.2f} s)", flush=True)


def time_the_careful_bot() -> None:
    for size in 3, 9:
        seconds = []
        for number, state in zip(range(120), positions(1, size), strict=False):
            if number % 4 == 0:
                began = time.process_time()
                rk.bots("chaos")["careful"](state.view(0), Random(0))
                seconds.append(time.process_time() - began)
        print(f"{size}×{size}: the careful bot's slowest answer took {max(seconds):.2f} s")


def play_tournaments() -> None:
    bots = rk.bots("chaos")
    with ProcessPoolExecutor() as pool:
        for rival in "random", "simple":
            entrants = {"careful": bots["careful"], rival: bots[rival]}
            print(rival, rk.tournament("chaos", entrants, GAMES, 1, executor=pool)[0], flush=True)


if __name__ == "__main__":
    prove_wins()
    time_the_careful_bot()
    play_tournaments()
