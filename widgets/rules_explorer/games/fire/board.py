"""The board of Escape from the Fire: the track, the oven, a row for each player, and the bank."""

from collections.abc import Iterator

from rules_explorer.drawing import art
from rules_explorer.drawing.art import GOLD, INK, MARGIN, MUTED, PAPER, Control
from rules_explorer.drawing.scene import Disc, Label, Piece, Point, Rectangle, Scene, Shape, Target
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.fire import art as fire_art
from rules_kernel import CHANCE
from rules_kernel.fire.pieces import CHIPS, COALS, DEVIL, FACES, HIDDEN, Payment, space_range
from rules_kernel.fire.rules import COAL_MOVES, Fire, gain
from rules_kernel.fire.words import chips_known
from rules_kernel.text import Text, _, ngettext

TRACK_TOP, TRACK_HEIGHT = 13, 62
OVEN = (132, 194)
ROWS_LEFT, ROWS_TOP, ROWS_HEIGHT = 262, 102, 274
ROW_WIDTH = art.WIDTH - MARGIN - ROWS_LEFT
NAME_X, BET_X, COALS_X, LAST_COAL_X, HAUL_X = 298, 432, 510, 628, 677
BAR_TOP = 382
BANK = (84, 404)
GUESSED_MARKS = (800, 1200)  # the rulebook does not show them
SCORING = ("bet_result", "track", "end")


def board(moment: Moment[Fire]) -> Scene:
    state = moment.view.position
    controls = list(_controls(state, stake_drafted(moment))) if moment.can_move else []
    pieces = [
        art.table(),
        *_track(state),
        *_oven(state),
        *(piece for seat in range(len(state.players)) for piece in _row(moment, seat)),
        _bank(),
        *_drawn_coals(state),
        *(piece for piece, _target in controls),
    ]
    if isinstance(moment.detail, Payment):
        pieces.append(_payment(state, moment.detail))
    return Scene(
        art.WIDTH,
        art.HEIGHT,
        pieces,
        [target for _piece, target in controls],
        _prompt(state),
        hold=0.25 if state.turn == CHANCE else None,
    )


def stake_drafted(moment: Moment[Fire]) -> int:
    return moment.draft if isinstance(moment.draft, int) else 0


def _prompt(state: Fire) -> Text | None:
    if state.turn is None:
        return None
    if state.turn == CHANCE:
        return _("Choose the coal that comes next.")
    seat = state.mover
    if state.phase == "bet" and state.chips[seat] == 0:
        text = _("{name}, you have no chips, so press Bet 0. You still draw coals.")
    elif state.phase == "bet":
        text = _("{name}, click chips to add them to your bet, then press the Bet button.")
    elif state.coals[seat]:
        text = _("{name}, draw another coal, or stop and keep {haul}.")
    else:
        text = _("{name}, draw your first coal.")
    return text.fill(name=state.players[seat], haul=state.haul(seat))


def _track(state: Fire) -> Iterator[Piece]:
    count = 2 * len(state.track) + 2
    width = (art.WIDTH - 2 * MARGIN) / count
    for space in range(count):
        low, high = space_range(space, state.track)
        is_mark, at_goal = space % 2 == 0, low >= state.goal
        fill = "#6e2a1c" if space == 0 else art.PANEL_LIT if is_mark else art.PANEL
        number = f"{low}-{high}" if space == 0 else str(low) if is_mark else "..."
        number += "?" if low in GUESSED_MARKS and is_mark else ""
        shapes = (
            Rectangle(1.5, 0, width - 3, TRACK_HEIGHT, fill, 7, GOLD if at_goal else "", 1.5),
            Label(width / 2, 51, number, PAPER if is_mark else MUTED, 14, is_mark, width=width - 6),
        )
        yield Piece(f"space {space}", MARGIN + space * width, TRACK_TOP, shapes)
    for seat, space in enumerate(state.pawns):
        sharing = [other for other, there in enumerate(state.pawns) if there == space]
        line, place = divmod(sharing.index(seat), 3)
        across = min(3, len(sharing))
        x = MARGIN + width * (space + 0.5) + (place - (across - 1) / 2) * (width - 5) / across
        y = TRACK_TOP + (24 if len(sharing) <= 3 else 13 + 20 * line)
        scale = {1: 1.05, 2: 0.92, 3: 0.75}.get(len(sharing), 0.6)
        yield Piece(f"pawn {seat}", x, y, art.pawn(seat), scale)


def _oven(state: Fire) -> Iterator[Piece]:
    yield Piece("oven", *OVEN, fire_art.oven())
    left = sum(state.oven)
    for number in range(left):
        x, y = fire_art.slot(number)
        lifted = state.turn == CHANCE and number == left - 1
        scale = 1.15 if lifted else 0.7
        where = OVEN[0] + x, OVEN[1] + y
        yield Piece(f"coal {number}", *where, fire_art.FACE_DOWN, scale, flips=True, source=OVEN)
    caption = str(_("{count} left in the oven:", count=left))
    yield Piece("oven caption", OVEN[0], 315, (Label(0, 0, caption, MUTED, width=230),))
    for kind, (value, count) in enumerate(zip(COALS, state.oven, strict=True)):
        shapes = (*fire_art.coal(value), Label(0, 26, f"x{count}", PAPER, width=32))
        yield Piece(f"left {value}", 30 + 34 * kind, 342, shapes, opacity=1 if count else 0.35)


def _row_height(state: Fire) -> float:
    return min(90, ROWS_HEIGHT / len(state.players))


def _row_middle(state: Fire, seat: int) -> float:
    return ROWS_TOP + _row_height(state) * (seat + 0.5) - 2


def _row(moment: Moment[Fire], seat: int) -> Iterator[Piece]:
    state = moment.view.position
    y, height = _row_middle(state, seat), _row_height(state) - 4
    if seat == 0:
        yield _headings(state)
    acting = seat == (state.drawer if state.turn == CHANCE else state.turn)
    lit = seat in state.winners or (acting and state.phase not in SCORING)
    yield Piece(
        f"row {seat}", ROWS_LEFT, y, (art.seat_panel(0, -height / 2, ROW_WIDTH, height, lit),)
    )
    yield Piece(f"row pawn {seat}", ROWS_LEFT + 18, y + 1, art.pawn(seat))

    name = art.seat_name(state.players[seat], 116, seat == moment.view.seat)
    purse, ink = _purse(moment, seat)
    lines = (
        Label(0, -10, name, PAPER, 16, True, "left", 116),
        Label(0, 10, str(purse), ink, 14, ink != MUTED, "left", 116),
    )
    yield Piece(f"name {seat}", NAME_X, y, lines)
    if seat in state.pacts and state.turn is not None:
        yield Piece(f"pact {seat}", ROWS_LEFT + 25, y + 11, fire_art.coal(DEVIL), 0.6)
    drafting = moment.can_move and acting and state.phase == "bet"
    yield from _stake(state, seat, stake_drafted(moment) if drafting else state.stakes[seat])
    if state.coals[seat]:
        yield Piece(f"haul {seat}", HAUL_X, y, _haul(state, seat))


def _purse(moment: Moment[Fire], seat: int) -> tuple[Text, str]:
    state = moment.view.position
    chips = chips_known(state, seat) if state.chips[seat] == HIDDEN else state.chips[seat]
    if isinstance(moment.detail, Payment) and moment.detail.payee == seat:
        return _("{chips}", chips=chips), GOLD  # the payment lands beside it
    if seat in state.winners:
        return _("{chips}, winner!", chips=chips), GOLD
    if seat in state.pacts and state.turn is not None:
        return _("{chips} chips, pact", chips=chips), art.SALMON
    return _("{chips} chips", chips=chips), MUTED


def _headings(state: Fire) -> Piece:
    turn = _("Round {number}, goal {goal}", number=state.round_number, goal=state.goal)
    return Piece(
        "headings",
        0,
        ROWS_TOP - 13,
        (
            Label(ROWS_LEFT + 4, 0, str(turn), MUTED, align="left", width=150),
            Label(BET_X + 16, 0, str(_("Bet")), MUTED),
            Label(COALS_X - 14, 0, str(_("Coals drawn")), MUTED, align="left", width=130),
            Label(HAUL_X, 0, str(_("Haul")), MUTED),
        ),
    )


def _stake(state: Fire, seat: int, stake: int | None) -> Iterator[Piece]:
    y = _row_middle(state, seat)
    if stake == HIDDEN:
        yield Piece(f"stake {seat}", BET_X + 16, y + 2, fire_art.SECRET_BET, flips=True)
    elif stake is not None:
        settled = stake and state.phase in SCORING
        lost = settled and gain(stake, state.best_haul(), max(state.bets())) < 0
        shapes: list[Shape] = [*fire_art.stack(0 if lost else stake, -16)]
        shapes.append(Label(19, -9 if settled else 0, str(stake), PAPER, 18, True, width=40))
        if settled:
            word, ink = (_("lost"), art.SALMON) if lost else (_("won"), "#8ff0cf")
            shapes.append(Label(19, 11, str(word), ink, 14, True, width=40))
        revealed = state.phase == "draw"
        yield Piece(f"stake {seat}", BET_X + 16, y, tuple(shapes), flips=revealed)


def _haul(state: Fire, seat: int) -> tuple[Shape, ...]:
    haul, count = state.haul(seat), len(state.kept(seat))
    under = ngettext("{n} coal", "{n} coals", count) if count else _("burnt")
    ink = GOLD if haul == state.best_haul() > 0 else PAPER
    return Label(0, -9, str(haul), ink, 20, True, width=52), Label(
        0, 11, str(under), MUTED, width=52
    )


def _drawn_coals(state: Fire) -> Iterator[Piece]:
    # Coals leave the heap from its highest number down, and keep that number on the table.
    number = sum(state.oven) + sum(map(len, state.coals))
    for seat in state.order():
        coals, y = state.coals[seat], _row_middle(state, seat)
        pitch = min(33, (LAST_COAL_X - COALS_X) / max(1, len(coals) - 1))
        for place, value in enumerate(coals):
            number -= 1
            opacity = 0.45 if DEVIL in coals and value != DEVIL else 1
            x, shapes = COALS_X + pitch * place, fire_art.coal(value)
            yield Piece(f"coal {number}", x, y, shapes, 1, opacity, True, exit=(art.WIDTH, y))


def _bank() -> Piece:
    stacks = (*fire_art.stack(1700, -14), *fire_art.stack(180, 14))
    return Piece(
        "bank", *BANK, (*stacks, Label(-32, 2, str(_("Bank")), MUTED, align="right", width=38))
    )


def _payment(state: Fire, payment: Payment) -> Piece:
    def purse(seat: int | None) -> Point:
        if seat is None:
            return BANK[0] + 74, BANK[1]
        return BET_X - 26, _row_middle(state, seat) + 12

    amount = Label(-12, 0, f"+{payment.amount}", INK, 16, True, width=42)
    plate = Rectangle(-36, -12, 76, 24, GOLD, 12, INK, 1.5)
    shapes = (plate, *fire_art.stack(payment.amount, 26), amount)
    # The chips that players hold change with every payment, which makes each one a new piece.
    name = f"payment {payment} {state.ranges}"
    return Piece(name, *purse(payment.payee), shapes, source=purse(payment.payer))


def _controls(state: Fire, stake: int) -> Iterator[Control]:
    if state.turn == CHANCE:
        yield from _coal_choices(state)
    elif state.phase == "bet":
        yield from _bet_controls(state, stake)
    else:
        yield art.button(
            "draw", _("Draw a coal"), ROWS_LEFT, BAR_TOP, 216, move="draw", primary=True
        )
        may_stop = "stop" in state.moves()
        label = _("Stop and keep {haul}", haul=state.haul(state.drawer)) if may_stop else _("Stop")
        yield art.button("stop", label, ROWS_LEFT + 228, BAR_TOP, 216, move="stop", legal=may_stop)
        reach = fire_art.OVEN_RADIUS
        area = OVEN[0] - reach, OVEN[1] - reach, 2 * reach, 2 * reach
        ring = Piece("oven ring", *OVEN, (Disc(0, 0, reach + 1, "", GOLD, 2.5),))
        yield ring, Target("oven", _("Draw from the oven"), *area, "draw", radius=reach)


def _bet_controls(state: Fire, stake: int) -> Iterator[Control]:
    owned = state.chips[state.mover]
    for place, value in enumerate(CHIPS[:0:-1]):
        x, opacity = ROWS_LEFT + 52 * place, 1 if stake + value <= owned else 0.35
        label = _("Add {value} to the bet", value=value)
        yield (
            Piece(f"chip {value}", x + 22, BAR_TOP + 22, fire_art.chip(value), opacity=opacity),
            Target(f"chip {value}", label, x, BAR_TOP, 44, 44, draft=stake + value, radius=22),
        )
    label, move = _("Bet {stake}", stake=stake), f"bet {stake}"
    yield art.button(
        "bet", label, 580, BAR_TOP, 126, move=move, primary=stake > 0, legal=stake <= owned
    )
    if stake:
        yield art.button("clear", _("Clear"), 174, BAR_TOP, 76, draft=0)


def _coal_choices(state: Fire) -> Iterator[Control]:
    for place, (value, face, move) in enumerate(zip(COALS, FACES, COAL_MOVES, strict=True)):
        x, opacity = ROWS_LEFT + 52 * place, 1 if move in state.bag() else 0.35
        yield (
            Piece(f"choose {face}", x + 22, BAR_TOP + 24, fire_art.coal(value), 1.3, opacity),
            Target(move, _("Turn over {face}", face=face), x, BAR_TOP + 2, 44, 44, move, radius=22),
        )
