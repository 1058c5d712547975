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

Each entry is only part of a rule. Read it beside the whole rule, on the game's **Rules** page.
`python -m tools.refresh_readings` writes this page.
"""


def readings(game: Game) -> Iterator[str]:
    usual = game.all_options({})
    for rule in game.rulebook:
        sentences: dict[str, list[str]] = {}
        for clause in rule.clauses:
            if clause.kind is Kind.ASSUMED:
                needs = dict(filter(None, (rule.when, clause.when)))
                option = " and ".join(f"`{key}={value}`" for key, value in needs.items())
                sentences.setdefault(option, []).append(str(clause.text.fill(**usual | needs)))
        if sentences:
            yield " ".join([f"- **{rule.title}** (`{rule.id}`).", *sentences.pop("", [])])
        for option, texts in sentences.items():
            yield f"  - With {option}: {' '.join(texts)}"


def page() -> str:
    lines = [INTRODUCTION]
    for game in games().values():
        lines += [f"## {game.title}\n", *readings(game), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
