"""What the coach needs of a game, and how it gets that by playouts alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum, hypot, sqrt
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from rules_kernel.game import bots
from rules_kernel.state import CHANCE, Move, State, View, unheard
from rules_kernel.stats.intervals import Z_95, wilson
from rules_kernel.text import Text, _

S = TypeVar("S", bound=State)

EXACT, EVALUATION, PLAYOUTS = "exact", "evaluation", "playouts"
FEWEST_PLAYOUTS = 2
LONGEST_PLAYOUT = 1_500  # moves; some games have no rule that ends a deadlock
Z_OF_A_MISTAKE = 3  # the best of many moves is often one that was lucky in the samples


@dataclass(frozen=True)
class Estimate:
    """A chance of winning. Those of one decision share their samples, place by place."""

    samples: Sequence[float]
    basis: str = EVALUATION
    doubt: float = 0  # allowed for the evaluation's own error, at even chances

    @cached_property
    def chance(self) -> float:
        return min(1.0, max(0.0, fsum(self.samples) / len(self.samples)))

    @property
    def allowance(self) -> float:
        return 2 * self.doubt * sqrt(self.chance * (1 - self.chance))

    def interval(self) -> tuple[float, float]:
        if self.basis == PLAYOUTS:
            low, high = wilson(self.chance * len(self.samples), len(self.samples))
            return float(low), float(high)
        margin = Z_95 * _standard_error(self.samples) + self.allowance
        return max(0.0, self.chance - margin), min(1.0, self.chance + margin)

    def sampling_margin(self) -> float:
        low, high = self.interval()
        return max(0, (high - low) / 2 - self.allowance)

    def clearly_beats(self, other: "Estimate") -> bool:
        if PLAYOUTS in (self.basis, other.basis):
            return self.interval()[0] > other.interval()[1]
        if len(self.samples) == len(other.samples):
            gaps = [a - b for a, b in zip(self.samples, other.samples, strict=True)]
            error = _standard_error(gaps)
        else:
            error = hypot(_standard_error(self.samples), _standard_error(other.samples))
        noise = Z_OF_A_MISTAKE * error + max(self.allowance, other.allowance)
        return self.chance - other.chance > noise + 1e-9


def _standard_error(samples: Sequence[float]) -> float:
    count, mean = len(samples), fsum(samples) / len(samples)
    return sqrt(fsum((sample - mean) ** 2 for sample in samples) / max(1, count - 1) / count)


def share_of(state: State, seat: int) -> float:
    """Of a finished game's win."""
    return (seat in state.winners) / len(state.winners)


def by_chance(state: State, rng: Random) -> Move:
    bag = state.bag()
    return rng.choices(list(bag), list(bag.values()))[0]


class Judge(Generic[S]):
    """Plays games to the end with simple bots, under any rules. A game's coach.py improves on it.

    `effort` is the share of the usual work to do.
    """

    moves_played: ClassVar[int] = 14_000  # in the playouts for one piece of advice
    # The values, besides the defaults, of the options that a fitted judge knows.
    options: ClassVar[Mapping[str, Sequence[Any]]] = {}

    def candidates(self, state: S) -> Sequence[Move]:
        """The moves that are worth weighing, the most natural first."""
        return state.moves()

    def reason(self, view: View[S], move: Move) -> Text:
        """One true sentence, from what this seat knows."""
        return _("The rules allow it, and its chance comes from playing the game out.")

    def reveals(self, before: S, after: S) -> bool:
        """Whether a move also changed what its player knows of the others."""
        return False

    def tells_nothing(self, before: S, after: S, seat: int) -> bool:
        """Whether the seat's chance can stay as it was, as it does until a deal is complete."""
        return before.turn == after.turn == CHANCE

    def weigh(
        self, view: View[S], moves: Sequence[Move], rng: Random, effort: float = 1
    ) -> dict[Move, Estimate]:
        shares: dict[Move, list[float]] = {move: [] for move in moves}
        played = count = 0
        while played < self.moves_played * effort or count < FEWEST_PLAYOUTS:
            state, luck, count = view.sample(rng), rng.random(), count + 1
            for move in moves:
                share, length = self.play_out(state.after(move, unheard), view.own_seat, luck)
                shares[move].append(share)
                played += length
        return {move: Estimate(found, PLAYOUTS) for move, found in shares.items()}

    def chance(self, view: View[S], rng: Random) -> Estimate:
        """The seat's chance in a game that is not over, whoever is to move."""
        shares: list[float] = []
        played = 0
        while played < self.moves_played / 4 or len(shares) < FEWEST_PLAYOUTS:
            share, length = self.play_out(view.sample(rng), view.own_seat, rng.random())
            shares.append(share)
            played += length
        return Estimate(shares, PLAYOUTS)

    def play_out(self, state: S, seat: int, luck: float) -> tuple[float, int]:
        """The seat's share of the win, and the work that it took, in moves."""
        simple, rng, length = bots(state.game_id)["simple"], Random(luck), 0
        while state.turn is not None and length < LONGEST_PLAYOUT:
            # A simple bot looks at no secret, so it is spared the cost of a true view.
            by_bot = state.turn != CHANCE
            move = simple(View(state.turn, state), rng) if by_bot else by_chance(state, rng)
            state, length = state.after(move, unheard), length + 1
        share = share_of(state, seat) if state.turn is None else 1 / len(state.players)
        return share, length + 5
