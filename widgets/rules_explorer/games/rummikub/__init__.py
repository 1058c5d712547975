"""Rummikub on screen."""

from rules_explorer.explorer.kit import Kit, when_opened
from rules_explorer.games.rummikub import advice, board, editions, editor, forms, lesson, puzzles

KIT = Kit(
    board=board.board,
    odds=advice.chances,
    tasks=lesson.TASKS,
    more_tasks={"rearranging": lesson.REARRANGING},
    questions=lesson.QUESTIONS,
    examples=lesson.EXAMPLES,
    puzzles={"rack": puzzles.series},
    labs={
        "draws": editor.DrawsLab,
        "opening": when_opened("rummikub.lab:OpeningLab"),
        "joker": when_opened("rummikub.lab:JokerLab"),
        "ask": editor.Ask,
    },
    forms=forms.FORMS,
    hints_on_board=True,
    editions=editions.EDITIONS,
    box=editions.which_edition,
)
