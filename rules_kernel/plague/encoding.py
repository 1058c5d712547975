"""Plague for a learning program."""

from collections.abc import Iterator, Sequence

from rules_kernel.encoding import SHARE, Bounds, Encoding, counts
from rules_kernel.plague.pieces import SUITS
from rules_kernel.plague.rules import GOALS, Plague

MOST_GOALS = 4  # no rule limits a score, or the rounds of a game that is played for points


class PlagueEncoding(Encoding[Plague]):
    def actions(self, opening: Plague) -> Sequence[str]:
        return list(opening.deck.plays.values())

    def features(self, known: Plague, seat: int) -> Iterator[float]:
        cards = known.deck.cards
        yield from counts(known.hands[seat], cards)
        yield from counts(known.fallen, cards)
        in_trick = dict(zip(known.seats_from(known.leader), known.trick, strict=False))
        for player in known.seats_from(seat):
            yield _capped(known.scores[player] / GOALS["points"])
            yield _capped(known.rounds_won[player] / GOALS["rounds"])
            yield from (player == known.leader, player == known.turn)
            yield from counts([in_trick.get(player)], cards)
            yield from counts(known.piles[player], cards)
            yield from counts(known.lacks[player], SUITS)

    def bounds(self, opening: Plague) -> Iterator[Bounds]:
        cards = opening.deck.cards
        yield from [SHARE] * (2 * len(cards))
        for _player in opening.players:
            yield from ((-MOST_GOALS, MOST_GOALS), (0, MOST_GOALS))
            yield from [SHARE] * (2 + 2 * len(cards) + len(SUITS))


def _capped(goals: float) -> float:
    return max(-MOST_GOALS, min(goals, MOST_GOALS))


ENCODING = PlagueEncoding()
