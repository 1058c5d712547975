"""Chaos on screen."""

from rules_explorer.chaos import advice, board, editor, lesson, puzzles
from rules_explorer.kit import Kit, when_opened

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
    },
    forms={"stacks": editor.stacks_form},
)
