"""Escape from the Fire on screen."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from rules_explorer.explorer.kit import Kit, when_opened, wording
from rules_explorer.games.fire import advice, board, editing, lesson
from rules_kernel.text import _

LAB = when_opened("fire.lab:BettingLab")


def _suited_to(options: Mapping[str, Any]) -> Kit:
    return replace(
        KIT, labs={**KIT.labs, "bets": partial(LAB, options["oven"], options["double_pay"])}
    )


KIT = Kit(
    board=board.board,
    editing=editing.editing,
    habits=_("It bets 50 to 100, and draws until its own haul reaches its bet."),
    odds=advice.chances,
    preview=advice.preview,
    spoken=wording(bet=_("bet {what}"), draw=_("draw"), stop=_("stop")),
    tasks=lesson.TASKS,
    questions=lesson.QUESTIONS,
    examples=lesson.EXAMPLES,
    labs={"bets": LAB, "story": when_opened("fire.story:story")},
    suited_to=_suited_to,
    heeds={"bets": ("oven", "double_pay")},
)
