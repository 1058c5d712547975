"""How a player likes a game's explorer. Each setting outlasts a reload, and the game too."""

from typing import Any

from rules_explorer.explorer.table_view import TableView


class Settings:
    def __init__(self, view: TableView) -> None:
        self.store, self.prefix = view.store, f"settings/{view.game.id}/"
        self._holders = {"coached": view.table, "preference": view.table, "speed": view}
        self._known = self._in_use()

    def _in_use(self) -> dict[str, Any]:
        return {name: getattr(holder, name) for name, holder in self._holders.items()}

    def restore(self) -> None:
        for name, holder in self._holders.items():
            if (value := self.store.get(self.prefix + name)) is not None:
                setattr(holder, name, value)
        self._known = self._in_use()

    def keep(self) -> None:
        """Only what was changed here, so that an idle page undoes no other page's choice."""
        before, self._known = self._known, self._in_use()
        self.store.keep({self.prefix + k: v for k, v in self._known.items() if v != before[k]})
