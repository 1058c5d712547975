"""The board of For Sale: this round's cards on top, and below them a place for each player."""

from collections.abc import Iterator

from rules_explorer.drawing import art, lettering
from rules_explorer.drawing.art import GOLD, INK, MUTED, PAPER
from rules_explorer.drawing.scene import Label, Line, Piece, Point, Rectangle, Scene
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.for_sale import art as cards
from rules_explorer.games.for_sale.controls import controls
from rules_explorer.games.for_sale.layout import Layout, layout
from rules_kernel import CHANCE
from rules_kernel.for_sale.pieces import HIDDEN
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.text import Text, _, ngettext


def board(moment: Moment[ForSale]) -> Scene:
    state = moment.view.position
    at = layout(moment.space, len(state.players))
    choosing = moment.can_move and state.turn != CHANCE
    offered = list(controls(at, state, bid_drafted(moment))) if choosing else []
    pieces = [
        art.table(*at.space),
        *_furniture(at, state),
        *(piece for seat in range(len(state.players)) for piece in _seat(at, moment, seat)),
        *(_auction(at, state) if state.phase == "buy" else _sale(at, state)),
        *(piece for piece, _target in offered),
    ]
    if isinstance(moment.detail, int):
        pieces += _payment(at, state, moment.detail)
    targets = [target for _piece, target in offered]
    dealing = state.turn == CHANCE and bool(state.table)
    return Scene(*at.space, pieces, targets, _prompt(state), 0.2 if dealing else None)


def bid_drafted(moment: Moment[ForSale]) -> int:
    return moment.draft if isinstance(moment.draft, int) else max(moment.view.position.bids) + 1


def _prompt(state: ForSale) -> Text | None:
    if state.turn in (None, CHANCE):
        return _("Choose the card that is turned up next.") if state.turn == CHANCE else None
    seat = state.mover
    if state.phase != "buy":
        text = _("{name}, tap one of your properties at the bottom to lay it face down.")
    elif not state.bidders:
        text = _("{name}, you are the seller: tap the property that you want to auction.")
    elif state.coins[seat] <= max(state.bids):
        text = _("{name}, you cannot afford a higher bid, so you must pass.")
    elif state.published:
        text = _("{name}, raise the bid, or pass and take property {card}.", card=state.table[0])
    else:
        text = _("{name}, bid for property {card}, or pass.", card=state.lot)
    return text.fill(name=state.players[seat])


def _in_market(at: Layout, state: ForSale, place: int) -> Point:
    """Dealt cards fill the row from the left. What is left later stays in the middle."""
    return at.in_market(place, len(state.players) if state.turn == CHANCE else len(state.table))


def _furniture(at: Layout, state: ForSale) -> Iterator[Piece]:
    if state.phase == "buy":
        text = _("Buying, round {number} of {rounds}")
    else:
        text = _("Selling, round {number} of {rounds}") if state.phase == "sell" else _("Game over")
    heading = str(text.fill(number=state.round_number, rounds=state.rounds))
    edition = str(_("Published rules") if state.published else _("Rules with a seller"))
    space = at.space
    left, half = space.margin + 6, space.inner / 2
    labels = (
        Label(left, 0, heading, PAPER, at.size(15), True, "left", half),
        Label(space.width - left, 0, edition, MUTED, at.size(14), False, "right", half - 20),
    )
    yield Piece("heading", 0, space.margin + 9, labels)
    back = cards.FACE_DOWN if state.phase == "buy" else cards.CHEQUE_BACK
    for layer in range(0 if space.upright else 3):
        yield Piece(f"deck {layer}", at.deck[0] - 2 * layer, at.deck[1] - 2 * layer, back, 0.75)
    scale = 0.6 if space.upright else 1
    yield Piece("bank", *at.bank, cards.BANK, scale)
    name = Label(0, 26 * scale + 12, str(_("Bank")), MUTED, at.size(14), width=70 * scale)
    yield Piece("bank's name", *at.bank, (name,))


def _seat(at: Layout, moment: Moment[ForSale], seat: int) -> Iterator[Piece]:
    state, place = moment.view.position, at.seats[seat]
    panel = place.panel
    settling = state.revealed or (moment.detail is not None and not state.bidders)
    acting = seat == state.turn and (moment.can_move or not settling)
    ends = (panel.x + 8, panel.y + 109), (panel.right - 8, panel.y + 109)
    if at.space.upright:
        ends = (place.owned.right + 2, panel.y + 6), (place.owned.right + 2, panel.bottom - 6)
    shapes = art.seat_panel(*panel, acting or seat in state.winners), Line(ends, art.SHINE)
    yield Piece(f"seat {seat}", 0, 0, shapes)

    room, coins = place.name_width / at.scale, state.coins[seat]
    name = art.seat_name(state.players[seat], room, seat == moment.view.seat)
    named = art.emblem(seat, 0, 0, 7), Label(14, 0, name, PAPER, 16, True, "left", room)
    yield Piece(f"name {seat}", *place.name, named, at.scale)
    purse = str(ngettext("{n} coin", "{n} coins", coins))
    stack = *cards.coins(coins), Label(14, 0, purse, PAPER, 15, False, "left", 62)
    yield Piece(f"purse {seat}", *place.purse, stack, at.scale)

    pitch = min(32 * at.scale, place.owned.width / state.rounds)
    width = pitch / at.scale - 2
    owned = [
        (f"owned {card}", cards.small_property(card, width)) for card in state.properties[seat]
    ]
    for number, value in enumerate(state.cheques[seat]):
        owned.append((f"earned {seat} {number}", cards.small_cheque(value, width)))
    x, y = place.owned.middle
    first = place.owned.x + pitch / 2 if at.space.upright else x - pitch * (len(owned) - 1) / 2
    for number, (id, small) in enumerate(owned):
        yield Piece(id, first + pitch * number, y, small, at.scale)


def _tag(at: Layout, id: str, text: Text, seat: int, gavel: bool = False) -> Piece:
    width = min(100, 8 * len(str(text)) + 12 + 18 * gavel)
    shapes = (
        Rectangle(-width / 2, -10, width, 20, GOLD, 10),
        Label(9 * gavel, -1, str(text), INK, 14, True, width=width - 8 - 18 * gavel),
        *(cards.gavel(13 - width / 2, 1) if gavel else ()),
    )
    return Piece(id, *at.seats[seat].tag, shapes, at.scale)


def _caption(at: Layout, seat: int, text: Text, past: Point, ink: str = MUTED) -> Piece:
    """`past` is how far from the seat's spot it stands: rightward in a row, down in a column."""
    panel, (x, y) = at.seats[seat].panel, at.seats[seat].spot
    if not at.space.upright:
        label = Label(0, 0, str(text), ink, width=panel.width - 6)
        return Piece(f"caption {seat}", x, y + past[1], (label,))
    room = panel.right - x - past[0] - 4
    lines = lettering.centred(0, 0, text, ink, room, at.size(14))
    return Piece(f"caption {seat}", x + past[0] + room / 2, y + 4, lines)


def _under_a_card(at: Layout) -> Point:
    return cards.CARD_WIDTH * at.spot_scale / 2 + 4, 45


def _auction(at: Layout, state: ForSale) -> Iterator[Piece]:
    for seat in range(1, len(state.players) if state.bidders else 0):
        # The way that the bidding goes round.
        panel, (x, y) = at.seats[seat].panel, at.seats[seat].spot
        corners = (panel.x - 7, y - 7), (panel.x, y), (panel.x - 7, y + 7)
        if at.space.upright:
            corners = (x - 6, panel.y - 4), (x, panel.y + 1), (x + 6, panel.y - 4)
        arrow = Line(corners, GOLD if seat == state.turn else MUTED, 3)
        yield Piece(f"arrow {seat}", 0, 0, (arrow,))
    if state.buyers():
        role = _("bids first") if state.published else _("seller")
        yield _tag(at, "seller", role, state.seller, gavel=not state.published)
    for seat in range(len(state.players)):
        yield from _bid(at, state, seat)
    for place, card in enumerate(state.table):
        where, faint = _in_market(at, state, place), state.lot not in (None, card)
        if card == state.lot:
            yield Piece("spotlight", *where, cards.SPOTLIGHT, at.market_scale)
        scale = max(cards.LEAST_SCALE, at.market_scale * (0.75 if faint else 1))
        yield Piece(f"property {card}", *where, cards.property_card(card), scale, source=at.deck)
    for buyer, purchase in zip(at.seats, state.purchases, strict=False):
        if purchase:
            (x, y), shapes = buyer.spot, cards.property_card(purchase.card)
            id, y = f"property {purchase.card}", y - 3 * (not at.space.upright)
            yield Piece(id, x, y, shapes, at.spot_scale, exit=buyer.owned.middle)


def _bid(at: Layout, state: ForSale, seat: int) -> Iterator[Piece]:
    place, bid = at.seats[seat], state.bids[seat]
    if state.purchases[seat]:
        yield _caption(at, seat, _receipt(state, seat), _under_a_card(at), PAPER)
    elif bid:
        leading = bid == max(state.bids)
        number = Label(14, 0, str(bid), GOLD if leading else PAPER, 30, True, width=44)
        shapes, scale = (*cards.coins(bid, -19), number), 0.78 if at.space.upright else 1
        yield Piece(f"bid {seat}", *place.spot, shapes, scale, source=place.purse)
        yield _caption(at, seat, _("highest bid") if leading else _("outbid"), (28, 30))
    elif seat in state.bidders:
        yield _caption(at, seat, _("no bid yet"), (-22, 0))
    elif state.bidders:
        yield _caption(at, seat, _("passed"), (-22, 0), art.SALMON)


def _receipt(state: ForSale, seat: int) -> Text:
    purchase = state.purchases[seat]
    if not purchase or not purchase.price:
        return _("free")
    if purchase.payee is None:
        return _("paid the bank {price}", price=purchase.price)
    return _(
        "paid {name} {price}",
        price=purchase.price,
        name=art.short(state.players[purchase.payee], 9),
    )


def _payment(at: Layout, state: ForSale, seat: int) -> Iterator[Piece]:
    purchase = state.purchases[seat]
    if purchase and purchase.price:
        to = min(at.bank[0], at.space.width - 40), at.bank[1] + 2
        if purchase.payee is not None:
            payee = at.seats[purchase.payee]
            to = (payee.owned.right - 36, payee.owned.middle[1]) if at.space.upright else payee.spot
        amount = Label(11, 0, f"+{purchase.price}", INK, 17, True, width=42)
        shapes = Rectangle(-38, -15, 76, 30, PAPER, 15, INK, 1.5), *cards.coins(3, -21), amount
        yield Piece(f"payment {purchase.card}", *to, shapes, at.scale, source=at.seats[seat].purse)


def _sale(at: Layout, state: ForSale) -> Iterator[Piece]:
    if state.turn is None:
        yield from _totals(at, state)
        return
    # The last sale stays in view until someone chooses for the next.
    pairings = state.pairings if state.revealed or not any(state.sealed) else ()
    faint = 1 if state.revealed else 0.45
    sold = {pairing.seat: pairing.card for pairing in pairings}
    # From a seat's spot: its sold card, the cheque for it, and the caption of the two.
    cheque_scale, shift, apart, rise = at.spot_scale, -27, 26.0, 5
    if at.space.upright:
        cheque_scale, shift, apart, rise = 0.5, 0, _under_a_card(at)[0] + 18, 0
    past_both = apart + 20, 45
    for seat, sealed in enumerate(state.sealed):
        place, card = at.seats[seat], sealed or sold.get(seat)
        if not card:
            continue
        shapes = cards.FACE_DOWN if card == HIDDEN else cards.property_card(card)
        where = place.spot[0] + shift * (seat in sold), place.spot[1] - rise
        id, opacity = f"sealed {seat} {state.round_number - (not sealed)}", 1 if sealed else faint
        yield Piece(id, *where, shapes, at.spot_scale, opacity, True, place.owned.middle)
        if sealed and not state.revealed:
            text = _("face down") if card == HIDDEN else _("secret choice")
            yield _caption(at, seat, text, _under_a_card(at))
        elif not state.revealed:
            yield _caption(at, seat, _("last sale"), past_both)

    for number, value in enumerate(state.table):
        id = _cheque_id(state.round_number, value, state.table[:number].count(value))
        scale = min(1.1, (at.pitch - 4) / cards.CHEQUE_WIDTH)
        yield Piece(id, *_in_market(at, state, number), cards.cheque(value), scale, source=at.deck)
    lower = list(state.table) if state.revealed else []
    for rank, (seat, _card, value) in reversed(list(enumerate(pairings, 1))):
        id = _cheque_id(state.round_number - (not state.revealed), value, lower.count(value))
        lower.append(value)
        x, y = at.seats[seat].spot
        yield Piece(id, x + apart, y - rise, cards.cheque(value), cheque_scale, faint)
        if state.revealed:
            yield _caption(at, seat, _("rank {rank}", rank=rank), past_both, PAPER)


def _cheque_id(round_number: int, value: int, copy: int) -> str:
    return f"cheque {round_number} {value} {copy}"


def _totals(at: Layout, state: ForSale) -> Iterator[Piece]:
    words, room = _("Coins + cheques = total"), min(480, at.space.inner - 56)
    yield Piece("sum", *at.market, lettering.centred(0, 0, words, PAPER, room, at.size(24), True))
    for seat, total in enumerate(state.totals()):
        place, won = at.seats[seat], seat in state.winners
        parts = _(
            "{coins} + {cheques} =", coins=state.coins[seat], cheques=sum(state.cheques[seat])
        )
        (x, y), size = place.spot, 34
        sum_at, total_at = (x, y - 18), (x, y + 18)
        if at.space.upright:
            sum_at, total_at, size = (x + 18, y + 5), (place.panel.right - 32, y + 5), 24
        yield Piece(f"caption {seat}", *sum_at, (Label(0, 0, str(parts), PAPER, width=80),))
        number = Label(0, 0, str(total), GOLD if won else PAPER, size, True)
        yield Piece(f"total {seat}", *total_at, (number,))
        if won:
            yield _tag(at, f"winner {seat}", _("winner"), seat)
