"""An explorer's games in the store. journal.py has the form of each."""

from collections.abc import Callable
from typing import Any, NamedTuple
from uuid import uuid4

from rules_explorer.explorer.journal import PARTS, Journal, read
from rules_explorer.explorer.kit import kit_for
from rules_explorer.explorer.table import Table
from rules_explorer.ui.page.store import Store
from rules_kernel import Match, RulesError
from rules_kernel.text import _

MOST_GAMES = 20  # of each of the five


class Place(NamedTuple):
    """Where a game was played. It comes back by itself only to the same `start`."""

    start: str = ""  # the same for the explorer that takes this one's place after a reload
    cell: str = ""  # the same under another edition or deck too


NOWHERE = Place()


class KeptGames:
    """A game gets a new key whenever it is put on a board, so two tabs never write to one."""

    def __init__(self, store: Store, table: Table, place: Place) -> None:
        self.store, self.table = store, table
        self.place, self.cell = place
        self.prefix = f"games/{table.match.game.id}/"
        self._kit = kit_for(table.match.game.id)
        self._key = uuid4().hex
        self._taken_from: dict[str, Any] = {}
        self._last_kept: object = None
        self._journal = Journal(store, table.match)

    def others(self) -> dict[str, Any]:
        """Every kept game but the one on the board, newest first."""
        games = reversed(self.store.under(self.prefix).items())
        return {key: game for key, game in games if key not in (self._key, *self._taken_from)}

    def latest_here(self) -> str | None:
        return next((key for key, g in self.others().items() if g["place"] == self.place), None)

    def played_on_from(self, shared: Match) -> str | None:
        """The latest game here that is not just this position."""
        games = (pair for pair in self.others().items() if pair[1]["place"] == self.place)
        text = shared.dumps()
        return next(
            (k for k, g in games if g.get("draft") or read(self.store, g).dumps() != text), None
        )

    def left_under_other_rules(self) -> str | None:
        """This cell's latest game, if it is unfinished and has another edition or deck."""
        for key, game in self.others().items():
            if self.cell and game.get("cell") == self.cell:
                return key if game["is_under_way"] and game["place"] != self.place else None
        return None

    def is_under_way(self) -> bool:
        """Whether somebody has begun the game on the board, and it is not over."""
        table = self.table
        is_begun = table.last_decision() or self._kit.pack_draft(table.draft)
        return bool(is_begun) and table.match.node.tip().state.turn is not None

    def keep(self) -> bool:
        """Whether there was anything new to keep."""
        table, match = self.table, self.table.match
        now, draft = self._outline(), self._kit.pack_draft(table.draft)
        table.touched |= bool(draft)
        if not table.touched or not match.origin or now == self._last_kept:
            return False
        if self._journal.match is not match:
            self._journal = Journal(self.store, match)
        match.steps_left = table.pending
        game = self._journal.entry() | {
            "place": self.place,
            "cell": self.cell,
            "is_under_way": self.is_under_way(),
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
        # A game and its copy share parts, so a part goes only with the last game that has it.
        unused = _parts_of(held) - _parts_of(self.store.under(self.prefix))
        self.store.keep({PARTS + part: None for part in unused})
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

    def set_aside(self) -> str:
        """Before another game is put on the board. Gives the key of the game that was there."""
        self.keep()
        keys = *self._taken_from, self._key
        match = self.table.match
        if not (match.size or match.title or self._kit.pack_draft(self.table.draft)):
            self.store.keep({self.prefix + key: None for key in keys})
        self._key, self._taken_from, self._last_kept = uuid4().hex, {}, None
        return keys[0]

    def bring_back(self, key: str, set_aside: Callable[[], object]) -> None:
        """`set_aside` clears the board, once it is sure that the kept game opens."""
        if not (game := self.others().get(key)):
            raise RulesError(_("That game has been opened elsewhere. See Advanced, Branches."))
        match = read(self.store, game)
        set_aside()
        self._taken_from, self._journal = {key: game}, Journal(self.store, match, game)
        if game["place"] == self.place:  # a game from a study page is not turned face up here
            self.table.study, self.table.choose_chance = game["mode"]
        self.table.open(match, waiting=True)
        if draft := game.get("draft"):
            self.table.draft = self._kit.unpack_draft(draft)


def _parts_of(games: dict[str, Any]) -> set[str]:
    return {part for game in games.values() for part in game.get("parts", ())}
