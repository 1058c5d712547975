"""An explorer's way into an edit and out of it. The edit is kept in the store meanwhile."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from rules_explorer.explorer.detour import DetourView
from rules_explorer.explorer.editing.edit import Edit
from rules_explorer.explorer.editing.editor import Editor
from rules_explorer.explorer.editing.spots import Editing
from rules_explorer.explorer.kept_games import KeptGames
from rules_explorer.ui.undo import BRING_BACK, Undo
from rules_kernel import Match, RulesError
from rules_kernel.state import FACE_UP
from rules_kernel.text import _

TITLE = _("Edited position")


class Edits:
    def __init__(
        self, view: DetourView, kept: KeptGames, aside: Undo, play: Callable[[Match], None]
    ) -> None:
        """An edit comes back where a kept game would. `play` puts its game on the board."""
        self.view, self.games, self.aside, self.play = view, kept, aside, play
        self._kept: object = None  # the result that is in the store

    @property
    def key(self) -> str:
        return self.games.place and f"edits/{self.view.game.id}/{self.games.place}"

    @property
    def editing(self) -> Editing:
        if not self.view.kit.editing:
            raise RulesError(_("The board of {game} cannot be edited.", game=self.view.game.title))
        return self.view.kit.editing

    def begin(self) -> None:
        if not self.resume():
            table = self.view.table
            node = next(node for node in table.match.node.ancestry() if node.state.turn is not None)
            self._show(Edit.of(self.editing, node.state.view(table.viewer), Random()))

    def resume(self) -> bool:
        """Take up an edit that a reload cut short, if the one who began it is looking."""
        kept = self.key and self.view.store.get(self.key)
        if not kept or kept["viewer"] != self.view.table.viewer:
            return False
        self.view.store.keep({self.key: None})  # should it be damaged, it is in the way only once
        self._bring_back(kept)
        return True

    def _bring_back(self, kept: dict[str, Any]) -> None:
        if kept["viewer"] != self.view.table.viewer:
            raise RulesError(_("That edit shows another player's secrets."))
        self._show(Edit.unpacked(self.editing, self.view.game.id, kept))

    def _show(self, edit: Edit) -> None:
        start, cancel = partial(self._start, edit), partial(self._cancel, edit)
        self.view.turn_to(Editor(self.view, edit, self.view.table.viewer != FACE_UP, start, cancel))

    def _packed(self, edit: Edit) -> dict[str, Any]:
        return edit.packed() | {"viewer": self.view.table.viewer}

    def keep(self) -> None:
        """Store the edit on the board, or forget the one that has left it."""
        edit = self.view.detour.edit if isinstance(self.view.detour, Editor) else None
        result = edit.results[-1] if edit and edit.changes else None
        if self.key and result is not self._kept:
            self.view.store.keep({self.key: self._packed(edit) if edit and result else None})
            self._kept = result

    def _is_open(self, edit: Edit) -> bool:
        """A second tap can come after the editor has gone."""
        return isinstance(self.view.detour, Editor) and self.view.detour.edit is edit

    def _start(self, edit: Edit) -> None:
        if self._is_open(edit) and not edit.fault:
            self.view.turn_to(None)
            self.play(Match(edit.state, title=str(TITLE)))

    def _cancel(self, edit: Edit) -> None:
        if self._is_open(edit):
            self.view.turn_to(None)
            if edit.changes:
                again = partial(self._bring_back, self._packed(edit))
                self.aside.offer(_("Your edit was put aside."), again, BRING_BACK)
