"""What folds out under the explorer. Each drawer is built only when it is opened."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Protocol

from rules_explorer.explorer.forms import Form, NameBox, filled_in, form_for, named
from rules_explorer.explorer.kept_games import KeptGames
from rules_explorer.explorer.kit import Kit
from rules_explorer.explorer.mistakes import ANYWHERE, Mistakes, Told, reworded
from rules_explorer.explorer.table import Table
from rules_explorer.explorer.tips import Tips
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, line, note, row, show
from rules_explorer.ui.page.visitor import Visitor
from rules_kernel import RulesError, bots, fields
from rules_kernel.match import Match, Node
from rules_kernel.text import Text, _, ngettext

BOT_NAMES = {
    "random": _("Random bot"),
    "simple": _("Simple bot"),
    "careful": _("Careful bot"),
    "strong": _("Strong bot"),
}
SPARE_NAMES = ("Ana", "Ben", "Cy", "Dara", "Eli", "Fay")
BRANCHES_LISTED = 40


class Host(Protocol):
    """What a drawer needs of its explorer."""

    table: Table
    kit: Kit
    kept: KeptGames
    visitor: Visitor

    def act(self, action: Callable[..., object]) -> Callable[..., None]: ...
    def button(self, label: Text | str, action: Callable[[], object], **looks: Any) -> Any: ...
    def watch(self, control: Any, action: Callable[[Any], object] = ...) -> Any: ...
    def open(self, match: Match, waiting: bool = False) -> None: ...
    def open_file(self, match: Match) -> None: ...
    def bring_back(self, key: str) -> None: ...


class Drawer:
    def __init__(self, explorer: Host) -> None:
        self.explorer, self.table, self.game = explorer, explorer.table, explorer.table.match.game
        self.mistakes = Mistakes()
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
        coach = self.coach = lean.Checkbox(
            table.coached, description=str(_("Speak up after a blunder")), indent=False
        )
        watch(coach, lambda coached: setattr(table, "coached", coached))
        coaching = line(_("Coach"), coach)
        lines = [
            line(_("Seats"), named(table.state.players, seats)),
            note(_("For other names or another number of players, see Advanced, Options.")),
        ]
        if not self.game.has_secrets:
            return [*lines, coaching]
        modes = [(str(_("Play: secrets are kept")), False), (str(_("Study: all face up")), True)]
        mode = lean.Dropdown(options=modes, value=table.study, tooltip=str(_("Mode")))
        self.choose = lean.Checkbox(
            table.choose_chance,
            description=str(_("In study, let me choose what chance does")),
            indent=False,
        )
        watch(mode, lambda study: self._set("study", study))
        watch(self.choose, lambda choose: self._set("choose_chance", choose))
        return [*lines, line(_("Mode"), mode, self.choose), coaching]

    def _seat(self, seat: int) -> Any:
        known = {str(BOT_NAMES.get(name, name)): bot for name, bot in bots(self.game.id).items()}
        choices: dict[str, Any] = {str(_("A person")): None, **known}
        current = self.table.seats[seat]
        if current not in choices.values():
            choices[str(_("Your own bot"))] = current
        label = next(label for label, bot in choices.items() if bot is current)
        chooser = lean.Dropdown(options=list(choices), value=label)
        return self.explorer.watch(chooser, lambda label: self.table.sit(seat, choices[label]))

    def _set(self, name: str, value: bool) -> None:
        setattr(self.table, name, value)
        self.table.touched = True
        self.table.carry_on()

    def refresh(self) -> None:
        self.coach.value = self.table.coached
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
            with suppress(Told):
                with self.mistakes.at("players"):
                    fields.player_names(chosen, counts)
                self.begin(forms, chosen)

        start = self.explorer.button(_("Start a new game"), begin, css="rx-primary")
        first = self.mistakes.under("players", line(_("Players"), count, seated))
        return [first, *lines, self.mistakes.place(), row([start])]

    def begin(self, forms: Mapping[str, Form], players: Sequence[str]) -> None:
        self.mistakes.clear()
        try:
            state = self.game.start(players, filled_in(forms))
        except RulesError as error:
            labels = {key: field.label for key, field in self.game.options.items()}
            keys, said = reworded(error.reason, labels)
            at_fault = next((key for key in keys if key in forms), ANYWHERE)
            self.mistakes.tell(at_fault, said)
        else:
            self.explorer.open(Match(state))

    def forms(
        self, declared: Mapping[str, fields.Field], values: Mapping[str, Any]
    ) -> tuple[dict[str, Form], list[Any]]:
        state, special = self.table.match.state, self.explorer.kit.forms
        forms = {
            key: special[key](values[key], state)
            if key in special
            else form_for(field, values[key], state.players)
            for key, field in declared.items()
        }
        lines = {key: line(declared[key].label, form.widget) for key, form in forms.items()}
        return forms, [self.mistakes.under(*pair) for pair in lines.items()]


class Branches(Drawer):
    """Typing a move, and going back to other branches or to the game before this one."""

    def build(self) -> list[Any]:
        explorer = self.explorer
        typed = lean.Text(tooltip=str(_("Type a move")))
        play = explorer.button(_("Play this move"), self._play)
        self.typed, self.branch = typed, lean.Dropdown(tooltip=str(_("Branches")))
        self.games = lean.Dropdown(tooltip=str(_("Earlier games")), css="rx-long")
        self.earlier = explorer.button("", lambda: explorer.bring_back(self.games.value))
        self.tips, self.chosen = Tips(self.table.match), 0
        self._followed: Node | None = None
        self._listing = False
        self.branch.observe(explorer.visitor.served()(self._picked), "value")
        self.games.observe(explorer.visitor.served()(self._name_the_button), "index")
        switch = explorer.button(_("Go to this branch"), self._switch)
        return [
            self.mistakes.under("move", line(_("Type a move"), typed, play)),
            line(_("Branches"), self.branch, switch),
            line(_("Earlier games"), self.games, self.earlier),
            note(_("A different move in the past starts a branch. Nothing you played is lost.")),
        ]

    def _play(self) -> None:
        self.mistakes.clear()
        with suppress(Told), self.mistakes.at("move"):
            self.table.play(self.typed.value)
            if self.table.refusal:
                raise self.table.refusal

    def _switch(self) -> None:
        self.table.visit(self.tips.nodes[self.chosen])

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
        games = [(_described(game), key) for key, game in self.explorer.kept.others().items()]
        if games != list(self.games.options):
            self.games.options = games
            self.games.index = 0 if games else None
        self.earlier.disabled = self.games.disabled = not games
        self._name_the_button()

    def _name_the_button(self, _change: object = None) -> None:
        label = _("Back to this game") if self.games.index else _("Back to the previous game")
        self.earlier.description = str(label)


def _described(game: Mapping[str, Any]) -> str:
    label = ngettext("{game}: {n} move", "{game}: {n} moves", game["moves"], game=game["about"])
    return str(label)
