"""What could happen after a move: many games played on from what one seat knows.

Future number n begins with the same made-up secrets and the same luck after every move, so the
moves are compared fairly. Only its ending is kept. Its moves can be had again from the seed.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from rules_kernel import fields
from rules_kernel.coach.judge import LONGEST_PLAYOUT, by_chance
from rules_kernel.coach.own_games import is_solved
from rules_kernel.errors import RulesError
from rules_kernel.game import Strategy, bots
from rules_kernel.match import Match, Seed, read_seed
from rules_kernel.spelling import pick
from rules_kernel.state import CHANCE, FACE_UP, Move, State, View, highest, unheard
from rules_kernel.stats.intervals import Z_95
from rules_kernel.text import _

GAME, ROUND = "game", "round"  # how far a future is played
# How a future can end, best first: where somebody wins, and in a round that only pays out.
CONTEST = "won", "shared", "unfinished", "lost"
PAYOUT = "up", "level", "unfinished", "down"
MOST_FUTURES = 10_000
MOVES_AT_A_TIME = 10


class Future(NamedTuple):
    number: int  # counted from 1
    ending: str
    points: int  # the lead over the best rival, or what a round paid out to the seat
    worth: float  # what moves are compared by: the share of the win, or the payout


class Futures:
    """Plays a little at each `advance`. A move of None leaves the position as it is."""

    def __init__(
        self,
        view: View[Any],
        moves: Sequence[Move | None],
        *,
        until: str = GAME,
        count: int = 100,
        seed: Seed = 0,
        bot: str | Strategy | None = None,
    ) -> None:
        state: State = view.position
        if state.turn is None:
            raise RulesError(_("The game is over."))
        if view.seat == FACE_UP and state.turn != CHANCE:
            view = state.view(state.turn)
        if view.seat in (None, FACE_UP) or (any(moves) and view.seat != state.turn):
            raise RulesError(_("Futures are for one player, and a move must be that player's own."))
        self.view, self.seed = view, read_seed(seed)
        self.until = pick(until, horizons(state), "until")
        self.endings = PAYOUT if self.until == ROUND and not state.rounds_are_won else CONTEST
        self.count = fields.whole_number(count, "count", 1, MOST_FUTURES)
        known = bots(state.game_id)
        bot = bot or usual_bot(state)
        self.bot = bot if callable(bot) else known[pick(bot, known, "bot")]
        self._is_ours = not callable(bot)
        legal = (None if move is None else view.position.accept(move) for move in moves)
        self.found: dict[Move | None, list[Future]] = {move: [] for move in legal}
        self._work = self._play_all()

    @property
    def is_done(self) -> bool:
        return all(len(found) == self.count for found in self.found.values())

    def advance(self) -> None:
        for _move in islice(self._work, MOVES_AT_A_TIME):
            pass

    def in_order(self, move: Move | None) -> list[Future]:
        """The futures found so far, from the best to the worst."""
        rank = self.endings.index
        return sorted(self.found[move], key=lambda future: (rank(future.ending), -future.points))

    def is_clearly_better(self, move: Move | None, other: Move | None) -> bool:
        """Whether the move does better by more than the luck of these futures could explain."""
        pairs = zip(self.found[move], self.found[other], strict=False)
        gaps = [ours.worth - theirs.worth for ours, theirs in pairs]
        return len(gaps) > 1 and fmean(gaps) > Z_95 * stdev(gaps) / sqrt(len(gaps))

    def replay(self, move: Move | None, number: int) -> Match:
        """One future as a match, which cannot be saved, since its secrets are made up."""
        match = Match(self._start(number))
        match.options = match.game.all_options(match.state.chosen_options)
        for played, _state in self._played(match.state, move, number):
            match.play(played)
        return match

    def _start(self, number: int) -> State:
        state: State = self.view.sample(Random(f"{self.seed}:{number}:secrets"))
        return state

    def _play_all(self) -> Iterator[None]:
        for number in range(1, self.count + 1):
            start = self._start(number)
            for move, found in self.found.items():
                end = start
                for _played, end in self._played(start, move, number):  # noqa: B007
                    yield
                found.append(self._judged(number, start, end))

    def _played(self, start: State, move: Move | None, number: int) -> Iterator[tuple[Move, State]]:
        luck, whim = (Random(f"{self.seed}:{number}:{use}") for use in ("chance", "bots"))
        state = start
        for _length in range(LONGEST_PLAYOUT):
            if move is None and state.turn == CHANCE:
                move = by_chance(state, luck)
            move = move or self._bots_move(state, whim)
            state = state.after(move, unheard)
            yield move, state
            if self._is_over(start, state):
                return
            move = None

    def _bots_move(self, state: State, rng: Random) -> Move:
        if self._is_ours:  # and so can be spared the check of its move
            return self.bot(state.view(state.turn), rng)
        return state.accept(self.bot(state.view(state.turn), rng))

    def _is_over(self, start: State, state: State) -> bool:
        return state.turn is None or (self.until == ROUND and _round(state)[0] != _round(start)[0])

    def _judged(self, number: int, start: State, end: State) -> Future:
        seat, is_over = self.view.own_seat, self._is_over(start, end)
        points, winners = list(end.points()), list(end.winners or range(len(end.players)))
        if self.until == ROUND:
            points = [now - was for now, was in zip(_round(end)[1], _round(start)[1], strict=True)]
            winners = highest(points)
        own = points.pop(seat)
        if self.endings is PAYOUT:
            ending = "up" if own > 0 else "down" if own else "level"
            return Future(number, ending if is_over else "unfinished", own, own)
        share = (seat in winners) / len(winners)
        ending = "won" if share == 1 else "shared" if share else "lost"
        lead = own - max(points, default=0)
        return Future(number, ending if is_over else "unfinished", lead, share)


def _round(state: State) -> tuple[int, Sequence[int]]:
    return state.round_and_scores() or (0, state.points())


def horizons(state: State) -> tuple[str, ...]:
    """How far this game's futures can be played, the nearest first."""
    return (ROUND, GAME) if state.round_and_scores() else (GAME,)


def usual_bot(state: State) -> str:
    """Name the bot that plays on. In a solved game it is perfect, as the hints assume."""
    return "strong" if is_solved(state) else "simple"


def futures(
    view: View[Any],
    *moves: Move,
    until: str = GAME,
    count: int = 100,
    seed: Seed = 0,
    bot: str | Strategy | None = None,
) -> list[dict[str, Any]]:
    """Play on after each move, from what one seat knows. Each future is a row, the best first.

    >>> import rules_kernel as rk
    >>> rk.futures(rk.start("chaos", pieces=1).view(0), "place b2", count=1)
    [{'move': 'place b2', 'number': 1, 'ending': 'won', 'points': 1}]
    """
    if not isinstance(view, View):
        raise fields.wrong("view", _("one player's view, as in state.view(0)"), type(view).__name__)
    work = Futures(view, moves or [None], until=until, count=count, seed=seed, bot=bot)
    while not work.is_done:
        work.advance()
    return [
        {"move": move, "number": number, "ending": ending, "points": points}
        for move in work.found
        for number, ending, points, _worth in work.in_order(move)
    ]
