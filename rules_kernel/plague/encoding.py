"""Plague for a learning program."""

from collections.abc import Iterator, Sequence

from rules_kernel.encoding import Encoding, counts
from rules_kernel.plague.pieces import SUITS
from rules_kernel.plague.rules import GOALS, Plague


class PlagueEncoding(Encoding[Plague]):
    def actions(self, opening: Plague) -> Sequence[str]:
        return list(opening.deck.plays.values())

    def features(self, known: Plague, seat: int) -> Iterator[float]:
        cards = known.deck.cards
        yield from counts(known.hands[seat], cards)
        yield from counts(known.fallen, cards)
        in_trick = dict(zip(known.seats_from(known.leader), known.trick, strict=False))
        for player in known.seats_from(seat):
            yield known.scores[player] / GOALS["points"]
            yield known.rounds_won[player] / GOALS["rounds"]
            yield from (player == known.leader, player == known.turn)
            yield from counts([in_trick.get(player)], cards)
            yield from counts(known.piles[player], cards)
            yield from counts(known.lacks[player], SUITS)


ENCODING = PlagueEncoding()
