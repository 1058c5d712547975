"""What can be pressed on For Sale's board."""

from collections.abc import Iterator

from rules_explorer.drawing import art
from rules_explorer.drawing.art import Control
from rules_explorer.drawing.scene import Piece, Rectangle, Target
from rules_explorer.games.for_sale import art as cards
from rules_explorer.games.for_sale.layout import Layout
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.text import _

# The left edge and width of Pass, -1, Bid, +1 and All coins.
WIDE_BAR = (18, 236), (306, 56), (370, 156), (534, 56), (598, 104)
UPRIGHT_SHARES = 10, 0, 7, 0, 6


def controls(at: Layout, state: ForSale, bid: int) -> Iterator[Control]:
    if state.phase == "sell":
        return _selling(at, state)
    return _bidding(at, state, bid) if state.bidders else _offering(at, state)


def _selling(at: Layout, state: ForSale) -> Iterator[Control]:
    owned = state.properties[state.mover]
    pitch = min(60, at.space.inner / len(owned))
    width = min(50, pitch - 4)
    for place, card in enumerate(owned):
        x = at.space.width / 2 + pitch * (place - (len(owned) - 1) / 2)
        shapes = (
            Rectangle(-width / 2, -23, width, 46, art.PANEL_LIT, 9, art.GOLD, 2),
            *cards.small_property(card, 28),
        )
        label, move = _("Sell property {card}", card=card), f"sell {card}"
        yield (
            Piece(f"choose {card}", x, at.bar_top + 22, shapes),
            Target(move, label, x - pitch / 2, at.bar_top - 2, pitch, 48, move, primary=place == 0),
        )


def _offering(at: Layout, state: ForSale) -> Iterator[Control]:
    width, height = max(art.BUTTON_HEIGHT, 80 * at.market_scale), 108 * at.market_scale
    for place, card in enumerate(state.table):
        (x, y), move = at.in_market(place, len(state.table)), f"offer {card}"
        label = _("Auction property {card}", card=card)
        yield (
            Piece(f"choose {card}", x, y, cards.SPOTLIGHT, at.market_scale),
            Target(
                move, label, x - width / 2, y - height / 2, width, height, move, primary=not place
            ),
        )


def _bidding(at: Layout, state: ForSale, bid: int) -> Iterator[Control]:
    seat, least = state.mover, max(state.bids) + 1
    coins, space = state.coins[seat], at.space
    bar = art.shared_out(space.margin, space.inner, UPRIGHT_SHARES) if space.upright else WIDE_BAR
    passing, less, bidding, more, most = ((x, at.bar_top, width) for x, width in bar)
    label = _("Pass")
    if state.published:
        label = _(
            "Pass: take {card}, pay {cost}", card=state.table[0], cost=state.cost_of_passing(seat)
        )
    yield art.button("pass", label, *passing, move="pass", primary=coins < least)
    # One step past the purse is allowed, so that the learner can find out why it is refused.
    down, up = max(least, bid - 1), min(bid + 1, max(least, coins + 1))
    for id, sign, spoken, place, draft in (
        ("less", _("-1"), _("Bid one coin less"), less, down),
        ("more", _("+1"), _("Bid one coin more"), more, up),
    ):
        piece, target = art.button(id, sign, *place, draft=draft, legal=draft != bid)
        yield piece, target._replace(label=spoken)
    label, move = _("Bid {bid}", bid=bid), f"bid {bid}"
    yield art.button("bid", label, *bidding, move=move, primary=True, legal=bid <= coins)
    yield art.button("all", _("All coins"), *most, draft=max(least, coins), legal=coins >= least)
