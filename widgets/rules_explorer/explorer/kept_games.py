"""An explorer's games in the store, each as the text of a scenario file."""

from typing import Any
from uuid import uuid4

from rules_explorer.explorer.kit import kit_for
from rules_explorer.explorer.table import Table
from rules_explorer.ui.page.store import Store
from rules_kernel import loads

MOST_GAMES = 20  # of each of the five


class KeptGames:
    """A game gets a new key whenever it is put on a board, so two tabs never write to one."""

    def __init__(self, store: Store, table: Table, place: str) -> None:
        """`place` is the same for the explorer that takes this one's place after a reload."""
        self.store, self.table, self.place = store, table, place
        self.prefix = f"games/{table.match.game.id}/"
        self._kit = kit_for(table.match.game.id)
        self._key = uuid4().hex
        self._taken_from: dict[str, Any] = {}
        self._last_kept: object = None

    def others(self) -> dict[str, Any]:
        """Every kept game but the one on the board, newest first."""
        games = reversed(self.store.under(self.prefix).items())
        return {key: game for key, game in games if key not in (self._key, *self._taken_from)}

    def latest_here(self) -> str | None:
        return next((key for key, g in self.others().items() if g["place"] == self.place), None)

    def keep(self) -> bool:
        """Whether there was anything new to keep."""
        table, match = self.table, self.table.match
        now, draft = self._outline(), self._kit.pack_draft(table.draft)
        table.touched |= bool(draft)
        if not table.touched or not match.origin or now == self._last_kept:
            return False
        game = {
            "place": self.place,
            "file": table.dumps(),
            "draft": draft,
            "mode": table.mode,
            "about": match.title or match.state.players,
            "moves": match.node.tip().move_count,
        }
        # The copy that this game began from is part of it, unless its own page has played on.
        held = self.store.under(self.prefix)
        outdated = [key for key, was in self._taken_from.items() if held.get(key) == was]
        outdated += list(self.others())[MOST_GAMES - 1 :]
        changes = dict.fromkeys(outdated) | {self._key: game}
        self.store.keep({self.prefix + key: value for key, value in changes.items()})
        self._taken_from, self._last_kept = {}, now
        return True

    def _outline(self) -> object:
        """Changes whenever what is kept of the game would."""
        table, match = self.table, self.table.match
        draft = self._kit.pack_draft(table.draft)
        return match.node, match.size, match.title, match.seats, table.pending, table.mode, draft

    def take_as_kept(self) -> None:
        """A game that came back by itself is written again only once it changes."""
        self._last_kept = self._outline()

    def set_aside(self) -> None:
        """Before another game is put on the board."""
        self.keep()
        if not self.table.match.size:
            self.store.keep({self.prefix + key: None for key in (self._key, *self._taken_from)})
        self._key, self._taken_from, self._last_kept = uuid4().hex, {}, None

    def bring_back(self, key: str) -> None:
        game = self.others()[key]
        match = loads(game["file"])
        self.set_aside()
        self._taken_from = {key: game}
        if game["place"] == self.place:  # a game from a study page is not turned face up here
            self.table.study, self.table.choose_chance = game["mode"]
        self.table.open(match, waiting=True)
        if draft := game.get("draft"):
            self.table.draft = self._kit.unpack_draft(draft)
