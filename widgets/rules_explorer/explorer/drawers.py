"""What folds out under the explorer. Each drawer is built only when it is opened."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from markupsafe import Markup

from rules_explorer import lean
from rules_explorer.explorer.forms import Form, NameBox, form_for, named
from rules_explorer.explorer.tips import Tips
from rules_explorer.panel import column, download_link, html, line, note, row, show
from rules_explorer.saving import save_new
from rules_kernel import ScenarioError, bots, fields
from rules_kernel.match import Match, Node
from rules_kernel.scenario import read_bytes, read_file
from rules_kernel.text import _

if TYPE_CHECKING:
    from rules_explorer.explorer.explorer import Explorer

BOT_NAMES = {"random": _("Random bot"), "simple": _("Simple bot"), "strong": _("Strong bot")}
SPARE_NAMES = ("Ana", "Ben", "Cy", "Dara", "Eli", "Fay")
BRANCHES_LISTED = 40


class Drawer:
    def __init__(self, explorer: "Explorer") -> None:
        self.explorer, self.table, self.game = explorer, explorer.table, explorer.game
        self.widget = column(self.build(), "rx-drawer")

    def build(self) -> list[Any]:
        raise NotImplementedError

    def refresh(self) -> None:
        """Follow the game while open."""


class Players(Drawer):
    """Who plays each seat, and whether secrets are kept."""

    def build(self) -> list[Any]:
        table, watch = self.table, self.explorer.watch
        seats = [self._seat(seat) for seat in range(len(table.seats))]
        lines = [
            line(_("Seats"), named(table.state.players, seats)),
            note(_("For other names or another number of players, see Advanced, Options.")),
        ]
        if not self.game.has_secrets:
            return lines
        modes = [(str(_("Play: secrets are kept")), False), (str(_("Study: all face up")), True)]
        mode = lean.Dropdown(options=modes, value=table.study, tooltip=str(_("Mode")))
        self.choose = lean.Checkbox(
            table.choose_chance,
            description=str(_("In study, let me choose what chance does")),
            indent=False,
        )
        watch(mode, lambda study: self._set("study", study))
        watch(self.choose, lambda choose: self._set("choose_chance", choose))
        return [*lines, line(_("Mode"), mode, self.choose)]

    def _seat(self, seat: int) -> Any:
        known = {str(BOT_NAMES.get(name, name)): bot for name, bot in bots(self.game.id).items()}
        choices: dict[str, Any] = {str(_("A person")): None, **known}
        current = self.table.seats[seat]
        if current not in choices.values():
            choices[str(_("Your own bot"))] = current
        label = next(label for label, bot in choices.items() if bot is current)

        def sit(label: str) -> None:
            self.table.seats[seat] = choices[label]
            self.table.carry_on()

        return self.explorer.watch(lean.Dropdown(options=list(choices), value=label), sit)

    def _set(self, name: str, value: bool) -> None:
        setattr(self.table, name, value)
        self.table.carry_on()

    def refresh(self) -> None:
        if self.game.has_secrets:
            self.choose.disabled = not self.table.study


class Options(Drawer):
    """A new game with other players or other rules."""

    def build(self) -> list[Any]:
        match, counts = self.table.match, self.game.player_counts
        players = match.state.players
        spare = [name for name in SPARE_NAMES if name not in players]
        names = [
            NameBox(name, _("A player's name"), "rx-name")
            for name in [*players, *spare][: counts[-1]]
        ]
        count = lean.Dropdown(options=counts, value=len(players), tooltip=str(_("Players")))
        seated = row(names)

        def seat(chosen: int) -> None:
            for place, name in enumerate(names):
                show(name, place < chosen)

        seat(self.explorer.watch(count, seat).value)
        forms, lines = self.forms(self.game.options, match.options)

        def begin() -> None:
            chosen = [name.read() for name in names[: count.value]]
            self.explorer.open(Match(self.game.start(chosen, _filled_in(forms))))

        start = self.explorer.button(_("Start a new game"), begin, _dom_classes=["rx-primary"])
        return [line(_("Players"), count, seated), *lines, row([start])]

    def forms(
        self, declared: Mapping[str, fields.Field], values: Mapping[str, Any]
    ) -> tuple[dict[str, Form], list[Any]]:
        state, special = self.table.match.state, self.explorer.kit.forms
        forms = {
            key: special[key](values[key], state)
            if key in special
            else form_for(field, values[key], state.players)
            for key, field in declared.items()
            if key in values
        }
        return forms, [line(declared[key].label, form.widget) for key, form in forms.items()]


class Editor(Options):
    """A position of one's own, with the present players and options."""

    def build(self) -> list[Any]:
        match = self.table.match
        options = match.origin.options if match.origin else {}
        state, advice = (
            match.state,
            _("The form starts from the board as it was when you opened this."),
        )
        if self.game.has_secrets and not self.table.study:
            state = self.game.start(state.players, options)
            advice = _("To keep secrets, the form starts from a new game. In study it does not.")
        forms, lines = self.forms(self.game.setup_fields(), state.as_setup())

        def begin() -> None:
            self.explorer.open(Match(self.game.start(state.players, options, _filled_in(forms))))

        start = self.explorer.button(_("Start from this position"), begin)
        return [*lines, row([start.add_class("rx-primary"), note(advice)])]


def _filled_in(forms: Mapping[str, Form]) -> dict[str, Any]:
    return {key: value for key, form in forms.items() if (value := form.read()) is not None}


class Branches(Drawer):
    """Typing a move, and going back to other branches or to the game before this one."""

    def build(self) -> list[Any]:
        explorer = self.explorer
        typed = lean.Text(tooltip=str(_("Type a move")))
        play = explorer.button(_("Play this move"), lambda: self.table.play(typed.value))
        self.typed, self.branch = typed, lean.Dropdown(tooltip=str(_("Branches")))
        self.earlier = explorer.button(_("Back to the previous game"), explorer.reopen_earlier)
        self.tips, self.chosen = Tips(self.table.match), 0
        self._followed: Node | None = None
        self._listing = False
        self.branch.observe(self._picked, "value")
        switch = explorer.button(_("Go to this branch"), self._switch)
        return [
            line(_("Type a move"), typed, play),
            line(_("Branches"), self.branch, switch, self.earlier),
            note(_("A different move in the past starts a branch. Nothing you played is lost.")),
        ]

    def _switch(self) -> None:
        tip = self.tips.nodes[self.chosen]
        self.table.match.go_to(tip)
        self.table.go_to(tip)

    def _picked(self, change: dict[str, Any]) -> None:
        if not self._listing:
            self._list(change["new"])

    def _list(self, chosen: int) -> None:
        """The branches around this one. Choosing one near an end of the list brings more."""
        self.chosen, first = chosen, max(0, chosen - BRANCHES_LISTED // 2)
        # Numbers only: naming a branch by its move could give away a secret one.
        label = _("Branch {number}, to move {count}")
        self._listing = True
        try:
            with self.branch.hold_sync():
                self.branch.options = [
                    (str(label.fill(number=number + 1, count=tip.move_count)), number)
                    for number, tip in enumerate(
                        self.tips.nodes[first : first + BRANCHES_LISTED], first
                    )
                ]
                self.branch.value = chosen
        finally:
            self._listing = False

    def refresh(self) -> None:
        if self.tips.match is not self.table.match:
            self.tips = Tips(self.table.match)
        self.tips.catch_up()
        if (tip := self.table.match.node.tip()) is not self._followed:
            self._followed = tip
            self._list(self.tips.numbers[tip])
        moves = self.table.view().moves() if self.table.can_move() else ()
        self.typed.placeholder = moves[len(moves) // 2] if moves else ""
        self.earlier.disabled = not self.explorer.earlier


class Files(Drawer):
    """Saving and opening scenario files."""

    def build(self) -> list[Any]:
        explorer = self.explorer
        self.title = lean.Text(self.table.match.title, placeholder=str(_("A title, if you like")))
        self.saved = html(css="rx-note")
        self.files = lean.Dropdown(tooltip=str(_("Saved files")))
        self.open = explorer.button(
            _("Open"), lambda: self._open(read_file(self.files.value).match)
        )
        self._list_files()
        self.upload = widgets.FileUpload(accept=".toml", description=str(_("From this device")))
        explorer.watch(self.upload, self._uploaded)
        return [
            line(_("Save"), self.title, explorer.button(_("Save"), self._save)),
            self.saved,
            line(_("Open"), self.files, self.open, self.upload),
        ]

    def _list_files(self) -> None:
        self.files.options = sorted(path.name for path in Path().glob("*.toml"))
        self.files.index = 0 if self.files.options else None
        self.open.disabled = self.files.disabled = not self.files.options

    def _save(self) -> None:
        match = self.table.match
        match.title = self.title.value
        text = match.dumps()
        # The link comes first, so that it is there even if the folder cannot be written to.
        link = download_link(_("Download a copy"), f"{self.game.id}.toml", text)
        self.saved.value = link
        said = _(
            "Saved as {name}: the branch in view, up to the position in view, secrets included.",
            name=save_new(self.game.id, text).name,
        )
        self.saved.value = Markup("<p>{} {}</p>").format(said, link)
        self._list_files()

    def _uploaded(self, files: Any) -> None:
        for file in files:
            self.upload.value = ()  # so that the same file can be chosen again once it is mended
            self._open(read_bytes(bytes(file["content"]), file["name"]).match)

    def _open(self, match: Match) -> None:
        if match.game is not self.game:
            reason = _("That file is a game of {other}; open it in that game's lesson.")
            raise ScenarioError(reason.fill(other=match.game.title))
        self.explorer.open(match)
