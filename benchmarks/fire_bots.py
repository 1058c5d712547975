"""How often each Fire bot wins against the one below it: python benchmarks/fire_bots.py"""

from concurrent.futures import ProcessPoolExecutor

import rules_kernel as rk

GAMES = 400

if __name__ == "__main__":
    bots = rk.bots("fire")
    with ProcessPoolExecutor() as pool:
        for better, worse in ("simple", "random"), ("strong", "simple"):
            for count in 2, 4:
                rivals = {f"{worse} {number}": bots[worse] for number in range(1, count)}
                entrants = {better: bots[better], **rivals}
                row = rk.tournament("fire", entrants, GAMES, seed=1, executor=pool)[0]
                share = f"{row['wins'] / GAMES:.1%} ({row['low']:.1%} to {row['high']:.1%})"
                print(f"{better} against {count - 1} {worse}: {share}", flush=True)
