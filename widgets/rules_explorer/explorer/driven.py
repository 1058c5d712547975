"""A table that a notebook's code can move and observe, as it does any widget of ipywidgets."""

from typing import Any

import traitlets

from rules_explorer.explorer.detour import DetourView
from rules_explorer.explorer.table import Playback, Table
from rules_kernel import Match, RulesError
from rules_kernel.state import Move
from rules_kernel.text import _


class DrivenView(DetourView):
    position = traitlets.CInt(help="How many steps of the timeline have been shown.")
    last_position = traitlets.Int(read_only=True, help="How many steps the timeline has.")
    state = traitlets.Any(read_only=True, help="The state after the move that is in view.")

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._given = table.match

    @property
    def match(self) -> Match:
        """The game on the board."""
        return self.table.match

    def play(self, *moves: Move) -> None:
        """Make these moves for the people at the table. Chance and the bots move in between.

        With no move, it only plays on to a person's turn. Raises IllegalMove for a move that
        the rules refuse; the moves before it stay.
        """
        self._check_free()
        with self.visitor.served():
            self._yield_to_code(plays=True)
            try:
                self._play_on()
                for move in moves:
                    self._play(move)
                    self._play_on()
            finally:
                self.refresh()

    def _play_on(self) -> None:
        self.table.carry_on()
        while self.table.playback is not Playback.PAUSED and self.table.people:
            self.table.skip()

    def _play(self, move: Move) -> None:
        table, holder = self.table, self.table.holder
        if table.needs_handover():
            table.take_device()
        try:
            table.play(move)
        finally:
            table.holder = holder  # a move from code uncovers nobody's secrets
        if table.refusal:
            raise table.refusal

    def _yield_to_code(self, plays: bool) -> None:
        """Called before code moves the board, or with `plays`, makes moves on it."""

    def _check_free(self) -> None:
        if self.detour:
            raise RulesError(_("Go back to the game first. Its board is showing something else."))

    @traitlets.validate("position")
    def _on_the_timeline(self, proposal: Any) -> int:
        """A place past either end means that end, as it does for a slider."""
        if proposal.value != self.table.place():
            self._check_free()
            self._yield_to_code(plays=False)
        return int(max(0, min(proposal.value, self._last_place())))

    @traitlets.observe("position")
    def _seek(self, change: Any) -> None:
        if change.new != self.table.place():
            self.act(self.table.seek)(change.new)

    def tell_observers(self) -> None:
        """The end moves out first and in last, so that a linked slider never cuts a value short."""
        self.set_trait("last_position", max(self.last_position, self._last_place()))
        self.position = self.table.place()
        self.set_trait("last_position", self._last_place())
        self.set_trait("state", self.match.state)

    def _last_place(self) -> int:
        return self.match.node.tip().event_count
