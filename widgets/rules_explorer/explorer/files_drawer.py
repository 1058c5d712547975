"""Saving and opening scenario files."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from markupsafe import Markup

from rules_explorer.explorer.drawers import Drawer
from rules_explorer.explorer.mistakes import Told
from rules_explorer.explorer.sharing import LONGEST_LINK, link_to
from rules_explorer.ui import lean
from rules_explorer.ui.controls import html, line
from rules_explorer.ui.markup import paragraph
from rules_explorer.ui.page.addresses import to_copy
from rules_explorer.ui.page.files import FilePicker, download_link
from rules_explorer.ui.saving import newest_first, save_new
from rules_kernel import ScenarioError
from rules_kernel.files.scenario import Scenario, read_bytes, read_file
from rules_kernel.files.toml_files import MOST_BYTES, content_of, decoded, parse
from rules_kernel.match import Match
from rules_kernel.spelling import plain
from rules_kernel.text import _


def saves_of(game: str) -> Iterator[tuple[str, str]]:
    """A label and a name for each of the folder's files of this game, newest first."""
    for path in newest_first("*.toml"):
        try:
            keys = {plain(key): value for key, value in parse(decoded(content_of(path))).items()}
        except ScenarioError:  # listed if it looks like ours, so that opening it says what is wrong
            keys = {"game": path.stem.partition("-")[0]}
        if plain(str(keys.get("game"))) == game:
            when = f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
            parts = str(keys.get("title", ""))[:60], when, path.name
            yield " · ".join(filter(None, parts)), path.name


class Files(Drawer):
    def build(self) -> list[Any]:
        explorer = self.explorer
        self.title = lean.Text(self.table.match.title, placeholder=str(_("A title, if you like")))
        explorer.watch(self.title, lambda title: setattr(self.table.match, "title", title))
        self.link, self.said = html(css="rx-download"), html(css="rx-note")
        self.share = html(css="rx-share")
        self.saved: tuple[Match, str, Path] | None = None  # the last game saved, as text, and where
        self.files = lean.Dropdown(tooltip=str(_("Saved files")), css="rx-long")
        self.open = explorer.button(
            _("Open"), lambda: self._open(lambda: read_file(self.files.value))
        )
        self.picker = FilePicker(_("From this device"), MOST_BYTES, explorer.act(self._uploaded))
        if not explorer.visitor.has_disk:
            saving, opening = line(_("Save"), self.title, self.link), self.picker.widget
            return [saving, line(_("Open"), opening), self.mistakes.place("open")]
        self._list_files()
        return [
            line(_("Save"), self.title, explorer.button(_("Save"), self._save), self.link),
            self.said,
            self.mistakes.place("save"),
            line(_("Open"), self.files, self.open, self.picker.widget),
            self.mistakes.place("open"),
            self.share,
        ]

    def _list_files(self) -> None:
        self.files.options = list(saves_of(self.game.id))
        self.files.index = 0 if self.files.options else None
        self.open.disabled = self.files.disabled = not self.files.options

    def _save(self) -> None:
        self.mistakes.clear()
        with suppress(Told), self.mistakes.at("save"):
            text = self.table.dumps()
            self.saved = self.table.match, text, save_new(self.game.id, text)
        self._list_files()

    def _uploaded(self, name: str, content: bytes) -> None:
        self._open(lambda: read_bytes(content, name))

    def _open(self, read: Callable[[], Scenario]) -> None:
        self.mistakes.clear()
        with suppress(Told), self.mistakes.at("open"):
            self.explorer.open_file(read().match)

    def refresh(self) -> None:
        if not self.table.match.origin:  # Save says why
            return
        text = self.table.dumps()
        name, said = f"{self.game.id}.toml", None
        if self.saved and self.saved[0] is self.table.match:
            _match, then, path = self.saved
            said = _("The game has moved on since it was saved as {name}.", name=path.name)
            if then == text:
                name = path.name
                said = _("Saved as {name}, with its seats, branches and secrets.", name=name)
        self.link.value = download_link(_("Download a copy"), name, text.encode())
        self.said.value = paragraph(said) if said else Markup()
        self.share.value = self._shared()

    def _shared(self) -> Markup:
        if not self.game.is_shipped:  # no page of ours could open it
            return Markup()
        link = link_to(self.table.match, self.explorer.visitor.address)
        if len(link) > LONGEST_LINK:
            return paragraph(_("This game is too long for a link. To share it, download a copy."))
        return to_copy(_("A link to this position, secrets and all"), link) if link else Markup()
