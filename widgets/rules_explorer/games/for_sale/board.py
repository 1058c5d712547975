"""The board of For Sale: this round's cards on top, and below them a column for each player."""

from collections.abc import Iterator

from rules_explorer.drawing import art
from rules_explorer.drawing.art import GOLD, INK, MARGIN, MUTED, PAPER, Control, seat_width, seat_x
from rules_explorer.drawing.scene import Label, Line, Piece, Point, Rectangle, Scene, Shape, Target
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.for_sale import art as cards
from rules_kernel import CHANCE
from rules_kernel.for_sale.pieces import HIDDEN
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.text import Text, _, ngettext

MARKET_Y, MARKET_PITCH = 94, 86
DECK, BANK = (56, 96), (666, 90)
SEATS_TOP, SEATS_HEIGHT = 166, 208
SPOT_Y = 218  # what a player has put forward: a bid, a purchase or a sealed property
NAME_Y, PURSE_Y, OWNED_Y = 292, 317, 351
BAR_TOP = 383


def board(moment: Moment[ForSale]) -> Scene:
    state = moment.view.position
    seats = range(len(state.players))
    controls = list(_controls(moment)) if moment.can_move and state.turn != CHANCE else []
    pieces = [
        art.table(),
        *_furniture(state),
        *(piece for seat in seats for piece in _seat(moment, seat)),
        *(_auction(state) if state.phase == "buy" else _sale(state)),
        *(piece for piece, _target in controls),
    ]
    if isinstance(moment.detail, int):
        pieces += _payment(state, moment.detail)
    targets = [target for _piece, target in controls]
    dealing = state.turn == CHANCE and bool(state.table)
    return Scene(art.WIDTH, art.HEIGHT, pieces, targets, _prompt(state), 0.2 if dealing else None)


def bid_drafted(moment: Moment[ForSale]) -> int:
    return moment.draft if isinstance(moment.draft, int) else max(moment.view.position.bids) + 1


def _prompt(state: ForSale) -> Text | None:
    if state.turn in (None, CHANCE):
        return _("Choose the card that is turned up next.") if state.turn == CHANCE else None
    seat = state.mover
    if state.phase != "buy":
        text = _("{name}, click one of your properties at the bottom to lay it face down.")
    elif not state.bidders:
        text = _("{name}, you are the seller: click the property that you want to auction.")
    elif state.coins[seat] <= max(state.bids):
        text = _("{name}, you cannot afford a higher bid, so you must pass.")
    elif state.published:
        text = _("{name}, raise the bid, or pass and take property {card}.", card=state.table[0])
    else:
        text = _("{name}, bid for property {card}, or pass.", card=state.lot)
    return text.fill(name=state.players[seat])


def market_x(state: ForSale, place: int) -> float:
    """Dealt cards fill the row from the left. What is left later stays in the middle."""
    count = len(state.players) if state.turn == CHANCE else len(state.table)
    return art.WIDTH / 2 + MARKET_PITCH * (place - (count - 1) / 2)


def _furniture(state: ForSale) -> Iterator[Piece]:
    if state.phase == "buy":
        text = _("Buying, round {number} of {rounds}")
    else:
        text = _("Selling, round {number} of {rounds}") if state.phase == "sell" else _("Game over")
    heading = str(text.fill(number=state.round_number, rounds=state.rounds))
    edition = str(_("Published rules") if state.published else _("Rules with a seller"))
    labels = (
        Label(MARGIN + 6, 0, heading, PAPER, 15, True, "left", 300),
        Label(art.WIDTH - MARGIN - 6, 0, edition, MUTED, align="right", width=300),
    )
    yield Piece("heading", 0, 23, labels)
    back = cards.FACE_DOWN if state.phase == "buy" else cards.CHEQUE_BACK
    for layer in range(3):
        yield Piece(f"deck {layer}", DECK[0] - 2 * layer, DECK[1] - 2 * layer, back, 0.75)
    yield Piece("bank", *BANK, cards.bank())


def _seat(moment: Moment[ForSale], seat: int) -> Iterator[Piece]:
    state = moment.view.position
    x, width = seat_x(state, seat), seat_width(state) - 8
    settling = state.revealed or (moment.detail is not None and not state.bidders)
    acting = seat == state.turn and (moment.can_move or not settling)
    lit = acting or seat in state.winners
    shapes: list[Shape] = [
        art.seat_panel(-width / 2, 0, width, SEATS_HEIGHT, lit),
        Line(((8 - width / 2, 109), (width / 2 - 8, 109)), art.SHINE),
    ]
    yield Piece(f"seat {seat}", x, SEATS_TOP, tuple(shapes))

    name = art.seat_name(state.players[seat], width - 35, seat == moment.view.seat)
    left, coins = 16 - width / 2, state.coins[seat]
    purse = str(ngettext("{n} coin", "{n} coins", coins))
    named = (
        art.emblem(seat, left, 0, 7),
        Label(left + 15, 0, name, PAPER, 16, True, "left", width - 35),
    )
    yield Piece(f"name {seat}", x, NAME_Y, named)
    stack = (
        *cards.coins(coins, left),
        Label(left + 15, 0, purse, PAPER, 15, False, "left", width - 35),
    )
    yield Piece(f"purse {seat}", x, PURSE_Y, stack)

    pitch = min(32, (width - 4) / state.rounds)
    owned = [
        (f"owned {card}", cards.small_property(card, pitch - 2)) for card in state.properties[seat]
    ]
    for place, value in enumerate(state.cheques[seat]):
        owned.append((f"earned {seat} {place}", cards.small_cheque(value, pitch - 2)))
    for place, (id, small) in enumerate(owned):
        yield Piece(id, x + pitch * (place - (len(owned) - 1) / 2), OWNED_Y, small)


def _tag(id: str, text: Text, x: float, gavel: bool = False) -> Piece:
    width = 8 * len(str(text)) + 12 + 18 * gavel
    shapes = (
        Rectangle(-width / 2, -10, width, 20, GOLD, 10),
        Label(9 * gavel, -1, str(text), INK, 14, True, width=width - 8 - 18 * gavel),
        *(cards.gavel(13 - width / 2, 1) if gavel else ()),
    )
    return Piece(id, x, SEATS_TOP, shapes)


def _caption(state: ForSale, seat: int, text: Text, y: float, ink: str = MUTED) -> Piece:
    label = Label(0, 0, str(text), ink, width=seat_width(state) - 14)
    return Piece(f"caption {seat}", seat_x(state, seat), y, (label,))


def _auction(state: ForSale) -> Iterator[Piece]:
    if state.bidders:
        for seat in range(1, len(state.players)):  # the way that the bidding goes round
            arrow = Line(((-3, -7), (4, 0), (-3, 7)), GOLD if seat == state.turn else MUTED, 3)
            yield Piece(f"arrow {seat}", MARGIN + seat_width(state) * seat, SPOT_Y, (arrow,))
    if state.buyers():
        role = _("bids first") if state.published else _("seller")
        yield _tag("seller", role, seat_x(state, state.seller), gavel=not state.published)
    for seat, purchase in enumerate(state.purchases):
        x, bid = seat_x(state, seat), state.bids[seat]
        if purchase:
            yield _caption(state, seat, _receipt(state, seat), SPOT_Y + 45, PAPER)
        elif bid:
            leading = bid == max(state.bids)
            number = Label(14, 0, str(bid), GOLD if leading else PAPER, 30, True, width=44)
            yield Piece(
                f"bid {seat}", x, SPOT_Y, (*cards.coins(bid, -24), number), source=(x, PURSE_Y)
            )
            yield _caption(state, seat, _("highest bid") if leading else _("outbid"), SPOT_Y + 30)
        elif state.bidders:
            text = _("no bid yet") if seat in state.bidders else _("passed")
            yield _caption(
                state, seat, text, SPOT_Y, MUTED if seat in state.bidders else art.SALMON
            )
    for place, card in enumerate(state.table):
        x, faint = market_x(state, place), state.lot not in (None, card)
        if card == state.lot:
            yield Piece("spotlight", x, MARKET_Y, cards.SPOTLIGHT)
        shapes = cards.property_card(card)
        yield Piece(f"property {card}", x, MARKET_Y, shapes, 0.75 if faint else 1, source=DECK)
    for seat, purchase in enumerate(state.purchases):
        if purchase:
            x, shapes = seat_x(state, seat), cards.property_card(purchase.card)
            yield Piece(f"property {purchase.card}", x, SPOT_Y - 3, shapes, 0.7, exit=(x, OWNED_Y))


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


def _payment(state: ForSale, seat: int) -> Iterator[Piece]:
    purchase = state.purchases[seat]
    if purchase and purchase.price:
        to: Point = (BANK[0], BANK[1] + 2)
        if purchase.payee is not None:
            to = seat_x(state, purchase.payee), SPOT_Y
        amount = Label(11, 0, f"+{purchase.price}", INK, 17, True, width=42)
        shapes = Rectangle(-38, -15, 76, 30, PAPER, 15, INK, 1.5), *cards.coins(3, -21), amount
        yield Piece(f"payment {purchase.card}", *to, shapes, source=(seat_x(state, seat), PURSE_Y))


def _sale(state: ForSale) -> Iterator[Piece]:
    if state.turn is None:
        yield from _totals(state)
        return
    # The last sale stays in view until someone chooses for the next.
    pairings = state.pairings if state.revealed or not any(state.sealed) else ()
    faint = 1 if state.revealed else 0.45
    sold = {pairing.seat: pairing.card for pairing in pairings}
    for seat, sealed in enumerate(state.sealed):
        x, card = seat_x(state, seat), sealed or sold.get(seat)
        if not card:
            continue
        shapes = cards.FACE_DOWN if card == HIDDEN else cards.property_card(card)
        x -= 27 * (seat in sold)
        id, source = f"sealed {seat} {state.round_number - (not sealed)}", (x, OWNED_Y)
        yield Piece(id, x, SPOT_Y - 5, shapes, 0.68, 1 if sealed else faint, True, source)
        if not state.revealed:
            text = (
                _("face down")
                if card == HIDDEN
                else _("secret choice")
                if sealed
                else _("last sale")
            )
            yield _caption(state, seat, text, SPOT_Y + 45)

    for place, value in enumerate(state.table):
        id = _cheque_id(state.round_number, value, state.table[:place].count(value))
        yield Piece(id, market_x(state, place), MARKET_Y, cards.cheque(value), 1.1, source=DECK)
    lower = list(state.table) if state.revealed else []
    for rank, (seat, _card, value) in reversed(list(enumerate(pairings, 1))):
        id = _cheque_id(state.round_number - (not state.revealed), value, lower.count(value))
        lower.append(value)
        yield Piece(id, seat_x(state, seat) + 26, SPOT_Y - 5, cards.cheque(value), 0.68, faint)
        if state.revealed:
            yield _caption(state, seat, _("rank {rank}", rank=rank), SPOT_Y + 45, PAPER)


def _cheque_id(round_number: int, value: int, copy: int) -> str:
    return f"cheque {round_number} {value} {copy}"


def _totals(state: ForSale) -> Iterator[Piece]:
    words = str(_("Coins + cheques = total"))
    yield Piece("sum", art.WIDTH / 2, MARKET_Y, (Label(0, 0, words, PAPER, 24, True, width=480),))
    for seat, total in enumerate(state.totals()):
        x, won = seat_x(state, seat), seat in state.winners
        parts = _(
            "{coins} + {cheques} =", coins=state.coins[seat], cheques=sum(state.cheques[seat])
        )
        yield _caption(state, seat, parts, SPOT_Y - 18, PAPER)
        number = Label(0, 0, str(total), GOLD if won else PAPER, 34, True)
        yield Piece(f"total {seat}", x, SPOT_Y + 18, (number,))
        if won:
            yield _tag(f"winner {seat}", _("winner"), x)


def _controls(moment: Moment[ForSale]) -> Iterator[Control]:
    state = moment.view.position
    if state.phase == "sell":
        owned = state.properties[state.mover]
        for place, card in enumerate(owned):
            x = art.WIDTH / 2 + 60 * (place - (len(owned) - 1) / 2)
            shapes = (
                Rectangle(-25, -24, 50, 48, art.PANEL_LIT, 9, GOLD, 2),
                *cards.small_property(card, 28),
            )
            label, move = _("Sell property {card}", card=card), f"sell {card}"
            yield (
                Piece(f"choose {card}", x, BAR_TOP + 23, shapes),
                Target(move, label, x - 25, BAR_TOP - 1, 50, 48, move, primary=place == 0),
            )
    elif state.bidders:
        yield from _bid_controls(state, bid_drafted(moment))
    else:
        for place, card in enumerate(state.table):
            x, move = market_x(state, place), f"offer {card}"
            label = _("Auction property {card}", card=card)
            yield (
                Piece(f"choose {card}", x, MARKET_Y, cards.SPOTLIGHT),
                Target(move, label, x - 40, MARKET_Y - 54, 80, 108, move, primary=place == 0),
            )


def _bid_controls(state: ForSale, bid: int) -> Iterator[Control]:
    seat, least = state.mover, max(state.bids) + 1
    coins = state.coins[seat]
    label = _("Pass")
    if state.published:
        label = _(
            "Pass: take {card}, pay {cost}", card=state.table[0], cost=state.cost_of_passing(seat)
        )
    yield art.button("pass", label, MARGIN + 4, BAR_TOP, 236, move="pass", primary=coins < least)
    # One step past the purse is allowed, so that the learner can find out why it is refused.
    down, up = max(least, bid - 1), min(bid + 1, max(least, coins + 1))
    for id, sign, spoken, x, draft in (
        ("less", _("-1"), _("Bid one coin less"), 306, down),
        ("more", _("+1"), _("Bid one coin more"), 534, up),
    ):
        piece, target = art.button(id, sign, x, BAR_TOP, 56, draft=draft, legal=draft != bid)
        yield piece, target._replace(label=spoken)
    label, move = _("Bid {bid}", bid=bid), f"bid {bid}"
    yield art.button("bid", label, 370, BAR_TOP, 156, move=move, primary=True, legal=bid <= coins)
    yield art.button(
        "all", _("All coins"), 598, BAR_TOP, 104, draft=max(least, coins), legal=coins >= least
    )
