"""What can be edited on the board of For Sale: the table, and what each player has and offers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random

from rules_explorer.drawing.scene import Area
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.editing import spots
from rules_explorer.explorer.editing.spots import Amount, Faces, Heap, Sheet, Spot, Stock, Switch
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.for_sale import art
from rules_explorer.games.for_sale.board import board
from rules_explorer.games.for_sale.layout import Layout, layout
from rules_kernel.for_sale.pieces import (
    BANK,
    MOST_HELD,
    PROPERTIES,
    Cards,
    Purchase,
    left_after,
)
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.state import CHANCE, FACE_UP, with_item
from rules_kernel.text import _

_coins = partial(Amount, steps=(1, 2, 5, 10), high=MOST_HELD)


def _properties(cards: Cards) -> Stock:
    copies = dict.fromkeys(map(str, cards), 1)
    return Stock(spots.in_pages(cards), lambda n: art.small_property(int(n), 30), 1.2, str, copies)


def _cheques(cards: Cards) -> Stock:
    pages, copies = spots.in_pages(sorted(set(cards))), Counter(map(str, cards))
    return Stock(pages, lambda n: art.small_cheque(int(n), 30), 1.2, str, copies)


HOUSES = _properties(PROPERTIES)


def _faces(cards: Sequence[int | None]) -> Faces:
    return tuple(str(card) for card in cards if card is not None)


def _cards(faces: Faces) -> Cards:
    return tuple(sorted(map(int, faces)))


def editing(state: ForSale, space: Space) -> Sheet:
    shown = state if state.table else state.but(turn=CHANCE)
    at, scene = layout(space, len(state.players)), board(Moment(shown.view(FACE_UP), space=space))
    cheques = _cheques(state.all_cheques)
    found = [_table(at, state, cheques)]
    for seat in range(len(state.players)):
        found += _seat(at, state, seat, cheques)
    return Sheet(spots.cut_at(scene, at.bar_top), found, "table")


def _table(at: Layout, state: ForSale, cheques: Stock) -> Spot:
    def with_table(faces: Faces) -> ForSale:
        changed = state.but(table=_cards(faces))
        return _with_lot(changed, ()) if state.lot and str(state.lot) not in faces else changed

    buying, held = state.phase == "buy", _faces(state.table)
    ids = [f"property {card}" for card in held]
    if not buying:
        twins = (held[:place].count(card) for place, card in enumerate(held))
        ids = [f"cheque {state.round_number} {c} {n}" for c, n in zip(held, twins, strict=True)]
    stock, room = HOUSES if buying else cheques, len(state.players)
    parts = [Heap(_("Cards"), stock, held, with_table, spots.numbered(ids), room + 1)]
    if buying and not state.published:
        lot, put = _faces([state.lot]), partial(_with_lot, state)
        parts.append(Heap(_("Up for auction"), _properties(state.table), lot, put, room=1))
    switches = [
        Switch("earlier", _("Earlier round"), partial(_at_round, state, -1)),
        Switch("later", _("Later round"), partial(_at_round, state, 1)),
    ]
    top = at.space.margin + 20
    area = Area(at.space.margin, top, at.space.inner, at.seats[0].panel.y - top - 9)
    return Spot("table", _("On the table"), [area], parts, switches, ["table", "lot", "passed"])


def _with_lot(state: ForSale, faces: Faces) -> ForSale:
    if not faces:
        return state.but(lot=None, bidders=(), bids=(0,) * len(state.players))
    return state.but(lot=int(faces[0]), bidders=state.bidders or state.buyers())


def _earlier_properties(state: ForSale) -> tuple[Cards, ...]:
    return tuple(map(tuple, state.as_setup()["properties"]))


def _with_hands(state: ForSale, properties: Sequence[Cards], cheques: Sequence[Cards]) -> ForSale:
    """`properties` are those of earlier rounds. If the phase changes, the table is cleared."""
    sizes = {len(own) + len(won) for own, won in zip(properties, cheques, strict=True)}
    phase = "sell" if sizes == {state.rounds} else "buy" if len(sizes) == 1 else state.phase
    if phase != state.phase and not any(cheques):
        state = _cleared(state, phase)
    owned = (
        tuple(sorted((*own, purchase.card) if purchase else own))
        for own, purchase in zip(properties, state.purchases, strict=True)
    )
    return state.but(properties=tuple(owned), cheques=tuple(cheques))


def _cleared(state: ForSale, phase: str) -> ForSale:
    return state.but(table=(), lot=None, bidders=()).with_round_begun(phase, 1)


def _at_round(state: ForSale, way: int) -> ForSale:
    """The start of the next round or the last. Any cards that it needs are dealt at random."""
    count, rng = len(state.players), Random(str(state.standing()))
    done = state.round_number - 1 + state.rounds * (state.phase == "sell") + way
    if not 0 <= done < 2 * state.rounds:
        return state
    sold = max(0, done - state.rounds)

    def dealt(hands: Sequence[Cards], size: int, deck: Cards) -> tuple[tuple[Cards, ...], Cards]:
        kept = [rng.sample(hand, min(size, len(hand))) for hand in hands]
        rest = list(left_after(deck, chain(*kept)))
        rng.shuffle(rest)
        full = ([*hand, *(rest.pop() for _card in range(size - len(hand)))] for hand in kept)
        return tuple(tuple(sorted(hand)) for hand in full), tuple(sorted(rest[:count]))

    properties, houses = dealt(state.properties, done - 2 * sold, PROPERTIES)
    cheques, money = dealt(state.cheques, sold, state.all_cheques)
    state = _cleared(state, "buy" if done < state.rounds else "sell")
    table = houses if state.phase == "buy" else money
    return state.but(properties=properties, cheques=cheques, table=table)


def _seat(at: Layout, state: ForSale, seat: int, cheques: Stock) -> Iterator[Spot]:
    name, (x, y, width, height) = state.players[seat], at.seats[seat].panel
    offer, own = Area(x, y, width, 109), Area(x, y + 109, width, height - 109)
    if at.space.upright:
        split = at.seats[seat].owned.right + 2
        offer, own = Area(split, y, x + width - split, height), Area(x, y, split - x, height)
    earlier = _earlier_properties(state)

    def with_coins(coins: int) -> ForSale:
        return state.but(coins=with_item(state.coins, seat, coins))

    def with_properties(faces: Faces) -> ForSale:
        return _with_hands(state, with_item(earlier, seat, _cards(faces)), state.cheques)

    def with_cheques(faces: Faces) -> ForSale:
        return _with_hands(state, earlier, with_item(state.cheques, seat, _cards(faces)))

    ids = spots.numbered([f"owned {card}" for card in earlier[seat]])
    parts: list[Heap | Amount] = [
        _coins(_("Coins"), state.coins[seat], with_coins),
        Heap(_("Properties"), HOUSES, _faces(earlier[seat]), with_properties, ids, state.rounds),
    ]
    keys = [f"coins ({name})", f"properties ({name})", f"cheques ({name})"]
    if state.phase == "buy":
        role = _("Goes first") if state.published else _("Seller")
        starts = Switch("seller", role, partial(state.but, seller=seat), seat == state.seller)
        keys += ["seller"] * starts.is_on
    else:
        held = _faces(state.cheques[seat])
        ids = spots.numbered([f"earned {seat} {number}" for number in range(len(held))])
        parts.append(Heap(_("Cheques"), cheques, held, with_cheques, ids, state.rounds))
        starts = Switch(
            "first", _("Goes first"), partial(state.but, first=seat), seat == state.first
        )
    yield Spot(f"own {seat}", _("What {name} has", name=name), [own], parts, [starts], keys)
    yield _bidding(state, seat, offer) if state.phase == "buy" else _selling(state, seat, offer)


def _bidding(state: ForSale, seat: int, area: Area) -> Spot:
    name, purchase = state.players[seat], state.purchases[seat]
    # Where a seller chooses the lot, a bid or a pass needs one.
    begun = state if state.published or state.lot else _with_lot(state, _faces(state.table[-1:]))

    def with_bid(bid: int) -> ForSale:
        if bid == state.bids[seat]:
            return state
        bidders = tuple(sorted({*begun.bidders, seat}))
        return begun.but(bids=with_item(state.bids, seat, bid), bidders=bidders)

    def with_purchase(faces: Faces) -> ForSale:
        bought = Purchase(int(faces[0]), 0, BANK) if faces else None
        changed = state.but(purchases=with_item(state.purchases, seat, bought))
        out = set(state.buyers()) - set(state.bidders)
        bidders = tuple(other for other in changed.buyers() if state.bidders and other not in out)
        changed = changed.but(bids=with_item(state.bids, seat, 0), bidders=bidders)
        return _with_hands(changed, _earlier_properties(state), state.cheques)

    def with_pass() -> ForSale:
        bidders = tuple(sorted({*begun.bidders} ^ {seat}))
        return begun.but(bids=with_item(state.bids, seat, 0), bidders=bidders)

    held = _faces([purchase and purchase.card])
    ids = spots.numbered([f"property {card}" for card in held])
    parts: list[Heap | Amount] = [
        _coins(_("Coins bid"), state.bids[seat], with_bid),
        Heap(_("Bought this round"), HOUSES, held, with_purchase, ids, room=1),
    ]
    has_passed = bool(state.lot) and seat not in state.bidders
    switches = [Switch("pass", _("Has passed"), with_pass, has_passed)]
    switches *= not (state.published or purchase)
    title, keys = _("{name}'s bid", name=name), [f"bids ({name})", f"bought ({name})"]
    return Spot(f"offer {seat}", title, [area], parts, switches, keys)


def _selling(state: ForSale, seat: int, area: Area) -> Spot:
    def with_sealed(faces: Faces) -> ForSale:
        return state.but(sealed=with_item(state.sealed, seat, int(faces[0]) if faces else None))

    name, held = state.players[seat], _faces([state.sealed[seat]])
    title = _("What {name} has laid face down", name=name)
    heap = Heap(
        title,
        replace(_properties(state.properties[seat]), chosen_from=HOUSES),
        held,
        with_sealed,
        room=1,
    )
    return Spot(f"offer {seat}", title, [area], [heap], (), [f"sealed ({name})"])
