"""Chaos for a learning program."""

from collections.abc import Iterator, Sequence

from rules_kernel.chaos.pieces import COLOURS, FULL
from rules_kernel.chaos.rules import Chaos
from rules_kernel.encoding import SHARE, Bounds, Encoding


class ChaosEncoding(Encoding[Chaos]):
    def actions(self, opening: Chaos) -> Sequence[str]:
        return opening.choices()

    def features(self, known: Chaos, seat: int) -> Iterator[float]:
        yield seat  # which way is up can depend on it
        for player in known.seats_from(seat):
            yield from (known.hands[player] / len(known.stacks), player == known.turn)
            for stack in known.stacks:
                yield from (piece == COLOURS[player] for piece in stack.ljust(FULL - 1))

    def bounds(self, opening: Chaos) -> Iterator[Bounds]:
        cells = len(opening.stacks)
        owned = opening.hands[0] + "".join(opening.stacks).count(COLOURS[0])
        yield SHARE
        for _player in opening.players:
            yield from ((0, owned / cells), SHARE)
            yield from [SHARE] * (cells * (FULL - 1))


ENCODING = ChaosEncoding()
