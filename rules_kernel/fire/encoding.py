"""Escape from the Fire for a learning program."""

from collections.abc import Iterator, Sequence

from rules_kernel.encoding import SHARE, Bounds, Encoding
from rules_kernel.fire.pieces import HIDDEN, SMALLEST_CHIP, worth_of
from rules_kernel.fire.rules import Fire

LARGE_HAUL = 400
MANY_COALS = 10


class FireEncoding(Encoding[Fire]):
    def actions(self, opening: Fire) -> Sequence[str]:
        most = max(opening.goal, *opening.chips)  # with more, the game would be over
        return ["draw", "stop", *(f"bet {bet}" for bet in range(0, most + 1, SMALLEST_CHIP))]

    def features(self, known: Fire, seat: int) -> Iterator[float]:
        yield known.phase == "bet"
        yield from (left / sum(known.full_oven) for left in known.oven)
        for player in known.seats_from(seat):
            chips, (least, most) = known.chips[player], known.ranges[player]
            if chips != HIDDEN:
                least = most = chips
            yield from (least / known.goal, (known.goal if most is None else most) / known.goal)
            yield max(0, known.stakes[player] or 0) / LARGE_HAUL
            yield from (known.haul(player) / LARGE_HAUL, len(known.coals[player]) / MANY_COALS)
            yield from (player in known.pacts, player == known.first, player == known.turn)

    def bounds(self, opening: Fire) -> Iterator[Bounds]:
        coals, stake = sum(opening.full_oven), max(opening.goal, *opening.chips)
        # The last round can pay a stake twice over, both bonuses, and a pact from each rival.
        extras = opening.haul_bonus + opening.coals_bonus
        extras += opening.pact_price * (len(opening.players) - 1)
        purse = 0, (max(3 * stake, *opening.track) + extras) / opening.goal
        yield SHARE
        yield from ((0, count / coals) for count in opening.full_oven)
        for _player in opening.players:
            yield from (purse, purse, (0, stake / LARGE_HAUL))
            yield from ((0, worth_of(opening.full_oven) / LARGE_HAUL), (0, coals / MANY_COALS))
            yield from [SHARE] * 3


ENCODING = FireEncoding()
