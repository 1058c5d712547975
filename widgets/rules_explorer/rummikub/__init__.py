"""Rummikub on screen."""

from rules_explorer.kit import Kit
from rules_explorer.panel import Panel
from rules_explorer.rummikub import advice, board, editor, forms, lesson, puzzles


def _opening_lab() -> Panel:
    from rules_explorer.rummikub.lab import OpeningLab  # the charting library is slow to load

    return OpeningLab()


def _joker_lab() -> Panel:
    from rules_explorer.rummikub.lab import JokerLab

    return JokerLab()


KIT = Kit(
    board=board.board,
    odds=advice.chances,
    tasks=lesson.TASKS,
    more_tasks={"rearranging": lesson.REARRANGING, "puzzles": puzzles.PUZZLES},
    questions=lesson.QUESTIONS,
    examples=lesson.EXAMPLES,
    labs={
        "draws": editor.DrawsLab,
        "opening": _opening_lab,
        "joker": _joker_lab,
        "ask": editor.Ask,
    },
    forms=forms.FORMS,
    hints_on_board=True,
)
