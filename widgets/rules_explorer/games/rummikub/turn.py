"""Where every tile is at one moment, once the draft is laid over the position."""

from rules_explorer.explorer.kit import Moment
from rules_explorer.games.rummikub.draft import (
    Draft,
    Layout,
    Proposal,
    by_colour,
    by_number,
    faces,
    table_of,
    tokens_for,
)
from rules_explorer.games.rummikub.hints import Hint, hint_for
from rules_kernel import CHANCE, RulesError
from rules_kernel.rummikub.pieces import read_table
from rules_kernel.rummikub.rules import Rummikub, added_tiles, lay_move
from rules_kernel.rummikub.words import Deed
from rules_kernel.state import FACE_UP

BY_NUMBER, BY_COLOUR = "by number", "by colour"


class Turn:
    def __init__(self, moment: Moment[Rummikub], goal: str = "tiles", alone: bool = False) -> None:
        """`alone` leaves out the other players and the pool."""
        state = self.state = moment.view.position
        self.alone, self.space, self.with_hints = alone, moment.space, moment.with_hints
        self.active = moment.can_move and state.turn not in (None, CHANCE)
        self.deed = moment.detail if isinstance(moment.detail, Deed) else None
        self.seat = self._seat_in_front(moment.view.seat)
        self.draft = moment.draft if isinstance(moment.draft, Draft) else Draft()
        self.order = moment.preference or BY_COLOUR

        piles = tokens_for((*state.table, *state.racks, *state.shown))
        sets, seats = len(state.table), len(state.racks)
        self.start, self.racks, self.shown = (
            piles[:sets],
            piles[sets:][:seats],
            piles[sets + seats :],
        )
        self.own = self.racks[self.seat]
        self.layout = self.draft.layouts[-1] if self.draft.layouts else self.start
        self.asking = isinstance(moment.draft, Proposal)
        if isinstance(moment.draft, Proposal):
            self.layout = self._attempted(moment.draft.lay)
        elif moment.refused and not self.active:
            self.layout = self._attempted(moment.refused)
        lying = {token for pile in self.layout for token in pile}
        loose = (token for pile in (*self.start, self.own) for token in pile if token not in lying)
        self.rack = tuple(sorted(loose, key=by_number if self.order == BY_NUMBER else by_colour))
        self.table = table_of(self.layout)
        self.changed = lay_move(self.table) != lay_move(state.table)
        self.hint = (
            hint_for(state, self.start, self.own, self.draft, goal) if self.active else Hint()
        )

    def _seat_in_front(self, viewer: int | None) -> int:
        if viewer is not None and viewer != FACE_UP:
            return viewer
        if self.state.phase == "setup":
            return 0
        if viewer == FACE_UP and self.deed and not self.active:
            return self.deed.seat
        return self.state.mover

    def _attempted(self, move: str) -> Layout:
        """A lay as it would look, if it can be made from the tiles that are here."""
        try:
            table = read_table(move.removeprefix("lay"))
        except RulesError:
            return self.start
        spare = [token for pile in (*self.start, self.own) for token in pile]
        if added_tiles((faces(spare),), table):
            return self.start
        return tuple(
            tuple(spare.pop(faces(spare).index(tile)) for tile in tiles) for tiles in table
        )
