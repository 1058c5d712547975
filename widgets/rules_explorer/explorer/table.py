"""A match as people sit at it: who plays each seat, what they may see, and where the timeline is.

There are no widgets here, so all of it is tested without a browser.
"""

from collections.abc import Hashable, Sequence
from enum import Enum, auto
from itertools import islice
from random import Random, randrange
from typing import Any

from rules_explorer.drawing.scene import Target
from rules_explorer.drawing.space import WIDE, Space
from rules_explorer.explorer.kit import Moment
from rules_kernel import CHANCE, IllegalMove, RulesError, advise, bots
from rules_kernel.coach.review import Decision, decision_at
from rules_kernel.game import Strategy, find
from rules_kernel.match import OWN_BOT, PERSON, Match, Node
from rules_kernel.state import FACE_UP, Event, Move, State, View
from rules_kernel.stats.contest import Forfeit, legal_move
from rules_kernel.text import _


class Playback(Enum):
    PAUSED = auto()
    TO_NEXT_CHOICE = auto()  # until a person has to decide
    TO_THE_END = auto()  # through what people decided earlier, too


class Table:
    draft: Hashable
    refusal: IllegalMove | None
    preference: Hashable = None
    tried: Move | None = None
    coached = False  # the coach stops play after a person's blunder
    blunder: Decision | None = None  # the one that it has just stopped for
    touched = False  # a person has done something here that is worth keeping

    def __init__(
        self, match: Match, seats: Sequence[Strategy | None] = (), study: bool = False
    ) -> None:
        self.study = study
        self.choose_chance = False
        self.seats = list(seats)  # None for a person
        self._given = dict(enumerate(seats))  # a file cannot hold a bot written in Python
        if seats:
            match.seats = ()
        self.open(match, waiting=bool(match.seats))

    def open(self, match: Match, waiting: bool = False) -> None:
        """`waiting`: no bot moves until someone says so."""
        if match.seed is None:
            match.seed = randrange(1_000_000)
        self._arrive(0)
        self.match = match
        self._arrive(min(match.steps_left, max(0, len(match.node.events) - 1)))
        if match.seats:
            known = {PERSON: None, **bots(match.game.id)}
            self.seats = [known.get(name, self._given.get(n)) for n, name in enumerate(match.seats)]
        count = len(match.state.players)  # any new seat is played like the last one
        self.seats = (self.seats + (self.seats[-1:] or [None]) * count)[:count]
        self._name_seats()
        self.holder: int | None = None  # the person who holds the device
        self._is_live = False  # bots decide afresh, instead of repeating what the timeline holds
        self.carry_on(Playback.PAUSED if waiting else Playback.TO_NEXT_CHOICE)

    def _name_seats(self) -> None:
        names = [(None, PERSON), *((bot, name) for name, bot in bots(self.match.game.id).items())]
        self.match.seats = tuple(
            next((name for bot, name in names if bot is seat), OWN_BOT) for seat in self.seats
        )

    def dumps(self) -> str:
        self.match.steps_left = self.pending
        return self.match.dumps()

    # What is in view

    @property
    def event(self) -> Event | None:
        """The event being shown. `pending` more of the same move are still to come."""
        events = self.match.node.events
        return events[-1 - self.pending] if events else None

    @property
    def state(self) -> State:
        state: State = self.event.state if self.event and self.pending else self.match.state
        return state

    @property
    def mode(self) -> tuple[bool, bool]:
        return self.study, self.choose_chance

    @property
    def people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.seats) if bot is None]

    @property
    def viewer(self) -> int | None:
        """Whose knowledge the board, the log and the odds are limited to."""
        if self.study or not self.match.game.has_secrets:
            return FACE_UP
        if len(self.people) == 1:
            return self.people[0]
        if self.at_choice() and not self.match.state.is_private():
            return self.match.state.turn
        return self.holder if self.holder in self.people else None

    def awaits_person(self, node: Node | None = None) -> bool:
        turn = (node or self.match.node).state.turn
        return self.study and self.choose_chance if turn == CHANCE else turn in self.people

    def at_choice(self) -> bool:
        is_still = not self.pending and not self.blunder and self.playback is Playback.PAUSED
        return is_still and self.awaits_person()

    def needs_handover(self) -> bool:
        return self.at_choice() and self.viewer is None

    def can_move(self) -> bool:
        return self.at_choice() and not self.needs_handover()

    def view(self) -> View[Any]:
        return self.state.view(self.viewer)

    def moment(self, space: Space = WIDE) -> Moment[Any]:
        detail = self.event.detail if self.event else None
        refused = self.tried if self.refusal else None
        draft = None if self.needs_handover() else self.draft  # it holds the mover's own pieces
        return Moment(self.view(), self.can_move(), draft, detail, self.preference, refused, space)

    def rule(self) -> str:
        """The id of the rule in force: the one just broken, just applied, or about to be."""
        if self.refusal:
            return self.refusal.rule
        if self.event and (self.stepping or not self.at_choice()):
            return self.event.rule
        return self.state.rule_in_force()

    def story(self, most: int) -> list[Event]:
        """The latest events, newest first."""
        events = (event for node in self.match.node.ancestry() for event in node.events[::-1])
        shown = islice(events, self.pending, None)
        return list(islice((event for event in shown if not event.routine), most))

    def place(self) -> int:
        """How many events have been shown."""
        return self.match.node.event_count - self.pending

    # What people do

    def press(self, target: Target) -> None:
        if target.preference is not None:
            self.preference = target.preference
        elif target.move is None:
            self.draft, self.refusal = target.draft, None
        else:
            self.play(target.move)

    def _check_rules(self) -> None:
        if not isinstance(self.match.state, find(self.match.game.id).rules):
            raise RulesError(_("The rules have been replaced. Run this board's cell again."))

    def play(self, move: Move) -> None:
        self._check_rules()
        if not self.can_move() and self.match.state.turn is not None:
            raise RulesError(_("It is not your turn to move."))
        try:
            node = self.match.play(move)
        except IllegalMove as refusal:
            self.refusal, self.tried = refusal, move
        else:
            self.touched = self._is_live = True
            self._arrive(len(node.events) - 1)
            self.carry_on()
            if self.coached and node.parent and node.mover != CHANCE:
                decision = decision_at(node.parent.state, node.move, seats=self.match.seats)
                if decision.is_blunder:
                    self.blunder, self.playback = decision, Playback.PAUSED

    def sit(self, seat: int, bot: Strategy | None) -> None:
        self.seats[seat] = bot
        self._name_seats()
        self.touched = self._is_live = True
        self.carry_on()

    def take_device(self) -> None:
        self.holder = self.match.state.turn

    def advice(self) -> list[dict[str, Any]]:
        self._check_rules()
        seat = self.match.state.turn
        if not self.can_move() or seat == CHANCE:
            raise RulesError(_("A hint is for when it is your turn to move."))
        return advise(self.match.state.view(seat), seats=self.match.seats)

    def hint(self) -> Move:
        return str(self.advice()[0]["move"])

    def undo(self) -> None:
        """Go back to the last thing that a person decided. The undone moves stay as a branch."""
        if node := self.last_decision():
            self.go_to(node)
            self.stepping = False

    def try_again(self, played: Node) -> None:
        """Go back to just before that move, with a person in its seat."""
        if played.parent:
            self.seats[played.parent.state.mover] = None
            self._name_seats()
            self.visit(played.parent)
            self.stepping = False

    def last_decision(self) -> Node | None:
        return next(filter(self.awaits_person, islice(self.match.node.ancestry(), 1, None)), None)

    # The timeline

    def go_to(self, node: Node, pending: int = 0) -> None:
        self._arrive(0)  # true of any node, should an interrupt come between these lines
        self.match.node = node
        self._arrive(pending)
        self.stepping, self._is_live = True, False
        self._pause()

    def visit(self, node: Node) -> None:
        """Go to a position that may be on another branch."""
        self.match.go_to(node)
        self.go_to(node)

    def seek(self, place: int) -> None:
        node = self.match.node
        while node.parent and node.parent.event_count >= place:
            node = node.parent
        while node.onward and node.event_count < place:
            node = node.onward
        self.go_to(node, max(0, node.event_count - max(0, place)))

    def step_event(self, forward: bool) -> None:
        if forward:
            self.advance()
            self.go_to(self.match.node, self.pending)
        else:
            self.seek(self.place() - 1)

    def step_move(self, forward: bool) -> None:
        if forward and not self.pending:
            self.advance()
        node = self.match.node
        self.go_to(node if forward else node.parent or node)

    def carry_on(self, playback: Playback = Playback.TO_NEXT_CHOICE) -> None:
        self.playback, self.stepping, self.blunder = playback, False, None
        self._pause_if_done()

    def tick(self) -> None:
        """Show the next event of a playback. If a bot fails, playback stays paused."""
        playback, self.playback = self.playback, Playback.PAUSED
        if playback is Playback.PAUSED:
            return
        if self._is_done(playback) or not self.advance():
            self._pause()
        else:
            self.playback = playback
            self._pause_if_done(at_once=False)

    def skip(self, most: int = 2_000) -> None:
        """Finish the playback at once."""
        for _event in range(most):
            if self.playback is Playback.PAUSED:
                break
            self.tick()

    def can_advance(self) -> bool:
        if self.pending or self.match.node.onward:
            return True
        return self.match.state.turn is not None and not self.awaits_person()

    def advance(self) -> bool:
        """Show one more event, making a bot's or chance's move if that is what comes next."""
        if not self.can_advance():
            return False
        if self.pending:
            self._arrive(self.pending - 1)
            return True
        is_bots_turn = self.match.state.turn not in (CHANCE, *self.people)
        if (onward := self.match.node.onward) and not (self._is_live and is_bots_turn):
            self.match.node = onward
        else:
            self._play_for_others()
        self._arrive(len(self.match.node.events) - 1)
        return True

    def _play_for_others(self) -> None:
        turn = self.match.state.turn
        if turn == CHANCE:
            self.match.roll()
        elif turn is not None and (bot := self.seats[turn]):
            self.match.play(self._decide(bot))

    def _decide(self, bot: Strategy) -> Move:
        rng = Random(f"{self.match.seed}:bot:{self.match.node.move_count}")
        state = self.match.state
        try:
            return legal_move(state, bot, rng)
        except Forfeit as forfeit:
            reason = _("{name}'s bot has failed: {why}", name=state.players[state.mover])
            raise RulesError(reason.fill(why=forfeit.reason)) from None

    def _arrive(self, pending: int) -> None:
        self.pending = pending
        self.draft = self.refusal = self.blunder = None

    def _is_done(self, playback: Playback) -> bool:
        at_choice = not self.pending and self.awaits_person()
        return not self.can_advance() or (at_choice and playback is Playback.TO_NEXT_CHOICE)

    def _pause_if_done(self, at_once: bool = True) -> None:
        # Pausing may cover the board, so what its holder just drew in secret stays for a tick.
        secret = self.event and self.event.secret
        lingers = secret and secret[0] == self.holder and self.playback is Playback.TO_NEXT_CHOICE
        if self._is_done(self.playback) and (at_once or not lingers):
            self._pause()

    def _pause(self) -> None:
        self.playback = Playback.PAUSED
        if self.at_choice() and self.match.state.turn != self.holder:
            self.holder = None  # the device may change hands, so no secret may come back unasked
