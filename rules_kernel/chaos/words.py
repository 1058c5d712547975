"""Chaos in words: what happened, why a move is refused, and a diagram."""

from collections.abc import Iterator, Sequence

from rules_kernel.chaos.pieces import COLOURS, FULL, Explosion, Progress, cell_name, fallen, rows_of
from rules_kernel.chaos.rules import Chaos
from rules_kernel.errors import IllegalMove
from rules_kernel.spelling import quoted
from rules_kernel.state import Event, Fact
from rules_kernel.text import Text, _, ngettext
from rules_kernel.words import lay_out

COLOUR_NAMES = {"B": _("blue"), "R": _("red")}


def narrate(facts: Sequence[Fact]) -> Iterator[Event]:
    placed, *exploded, settled = facts
    state, cell, chain = settled.state, placed.detail, tuple(fact.detail for fact in exploded)
    progress = Progress(placed.seat, cell, chain, done=0)
    text = _("{name} places a piece on {cell}.", cell=cell_name(cell, state.size))
    yield placed.event("chaos.place", text, detail=progress)

    for fact in exploded:
        progress = progress._replace(done=progress.done + 1)
        yield fact.event(*_explosion(fact.detail, chain, state.size), detail=progress)

    returned = zip(state.players, fallen(chain), strict=True)
    if shares := [_("{count} to {name}", count=n, name=name) for name, n in returned if n]:
        text = _("What fell off the board went back: {shares}.", shares=shares)
        yield settled.event("chaos.fall_off", text, detail=progress)
    if state.hands[settled.seat] == 1:
        text = _("{name} calls out: one piece left!")
        yield settled.event("chaos.last_piece", text, detail=progress)
    if state.hands[settled.seat] == 0:
        yield settled.event("chaos.end", _("{name} has no pieces left, and wins."), detail=progress)


def _explosion(explosion: Explosion, chain: Sequence[Explosion], size: int) -> tuple[str, Text]:
    cell, height, cause, throws = explosion
    fates = []
    for colour, name in COLOUR_NAMES.items():
        ends = [to for thrown, _way, to in throws if thrown == colour]
        if cells := [cell_name(to, size) for to in ends if to is not None]:
            text = ngettext(
                "A {colour} piece flies to {cells}.",
                "{n} {colour} pieces fly to {cells}.",
                len(cells),
            )
            fates.append(text.fill(colour=name, cells=cells))
        if None in ends:
            text = ngettext(
                "A {colour} piece falls off the board.",
                "{n} {colour} pieces fall off the board.",
                ends.count(None),
            )
            fates.append(text.fill(colour=name))
    rule, text = "chaos.explode", _("The stack on {cell} explodes.")
    if cause is not None:
        rule = "chaos.chain"
        text = _("A piece from {cause} fills {cell}, which explodes too.")
        if height != FULL:
            rule = "chaos.overfull"
            text = _("A piece from {cause} fills {cell}. It holds {height}, and its top four fly.")
        text = text.fill(cause=cell_name(chain[cause].cell, size), height=height)
    for fate in fates:
        text = _("{said} {more}", said=text.fill(cell=cell_name(cell, size)), more=fate)
    return rule, text


def objection(state: Chaos, verb: str, rest: str) -> IllegalMove | None:
    if verb != "place":
        return None
    reason = _("There is no cell {cell}: give a letter and a number, from a1 to {last}.")
    last = cell_name(state.size**2 - 1, state.size)
    return IllegalMove("chaos.place", reason.fill(cell=quoted(rest), last=last))


def diagram(state: Chaos) -> str:
    hands = [
        _("{name} ({colour}) {hand}", name=name, colour=colour, hand=hand)
        for name, colour, hand in zip(state.players, COLOURS, state.hands, strict=True)
    ]
    width, rows = max(3, *map(len, state.stacks)), rows_of(state.stacks)
    table = [[" ", *"abcdefghi"[: state.size]]]
    table += [[str(n), *(stack or "." for stack in row)] for n, row in enumerate(rows, 1)]
    lines = [" ".join([first, *(s.ljust(width) for s in rest)]).rstrip() for first, *rest in table]
    key = _("In hand: {hands}. Stacks read from the bottom up.", hands=hands)
    return lay_out(state, _heading, *lines, key)


def _heading(state: Chaos) -> Text:
    return _("{name} to place", name=state.players[state.mover])


def caution(state: Chaos) -> Text | None:
    room, owned = (FULL - 1) * len(state.stacks), sum(state.hands) + len("".join(state.stacks))
    if owned - 1 <= room:
        return None
    text = _("The board holds {room} pieces and there are {owned}, so this game may never end.")
    return text.fill(room=room, owned=owned)
