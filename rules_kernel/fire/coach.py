"""The coach for Escape from the Fire: the rest of the round is played, then the network judges."""

from array import array
from collections.abc import Sequence
from random import Random

import numpy as np

from rules_kernel.coach.judge import Estimate, Judge
from rules_kernel.coach.network import Array, fitted, generator
from rules_kernel.fire.analysis.drawing import draw_or_stop
from rules_kernel.fire.analysis.rounds import LONGEST_TURN, Rounds, chances, usual_bets
from rules_kernel.fire.pieces import HIDDEN, SMALLEST_CHIP, worth_of
from rules_kernel.fire.rules import Fire
from rules_kernel.state import CHANCE, Move, View
from rules_kernel.text import Text, _

BET_SAMPLES, DRAW_SAMPLES, CHANCE_SAMPLES = 9_000, 600, 6_000  # shared out among the seats
OWN_TURN_EFFORT = 0.4
DOUBT = 0.015
LAST_BET = 150  # chips from the goal, where one more round usually ends the game


class Playouts(Judge[Fire]):
    # Bets, as multiples of the haul that the oven promises.
    boldness: Sequence[float] = (0.7, 0.4, 1, 1.5)

    def candidates(self, state: Fire) -> Sequence[Move]:
        if state.phase != "bet":
            return state.moves()[::-1]  # so that where it makes no difference, one stops
        chips, promise = state.chips[state.mover], worth_of(state.oven) / (state.oven[-1] + 1)
        to_go = state.goal - chips
        wishes = [*(promise * times for times in self.boldness), 0]
        wishes += [wish + 4 for wish in (to_go, to_go / 2) if 0 < wish < 3 * promise]
        bets = (min(chips, round(wish / SMALLEST_CHIP) * SMALLEST_CHIP) for wish in wishes)
        return [f"bet {bet}" for bet in dict.fromkeys(bets)]

    def reveals(self, before: Fire, after: Fire) -> bool:
        return before.phase != after.phase

    def tells_nothing(self, before: Fire, after: Fire, seat: int) -> bool:
        if before.turn in (seat, CHANCE) or before.phase != after.phase:
            return False
        return before.phase == "bet" or not before.coals[before.drawer]  # secret, or forced

    def setting(self, state: Fire) -> Text:
        seat, told = state.mover, _("Round {number}, with a bet of {bet} and a haul of {haul}")
        if state.phase == "bet":
            told = _("Round {number}, with {chips} chips", chips=state.chips[seat])
        return told.fill(number=state.round_number, bet=state.bets()[seat], haul=state.haul(seat))

    def reason(self, view: View[Fire], move: Move) -> Text:
        state, seat = view.position, view.position.mover
        if state.phase == "bet":
            if not (bet := int(move.removeprefix("bet "))):
                return _("A bet of 0 can neither win nor lose any chips.")
            return _(
                "It gains at least {bet} chips if anyone's haul reaches {bet}, "
                "and loses {bet} if nobody's does.",
                bet=bet,
            )
        bet, haul = state.bets()[seat], state.haul(seat)
        if not state.coals[seat]:
            text = _("You must draw at least one coal; devils are {devils} of the {left} left.")
        elif state.best_haul() < bet and move == "draw":
            text = _(
                "You are {short} short of your bet, "
                "and devils are {devils} of the {left} coals left."
            )
        elif state.best_haul() < bet:
            text = _(
                "Stopping keeps your {haul}, which is {short} short of your bet, "
                "while devils are {devils} of the {left} coals left."
            )
        elif move == "stop":
            text = _(
                "Devils are {devils} of the {left} coals left, and stopping leaves your bet won."
            )
        elif any(state.haul(rival) >= bet for rival in state.order() if rival != seat):
            text = _(
                "Your bet is won even if you meet a devil, "
                "and {safe} of the {left} coals left are safe."
            )
        else:
            text = _(
                "Drawing may earn a bonus, but risks the {haul} that wins your bet, "
                "and devils are {devils} of the {left} coals left."
            )
        devils, left = state.oven[-1], sum(state.oven)
        return text.fill(devils=devils, left=left, safe=left - devils, haul=haul, short=bet - haul)


class Fitted(Playouts):
    boldness = (0.9, 0.3, 0.5, 0.65, 0.8, 1, 1.1, 1.2, 1.35, 1.5, 1.75, 2, 2.5, 3.2)

    def to_go(self, state: Fire) -> float:
        """Roughly what share of the game is still to be played."""
        return 1 - max(low for low, _high in state.ranges) / (state.goal - LAST_BET)

    def weigh(
        self, view: View[Fire], moves: Sequence[Move], rng: Random, effort: float = 1
    ) -> dict[Move, Estimate]:
        state = view.position
        if state.phase != "bet":
            draw, stop = Imagined(view, DRAW_SAMPLES * effort, rng).own_turn()
            return {move: _estimate(draw if move == "draw" else stop) for move in moves}
        imagined = Imagined(view, BET_SAMPLES * effort, rng)
        rounds = imagined.rounds.repeated(len(moves))
        bets = [int(move.removeprefix("bet ")) for move in moves]
        rounds.bets[:, imagined.seat] = np.repeat(bets, imagined.count)
        return dict(zip(moves, map(_estimate, imagined.outcomes(rounds, 0)), strict=True))

    def chance(self, view: View[Fire], rng: Random) -> Estimate:
        state = view.position
        if state.phase != "bet" and state.drawer == view.seat:
            draw, stop = Imagined(view, DRAW_SAMPLES * OWN_TURN_EFFORT, rng).own_turn()
            may_stop = state.turn != CHANCE and state.coals[state.drawer]
            return _estimate(stop if may_stop and stop.mean() >= draw.mean() else draw)
        imagined = Imagined(view, CHANCE_SAMPLES, rng)
        drawer = state.order().index(state.drawer)
        return _estimate(imagined.outcomes(imagined.rounds, drawer, state.turn == CHANCE)[0])


class Imagined:
    """Rounds that fit a view, with guesses for the chips and the bets that it cannot see."""

    def __init__(self, view: View[Fire], samples: float, rng: Random) -> None:
        self.state = state = view.position
        order, numbers = state.order(), generator(rng)
        self.seat, self.count = order.index(view.own_seat), round(samples / len(order))
        self.randoms = numbers.random((self.count, len(order), LONGEST_TURN), np.float32)

        def each(values: Sequence[object]) -> Array:
            return np.tile(values, (self.count, 1))  # type: ignore[arg-type]

        chips, oven = each([state.chips[seat] for seat in order]), each(state.oven).astype("f")
        for place, seat in enumerate(order):
            if state.chips[seat] == HIDDEN:
                low, high = state.ranges[seat]
                high = max(low, state.goal - SMALLEST_CHIP) if high is None else high
                steps = numbers.integers(0, (high - low) // SMALLEST_CHIP + 1, self.count)
                chips[:, place] = low + SMALLEST_CHIP * steps
        known = each([HIDDEN if (bet := state.stakes[seat]) is None else bet for seat in order])
        self.rounds = Rounds(
            oven,
            chips,
            each([seat in state.pacts for seat in order]),
            np.where(known == HIDDEN, usual_bets(chips, oven, state.goal, numbers), known),
            each([state.haul(seat) for seat in order]),
            each([len(state.kept(seat)) for seat in order]),
            np.arange(self.count),
        )

    def outcomes(self, rounds: Rounds, drawer: int, reaching: bool = False) -> Array:
        """The viewer's chance after the round, by repetition and by sample."""
        chips = rounds.finished(drawer, self.randoms, reaching)
        return chances(chips, self.state.goal, fitted("fire"))[:, self.seat].reshape(-1, self.count)

    def own_turn(self) -> tuple[Array, Array]:
        return draw_or_stop(self.state.oven, self._stopping_with)

    def _stopping_with(self, gains: Array, sizes: Array) -> Array:
        seat, first = self.seat, self.rounds
        haul, count = first.hauls[0, seat], first.counts[0, seat]
        is_last = seat == len(self.state.players) - 1
        # Endings that score alike are played out once: all that counts is which marks they pass.
        best, most = first.hauls[0, :seat].max(initial=0), first.counts[0, :seat].max(initial=0)
        further = [] if is_last else [*range(25, 200, 25), 250, 300]
        marks = np.unique([0, haul, *first.bets[0], best, best + 1, *further])
        hauls = marks[np.searchsorted(marks, haul + gains, "right") - 1]
        counts = np.minimum(count + sizes, max(count, most + 1, 0 if is_last else 6))
        endings, places = np.unique(hauls * 100 + counts, return_inverse=True)

        rounds = first.repeated(len(endings) + 1)
        rounds.hauls[:, seat] = np.repeat([*endings // 100, 0], self.count)
        rounds.counts[:, seat] = np.repeat([*endings % 100, 0], self.count)
        # The later players find the oven poorer by as many average coals, or by a devil.
        taken = np.maximum(rounds.counts[:, seat] - count, 0)
        coals = max(1, sum(self.state.oven[:-1]))
        rounds.oven[:, :-1] *= np.maximum(0, 1 - taken / coals)[:, None]
        rounds.oven[-self.count :, -1] = max(0, self.state.oven[-1] - 1)
        rounds.meet_devil(seat, np.arange(self.count) + len(endings) * self.count)
        return self.outcomes(rounds, seat + 1)[[*places, -1]]


def _estimate(samples: Array) -> Estimate:
    # A review keeps every decision's samples, and a list of them would be four times as large.
    return Estimate(array("d", samples.tolist()), doubt=DOUBT)
