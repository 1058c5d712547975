"""What For Sale's story and its odds panel draw: one auction, and the piles of many."""

from rules_explorer.drawing import art
from rules_explorer.drawing.film import Cue, signed
from rules_explorer.drawing.piles import BAD, FALL_SECONDS, GOOD, Pile
from rules_explorer.drawing.scene import Area, Disc, Piece, Point, Polygon, Rectangle
from rules_explorer.games.for_sale import art as cards
from rules_explorer.learn.story.trials import Replay
from rules_kernel.for_sale.analysis.bids import Bought, prize_of
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.text import Text, _, pgettext, shown_name

SECONDS_A_CARD = 0.5
HOUSE = (
    Rectangle(-7, -1, 14, 10, cards.WALL, 0, art.INK),
    Polygon(((-10, 0), (0, -9), (10, 0)), cards.ROOF, art.INK),
    Rectangle(-2, 3, 4, 6, cards.ROOF),
)
HAMMER = Disc(0, 0, 9, art.SALMON, art.INK), *cards.gavel(0, 1)
PILES = Pile(_("Got it: {count}"), HOUSE), Pile(_("Outbid: {count}"), HAMMER)


def average_gain(gain: float) -> Text:
    return _("Average gain: {gain}", gain=signed(gain, 1))


def replay_auction(state: ForSale, replay: Replay) -> float:
    film, area, upright = replay.film, replay.area, replay.film.space.upright
    heading = _("You bid {bid} for the {card}", bid=replay.value, card=prize_of(state))
    film.write(
        "heading", (area.middle[0], area.y + 10), film.label(heading, area.width, strong=True)
    )
    pitch = area.width / len(state.table)
    market = {
        card: (area.x + pitch * (place + 0.5), area.y + 88)
        for place, card in enumerate(state.table)
    }
    for card, at in () if upright and replay.trial else market.items():
        look = cards.property_card(card) + cards.SPOTLIGHT * (card == prize_of(state))
        film.add(Piece(f"market {card}", *at, look, 0.95, 0.3 if replay.trial else 1))
    if upright and not replay.trial:
        return 0
    seats = Area(area.x, area.y + 24, area.width, 96)
    seats = seats if upright else Area(area.x, area.y + 160, area.width, 160)
    for seat, name in enumerate(state.players):
        panel = Area(seats.x + pitch * seat + 2, seats.y, pitch - 4, seats.height)
        is_mine = seat == state.mover
        film.add(Piece(f"seat {seat}", 0, 0, (art.seat_panel(*panel, is_mine),)))
        words = film.label(pgettext("seat", "You") if is_mine else shown_name(name), panel.width)
        film.write(f"name {seat}", (panel.middle[0], panel.y + 11 + 4 * (not upright)), words)
        if replay.trial:
            _purchase(replay, replay.trial.detail, seat, panel, market)
    clock = replay.pace * SECONDS_A_CARD * len(state.table)
    if replay.trial:
        clock = _sale(replay, replay.trial.detail, seats.bottom, clock)
    return clock


def _purchase(
    replay: Replay, bought: Bought, seat: int, panel: Area, market: dict[int, Point]
) -> None:
    film, (card, price, _payee) = replay.film, bought.purchases[seat]
    delay = replay.pace * SECONDS_A_CARD * sorted(market, reverse=True).index(card)
    scale, source = 0.54 if film.space.upright else 0.9, market[card] if replay.pace else None
    piece = Piece(f"{replay.take} {card}", *panel.middle, cards.property_card(card), scale)
    film.add(piece._replace(source=source), Cue(delay))
    paid = film.label(_("pays {price}", price=price), panel.width, art.GOLD)
    at = panel.middle[0], panel.bottom - (10 if film.space.upright else 16)
    film.write(f"{replay.take} paid {seat}", at, paid, Cue(delay + replay.pace * FALL_SECONDS))


def _sale(replay: Replay, bought: Bought, top: float, clock: float) -> float:
    film, area = replay.film, replay.area
    y, scale = (top + area.bottom) / 2 + 2, 0.6 if film.space.upright else 0.9
    cheque = Piece(
        f"{replay.take} cheque", area.x + 40 * scale, y, cards.cheque(bought.cheque), scale
    )
    film.add(cheque, Cue(clock))
    verdict = _("Cheque {cheque}, coins {coins}: gain {gain}").fill(
        cheque=bought.cheque, coins=signed(-bought.spent), gain=signed(bought.gain)
    )
    words = film.label(verdict, area.width - 84 * scale, GOOD if bought.gain > 0 else BAD, True)
    film.write(f"{replay.take} verdict", (area.middle[0] + 40 * scale, y), words, Cue(clock))
    film.told.append(verdict)
    return clock + replay.pace * FALL_SECONDS
