"""How often each bot beats a table of the next weaker kind: python benchmarks/bots.py [GAME...]"""

import sys
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import rules_kernel as rk

# For each game: the players, the games to play, and the options.
TABLES: dict[str, list[tuple[int, int, dict[str, Any]]]] = {
    "fire": [(2, 400, {}), (4, 400, {})],
    "for_sale": [(4, 400, {"edition": "auctioneer"}), (4, 400, {"edition": "published"})],
    "plague": [(4, 400, {})],
    "rummikub": [(2, 100, {})],
}

if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for game in sys.argv[1:] or TABLES:
            bots = rk.bots(game)
            for players, games, options in TABLES[game]:
                for better, worse in ("simple", "random"), ("careful", "simple"):
                    rivals = {f"{worse} {number}": bots[worse] for number in range(1, players)}
                    entrants = {better: bots[better], **rivals}
                    row = rk.tournament(game, entrants, games, 1, executor=pool, **options)[0]
                    share = f"{row['wins'] / games:.1%} ({row['low']:.1%} to {row['high']:.1%})"
                    print(game, *options.values(), f"{better} v {players - 1} {worse}: {share}")
