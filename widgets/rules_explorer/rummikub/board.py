"""Rummikub's board: a pure function from what a player knows, and their draft, to a scene."""

from collections.abc import Hashable, Iterator

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Box, Label, Piece, Scene, Target
from rules_explorer.kit import Moment
from rules_explorer.rummikub import furniture, seats
from rules_explorer.rummikub.art import HINTED, OWN, WRONG
from rules_explorer.rummikub.draft import (
    Draft,
    Layout,
    Proposal,
    Token,
    by_colour,
    by_number,
    faces,
    moved,
    split_before,
    table_of,
    tokens_for,
)
from rules_explorer.rummikub.furniture import INNER, MARGIN, Area, Spot
from rules_explorer.rummikub.hints import WHICH, Hint, hint_for
from rules_kernel import CHANCE, RulesError
from rules_kernel.rummikub import lays
from rules_kernel.rummikub.rules import Deed, Rummikub
from rules_kernel.rummikub.sets import fault, worth
from rules_kernel.rummikub.tiles import name_of, names_of, read_table, written
from rules_kernel.state import FACE_UP
from rules_kernel.text import Text, _

BUTTONS, RACK_TITLE = 62, 20  # the heights of those strips
LIFT = 6
BY_NUMBER, BY_COLOUR = "by number", "by colour"


def board(moment: Moment[Rummikub]) -> Scene:
    return Board(moment).scene()


class Board:
    def __init__(self, moment: Moment[Rummikub], goal: str = "tiles", alone: bool = False) -> None:
        """`alone` leaves out the other players and the pool."""
        state = self.state = moment.view.position
        self.alone = alone
        self.active = moment.can_move and state.turn not in (None, CHANCE)
        self.deed = moment.detail if isinstance(moment.detail, Deed) else None
        self.seat = self._seat_in_front(moment.view.seat)
        self.draft = moment.draft if isinstance(moment.draft, Draft) else Draft()
        self.order = moment.preference or BY_COLOUR

        piles = tokens_for((*state.table, *(state.shown or state.racks)))
        self.start, self.racks = piles[: len(state.table)], piles[len(state.table) :]
        self.own = self.racks[self.seat]
        self.layout = self.draft.layouts[-1] if self.draft.layouts else self.start
        self.asking = isinstance(moment.draft, Proposal)
        if isinstance(moment.draft, Proposal):
            self.layout = self._attempted(moment.draft.lay)
        elif moment.refused and not self.active:
            self.layout = self._attempted(moment.refused)
        lying = {token for pile in self.layout for token in pile}
        loose = (token for pile in (*self.start, self.own) for token in pile if token not in lying)
        self.rack = tuple(sorted(loose, key=by_number if self.order == BY_NUMBER else by_colour))
        self.table = table_of(self.layout)
        self.changed = lays.lay_move(self.table) != lays.lay_move(state.table)
        self.hint = (
            hint_for(state, self.start, self.own, self.draft, goal) if self.active else Hint()
        )

    def _seat_in_front(self, viewer: int | None) -> int:
        if viewer is not None and viewer != FACE_UP:
            return viewer
        if self.state.phase == "setup":
            return 0
        return self.deed.seat if self.deed and not self.active else self.state.mover

    def _attempted(self, move: str) -> Layout:
        """A lay as it would look, if it can be made from the tiles that are here."""
        try:
            table = read_table(move.removeprefix("lay"))
        except RulesError:
            return self.start
        spare = [token for pile in (*self.start, self.own) for token in pile]
        if lays.added_tiles((faces(spare),), table):
            return self.start
        return tuple(
            tuple(spare.pop(faces(spare).index(tile)) for tile in tiles) for tiles in table
        )

    # The picture

    def scene(self) -> Scene:
        state, top = self.state, float(MARGIN)
        pieces: list[Piece] = []
        spots: dict[Token, Spot] = {}
        if not self.alone:
            titles, spots, top = seats.open_racks(state, self.racks, self.seat)
            pieces += seats.cards(state) + titles
        room = max(len(self.own), len(self.rack))
        rack_height = furniture.rack_shape(room)[2]
        below = RACK_TITLE + rack_height + BUTTONS
        captions = [self._caption(pile) for pile in self.table]
        spread = furniture.spread(self.layout, captions, top, art.HEIGHT - below)
        height, rack_top = round(spread.bottom + below), spread.bottom + RACK_TITLE
        rack, on_rack = furniture.rack(self.rack, room, rack_top)

        for place, (area, caption) in enumerate(zip(spread.plates, captions, strict=False)):
            fresh = self.deed and self.table[place] in self.deed.sets and not self.draft.layouts
            edge = WRONG if caption else art.MUTED if fresh else ""
            pieces.append(furniture.plate(place, area, edge, caption))
        pieces += [rack, *self._over_the_rack(rack_top - RACK_TITLE / 2)]
        targets: list[Target] = []
        drops: list[Target] = []
        if self.active:
            pieces.append(furniture.empty_plate(spread.plates[-1], bool(self.draft.picked)))
            rack_area = Area(MARGIN, rack_top, INNER, rack_height)
            targets += self._tile_targets(rack_area, on_rack, spread)
            drops += self._drops(height, top, rack_area, spread.plates)
            for piece, target in self._buttons(height - BUTTONS + 6):
                pieces.append(piece)
                targets.append(target)

        spots |= spread.spots | on_rack
        for token in self.draft.picked:
            spots[token] = spots[token]._replace(y=spots[token].y - LIFT)
        laid = self.deed and self.deed.sets
        source = seats.place_of(state, self.deed.seat) if self.deed and laid else seats.POOL
        pieces += furniture.tile_pieces(spots, self.layout, self._rings(), source)
        dealing = state.phase == "setup" and any(state.racks)
        return Scene(
            art.WIDTH,
            height,
            [art.table(art.WIDTH, height), *pieces],
            targets,
            self._prompt() if self.active else None,
            hold=0 if dealing else 0.3 if state.phase == "draw" else None,
            glide=0.05 if dealing else 0.7 if self.draft.hint > WHICH else None,
            drops=drops,
        )

    def _caption(self, tiles: tuple[str, ...]) -> Text | None:
        if self.asking or not self.changed:
            return None
        if found := fault(tiles):
            return found.label
        if not self.state.has_opened and tiles not in self.state.table:
            pile = self.layout[self.table.index(tiles)]
            if any(token not in self.own for token in pile):
                return _("open first")
        return None

    def _rings(self) -> dict[Token, str]:
        rings = {token: OWN for token in self.own if token not in self.rack}
        if not self.asking:
            rings |= {token: WRONG for token in self.rack if token not in self.own}
        rings |= dict.fromkeys(self.hint.marked, HINTED)
        return rings | dict.fromkeys(self.draft.picked, art.GOLD)

    def _over_the_rack(self, y: float) -> Iterator[Piece]:
        state = self.state
        title = _("Your rack") if self.alone else seats.rack_title(state, self.seat)
        if state.shown:
            title = _("{name} turns up", name=art.short(state.players[self.seat]))
        yield furniture.words("rack title", MARGIN + 2, y, title)
        if self.seat in state.opened or state.phase in ("setup", "end") or self.asking:
            return
        mine = (pile for pile in self.layout if set(pile) <= set(self.own))
        total = sum(worth(faces(pile)) for pile in mine)
        ink = OWN if total >= state.opening else art.GOLD
        text = _("Opening: {total} of {opening}", total=total, opening=state.opening)
        filled = 120 * min(1, total / state.opening) if state.opening else 120
        meter = (
            Label(-128, 0, str(text), ink, 15, True, "right"),
            Box(-120, -5, 120, 10, art.PANEL_LIT, 5),
            Box(-120, -5, filled, 10, ink if filled else "", 5),
        )
        yield Piece("opening", MARGIN + INNER, y, meter)

    def _prompt(self) -> Text:
        state, picked = self.state, self.draft.picked
        if picked:
            tiles = names_of(faces(picked))
            return _("Now choose a set for {tiles}, or “New set”.", tiles=tiles)
        if self.hint.text:
            return self.hint.text
        if self.changed:
            objection = lays.objection_to(state, self.table)
            return objection.reason if objection else _("That works. Lay more, or press Done.")
        if not state.has_opened:
            text = _("Drag or tap tiles to make an opening worth {opening}, or else {way_out}.")
        else:
            text = _("Drag or tap tiles to put them on the table, or else {way_out}.")
        return text.fill(opening=state.opening, way_out=_("draw") if state.pool else _("pass"))

    # What can be pressed

    def _put(self, onto: int | None) -> Draft:
        layout = moved(self.layout, self.draft.picked, onto)
        return self.draft.picking() if layout == self.layout else self.draft.then(layout)

    def _tile_target(self, token: Token, spot: Spot, label: Text) -> Target:
        """A tap picks a tile up or lets it go. Dragging takes along the others that are picked."""
        draft = self.draft
        if token in draft.picked:
            label = _("{tile}, picked up", tile=name_of(token.tile))
        lifted = draft if token in draft.picked else draft.picking(token)
        label = label.fill(tile=name_of(token.tile))
        return Target(token.id, label, *spot.area, None, draft.toggling(token), 6, lifted=lifted)

    def _tile_targets(
        self, rack: Area, on_rack: dict[Token, Spot], spread: furniture.Spread
    ) -> Iterator[Target]:
        picked = set(self.draft.picked)
        if picked - set(self.rack):
            yield Target("rack", _("Put on your rack"), *rack, draft=self._put(None))
        for token, spot in on_rack.items():
            yield self._tile_target(token, spot, _("{tile} on your rack"))
        if picked:
            alone = self._put(len(self.layout))
            yield Target("new set", _("Start a new set"), *spread.plates[-1], draft=alone)
        for place, pile in enumerate(self.layout):
            tiles = written([faces(pile)])
            put = self._put(place) if picked and picked.isdisjoint(pile) else None
            for token in pile:
                target = self._tile_target(
                    token, spread.spots[token], _("{tile} in {set}", set=tiles)
                )
                if put:
                    target = target._replace(label=_("Add to {set}", set=tiles), draft=put)
                yield target

    def _drops(self, height: int, top: float, rack: Area, plates: list[Area]) -> Iterator[Target]:
        """Anywhere on the bare table starts a new set, and anywhere off it lets go."""
        if not self.draft.picked:
            return
        zones: list[tuple[Area, Hashable]] = [
            (Area(0, 0, art.WIDTH, height), self.draft.picking()),
            (Area(0, top, art.WIDTH, rack.y - RACK_TITLE - top), self._put(len(self.layout))),
            (rack, self._put(None)),
        ]
        for place, (x, y, width, tall) in enumerate(plates[:-1]):
            zones.append((Area(x - 4, y - 8, width + 8, tall + 16), self._put(place)))
        for area, draft in zones:
            yield Target("drop", _("Let go"), *area, draft=draft)

    def _buttons(self, y: float) -> Iterator[tuple[Piece, Target]]:
        state, draft = self.state, self.draft
        other = BY_COLOUR if self.order == BY_NUMBER else BY_NUMBER
        label = _("By colour") if other == BY_COLOUR else _("By number")
        piece, target = art.button("sort", label, MARGIN, y, 104)
        yield piece, target._replace(preference=other, label=_("Sort: {how}", how=label))
        begun = bool(draft.layouts)
        yield art.button("back", _("Back"), 126, y, 62, draft=draft.step_back(), legal=begun)
        yield art.button("reset", _("Reset"), 194, y, 66, draft=Draft(), legal=begun)

        pile = next(
            (pile for pile in self.layout if draft.picked[-1:] and draft.picked[-1] in pile), ()
        )
        if len(pile) > 1:
            cut = draft.picked[-1] if draft.picked[-1] != pile[0] else pile[1]
            split = draft.then(split_before(self.layout, cut))
            yield art.button("split", _("Split here"), 280, y, 96, draft=split)
            yield art.button("whole", _("Whole set"), 382, y, 100, draft=draft.picking(*pile))
        else:
            label, onward = self.hint.label, self.hint.onward
            yield art.button("hint", label, 280, y, 96, draft=onward or draft, legal=bool(onward))

        if not self.alone:
            move, label = ("draw", _("Draw")) if state.pool else ("pass", _("Pass"))
            yield art.button("draw", label, 502, y, 88, move=move, primary=self.hint.must_draw)
        ready = not lays.objection_to(state, self.table)
        lay = lays.lay_move(self.table)
        yield art.button(
            "done", _("Done"), 596, y, 108, move=lay, primary=ready, legal=self.changed
        )
