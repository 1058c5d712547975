"""How often each Rummikub bot wins against the one below it: python benchmarks/rummikub_bots.py"""

import rules_kernel as rk

GAMES = 100

if __name__ == "__main__":
    bots = rk.bots("rummikub")
    for better, worse in ("simple", "random"), ("strong", "simple"):
        row = rk.tournament("rummikub", {better: bots[better], worse: bots[worse]}, GAMES, 1)[0]
        print(f"{better} beats {worse}: {row['wins']:.0f} ({row['low']:.1%} to {row['high']:.1%})")
