"""The board of Escape from the Fire: the track, the oven, a row for each player, and the bank."""

from collections.abc import Iterator

from rules_explorer.drawing import art, lettering
from rules_explorer.drawing.art import GOLD, INK, MUTED, PAPER
from rules_explorer.drawing.scene import Area, Label, Piece, Point, Rectangle, Scene, Shape
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.fire import art as fire_art
from rules_explorer.games.fire.controls import controls
from rules_explorer.games.fire.layout import Layout, layout
from rules_kernel import CHANCE
from rules_kernel.fire.pieces import COALS, DEVIL, HIDDEN, Payment, space_range
from rules_kernel.fire.rules import Fire, gain
from rules_kernel.fire.words import chips_known
from rules_kernel.text import Text, _, ngettext

SCORING = ("bet_result", "track", "end")


def board(moment: Moment[Fire]) -> Scene:
    state = moment.view.position
    at = layout(moment.space, len(state.players))
    offered = list(controls(at, state, stake_drafted(moment))) if moment.can_move else []
    pieces = [
        art.table(*at.space),
        *_track(at, state),
        *_oven(at, state),
        *_stock(at, state),
        _headings(at, state),
        *(piece for seat in range(len(state.players)) for piece in _row(at, moment, seat)),
        *([] if offered and at.space.upright else [_bank(at)]),  # there they share one place
        *_drawn_coals(at, state),
        *(piece for piece, _target in offered),
    ]
    if isinstance(moment.detail, Payment) and not (offered and at.space.upright):
        pieces.append(_payment(at, state, moment.detail))
    targets = [target for _piece, target in offered]
    hold = 0.25 if state.turn == CHANCE else None
    return Scene(*at.space, pieces, targets, _prompt(state), hold)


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
        text = _("{name}, tap chips to add them to your bet, then press the Bet button.")
    elif state.coals[seat]:
        text = _("{name}, draw another coal, or stop and keep {haul}.")
    else:
        text = _("{name}, draw your first coal.")
    return text.fill(name=state.players[seat], haul=state.haul(seat))


def _spaces(at: Layout, count: int) -> list[Area]:
    across, height = count // at.track_lines, (at.track.height + 3) / at.track_lines
    width = at.track.width / across
    places = (divmod(space, across) for space in range(count))
    return [
        Area(at.track.x + width * x, at.track.y + height * y, width, height - 3) for y, x in places
    ]


def _track(at: Layout, state: Fire) -> Iterator[Piece]:
    spaces = _spaces(at, 2 * len(state.track) + 2)
    size = at.size(14)
    for space, (x, y, width, height) in enumerate(spaces):
        low, high = space_range(space, state.track)
        is_mark, at_goal = space % 2 == 0, low >= state.goal
        fill = "#6e2a1c" if space == 0 else art.PANEL_LIT if is_mark else art.PANEL
        number = f"{low}-{high}" if space == 0 else str(low) if is_mark else "..."
        ink, foot = PAPER if is_mark else MUTED, height - (8 if at.space.upright else 11)
        shapes = (
            Rectangle(1.5, 0, width - 3, height, fill, 7, GOLD if at_goal else "", 1.5),
            Label(width / 2, foot, number, ink, size, is_mark, width=width - 6),
        )
        yield Piece(f"space {space}", x, y, shapes)
    for seat, space in enumerate(state.pawns):
        sharing = [other for other, there in enumerate(state.pawns) if there == space]
        across = len(sharing) if at.space.upright else min(3, len(sharing))
        line, place = divmod(sharing.index(seat), across)
        area = spaces[space]
        x = area.middle[0] + (place - (across - 1) / 2) * min(22, (area.width - 5) / across)
        y = 24 if len(sharing) <= 3 else 13 + 20 * line
        scale = {1: 1.05, 2: 0.92, 3: 0.75}.get(len(sharing), 0.6)
        if at.space.upright:
            y, scale = 13, min(scale, 0.68)
        yield Piece(f"pawn {seat}", x, area.y + y, art.pawn(seat), scale)


def _oven(at: Layout, state: Fire) -> Iterator[Piece]:
    yield Piece("oven", *at.oven, fire_art.oven(), at.oven_scale)
    left = sum(state.oven)
    heap = at.oven_scale * fire_art.heap_scale(state.full_oven)
    for number in range(left):
        x, y = fire_art.slot(number)
        lifted = state.turn == CHANCE and number == left - 1
        scale = at.oven_scale * 1.15 if lifted else heap * 0.7
        where = at.oven[0] + heap * x, at.oven[1] + heap * y
        yield Piece(f"coal {number}", *where, fire_art.FACE_DOWN, scale, flips=True, source=at.oven)


def _stock(at: Layout, state: Fire) -> Iterator[Piece]:
    text, (left, y, _width, _height) = (
        _("{count} left in the oven:", count=sum(state.oven)),
        at.stock,
    )
    where, room = (at.oven[0], y - 27), 230.0
    if at.space.upright:
        where, room = ((at.space.margin + left) / 2, y + 6), left - at.space.margin - 4
    yield Piece("oven caption", *where, lettering.centred(0, 0, text, MUTED, room, at.size(14)))
    for kind, (value, count) in enumerate(zip(COALS, state.oven, strict=True)):
        shapes = (*fire_art.coal(value), Label(0, 25, f"x{count}", PAPER, width=32))
        yield Piece(
            f"left {value}", left + 17 + 34 * kind, y, shapes, at.scale, 1 if count else 0.35
        )


def _row(at: Layout, moment: Moment[Fire], seat: int) -> Iterator[Piece]:
    state = moment.view.position
    left, y, height = at.rows.x, at.row_middle(seat), at.row_height - 4 * at.scale**2
    acting = seat == (state.drawer if state.turn == CHANCE else state.turn)
    lit = seat in state.winners or (acting and state.phase not in SCORING)
    panel = art.seat_panel(0, -height / 2, at.rows.width, height, lit)
    yield Piece(f"row {seat}", left, y, (panel,))
    yield Piece(f"row pawn {seat}", (left + at.name_x) / 2, y + 1, art.pawn(seat), at.scale)

    room, apart = at.name_width, min(10, height / 4)
    name = art.seat_name(state.players[seat], room, seat == moment.view.seat, at.size(16))
    purse, ink = _purse(moment, seat)
    lines = (
        Label(0, -apart, name, PAPER, at.size(16), True, "left", room),
        Label(0, apart - 0.5, str(purse), ink, at.size(14), ink != MUTED, "left", room),
    )
    yield Piece(f"name {seat}", at.name_x, y, lines)
    if seat in state.pacts and state.turn is not None:
        where = at.name_x - 11 * at.scale, y + apart + 1
        yield Piece(f"pact {seat}", *where, fire_art.coal(DEVIL), 0.6 * at.scale)
    drafting = moment.can_move and acting and state.phase == "bet"
    yield from _stake(at, state, seat, stake_drafted(moment) if drafting else state.stakes[seat])
    if state.coals[seat]:
        yield Piece(f"haul {seat}", at.haul_x, y, _haul(state, seat), at.scale)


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


def _headings(at: Layout, state: Fire) -> Piece:
    turn = _("Round {number}, goal {goal}", number=state.round_number, goal=state.goal)
    size, left, coals = at.size(14), at.rows.x + 4, at.coals_x[0] - 14 * at.scale
    labels = (
        Label(left, 0, str(turn), MUTED, size, align="left", width=at.bet_x - left - 16),
        Label(at.bet_x + 4, 0, str(_("Bet")), MUTED, size, width=44),
        Label(coals, 0, str(_("Coals drawn")), MUTED, size, False, "left", at.haul_x - coals - 24),
        Label(at.haul_x, 0, str(_("Haul")), MUTED, size, width=44),
    )
    return Piece("headings", 0, at.rows.y - size + 1, labels)


def _stake(at: Layout, state: Fire, seat: int, stake: int | None) -> Iterator[Piece]:
    y = at.row_middle(seat)
    if stake == HIDDEN:
        yield Piece(f"stake {seat}", at.bet_x, y + 2, fire_art.SECRET_BET, at.scale, flips=True)
    elif stake is not None:
        settled = stake and state.phase in SCORING
        lost = settled and gain(stake, state.best_haul(), max(state.bets())) < 0
        shapes: list[Shape] = [*fire_art.stack(0 if lost else stake, -16)]
        shapes.append(Label(19, -8 if settled else 0, str(stake), PAPER, 18, True, width=40))
        if settled:
            word, ink = (_("lost"), art.SALMON) if lost else (_("won"), "#8ff0cf")
            shapes.append(Label(19, 9, str(word), ink, 14, True, width=40))
        revealed = state.phase == "draw"
        yield Piece(f"stake {seat}", at.bet_x, y, tuple(shapes), at.scale, flips=revealed)


def _haul(state: Fire, seat: int) -> tuple[Shape, ...]:
    haul, count = state.haul(seat), len(state.kept(seat))
    under = ngettext("{n} coal", "{n} coals", count) if count else _("burnt")
    ink = GOLD if haul == state.best_haul() > 0 else PAPER
    total = Label(0, -8, str(haul), ink, 20, True, width=52)
    return total, Label(0, 9, str(under), MUTED, width=52)


def _drawn_coals(at: Layout, state: Fire) -> Iterator[Piece]:
    # Coals leave the heap from its highest number down, and keep that number on the table.
    number = sum(state.oven) + sum(map(len, state.coals))
    first, last = at.coals_x
    for seat in state.order():
        coals, y = state.coals[seat], at.row_middle(seat)
        pitch = min(33 * at.scale, (last - first) / max(1, len(coals) - 1))
        for place, value in enumerate(coals):
            number -= 1
            opacity = 0.45 if DEVIL in coals and value != DEVIL else 1
            x, shapes, away = first + pitch * place, fire_art.coal(value), (at.space.width, y)
            yield Piece(f"coal {number}", x, y, shapes, at.scale, opacity, True, exit=away)


def _bank(at: Layout) -> Piece:
    stacks = (*fire_art.stack(1700, -14), *fire_art.stack(180, 14))
    name = Label(-32, 2, str(_("Bank")), MUTED, align="right", width=38)
    return Piece("bank", *at.bank, (*stacks, name))


def _payment(at: Layout, state: Fire, payment: Payment) -> Piece:
    def purse(seat: int | None) -> Point:
        if seat is None:
            return at.bank[0] + 74, at.bank[1]
        return at.bet_x - 42 * at.scale, at.row_middle(seat) + min(12, at.row_height / 4)

    amount = Label(-12, 0, f"+{payment.amount}", INK, 16, True, width=42)
    plate = Rectangle(-36, -12, 76, 24, GOLD, 12, INK, 1.5)
    shapes = (plate, *fire_art.stack(payment.amount, 26), amount)
    # The chips that players hold change with every payment, which makes each one a new piece.
    name = f"payment {payment} {state.ranges}"
    return Piece(name, *purse(payment.payee), shapes, at.scale, source=purse(payment.payer))
