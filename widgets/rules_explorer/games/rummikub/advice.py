"""The odds beside the board."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from rules_explorer.explorer.kit import Chance, Moment
from rules_kernel import RulesError
from rules_kernel.rummikub import odds
from rules_kernel.rummikub.pieces import JOKER, read_table
from rules_kernel.rummikub.rules import Rummikub, added_tiles
from rules_kernel.rummikub.words import names_of
from rules_kernel.state import FACE_UP, Move, View
from rules_kernel.text import Text, _, pgettext

MOST_NAMED = 12

draws = lru_cache(maxsize=16)(odds.draws)


def chances(moment: Moment[Rummikub]) -> Sequence[Chance]:
    view: View[Rummikub] = moment.view
    try:
        possible = draws(view) if moment.can_move else []
    except RulesError as error:
        return [Chance(error.reason)]
    if not possible:
        return ()
    helpful = [draw.tile for draw in possible if draw.gain]
    if view.position.has_opened:
        label = _("A draw lets you lay more than you can now")
    else:
        label = _("A draw gives you an opening, or a longer one")
    joker = sum((draw.chance for draw in possible if draw.tile == JOKER), Fraction(0))
    lines = [Chance(label, odds.chance_of_help(possible)), Chance(_("It is a joker"), joker)]
    if 0 < len(helpful) <= MOST_NAMED:
        lines.append(Chance(_("The tiles that help: {tiles}.", tiles=names_of(helpful))))
    if view.seat == FACE_UP:
        basis = _("Exact, for the {count} tiles in the pool, if the table stays as it is.")
    else:
        basis = _("Exact, for the {count} tiles you cannot see, if the table stays as it is.")
    return [*lines, Chance(basis.fill(count=sum(draw.copies for draw in possible)))]


def spoken(state: Rummikub, move: Move) -> Text:
    if move in ("draw", "pass"):
        return pgettext("a tile", "draw") if move == "draw" else _("pass")
    tiles = added_tiles(state.table, read_table(move.removeprefix("lay ")))
    return _("lay {tiles}", tiles=names_of(tiles))
