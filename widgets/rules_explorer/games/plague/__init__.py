"""Plague on screen."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from rules_explorer.explorer.kit import Kit, when_opened
from rules_explorer.games.plague import advice, board, decks, editing, lesson
from rules_explorer.games.plague.sandbox import Sandbox
from rules_kernel.plague import GAME
from rules_kernel.text import _


def _kit(options: Mapping[str, Any]) -> Kit:
    options = {key: value for key, value in options.items() if value is not None}
    return Kit(
        board=board.board,
        editing=editing.editing,
        habits=_("It leads high, wins a clean trick if it can, and otherwise gives a plague away."),
        odds=advice.chances,
        spoken=advice.spoken,
        tasks=lesson.TASKS,
        questions=lesson.QUESTIONS,
        examples=lesson.EXAMPLES,
        labs={
            "counting": partial(when_opened("plague.lab:CountingLab"), **options),
            "sandbox": partial(Sandbox, **options),
            "story": when_opened("plague.story:story"),
        },
        forms={"deck": decks.deck_option},
        box=decks.WhichDeck,
        suited_to=_kit,
        heeds={"": ("deck",)} | dict.fromkeys(["counting", "sandbox"], tuple(GAME.options)),
    )


KIT = _kit(GAME.all_options({}))
