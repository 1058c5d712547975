"""For Sale for a learning program."""

from collections.abc import Iterator, Sequence

from rules_kernel.encoding import SHARE, Bounds, Encoding, counts
from rules_kernel.for_sale.pieces import PROPERTIES
from rules_kernel.for_sale.rules import ForSale

USUAL_PURSE = 20


class ForSaleEncoding(Encoding[ForSale]):
    def actions(self, opening: ForSale) -> Sequence[str]:
        bids = (f"bid {bid}" for bid in range(1, sum(opening.coins) + 1))
        cards = (f"{verb} {card}" for verb in ("offer", "sell") for card in PROPERTIES)
        return ["pass", *cards, *bids]

    def features(self, known: ForSale, seat: int) -> Iterator[float]:
        is_buying, cheques = known.phase == "buy", sorted(set(known.all_cheques))
        yield from (is_buying, known.round_number / known.rounds)
        for cards in (
            known.table * is_buying,
            [known.lot],
            [known.sealed[seat]],
            known.property_deck,
        ):
            yield from counts(cards, PROPERTIES)
        for cards in known.table * (not is_buying), known.cheque_deck:
            yield from counts(cards, cheques)
        for player in known.seats_from(seat):
            money = known.coins[player], known.bids[player], sum(known.cheques[player])
            yield from (amount / USUAL_PURSE for amount in money)
            yield from (player in known.bidders, player == known.seller, player == known.turn)
            yield from (bool(known.purchases[player]), bool(known.sealed[player]))
            yield from counts(known.properties[player], PROPERTIES)

    def bounds(self, opening: ForSale) -> Iterator[Bounds]:
        cheques = opening.all_cheques
        coins = 0, sum(opening.coins) / USUAL_PURSE  # a seller may be paid them all
        best_cheques = 0, sum(cheques[-opening.rounds :]) / USUAL_PURSE
        yield from [SHARE] * (2 + 4 * len(PROPERTIES))
        yield from [(0, copies) for copies in counts(cheques, sorted(set(cheques)))] * 2
        for _player in opening.players:
            yield from (coins, coins, best_cheques)
            yield from [SHARE] * (5 + len(PROPERTIES))


ENCODING = ForSaleEncoding()
