"""A blind check of the coach's explanations: can a reader pick the better move from them alone?

python -m benchmarks.coach_blind write QUESTIONS.md KEY.json
python -m benchmarks.coach_blind score ANSWERS.txt KEY.json    (lines such as "fire-3 B")

The two moves, and the sentence about each, come in random order. A mistake for which the coach has
no reason is asked too, so the reader can only guess at it.
"""

import argparse
import json
import re
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import rules_kernel as rk
from benchmarks.coach_ideas import mistakes
from rules_kernel.coach.judges import judge_for

QUESTIONS = 40  # for each game
TASK = """# Which move should the player make?

Each question gives two moves and what a coach said of them. Pick one from those words alone.
Answer every question on a line of its own, such as `fire-3 B`.
"""


def write(questions: Path, key: Path) -> None:
    rng, lines, answers = Random("blind"), [TASK], {}
    for game, about in rk.games().items():
        lines.append(f"## {about.title}\n")
        for number, (state, decision) in enumerate(islice(mistakes(game, "blind"), QUESTIONS), 1):
            moves, order = (decision.played, decision.best), rng.sample([0, 1], 2)
            first, second = (judge_for(state).named(state, moves[side]) for side in order)
            findings, told = decision.contrast.findings, str(decision.contrast.why)
            if findings:
                told = " ".join(str(findings[side].told) for side in order)
            told = re.sub(r"better|you chose", "", told, flags=re.IGNORECASE)
            lines.append(f"**{game}-{number}** A: {first}. B: {second}.\n{told}\n")
            answers[f"{game}-{number}"] = {
                "move": "AB"[order.index(1)],
                "explained": bool(findings),
            }
    questions.parent.mkdir(parents=True, exist_ok=True)
    questions.write_text("\n".join(lines), "utf-8")
    key.write_text(json.dumps(answers, indent=1), "utf-8")


def score(answers: Path, key: Path) -> None:
    given = dict(re.findall(r"(\w+-\d+)\W+([AB])\b", answers.read_text("utf-8")))
    tallies = {game: Counter[str]() for game in rk.games()}
    for name, truth in json.loads(key.read_text("utf-8")).items():
        is_right, explained = given.get(name) == truth["move"], truth["explained"]
        tallies[name.partition("-")[0]].update(
            asked=1, right=is_right, explained=explained, both=is_right and explained
        )
    for game, n in tallies.items():
        print(
            f"{game}: {n['right']} of {n['asked']}; with a reason, {n['both']} of {n['explained']}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["write", "score"])
    parser.add_argument("files", nargs=2, type=Path)
    given = parser.parse_args()
    {"write": write, "score": score}[given.action](*given.files)
