"""The coach: is it right, strong and quick? docs/coach.md has the method and the figures.

pip install -e ".[benchmarks]"
python -m benchmarks.coach [PART...] [GAME...] [--times N]    (N times as many games)
"""

import argparse

import rules_kernel as rk
from benchmarks import coach_exact, coach_ideas, coach_speed, coach_strength, coach_truth

PARTS = {
    "calibration": coach_truth.calibration,
    "losses": coach_truth.losses,
    "ideas": coach_ideas.wins,
    "tags": coach_ideas.tags,
    "blame": coach_ideas.blame,
    "exact": coach_exact.agreement,
    "strength": coach_strength.against_careful,
    "spiel": coach_strength.against_open_spiel,
    "speed": coach_speed.speed,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="PART_OR_GAME")
    parser.add_argument("--times", type=float, default=1)
    given = parser.parse_args()
    if unknown := set(given.names) - {*PARTS, *rk.games()}:
        parser.error(f"{unknown.pop()} is none of {', '.join([*PARTS, *rk.games()])}")
    for part in [name for name in given.names if name in PARTS] or PARTS:
        for game in [name for name in given.names if name in rk.games()] or rk.games():
            for line in PARTS[part](game, given.times):
                print(f"{part}, {game}: {line}", flush=True)
