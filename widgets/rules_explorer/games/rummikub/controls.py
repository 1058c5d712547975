"""What can be tapped, dragged and pressed. Each target carries the draft that it leads to."""

from collections.abc import Hashable, Iterator

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Piece, Target
from rules_explorer.games.rummikub.draft import (
    Draft,
    Token,
    faces,
    moved,
    split_before,
)
from rules_explorer.games.rummikub.furniture import MARGIN, Area, Spot
from rules_explorer.games.rummikub.turn import BY_COLOUR, BY_NUMBER, Turn
from rules_kernel.rummikub.pieces import written
from rules_kernel.rummikub.rules import lay_move
from rules_kernel.rummikub.words import name_of, objection_to
from rules_kernel.text import Text, _


def _put(turn: Turn, onto: int | None) -> Draft:
    layout = moved(turn.layout, turn.draft.picked, onto)
    return turn.draft.picking() if layout == turn.layout else turn.draft.then(layout)


def _tile_target(turn: Turn, token: Token, spot: Spot, label: Text) -> Target:
    """A tap picks a tile up or lets it go. Dragging takes along the others that are picked."""
    draft = turn.draft
    if token in draft.picked:
        label = _("{tile}, picked up", tile=name_of(token.tile))
    lifted = draft if token in draft.picked else draft.picking(token)
    label = label.fill(tile=name_of(token.tile))
    return Target(token.id, label, *spot.area, None, draft.toggling(token), 6, lifted=lifted)


def tile_targets(
    turn: Turn, rack: Area, new_set: Area, spots: dict[Token, Spot]
) -> Iterator[Target]:
    """With tiles picked up, a tap on another set puts them there."""
    picked = set(turn.draft.picked)
    for place, pile in enumerate(turn.layout):
        tiles = written([faces(pile)])
        put = _put(turn, place) if picked and picked.isdisjoint(pile) else None
        for token in pile:
            target = _tile_target(turn, token, spots[token], _("{tile} in {set}", set=tiles))
            yield target._replace(label=_("Add to {set}", set=tiles), draft=put) if put else target
    if picked:
        yield Target("new set", _("Start a new set"), *new_set, draft=_put(turn, len(turn.layout)))
    if picked - set(turn.rack):
        yield Target("rack", _("Put on your rack"), *rack, draft=_put(turn, None))
    for token in turn.rack:
        yield _tile_target(turn, token, spots[token], _("{tile} on your rack"))


def drops(turn: Turn, height: int, top: float, rack: Area, plates: list[Area]) -> Iterator[Target]:
    """Anywhere on the bare table starts a new set, and anywhere off it lets go."""
    if not turn.draft.picked:
        return
    zones: list[tuple[Area, Hashable]] = [
        (Area(0, 0, art.WIDTH, height), turn.draft.picking()),
        (Area(0, top, art.WIDTH, rack.y - top), _put(turn, len(turn.layout))),
        (rack, _put(turn, None)),
    ]
    for place, (x, y, width, tall) in enumerate(plates[:-1]):
        zones.append((Area(x - 4, y - 8, width + 8, tall + 16), _put(turn, place)))
    for area, draft in zones:
        yield Target("drop", _("Let go"), *area, draft=draft)


def buttons(turn: Turn, y: float) -> Iterator[tuple[Piece, Target]]:
    state, draft, begun = turn.state, turn.draft, bool(turn.draft.layouts)
    piece, target = art.button("sort", _("Sort"), MARGIN, y, 66)
    if turn.order == BY_NUMBER:
        yield piece, target._replace(preference=BY_COLOUR, label=_("Sort your rack by colour"))
    else:
        yield piece, target._replace(preference=BY_NUMBER, label=_("Sort your rack by number"))
    yield art.button("back", _("Back"), 100, y, 68, draft=draft.step_back(), legal=begun)
    yield art.button("reset", _("Reset"), 174, y, 72, draft=Draft(), legal=begun)

    guided = bool(draft.hint and turn.hint.onward)  # more of the hint is to come
    last = draft.picked[-1] if draft.picked else None
    pile = next((pile for pile in turn.layout if last in pile), ())
    if last and len(pile) > 1:
        split = draft.then(split_before(turn.layout, pile[1] if last == pile[0] else last))
        yield art.button("split", _("Split here"), 264, y, 102, draft=split)
        yield art.button("whole", _("Whole set"), 372, y, 106, draft=draft.picking(*pile))
    else:
        label, onward = turn.hint.label, turn.hint.onward
        piece, target = art.button("hint", label, 264, y, 102, primary=guided, legal=bool(onward))
        yield piece, target._replace(draft=onward or draft)

    is_valid = not objection_to(state, turn.table)
    if not turn.alone:
        move, label = ("draw", _("Draw")) if state.pool else ("pass", _("Pass"))
        if is_valid and not draft.doubted:
            yield art.button("draw", label, 496, y, 92, draft=draft._replace(doubted=True))
        else:
            yield art.button("draw", label, 496, y, 92, move=move, primary=turn.hint.must_draw)
    ready, lay = is_valid and not guided, lay_move(turn.table)
    yield art.button("done", _("Done"), 596, y, 108, move=lay, primary=ready, legal=turn.changed)
