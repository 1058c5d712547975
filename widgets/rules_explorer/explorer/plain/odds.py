"""The odds of any game: what chance can do now, or straight after a move."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import Any

from rules_explorer.explorer.plain.board import spoken
from rules_kernel.game import Game
from rules_kernel.state import CHANCE, FACE_UP, Move, View, unheard
from rules_kernel.text import Text, _

MOVES_LOOKED_AT, MOST_LISTS, MOST_LINES = 50, 4, 24


def odds_in(game: Game, view: View[Any]) -> Iterator[tuple[Text, Fraction | None]]:
    """Give headings, and under each the outcomes with their chances."""
    for heading, odds in islice(_lists(game, view), MOST_LISTS):
        yield heading, None
        for move, chance in islice(odds.items(), MOST_LINES):
            yield spoken(game, move), chance
        if rest := list(odds.values())[MOST_LINES:]:
            yield _("Something else"), sum(rest, Fraction(0))


def _lists(game: Game, view: View[Any]) -> Iterator[tuple[Text, dict[Move, Fraction]]]:
    state = view.position
    if game.has_secrets and view.seat != FACE_UP:
        if state.turn is not None and (odds := view.odds()):  # a blank cannot be played on from
            yield _("What chance could bring, from all that you have not seen:"), odds
    elif state.turn == CHANCE:
        yield _("What chance can do now:"), state.odds()
    else:
        for move in islice(state.moves(), MOVES_LOOKED_AT):
            if odds := state.after(move, unheard).odds():
                yield _("What chance can do after “{move}”:", move=spoken(game, move)), odds
