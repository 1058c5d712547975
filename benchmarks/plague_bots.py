"""How often each Plague bot beats three of the next weaker kind. A fair share is 25%."""

import rules_kernel as rk

GAMES = 400


def main() -> None:
    bots = rk.bots("plague")
    for better, worse in ("simple", "random"), ("strong", "simple"):
        entrants = {"Ana": bots[better]} | dict.fromkeys(["Ben", "Cy", "Dara"], bots[worse])
        row = rk.tournament("plague", entrants, GAMES, seed=1)[0]
        share = f"{row['wins'] / GAMES:.1%} ({row['low']:.1%} to {row['high']:.1%})"
        print(f"{better} against {worse} wins {share}", flush=True)


if __name__ == "__main__":
    main()
