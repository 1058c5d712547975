"""Two ways to ask about a position of one's own: the best play, and the draws that would help."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, cast

from markupsafe import Markup

from rules_explorer.drawing.scene import Scene, Target
from rules_explorer.explorer import pages
from rules_explorer.explorer.board_panel import BoardPanel
from rules_explorer.explorer.kit import Chance, Moment
from rules_explorer.explorer.mistakes import Mistakes, Told
from rules_explorer.games.rummikub import advice, board, sketch
from rules_explorer.games.rummikub.draft import Draft
from rules_explorer.games.rummikub.hints import HOW, WHICH
from rules_explorer.games.rummikub.sketch import Sketch
from rules_explorer.games.rummikub.turn import Turn
from rules_explorer.ui import lean, markup
from rules_explorer.ui.controls import column, row, show, typing_kept_at
from rules_explorer.ui.undo import BRING_BACK, ONCE, KeptUndo, Offer
from rules_kernel import IllegalMove, RulesError
from rules_kernel.rummikub import GAME, odds
from rules_kernel.rummikub.pieces import (
    BOX,
    LARGEST_RACK,
    Tile,
    Tiles,
    in_order,
    read_table,
    read_tiles,
    tiles_on,
    without,
    written,
)
from rules_kernel.rummikub.rules import Rummikub, arranged
from rules_kernel.rummikub.setup import check_copies
from rules_kernel.rummikub.solver import most_tiles
from rules_kernel.rummikub.words import fault
from rules_kernel.text import Text, _, ngettext

MOST_UNDOS = 200
GLIDE_SECONDS = 0.15
HOW_TO = _(
    "Tap a tile at the top to add it where the gold frame is. Tap a tile inside the frame to "
    "remove it, or any other set to move the frame there."
)
HOW_TO_TYPE = _(
    "Or type: R is red, B blue, Y or O yellow, K black and J a joker. R3-5 is a run, and a comma "
    "or | goes between sets."
)


def _tiles_box(value: str, example: str) -> Any:
    return lean.Text(value, placeholder=example, css="rx-grow")


def _tiles(sketch: Sketch) -> Tiles:
    return sketch.rack + tiles_on(sketch.table)


class Editor(BoardPanel):
    """A rack and a table, clicked in or typed."""

    def __init__(self, name: str, rack: str, table: str, options: Mapping[str, Any]) -> None:
        super().__init__()
        self.options, self.prefix = options, f"labs/rummikub/{name}/"
        self.lit: Collection[Tile] | None = None  # on the palette
        self.sketches = [Sketch(read_tiles(rack), read_table(table))]
        self.set_stage(_("Your position"))
        self.rack_box, self.table_box = _tiles_box(rack, "R5 K13 J"), _tiles_box(table, "R3 R4 R5")
        for box, label in (self.rack_box, _("Your rack")), (self.table_box, _("The table")):
            box.description, box.continuous_update = str(label), False
            self.watch(box, lambda _text: self._read_boxes())
        self._writing = False
        self.opened = lean.Checkbox(True, description=str(_("I have opened")), indent=False)
        self.watch(self.opened)
        self.undo = self.button(_("Undo"), self._undo)
        self.controls = row(
            [self.undo, self.button(_("Clear"), self._clear, css=ONCE), self.opened]
        )
        self.mistakes, boxes = Mistakes(), {"rack": self.rack_box, "table": self.table_box}
        lines = [
            self.mistakes.under(box, row([box], typing_kept_at(self.prefix + key)))
            for key, box in boxes.items()
        ]
        self.form = column([self.controls, *lines])
        self.kept_controls = boxes | {"opened": self.opened}
        self.cleared = KeptUndo(self, f"removed/{self.prefix}", self._offer_for)
        self.lay_out(self.body, self.form, self.cleared.widget)

    def start(self) -> None:
        """For a subclass, once it has added its controls."""
        for key, control in self.kept_controls.items():
            control.observe(partial(self._keep, key), "value")
        self.refresh()
        self.resume_from(self.prefix)

    def _keep(self, key: str, change: dict[str, Any]) -> None:
        self.store.keep({self.prefix + key: change["new"]})

    def restore(self) -> None:
        self._fill_in(self.store.under(self.prefix))

    def _fill_in(self, values: Mapping[str, Any]) -> None:
        self._writing = True
        try:
            for key in values.keys() & self.kept_controls.keys():
                self.kept_controls[key].value = values[key]
        finally:
            self._writing = False
        if (typed := self._typed())[:2] != self.sketch[:2]:
            self.sketches = [typed]

    def act(self, action: Callable[..., object]) -> Callable[..., None]:
        def told_once(*args: Any) -> None:
            with suppress(Told):
                action(*args)

        return super().act(told_once)

    @property
    def sketch(self) -> Sketch:
        return self.sketches[-1]

    def press(self, target: Target) -> None:
        self._typed()  # text that is refused must be mended first, or the click would erase it
        self._change_to(cast(Sketch, target.draft))
        self._write_boxes()

    def _change_to(self, new: Sketch) -> None:
        check_copies(_tiles(new))
        if new != self.sketch:
            self.sketches = [*self.sketches[-MOST_UNDOS:], new]

    def _undo(self) -> None:
        undone, self.sketches = self.sketch, self.sketches[:-1] or self.sketches
        if len(without(_tiles(undone), _tiles(self.sketch))) > 1:  # typed, and so worth keeping
            self._offer_back()
        self._write_boxes()

    def _offer_back(self) -> None:
        typed = {"rack": self.rack_box.value, "table": self.table_box.value}
        if any(typed.values()):
            self.cleared.keep(typed)

    def _clear(self) -> None:
        self._offer_back()
        self._change_to(Sketch())
        self._write_boxes()

    def _offer_for(self, typed: dict[str, str]) -> Offer:
        return Offer(_("The tiles were cleared."), partial(self.put_back, typed), BRING_BACK)

    def put_back(self, typed: dict[str, str]) -> None:
        self._clear()
        with suppress(Told):  # it comes back as it was typed, with any mistake
            self._fill_in(typed)

    def _typed(self) -> Sketch:
        self.mistakes.clear()
        with self.mistakes.at(self.rack_box):
            check_copies(rack := in_order(read_tiles(self.rack_box.value)))
        with self.mistakes.at(self.table_box):
            table = tuple(map(arranged, read_table(self.table_box.value)))
            check_copies(rack + tiles_on(table))
        return Sketch(rack, table)

    def _read_boxes(self) -> None:
        if not self._writing:
            self._change_to(self._typed())

    def _write_boxes(self) -> None:
        self.mistakes.clear()
        self._writing = True
        self.rack_box.value = " ".join(self.sketch.rack)
        self.table_box.value = written(self.sketch.table)
        self._writing = False

    def unfinished(self) -> Text | None:
        """Why the sketch is not a position yet."""
        rack, table, _filling = self.sketch
        if not rack:
            return _("Put at least one tile on your rack.")
        if len(rack + tiles_on(table)) == len(BOX):
            return _("Leave at least one tile for the other players.")
        return next((found.reason for tiles in table if (found := fault(tiles))), None)

    def position(self, **options: object) -> Rummikub:
        """The sketch as a game. Who holds the tiles that are not in it makes no difference."""
        rack, table, _filling = self.sketch
        players = str(_("You")), str(_("The others"))
        setup = {
            "racks": [" ".join(rack), without(BOX, rack + tiles_on(table))[0]],
            "table": [" ".join(tiles) for tiles in table],
            "opened": players[: self.opened.value],
        }
        return cast(Rummikub, GAME.start(players, {**self.options, **options}, setup))

    def draw(self) -> Scene:
        return sketch.scene(self.space, self.sketch, self.lit)

    def show_sketch(self, banner: Markup, lit: Collection[Tile] | None = None) -> None:
        self.lit = lit
        self.show_scene(self.draw(), banner)
        self.undo.disabled = len(self.sketches) == 1

    def show_scene(self, scene: Scene, banner: Markup) -> None:
        self.banner.value = banner
        self.stage.show(scene, self._in_words(), scene.glide or GLIDE_SECONDS)
        self.stage.overlay.announcement = self.said()

    def _in_words(self) -> str:
        text = _("Your rack: {rack}\nThe table: {table}")
        return str(text.fill(rack=" ".join(self.sketch.rack), table=written(self.sketch.table)))

    def __repr__(self) -> str:
        return f"{self.said()}\n{self._in_words()}"


class Ask(Editor):
    """Copy in a real table, then try a lay on it or be shown the best."""

    asked: Rummikub | None = None

    def __init__(self, **options: Any) -> None:
        super().__init__("ask", "R2 B5 Y5 K9", "R3 R4 R5 | K10 K11 K12", options)
        self.draft: Hashable = None
        self.preference: Hashable = None
        self.verdict = Markup()
        goals = {str(_("the most tiles")): "tiles", str(_("the most points")): "points"}
        self.goal = lean.Dropdown(options=goals, description=str(_("Best means")))
        kinds = {str(_("one set or several")): "several", str(_("a single set")): "one"}
        self.opening_sets = lean.Dropdown(options=kinds, description=str(_("An opening is")))
        self.opening_sets.value = options.get("opening_sets", "several")
        self.controls.children += (self.opening_sets, self.goal)
        self.controls.add_class("rx-spaced")
        self.ask = self.button(_("Find my best play"), self._ask, css="rx-primary")
        self.edit = self.button(_("Change the position"), lambda: setattr(self, "asked", None))
        self.actions.children = [self.ask, self.edit]
        self.kept_controls["goal"] = self.goal
        self.kept_controls[f"opening/{self.opening_sets.value}"] = self.opening_sets  # by edition
        self.start()

    def put_back(self, typed: dict[str, str]) -> None:
        self.asked = None
        super().put_back(typed)

    def _ask(self) -> None:
        self._read_boxes()  # what was typed may have been refused
        if reason := self.unfinished():
            raise RulesError(reason)
        self.asked = self.position(opening_sets=self.opening_sets.value)
        self.draft, self.verdict = Draft(hint=WHICH), Markup()

    def press(self, target: Target) -> None:
        self.verdict = Markup()
        if not self.asked:
            super().press(target)
        elif target.preference:
            self.preference = target.preference
        elif target.move:
            self.verdict = _verdict(self.asked, target.move)
        else:
            self.draft = target.draft

    def draw(self) -> Scene:
        if not self.asked:
            return super().draw()
        view, space = self.asked.view(0), self.space
        moment = Moment(view, True, self.draft, preference=self.preference, space=space)
        return board.scene(Turn(moment, self.goal.value, alone=True))

    def refresh(self) -> None:
        for widget in self.ask, self.form:
            show(widget, not self.asked)
        show(self.edit, self.asked)
        if self.asked:
            scene = self.draw()
            banner = self.verdict or markup.banner("ask", scene.prompt or "")
            is_news = self.verdict or self.draft == Draft(hint=WHICH)
            self.show_scene(scene, pages.wanted(banner) if is_news else banner)
            notes = [_("To settle an argument, move the tiles yourself and press Done.")]
            if any(target.label is HOW for target in scene.targets):
                notes.insert(0, _("Press How? to be shown the play, one move at a time."))
        else:
            headline = _("Copy in your rack and the sets on your table.")
            self.show_sketch(markup.banner("ask", headline, self.unfinished() or ""))
            notes = [HOW_TO, HOW_TO_TYPE]
        self.page_text.value = pages.odds([Chance(text) for text in notes])


def _verdict(state: Rummikub, move: str) -> Markup:
    try:
        laid = len(state.rack) - len(state.play(move).state.racks[0])
    except IllegalMove as refusal:
        return pages.refusal_banner(GAME, refusal)
    text = ngettext(
        "It lays {n} tile, and the most that can be laid is {most}.",
        "It lays {n} tiles, and the most that can be laid is {most}.",
        laid,
    )
    return markup.banner("good", _("Allowed."), text.fill(most=most_tiles(state, state.rack)))


class DrawsLab(Editor):
    """Which tiles would give a play, and the exact chance of drawing one."""

    def __init__(self, **options: Any) -> None:
        super().__init__("draws", "R5 R6 B13 K1", "B9 B10 B11", options)
        self.start()

    def unfinished(self) -> Text | None:
        if len(self.sketch.rack) > LARGEST_RACK:
            return odds.RACK_TOO_LARGE
        return super().unfinished()

    def refresh(self) -> None:
        lines, lit = [Chance(HOW_TO), Chance(HOW_TO_TYPE)], None
        if reason := self.unfinished():
            banner = markup.banner("wait", reason)
        elif not (draws := advice.draws((state := self.position()).view(0))):
            banner = markup.banner("wait", _("No tile is left in the pool."))
        else:
            unseen, gains = sum(draw.copies for draw in draws), Counter[int]()
            for draw in draws:
                gains[draw.gain] += draw.copies
            lit = {draw.tile for draw in draws if draw.gain}
            now = most_tiles(state, state.rack)
            more = _outlook(state.has_opened, can_lay=bool(now), can_help=bool(lit))
            headline = _("The next draw helps in {good} cases out of {unseen}: {chance}.")
            chance = markup.percent(odds.chance_of_help(draws))
            headline = headline.fill(good=unseen - gains[0], unseen=unseen, chance=chance)
            banner = markup.banner("ask", headline, more.fill(now=now))
            counted = _("{what}: {count} of {unseen}", unseen=unseen)
            lines = [
                Chance(counted.fill(what=_gain(gain), count=count), count / unseen)
                for gain, count in sorted(gains.items())
            ] + lines
        self.show_sketch(banner, lit)
        self.page_text.value = pages.odds(lines)


def _outlook(has_opened: bool, can_lay: bool, can_help: bool) -> Text:
    if can_lay and can_help:
        return _("You can lay {now} already. The bright tiles would let you lay more.")
    if can_lay:
        return _("You can lay {now} already, and no one tile would let you lay more.")
    if has_opened and can_help:
        return _("You have no play now. The bright tiles would give you one.")
    if has_opened:
        return _("You have no play now, and no one tile would give you one.")
    if can_help:
        return _("You cannot open yet. The bright tiles would let you.")
    return _("You cannot open yet, and no one tile would be enough.")


def _gain(tiles: int) -> Text:
    return ngettext("Lay {n} more tile", "Lay {n} more tiles", tiles) if tiles else _("No help")
