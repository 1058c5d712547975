"""What the coach needs of a game, and how it gets that by playouts alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist, fsum, hypot, sqrt
from random import Random
from statistics import fmean
from typing import Any, ClassVar, Generic, TypeVar

from rules_kernel.game import bots
from rules_kernel.state import CHANCE, Move, State, View, unheard
from rules_kernel.stats.intervals import Z_95, wilson
from rules_kernel.text import Text, _

S = TypeVar("S", bound=State)

EXACT, EVALUATION, PLAYOUTS = "exact", "evaluation", "playouts"
GUESS = "guess"  # too rough for its figure to be shown
FEWEST_PLAYOUTS = 2
ENOUGH_PLAYOUTS = 20  # for a figure
POINTS_DOUBT = 2  # allowed for the error in expected points
LONGEST_PLAYOUT = 1_500  # moves; some games have no rule that ends a deadlock
Z_OF_A_MISTAKE = 3  # the best of many moves is often one that was lucky in the samples


@dataclass(frozen=True)
class Estimate:
    """A chance of winning. Those of one decision share their samples, place by place."""

    samples: Sequence[float]
    basis: str = EVALUATION
    doubt: float = 0  # allowed for the evaluation's own error, at even chances
    points: Sequence[float] = ()  # the seat's final score by sample, in a game that is scored
    if_missed: "Estimate | None" = None  # for a sure win that a weak player would not see

    @cached_property
    def chance(self) -> float:
        return min(1.0, max(0.0, fsum(self.samples) / len(self.samples)))

    @property
    def worth(self) -> float:
        """What moves are ranked by. Expected points take in the chance of winning too."""
        return fmean(self.points) if self.points else self.chance

    @property
    def allowance(self) -> float:
        return 2 * self.doubt * sqrt(self.chance * (1 - self.chance))

    def interval(self) -> tuple[float, float]:
        if self.basis == GUESS:
            return 0.0, 1.0
        if self.basis == PLAYOUTS:
            low, high = wilson(self.chance * len(self.samples), len(self.samples))
            return float(low), float(high)
        margin = Z_95 * _standard_error(self.samples) + self.allowance
        return max(0.0, self.chance - margin), min(1.0, self.chance + margin)

    def sampling_margin(self) -> float:
        low, high = self.interval()
        return max(0, (high - low) / 2 - self.allowance)

    def clearly_beats(self, other: "Estimate") -> bool:
        """Whether it is ahead by more than the noise: in chance, and in points if both have any."""
        bases = {self.basis, other.basis}
        if GUESS in bases:  # only a proven win or loss differs from a guess
            return EXACT in bases and (self.chance == 1 or other.chance == 0)
        if PLAYOUTS in bases:
            return self.interval()[0] > other.interval()[1]
        is_scored = self.points and other.points
        return self.wins_more_than(other) and (not is_scored or self._scores_more_than(other))

    def clearly_outscores(self, other: "Estimate") -> bool:
        """Whether it is ahead in points by more than the noise, and not behind in chance."""
        is_scored = bool(self.points and other.points)
        return is_scored and self._scores_more_than(other) and not other.wins_more_than(self)

    def _scores_more_than(self, other: "Estimate") -> bool:
        return _least_gap(self.points, other.points) > POINTS_DOUBT

    def wins_more_than(self, other: "Estimate") -> bool:
        return _least_gap(self.samples, other.samples) > max(self.allowance, other.allowance) + 1e-9


def _least_gap(ours: Sequence[float], theirs: Sequence[float]) -> float:
    """How far one mean is above the other, less what the sampling could explain."""
    if len(ours) == len(theirs):
        error = _standard_error([a - b for a, b in zip(ours, theirs, strict=True)])
    else:
        error = hypot(_standard_error(ours), _standard_error(theirs))
    return fmean(ours) - fmean(theirs) - Z_OF_A_MISTAKE * error


def from_playouts(shares: Sequence[float], seats: int) -> Estimate:
    """Too few playouts are only a guess, so they are made up to enough with fair shares."""
    if (missing := ENOUGH_PLAYOUTS - len(shares)) <= 0:
        return Estimate(shares, PLAYOUTS)
    return Estimate([*shares, *[1 / seats] * missing], GUESS)


def _standard_error(samples: Sequence[float]) -> float:
    count, mean = len(samples), fsum(samples) / len(samples)
    return dist(samples, [mean] * count) / sqrt(max(1, count - 1) * count)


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
    has_chance: ClassVar[bool] = True
    waits: ClassVar[Sequence[Move]] = ()  # moves that can be mistakes by their points alone
    # The values, besides the defaults, of the options that a fitted judge knows.
    options: ClassVar[Mapping[str, Sequence[Any]]] = {}

    def candidates(self, state: S) -> Sequence[Move]:
        """The moves that are worth weighing, the most natural first."""
        return state.moves()

    def named(self, state: S, move: Move) -> Text | str:
        """A move as a line of text should name it."""
        return move

    def setting(self, state: S) -> Text | str:
        """What helps a player to remember the moment of a decision."""
        rounds = state.round_and_scores()
        return _("Round {number}", number=rounds[0]) if rounds else ""

    def reason(self, view: View[S], move: Move) -> Text:
        """One true sentence, from what this seat knows."""
        return _("The rules allow it, and its chance comes from playing the game out.")

    def reveals(self, before: S, after: S) -> bool:
        """Whether a move also changed what its player knows of the others."""
        return False

    def lead(self, state: S, seat: int) -> float:
        """A lead that everyone can see, where it means more than the chance among sound players."""
        return 0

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
        seats = len(view.position.players)
        return {move: from_playouts(found, seats) for move, found in shares.items()}

    def chance(self, view: View[S], rng: Random) -> Estimate:
        """The seat's chance in a game that is not over, whoever is to move."""
        shares: list[float] = []
        played = 0
        while played < self.moves_played / 4 or len(shares) < FEWEST_PLAYOUTS:
            share, length = self.play_out(view.sample(rng), view.own_seat, rng.random())
            shares.append(share)
            played += length
        return from_playouts(shares, len(view.position.players))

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
