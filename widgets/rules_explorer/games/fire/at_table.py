"""Escape from the Fire with the real box."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules_explorer.at_table import guide
from rules_explorer.at_table.guide import Column, Guide, Key, Pad, Round, Step
from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Label, Piece, Rectangle
from rules_explorer.games.fire import art as things
from rules_kernel.fire import pad
from rules_kernel.fire.pieces import CHIPS, COALS, DEVIL, FULL_OVEN, LOWEST_SPACE_ENDS, counts_in
from rules_kernel.fire.rules import Fire, haul_of
from rules_kernel.pad import EntryError, Scored
from rules_kernel.rulebook import house, stated
from rules_kernel.text import Text, _, isolated

NO_TURN = "no turn"
OVEN = 96, 90
STARTING_STACK = 100, 50, 20, 20, 10


def steps(state: Fire) -> list[Step]:
    coals = stated("Mix all 48 coals, and spread them face down on the oven.")
    if state.full_oven != FULL_OVEN:
        coals = house("These coals lie face down in a full oven: {oven}.")
    return [
        Step(coals.fill(oven=counts_in(state.full_oven)), (26, 26)),
        Step(stated("Everyone picks a colour, and stands that pawn on 200."), (192, 26)),
        Step(
            stated("Give each player 200 in chips: one 100, one 50, two 20s and one 10."), (22, 166)
        ),
        Step(stated("The spare chips are the bank. Let one player look after it."), (192, 108)),
        Step(stated("Whoever has the reddest cheeks goes first.")),
    ]


def picture(state: Fire) -> Iterator[Piece]:
    count, (left, top) = len(state.players), OVEN
    yield Piece("oven", left, top, things.oven(), 0.68)
    heap = things.heap_scale(state.full_oven)
    for number in range(sum(state.oven)):
        x, y = (0.68 * heap * along for along in things.slot(number))
        yield Piece(f"coal {number}", left + x, top + y, things.FACE_DOWN, 0.6 * heap)
    mark = Label(0, 19, str(state.chips[0]), art.GOLD, 16, True)
    yield Piece("mark", 270, 54, (Rectangle(-76, -34, 152, 66, art.PANEL_LIT, 9), mark))
    yield Piece("bank", 270, 130, (Rectangle(-76, -30, 152, 62, art.PANEL, 9),))
    for number, chip in enumerate(reversed(CHIPS)):
        row, place = divmod(number, 4)
        yield Piece(
            f"chip {chip}", 224 + 33 * place + 16 * row, 117 + 28 * row, things.chip(chip), 0.68
        )
    for seat, (x, y) in enumerate(guide.places(count, 202)):
        yield Piece(f"pawn {seat}", 270 + 22 * (seat - (count - 1) / 2), 45, art.pawn(seat), 0.9)
        total = Label(0, 16, str(state.chips[seat]), art.PAPER, 14, True)
        panel = Rectangle(-26, -26, 52, 54, art.PANEL, 8)
        yield Piece(f"purse {seat}", x, y, (panel, art.emblem(seat, -16, -7, 6), total))
        for level, chip in enumerate(STARTING_STACK):
            yield Piece(f"chip {seat} {level}", x + 8, y - 3 - 3.5 * level, things.stack(chip))


def _haul(coals: Sequence[Any]) -> Text | str:
    if NO_TURN in coals:
        return _("No turn")
    if DEVIL in coals:
        return _("Devil")
    total = f" = {haul_of(coals)}" * (len(coals) > 1)
    return isolated(" + ".join(map(str, coals)) + total) or "–"


COLUMNS = (
    Column(
        "bets",
        _("Bet"),
        _("Tap the chips that {name} bet."),
        [Key(chip, colour=things.CHIP_COLOURS[chip]) for chip in reversed(CHIPS)],
        guide.added,
    ),
    Column(
        "coals",
        _("Coals"),
        _("Tap each coal that {name} kept, or the devil."),
        [
            *(Key(coal, colour=things.EMBERS[coal]) for coal in reversed(COALS) if coal != DEVIL),
            Key(DEVIL, _("Devil"), "#ff8f80", is_last=True),
            Key(NO_TURN, _("No turn"), is_last=True),
        ],
        _haul,
        is_required=True,
    ),
)


def score(state: Fire, entries: Round) -> Scored[Fire]:
    bets, drawn = [sum(map(int, chips)) for chips in entries["bets"]], entries["coals"]
    for seat in state.order():
        if not drawn[seat]:  # forgotten, most likely
            raise EntryError("coals", seat, _("Enter this player's coals, or the devil."))
    coals = [[] if NO_TURN in tokens else list(map(int, tokens)) for tokens in drawn]
    return pad.score(state, bets, coals)


def _pawn(state: Fire, seat: int) -> Text | str:
    """Where it stands, in the numbers that are printed on the board."""
    marks, (mark, is_between) = (LOWEST_SPACE_ENDS, *state.track), divmod(state.pawns[seat], 2)
    if not is_between:
        space = str(marks[mark]) if mark else f"0–{LOWEST_SPACE_ENDS}"
    else:
        space = f"{marks[mark]}–{marks[mark + 1]}" if mark + 1 < len(marks) else f"{marks[mark]}+"
    return _("{space}, pact", space=space) if seat in state.pacts else space


def standing(before: Fire, after: Fire) -> dict[Text, Sequence[object]]:
    return {
        _("Pawn"): [_pawn(after, seat) for seat in range(len(after.players))],
        _("Change"): guide.changes(before.chips, after.chips),
        _("Chips"): after.chips,
    }


NOTE = _(
    "Totals are secret in this game, so let the banker hold the pad. The track's 800 and 1200 are "
    "our guess; if your board differs, so may the pacts."
)
GUIDE = Guide(
    steps,
    picture,
    Pad(
        lambda state: COLUMNS,
        score,
        standing,
        _("Round {number}"),
        note=lambda state: NOTE,
        first=lambda state: state.first,
    ),
)
