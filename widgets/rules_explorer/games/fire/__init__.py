"""Escape from the Fire on screen."""

from rules_explorer.explorer.kit import Kit, when_opened, wording
from rules_explorer.games.fire import advice, board, lesson
from rules_kernel.text import _

KIT = Kit(
    board=board.board,
    odds=advice.chances,
    spoken=wording(bet=_("bet {what}"), draw=_("draw"), stop=_("stop")),
    tasks=lesson.TASKS,
    questions=lesson.QUESTIONS,
    examples=lesson.EXAMPLES,
    labs={"bets": when_opened("fire.lab:BettingLab")},
)
