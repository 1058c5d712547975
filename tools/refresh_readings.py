"""Write docs/readings.md from the rulebooks.

python -m tools.refresh_readings
"""

from collections.abc import Iterator
from pathlib import Path

from rules_kernel.game import Game, games
from rules_kernel.rulebook import Kind

PAGE = Path(__file__).resolve().parent.parent / "docs" / "readings.md"
INTRODUCTION = """# Rules that we assumed

We follow Persian rulebooks of the games. Sometimes a rulebook is silent or unclear, and no
description of the published game helps. We then chose a rule, and the lessons label it
"our reading". This page lists all such choices. If your box says otherwise, your box is right.

`python -m tools.refresh_readings` writes this page.
"""


def readings(game: Game) -> Iterator[str]:
    usual = game.all_options({})
    for rule in game.rulebook:
        sentences = []
        for clause in rule.clauses:
            if clause.kind is Kind.ASSUMED:
                needs = dict(filter(None, (rule.when, clause.when)))
                option = " and ".join(f"`{key}={value}`" for key, value in needs.items())
                sentence = str(clause.text.fill(**usual | needs))
                sentences.append(f"With {option}: {sentence}" if option else sentence)
        if sentences:
            yield f"- **{rule.title}** (`{rule.id}`). {' '.join(sentences)}"


def page() -> str:
    lines = [INTRODUCTION]
    for game in games().values():
        lines += [f"## {game.title}\n", *readings(game), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
