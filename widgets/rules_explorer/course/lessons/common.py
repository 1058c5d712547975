"""The steps that every lesson takes, and the figures of a full oven."""

from collections.abc import Sequence

from rules_explorer.course.parts import Activity, Exercise, Explain, OnScreen, Part
from rules_kernel.fire.pieces import FULL_OVEN, worth_of

COAL_COUNT, DEVILS, WORTH = sum(FULL_OVEN), FULL_OVEN[-1], worth_of(FULL_OVEN)
SAFE = COAL_COUNT - DEVILS


def trying(play: str, pool: str, simulate: str) -> list[Part]:
    return [
        "## Play",
        OnScreen(play),
        Activity("play"),
        "## Pool the class's results",
        OnScreen("Download your results and hand them in, or add them to the tally on the board."),
        pool,
        Activity("pool"),
        OnScreen("## Simulate"),
        OnScreen(simulate),
        Activity("simulate"),
        "## Work it out exactly",
    ]


def closing(why: Explain, exit_ticket: Exercise, stretch: Exercise) -> list[Part]:
    return [
        "## Before you go",
        why,
        exit_ticket,
        Activity("finish"),
        "## If you have time",
        stretch,
    ]


def table(*rows: Sequence[object]) -> str:
    lines = [" | ".join(map(str, cells)) for cells in rows]
    lines.insert(1, " | ".join([":--", *["--:"] * (len(rows[0]) - 1)]))
    return "\n".join(f"| {line} |" for line in lines)


def timing(*steps: tuple[int, str]) -> list[tuple[int, str]]:
    """The lesson's own steps, between the ones that all share."""
    return [
        (5, "Students open the link, type their name, read the question and commit to a guess."),
        *steps,
        (6, "Explain why, and the exit ticket. Students download their work and hand it in."),
    ]
