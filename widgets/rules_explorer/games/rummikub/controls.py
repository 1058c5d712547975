"""What can be tapped, dragged and pressed. Each target carries the draft that it leads to."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Area, Piece, Target
from rules_explorer.games.rummikub.draft import Draft, Token, faces, moved, split_before
from rules_explorer.games.rummikub.furniture import Spot
from rules_explorer.games.rummikub.hints import step_back
from rules_explorer.games.rummikub.turn import BY_COLOUR, BY_NUMBER, Turn
from rules_kernel.rummikub.pieces import written
from rules_kernel.rummikub.rules import lay_move
from rules_kernel.rummikub.words import name_of, objection_to
from rules_kernel.text import Text, _

# The left edge and width of each button.
WIDE_BAR = {
    "sort": (16, 66),
    "back": (100, 68),
    "reset": (174, 72),
    "hint": (264, 102),
    "split": (264, 102),
    "whole": (372, 106),
    "draw": (496, 92),
    "done": (596, 108),
}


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
        (Area(0, 0, turn.space.width, height), turn.draft.picking()),
        (Area(0, top, turn.space.width, rack.y - top), _put(turn, len(turn.layout))),
        (rack, _put(turn, None)),
    ]
    reach = 3 if turn.space.upright else 8
    for place, (x, y, width, tall) in enumerate(plates[:-1]):
        zones.append((Area(x - 4, y - reach, width + 8, tall + 2 * reach), _put(turn, place)))
    for area, draft in zones:
        yield Target("drop", _("Let go"), *area, draft=draft)


def _bar(turn: Turn) -> Mapping[str, tuple[float, float]]:
    """An upright board has six places, so the two buttons for a set take those of two others."""
    if not turn.space.upright:
        return WIDE_BAR
    names = ["sort", "back", "reset", "hint", *["draw"] * (not turn.alone), "done"]
    places = art.shared_out(turn.space.margin, turn.space.inner, [1] * len(names), gap=3)
    bar = dict(zip(names, places, strict=True))
    return bar | {"split": bar["hint"], "whole": bar["sort"]}


def buttons(turn: Turn, y: float) -> Iterator[tuple[Piece, Target]]:
    state, draft, begun = turn.state, turn.draft, bool(turn.draft.layouts)
    bar = _bar(turn)

    def button(id: str, label: Text, **more: Any) -> tuple[Piece, Target]:
        return art.button(id, label, bar[id][0], y, bar[id][1], **more)

    last = draft.picked[-1] if draft.picked else None
    pile = next((pile for pile in turn.layout if last in pile), ())
    if len(pile) < 2 or bar["sort"] != bar["whole"]:
        piece, target = button("sort", _("Sort"))
        if turn.order == BY_NUMBER:
            yield piece, target._replace(preference=BY_COLOUR, label=_("Sort your rack by colour"))
        else:
            yield piece, target._replace(preference=BY_NUMBER, label=_("Sort your rack by number"))
    yield button("back", _("Back"), draft=step_back(draft), legal=begun)
    afresh = draft.then(turn.start)  # one more step, so that Back takes it back
    yield button("reset", _("Reset"), draft=afresh, legal=turn.layout != turn.start)

    guided = bool(draft.hint and turn.hint.onward)  # more of the hint is to come
    if last and len(pile) > 1:
        split = draft.then(split_before(turn.layout, pile[1] if last == pile[0] else last))
        yield button("split", _("Split here"), draft=split)
        yield button("whole", _("Whole set"), draft=draft.picking(*pile))
    elif turn.with_hints:
        label, onward = turn.hint.label, turn.hint.onward
        yield button("hint", label, draft=onward or draft, primary=guided, legal=bool(onward))

    is_valid = not objection_to(state, turn.table)
    if not turn.alone:
        move, label = ("draw", _("Draw")) if state.pool else ("pass", _("Pass"))
        if is_valid and not draft.doubted:
            yield button("draw", label, draft=draft._replace(doubted=True))
        else:
            yield button("draw", label, move=move, primary=turn.hint.must_draw)
    ready, lay = is_valid and not guided, lay_move(turn.table)
    yield button("done", _("Done"), move=lay, primary=ready, legal=turn.changed)
