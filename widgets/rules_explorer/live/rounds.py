"""The class round, with a secret bet from every phone."""

import time
from collections import Counter, defaultdict
from dataclasses import replace
from random import SystemRandom

from rules_explorer.course.teacher.class_round import BETS, Draws, Settled
from rules_explorer.live.classroom import Classroom
from rules_explorer.live.records import Bet, Round
from rules_kernel import RulesError
from rules_kernel.fire.rules import gain
from rules_kernel.text import _


class Leaderboard:
    """The rounds that a class has played since its leaderboard was cleared, and the one in play."""

    def __init__(self, classroom: Classroom) -> None:
        self.classroom, self.rounds = classroom, classroom.rounds

    @property
    def latest(self) -> Round:
        """A first round is stored only when something happens in it."""
        standing = [one for one in self.rounds if not one.cleared_at]
        first = Round(self._next_id(), SystemRandom().getrandbits(62), 0, [[], [], []], None)
        return max(standing, key=lambda one: one.id, default=first)

    def _next_id(self) -> int:
        return 1 + max((one.id for one in self.rounds), default=0)

    def _bets_by_round(self) -> defaultdict[int, dict[str, int]]:
        found: defaultdict[int, dict[str, int]] = defaultdict(dict)
        for bet in self.classroom.bets:
            found[bet.round][bet.student] = bet.chips
        return found

    @property
    def bets(self) -> dict[str, int]:
        """In the latest round, by student."""
        return self._bets_by_round()[self.latest.id]

    @property
    def history(self) -> list[tuple[dict[str, int], int]]:
        """Each finished round's bets by student, and its best haul."""
        bets, standing = self._bets_by_round(), (r for r in self.rounds if not r.cleared_at)
        return [(bets[r.id], r.best) for r in standing if r.best is not None and bets[r.id]]

    def bet(self, student: str, chips: int) -> None:
        with self.classroom.lock:
            if (latest := self.latest).drawer is not None or chips not in BETS:
                raise RulesError(_("The bets are in. Wait for the next round."))
            if not self.rounds.get(latest.id):
                self.rounds.put(latest)
            self.classroom.bets.put(Bet(latest.id, student, chips))

    def keep(self, draws: Draws) -> None:
        """Store the latest round's draws. With another number they begin the next round."""
        latest = self.latest
        id = latest.id if draws.number == latest.number else self._next_id()
        best = draws.best if draws.is_over else None
        self.rounds.put(Round(id, int(draws.seed), draws.number, draws.drawn, draws.drawer, best))

    def clear(self) -> float:
        """Start again. Returns the time by which `put_back` knows these rounds."""
        with self.classroom.lock:
            now, standing = time.time(), [one for one in self.rounds if not one.cleared_at]
            self.rounds.put(*(replace(one, cleared_at=now) for one in standing))
            return now

    def clearings(self) -> set[float]:
        return {one.cleared_at for one in self.rounds if one.cleared_at and one.best is not None}

    def put_back(self, cleared_at: float) -> None:
        """Those rounds then count before any that were played since."""
        cleared = (one for one in self.rounds if one.cleared_at == cleared_at)
        self.rounds.put(*(replace(one, cleared_at=None) for one in cleared))

    def settled(self) -> list[Settled]:
        return [Settled(Counter(bets.values()), best) for bets, best in self.history]

    def leaders(self) -> list[tuple[int, str, int]]:
        """Each student's place, id and gain so far. Equal gains share a place."""
        gains = Counter[str]()
        for bets, best in self.history:
            highest = max(bets.values())
            gains.update({id: gain(bet, best, highest) for id, bet in bets.items()})
        order = [pair for pair in gains.most_common() if self.classroom.markbook.student(pair[0])]
        places: dict[int, int] = {}
        return [(places.setdefault(won, n), id, won) for n, (id, won) in enumerate(order, 1)]
