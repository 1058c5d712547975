"""Games at tables of phones. The server holds each game, and a phone follows it from one seat."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random, SystemRandom
from threading import Lock
from typing import Any

import rules_kernel as rk
from rules_explorer.drawing.scene import Target
from rules_explorer.explorer.table import Table
from rules_explorer.live.classroom import Classroom
from rules_explorer.live.records import BOT, JOIN, TABLES, Deal
from rules_kernel.fields import MOST_NAME_LETTERS
from rules_kernel.game import find
from rules_kernel.match import Match
from rules_kernel.state import Move
from rules_kernel.text import _


def _replayed(deal: Deal, classroom: Classroom) -> Match:
    """The game under today's names. No move holds one, so the teacher can change or hide them."""
    shown = classroom.shown_names()
    people = {id: str(shown[id])[-MOST_NAME_LETTERS:] for id in deal.seats if id in shown}
    taken, size = {name.casefold() for name in people.values()}, len(deal.seats)

    def bot(seat: int) -> str:
        names = (str(_("Bot {number}", number=n)) for n in count(seat + 1, size))
        return next(name for name in names if name.casefold() not in taken)

    return deal.replayed([people.get(id) or bot(seat) for seat, id in enumerate(deal.seats)])


class SharedGame:
    def __init__(self, classroom: Classroom, deal: Deal) -> None:
        self.classroom, self.number, self.deal = classroom, deal.number, deal
        self.match, self._lock = _replayed(deal, classroom), Lock()
        # The turn in the making, by seat and moves so far, for a phone that comes back to it.
        self.drafts: dict[tuple[int, int], Hashable] = {}
        self._carry_on()

    def play(self, seat: int, move: Move) -> None:
        with self._lock:
            if self.match.state.turn != seat or self.deal.seats[seat] == BOT:
                raise rk.RulesError(_("It is not your turn to move."))
            self.match.play(move)
            self._carry_on()

    def seat(self, seat: int, id: str) -> None:
        with self._lock:
            seats = [id if n == seat else other for n, other in enumerate(self.deal.seats)]
            self.deal = replace(self.deal, seats=seats)
            self._carry_on()

    def _carry_on(self) -> None:
        """Chance and the bots move until a person has to."""
        match, deal = self.match, self.deal
        while (turn := match.state.turn) is not None and any(deal.seats):
            if turn == rk.CHANCE:
                match.roll()
            elif deal.seats[turn] == BOT:
                rng = Random(f"{deal.seed}:bot:{match.node.move_count}")
                match.play(rk.bots(deal.game)["simple"](match.state.view(turn), rng))
            else:
                break
        deal = replace(deal, moves=[node.move for node in match.line() if node.move])
        self.classroom.deals.put(deal)
        self.deal = deal  # only now may a phone show the moves


class Tables:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self.games = [SharedGame(classroom, deal) for deal in classroom.deals]

    def deal(self, game: str, size: int, options: dict[str, Any]) -> None:
        """Everyone who is here gets a seat at random, at tables that are as even as can be."""
        here = list(self.classroom.present)
        if not here:
            raise rk.RulesError(_("Nobody is here yet. Let them join first."))
        SystemRandom().shuffle(here)
        tables = -(-len(here) // size)
        groups = (here[number::tables] for number in range(tables))
        self._begin([self._new(n, game, options, ids, size) for n, ids in enumerate(groups)])

    def put_back(self, games: Sequence[SharedGame]) -> None:
        """Carry on with games that a new deal ended."""
        self._begin([SharedGame(self.classroom, shared.deal) for shared in games])

    def _begin(self, games: list[SharedGame]) -> None:
        classroom, self.games = self.classroom, games
        numbers = {shared.number for shared in games}
        classroom.deals.drop(deal for deal in classroom.deals if deal.number not in numbers)
        classroom.steering = replace(classroom.steering, activity=TABLES, projected=JOIN)

    def _new(
        self, number: int, game: str, options: dict[str, Any], ids: Sequence[str], size: int
    ) -> SharedGame:
        seats = ([id for id in ids if self.classroom.markbook.student(id)] + [BOT] * size)[:size]
        seed = SystemRandom().getrandbits(62)
        return SharedGame(self.classroom, Deal(number, find(game).id, options, seats, seed, []))

    def _put(self, shared: SharedGame) -> None:
        others = (other for other in self.games if other.number != shared.number)
        self.games = sorted([*others, shared], key=lambda one: one.number)

    def again(self, over: SharedGame) -> None:
        with self.classroom.lock:
            if over in self.games and over.match.state.turn is None:
                deal = over.deal
                ids = [*deal.seats[1:], deal.seats[0]]
                self._put(self._new(over.number, deal.game, deal.options, ids, len(ids)))

    def seat_late(self, id: str) -> None:
        """A game cannot be joined halfway, so they get a table of bots."""
        with self.classroom.lock:
            if self.games and not self.seat_of(id):
                deal = self.games[0].deal
                self._put(
                    self._new(
                        self.games[-1].number + 1, deal.game, deal.options, [id], len(deal.seats)
                    )
                )

    def give_to_bot(self, id: str) -> None:
        if seated := self.seat_of(id):
            seated[0].seat(seated[1], BOT)

    def give_back(self, id: str, shared: SharedGame, seat: int) -> None:
        """Return a seat that a bot took over."""
        if shared not in self.games:
            raise rk.RulesError(_("That game has ended."))
        self.give_to_bot(id)  # at the table that they were given meanwhile
        shared.seat(seat, id)

    def seat_of(self, id: str) -> tuple[SharedGame, int] | None:
        seated = (shared for shared in self.games if id in shared.deal.seats)
        return next(((shared, shared.deal.seats.index(id)) for shared in seated), None)


class Seat(Table):
    """One phone's table. It shows the others' moves at its own pace, as it would a bot's."""

    def __init__(self, shared: SharedGame, seat: int) -> None:
        self.shared, self.seat = shared, seat
        elsewhere = rk.bots(shared.deal.game)["simple"]  # never asked: see `_play_for_others`
        seats = [None if n == seat else elsewhere for n in range(len(shared.deal.seats))]
        super().__init__(_replayed(shared.deal, shared.classroom), seats)
        self.draft = shared.drafts.get((seat, self.match.node.move_count))

    def press(self, target: Target) -> None:
        super().press(target)
        if self.draft is not None:
            self.shared.drafts = {(self.seat, self.match.node.move_count): self.draft}

    def can_advance(self) -> bool:
        return bool(self.pending) or self.match.node.move_count < len(self.shared.deal.moves)

    def _play_for_others(self) -> None:
        self.match.play(self.shared.deal.moves[self.match.node.move_count])

    def play(self, move: Move) -> None:
        if self.can_move():
            with suppress(rk.IllegalMove):  # the table refuses it too, and shows why
                self.shared.play(self.seat, move)
        super().play(move)
