"""The class round, with a secret bet from every phone."""

import time
from collections import Counter
from dataclasses import asdict
from random import SystemRandom
from uuid import uuid4

from rules_explorer.course.teacher.class_round import BETS, Draws, Settled
from rules_explorer.live.classroom import Classroom
from rules_kernel import RulesError
from rules_kernel.fire.rules import gain
from rules_kernel.text import _


class Rounds:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom

    @property
    def draws(self) -> Draws:
        """A copy, to change and then to `keep`."""
        kept = self.classroom["draws"] or {"seed": SystemRandom().getrandbits(62)}
        return Draws(**kept | {"drawn": [list(coals) for coals in kept.get("drawn", [[]] * 3)]})

    @property
    def bets(self) -> dict[str, int]:
        return dict(self.classroom["bets"] or {})

    @property
    def history(self) -> list[tuple[dict[str, int], int]]:
        """Each round's bets by student, and its best haul."""
        return list(self.classroom["rounds"] or [])

    def bet(self, student: str, bet: int) -> None:
        with self.classroom.lock:
            if self.draws.drawer is not None or bet not in BETS:
                raise RulesError(_("The bets are in. Wait for the next round."))
            self.classroom.set("round", bets=self.bets | {student: bet})

    def keep(self, draws: Draws) -> None:
        history, bets = self.history, self.bets
        if draws.number != self.draws.number:
            bets = {}
        elif draws.is_over and not self.draws.is_over:
            history.append((bets, draws.best))
        self.classroom.set("round", draws=asdict(draws), bets=bets, rounds=history)

    def start_again(self) -> str:
        """Clear the leaderboard. Returns the key under which its rounds are held back."""
        with self.classroom.lock:
            key, board = f"cleared {uuid4().hex}", {"at": time.time(), "rounds": self.history}
            held_back = {key: board} if self.history else {}
            self.classroom.set("round", draws=None, bets={}, rounds=[], **held_back)
            return key

    def cleared(self) -> dict[str, float]:
        """When each leaderboard that can be put back was cleared, by its key."""
        found = self.classroom.settings.items()
        return {key: board["at"] for key, board in found if board and key.startswith("cleared ")}

    def put_back(self, key: str) -> None:
        """Its rounds go before any that were played since."""
        with self.classroom.lock:
            if board := self.classroom[key]:
                self.classroom.set("round", rounds=board["rounds"] + self.history, **{key: None})

    def settled(self) -> list[Settled]:
        return [Settled(Counter(bets.values()), best) for bets, best in self.history]

    def leaders(self) -> list[tuple[int, str, int]]:
        """Each student's place, id and gain so far. Equal gains share a place."""
        gains = Counter[str]()
        for bets, best in self.history:
            highest = max(bets.values())
            gains.update({id: gain(bet, best, highest) for id, bet in bets.items()})
        order = [pair for pair in gains.most_common() if pair[0] in self.classroom.students]
        places: dict[int, int] = {}
        return [(places.setdefault(won, n), id, won) for n, (id, won) in enumerate(order, 1)]
