"""Hints in steps: whether there is a play, then which tiles, then each move of it."""

from functools import lru_cache
from typing import NamedTuple

from rules_explorer.games.rummikub.draft import Draft, Layout, Pile
from rules_explorer.games.rummikub.steps import Step, steps_to
from rules_kernel.rummikub.rules import Rummikub
from rules_kernel.rummikub.solver import best_table
from rules_kernel.rummikub.words import names_of
from rules_kernel.text import Text, _, ngettext

WHETHER, WHICH = 1, 2
HOW = _("How?")


class Hint(NamedTuple):
    text: Text | None = None
    marked: Pile = ()
    label: Text = _("Hint")
    onward: Draft | None = None  # what the button leads to, if there is more to tell
    must_draw: bool = False
    left_behind: Pile = ()  # the rest of the sets that the marked tiles came from


def step_back(draft: Draft) -> Draft:
    """In a walk-through, to its step before."""
    return Draft(draft.layouts[:-1], hint=draft.hint - 1 if draft.hint > WHICH else 0)


@lru_cache(maxsize=16)
def _solution(state: Rummikub, layout: Layout, rack: Pile, goal: str) -> list[Step]:
    table = best_table(state, state.rack, goal)
    return steps_to(layout, rack, table) if table else []


def hint_for(state: Rummikub, layout: Layout, rack: Pile, draft: Draft, goal: str) -> Hint:
    """`layout` and `rack` are as they were when the turn began."""
    onward = draft._replace(picked=(), hint=draft.hint + 1)
    if not draft.hint:
        return Hint(onward=onward)
    steps = _solution(state, layout, rack, goal)
    if not steps:
        if not state.has_opened:
            text = _("Your rack has no opening worth {opening} yet.", opening=state.opening)
        else:
            text = _("None of your tiles can be laid, however you rearrange the table.")
        return Hint(text, must_draw=True)
    own = tuple(token for step in steps for token in step.moved if token in rack)
    if draft.hint == WHETHER:
        text = ngettext("There is a play: {n} tile.", "There is a play: {n} tiles.", len(own))
        if len(own) < len(rack):  # a lay that does not win can be worse than drawing
            text = ngettext(
                "It is possible to lay {n} tile, but that may not be the best move.",
                "It is possible to lay {n} tiles, but that may not be the best move.",
                len(own),
            )
        return Hint(text, (), _("Which?"), onward)
    done = draft.hint - WHICH
    if done < len(steps):
        # The moves begin from the turn's first position; what was tried stays a step back.
        onward = draft.then(steps[done].layout)._replace(hint=draft.hint + 1)
    if not done:
        text = _("You can lay {tiles}.", tiles=names_of(token.tile for token in own))
        return Hint(text, own, HOW, onward)
    step = steps[done - 1]
    text = _("Step {done} of {count}: {move}", done=done, count=len(steps), move=step.text)
    more = onward if done < len(steps) else None
    return Hint(text, step.moved, _("Next"), more, left_behind=step.left_behind)
