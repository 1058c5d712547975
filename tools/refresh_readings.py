"""Write docs/readings.md from the rulebooks.

python -m tools.refresh_readings
"""

from collections.abc import Iterator
from pathlib import Path

from rules_kernel.game import Game, games
from rules_kernel.rulebook import Kind

PAGE = Path(__file__).resolve().parent.parent / "docs" / "readings.md"
INTRODUCTION = """# The readings that we assumed

The rules follow Persian accounts of the games. Where one is silent, unclear or contradicts itself,
and no account of the published game settles it, we chose. These are all such sentences, as the
lessons show them with the badge "our reading". If your box says otherwise, your box is right.

`python -m tools.refresh_readings` writes this page from the rulebooks.
"""


def readings(game: Game) -> Iterator[str]:
    usual = game.all_options({})
    for rule in game.rulebook:
        for clause in rule.clauses:
            if clause.kind is Kind.ASSUMED:
                needs = dict(filter(None, (rule.when, clause.when)))
                option = ", ".join(f"`{key}`: {str(value).lower()}" for key, value in needs.items())
                yield f"| `{rule.id}` | {clause.text.fill(**usual | needs)} | {option} |"


def page() -> str:
    lines = [INTRODUCTION]
    for game in games().values():
        heading = f"## {game.title}\n\n| rule | our reading | only with |\n|---|---|---|"
        lines += [heading, *readings(game), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
