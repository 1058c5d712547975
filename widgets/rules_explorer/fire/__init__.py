"""Escape from the Fire on screen."""

from rules_explorer.fire import advice, board, lesson
from rules_explorer.kit import Kit
from rules_explorer.panel import Panel


def _betting_lab() -> Panel:
    from rules_explorer.fire.lab import BettingLab  # the charting library is slow to load

    return BettingLab()


KIT = Kit(
    board=board.board,
    odds=advice.chances,
    tasks=lesson.TASKS,
    questions=lesson.QUESTIONS,
    examples=lesson.EXAMPLES,
    labs={"bets": _betting_lab},
)
