"""Chaos on screen."""

from rules_explorer.explorer.kit import Kit, when_opened
from rules_explorer.games.chaos import advice, board, editing, lesson, puzzles
from rules_kernel.text import _

KIT = Kit(
    board=board.board,
    odds=advice.chances,
    spoken=puzzles.said,
    tasks=lesson.TASKS,
    questions=lesson.QUESTIONS,
    examples=lesson.EXAMPLES,
    puzzles={"predict": puzzles.Predictions, "win": puzzles.Wins},
    labs={
        "heat": when_opened("chaos.board_labs:HeatMap"),
        "lengths": when_opened("chaos.chart_labs:Lengths"),
        "orders": when_opened("chaos.board_labs:Orders"),
        "advice": when_opened("chaos.chart_labs:AdviceTest"),
        "source": when_opened("chaos.source_lab:Source"),
    },
    editing=editing.editing,
    habits=_("It takes the largest lead in pieces that one move can give."),
)
