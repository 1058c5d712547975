"""Rummikub on screen."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from rules_explorer.explorer.kit import Kit, when_opened
from rules_explorer.games.rummikub import advice, board, editing, editions, editor, lesson, puzzles
from rules_explorer.games.rummikub.draft import packed, unpacked
from rules_kernel.rummikub import GAME
from rules_kernel.text import _

OPENING = "opening", "opening_sets"


def _suited_to(options: Mapping[str, Any]) -> Kit:
    """The editions count a blocked game differently, so its example is played by the one in use."""
    rule = GAME.rule("rummikub.blocked")
    example = replace(rule.example, options={"blocked": options["blocked"]})
    opening = {key: options[key] for key in OPENING}
    labs = {name: partial(lab, **opening) for name, lab in KIT.labs.items()}
    return replace(KIT, labs=labs, rule_examples={rule.id: example})


KIT = Kit(
    board=board.board,
    odds=advice.chances,
    spoken=advice.spoken,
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
        "story": when_opened("rummikub.story:story"),
    },
    editing=editing.editing,
    habits=_("It lays its sets and adds single tiles, but never rearranges the table."),
    pack_draft=packed,
    unpack_draft=unpacked,
    hints_on_board=True,
    editions=editions.EDITIONS,
    box=editions.which_edition,
    suited_to=_suited_to,
    # No lab reaches a blocked game, so an edition's options can be given whole.
    heeds=dict.fromkeys(["draws", "opening", "joker", "ask", "story"], (*OPENING, "blocked"))
    | {"": ("opening_sets", "blocked")},
)
