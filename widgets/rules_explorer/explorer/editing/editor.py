"""The screen for editing a position: the board with a button over each spot, and the tray."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Area, Disc, Label, Piece, Rectangle, Scene, Target
from rules_explorer.drawing.space import LOWEST, Space
from rules_explorer.explorer.detour import Detour, DetourView
from rules_explorer.explorer.editing import tray
from rules_explorer.explorer.editing.edit import Change, Edit
from rules_explorer.explorer.editing.spots import Amount, Heap, Sheet, Spot, area_of
from rules_explorer.explorer.editing.tray import Focus, Lift
from rules_explorer.ui import markup
from rules_kernel import CHANCE
from rules_kernel.text import Text, _

FAINT, CHOSEN = "#ffffff55", "#ffffff"  # gold already marks whose turn it is
HOW_TO = _("Tap a place on the board, then change it below. You can also drag pieces.")
MADE_UP = _("Secrets were dealt again at random, so these are not the real ones.")


class Drop(NamedTuple):
    spot: str | None  # None on the tray, and "" where there is nothing


class Editor(Detour):
    css = "rx-editing"

    def __init__(
        self,
        view: DetourView,
        edit: Edit,
        has_made_up_secrets: bool,
        start: Callable[[], None],
        cancel: Callable[[], None],
    ) -> None:
        self.view, self.edit, self.has_made_up_secrets = view, edit, has_made_up_secrets
        self.focus = Focus(self.sheet().likeliest)
        self._lifted: Change | None = None
        self._start = view.button(_("Start from this position"), start, css="rx-primary")
        self._undo = view.button(_("Undo"), edit.undo)
        self.buttons = [self._start, self._undo, view.button(_("Cancel"), cancel)]

    def sheet(self) -> Sheet:
        space = self.view.space
        return self.edit.sheet(Space(space.width, LOWEST) if space.upright else space)

    def press(self, target: Target) -> None:
        does, lifted, self._lifted = target.draft, self._lifted, None
        if isinstance(does, Focus):
            self.focus = does
        elif isinstance(does, Change):
            self.edit.make(does)
        elif isinstance(does, Lift):
            self._lifted = does.change
        elif isinstance(does, Drop) and lifted:
            self._drop(lifted, does.spot)

    def _drop(self, lifted: Change, onto: str | None) -> None:
        spots = {spot.id: spot for spot in self.sheet().spots}
        if onto is None and lifted.verb == "take":
            self.edit.make(lifted)
        source = spots[lifted.spot].parts[lifted.part]
        if onto not in spots or not isinstance(source, Heap):
            return
        face = lifted.what if lifted.verb == "add" else source.held[lifted.what]
        for number, part in enumerate(spots[onto].parts):
            if not isinstance(part, Heap):
                continue
            is_kin = part.stock is source.stock
            if is_kin and lifted.verb == "take":
                self.edit.make(lifted._replace(verb="move", onto=onto))
            elif is_kin or (part.stock.chosen_from is source.stock and face in part.stock.faces()):
                self.edit.make(Change("add", onto, number, face))
            else:
                continue
            self.focus = self.focus._replace(spot=onto, part=number)
            return

    def _spot(self, sheet: Sheet) -> Spot:
        """The chosen one. A step can take a spot or a part away, as when a set is emptied."""
        spots = {spot.id: spot for spot in sheet.spots}
        if self.focus.spot not in spots:
            self.focus = Focus(sheet.likeliest)
        if self.focus.part >= len(spots[self.focus.spot].parts):
            self.focus = self.focus._replace(part=0)
        return spots[self.focus.spot]

    def draw(self) -> Scene:
        space, sheet = self.view.space, self.sheet()
        board, chosen, rim = sheet.scene, self._spot(sheet), 3 if space.upright else 5
        height = board.height + tray.height_for(space, sheet.spots) + rim
        below = Area(rim, board.height, board.width - 2 * rim, height - board.height - rim)
        in_tray, keys = tray.tray(space, below, chosen, self.focus)

        targets: list[Target] = []
        drops = [Target("nowhere", HOW_TO, 0, 0, board.width, height, draft=Drop(""))]
        for spot in sheet.spots:
            own = list(self._targets(spot))
            targets += own + keys * (spot is chosen)  # so that Tab leads from a spot to its tray
            drops += [target._replace(draft=Drop(spot.id)) for target in own]
        drops.append(Target("tray", HOW_TO, *below, draft=Drop(None)))
        kept = [piece for piece in board.pieces[1:] if piece.y < board.height]
        pieces = [art.table(board.width, height), *kept, *self._frames(sheet.spots), *in_tray]
        return Scene(board.width, height, pieces, targets, drops=drops, grips=list(_grips(sheet)))

    def _targets(self, spot: Spot) -> Iterator[Target]:
        is_chosen = spot.id == self.focus.spot
        focus = self.focus if is_chosen else Focus(spot.id, box_page=self.focus.box_page)
        for number, area in enumerate(spot.areas):
            id = f"{spot.id} also" if number else spot.id
            yield Target(id, _spoken(spot), *area, draft=focus, radius=7, primary=is_chosen)

    def _frames(self, spots: Sequence[Spot]) -> Iterator[Piece]:
        blamed = self.edit.fault and self.edit.fault.spot
        for spot in sorted(spots, key=lambda spot: spot.id in (self.focus.spot, blamed)):
            edge, thickness = (art.SALMON, 3) if spot.id == blamed else (FAINT, 1)
            edge, thickness = (CHOSEN, 3) if spot.id == self.focus.spot else (edge, thickness)
            frames = (
                Rectangle(x + 1, y + 1, width - 2, height - 2, "", 7, edge, thickness)
                for x, y, width, height in spot.areas
            )
            yield Piece(f"frame of {spot.id}", 0, 0, tuple(frames))
            if spot.id == blamed:
                sign = Disc(0, 0, 10, art.SALMON, art.INK, 1.5), Label(0, 0, "!", art.INK, 16, True)
                yield Piece(
                    f"fault at {spot.id}", spot.areas[0].right - 7, spot.areas[0].y + 5, sign
                )

    def say(self) -> Markup:
        state, fault, taken_from = self.edit.results[-1]
        if fault:
            where = (spot.name for spot in self.sheet().spots if spot.id == fault.spot)
            headline = _("Not possible yet: {place}", place=next(where, _("this position")))
            return markup.banner("bad", headline, fault.cause)
        more = MADE_UP if self.has_made_up_secrets else ""
        if not self.edit.changes:
            return markup.banner("ask", HOW_TO, more)
        told = _("This position is possible. {name} is to move.")
        if state.turn == CHANCE:
            told = _("This position is possible. Chance deals the rest.")
        moved = _("That piece came from: {place}.", place=taken_from) if taken_from else more
        return markup.banner("good", told.fill(name=state.summary()["turn"]), moved)

    def describe(self) -> str:
        return "\n".join(str(_spoken(spot)) for spot in self.sheet().spots)

    def refresh(self) -> None:
        self._start.disabled = bool(self.edit.fault)
        self._undo.disabled = not self.edit.changes


def _spoken(spot: Spot) -> Text:
    """A spot's name, and all that is there."""
    said: list[object] = [
        _("{place}: {reason}", place=part.name, reason=_contents(part))
        if len(spot.parts) > 1
        else _contents(part)
        for part in spot.parts
    ]
    said += [switch.label for switch in spot.switches if switch.is_on]
    return _("{place}: {reason}", place=spot.name, reason=said) if said else spot.name


def _contents(part: Heap | Amount) -> object:
    if isinstance(part, Amount):
        return part.value
    if part.is_home:
        return len(part.held)
    return [*map(part.stock.spoken, part.held)] or _("empty")


def _grips(sheet: Sheet) -> Iterator[Target]:
    pieces = {piece.id: piece for piece in sheet.scene.pieces}
    for spot in sheet.spots:
        for number, part in enumerate(spot.parts):
            for id, place in part.drawn_as.items() if isinstance(part, Heap) else ():
                if id in pieces:
                    lift = Lift(Change("take", spot.id, number, place))
                    yield Target(id, spot.name, *area_of(pieces[id]), lifted=lift)
