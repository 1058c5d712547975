"""What every game has in common: states, the events between them, and each seat's view."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from rules_kernel.errors import IllegalMove, RulesError
from rules_kernel.history import History
from rules_kernel.spelling import nearest, plain, quoted
from rules_kernel.text import Text, _, isolated, shown_name

CHANCE = -1  # in `turn`: nobody decides, the next move comes out of the bag
FACE_UP = -2  # in place of a seat: someone studying the game, who sees every secret

Move = str  # a move is its own notation, such as "bet 120"


@dataclass(frozen=True, kw_only=True, repr=False)
class State(ABC):
    """One moment of a game. It never changes: `play` gives a new state."""

    game_id: ClassVar[str]
    # The moves that were last listed, so that playing one of them need not list them again.
    _listed: ClassVar[tuple[Move, ...]] = ()

    players: tuple[str, ...]
    turn: int | None
    phase: str
    winners: tuple[int, ...] = ()
    # How the game got here, so that any state can be saved. It is no part of the position.
    history: History | None = field(default=None, compare=False)

    # What each game supplies.

    @abstractmethod
    def choices(self) -> Sequence[Move]:
        """The moves open to the player whose turn it is."""

    @abstractmethod
    def after(self, move: Move, log: "Log | None") -> Self:
        """The new state that a legal move leads to. If there is a log, tell it all that happens."""

    @abstractmethod
    def facts(self) -> dict[str, Any]:
        """The game's own part of `summary`."""

    @abstractmethod
    def __str__(self) -> str:
        """A text diagram."""

    # What a game supplies too, if it has reasons to give, a setup, chance or secrets.

    def objection(self, verb: str, rest: str) -> IllegalMove | None:
        """Why a move that is not legal is refused; None if it is no move of this game."""
        return None

    def as_setup(self) -> dict[str, Any]:
        """This position as a `[setup]` table, as nearly as one can say it."""
        return {"first": self.players[max(0, self.turn or 0)]}

    def bag(self) -> dict[Move, int]:
        """On chance's turn, how many ways each move can happen."""
        if self.turn != CHANCE:
            return {}
        bag = self.unseen()
        self.__dict__["_listed"] = tuple(bag)
        return bag

    def unseen(self) -> dict[Move, int]:
        """What could still turn up, counted by the chance move that would bring it."""
        return {}

    def hidden_from(self, seat: int | None) -> Self:
        """This position with everything that `seat` may not know blanked out."""
        return self

    def is_private(self) -> bool:
        """Whether the player to move needs the screen to themselves, in a game with secrets."""
        return True

    def filled_in(self, rng: Random) -> Self:
        """This position with a possible value in every blank."""
        return self

    # What every game gets.

    def moves(self) -> Sequence[Move]:
        """The legal moves, chance's included."""
        if self.turn is None:
            return ()
        moves = tuple(self.bag()) if self.turn == CHANCE else self.choices()
        self.__dict__["_listed"] = tuple(moves)
        return moves

    def odds(self) -> dict[Move, Fraction]:
        """On chance's turn, the probability of each move."""
        return _shares(self.bag())

    def play(self, move: Move) -> "Step[Self]":
        """Make a move, or raise IllegalMove with the rule that it breaks."""
        if move not in self._listed:
            move = self.accept(move)
        state = self.after(move, None)
        if self.history:  # nobody else has seen the new state yet, so it is spared another copy
            state.__dict__["history"] = History(self.history.origin, move, self.history)
        return Step(self, move, state)

    def accept(self, typed: object) -> Move:
        """The legal move that was meant, in its proper spelling."""
        legal = self.moves()
        if typed in legal:
            return str(typed)
        if self.turn is None:
            raise IllegalMove(f"{self.game_id}.end", _("The game is over."))
        words = plain(str(typed))
        for move in legal:
            if move.casefold() == words:
                return move
        verb, _space, rest = words.partition(" ")
        raise self.objection(verb, rest) or self._not_a_move(typed)

    def _not_a_move(self, typed: object) -> IllegalMove:
        legal = self.moves()
        if guess := nearest(str(typed), legal):
            reason = _("{move} is not a move; did you mean {guess}?", guess=quoted(guess))
        else:
            reason = _("{move} is not a move; try one like {guess}.", guess=quoted(legal[0]))
        return IllegalMove(self.rule_in_force(), reason.fill(move=quoted(typed)))

    def rule_in_force(self) -> str:
        """A phase is named after the rule that governs it."""
        return f"{self.game_id}.{self.phase}"

    def view(self, seat: int | None) -> "View[Self]":
        """What `seat` may know. With None, what an onlooker knows."""
        if seat not in (None, FACE_UP, *range(len(self.players))):
            reason = _("There is no seat {seat}; the seats are numbered 0 to {last}.")
            raise RulesError(reason.fill(seat=quoted(seat), last=len(self.players) - 1))
        known = self if seat == FACE_UP else self.hidden_from(seat)
        return View(seat, known.but(history=None))

    def summary(self) -> dict[str, Any]:
        """The position as plain data."""
        return {
            "turn": "" if self.turn is None or self.turn == CHANCE else self.players[self.turn],
            "winners": self.names(self.winners),
            **self.facts(),
        }

    def names(self, seats: Sequence[int]) -> list[str]:
        return [self.players[seat] for seat in seats]

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.players)

    def won_by(self, seats: Iterable[int]) -> Self:
        return self.but(phase="end", turn=None, winners=tuple(seats))

    def game_over(self) -> Text:
        """A diagram's heading at the end."""
        return _("Game over, won by {names}", names=self.names(self.winners))

    def seat_lines(self, holdings: Callable[[Self, int], Text]) -> list[str]:
        """For a diagram: a line for each player, with a mark at the one whose turn it is."""
        names = [isolated(shown_name(name)) for name in self.players]
        width = max(map(len, names))
        return [
            f"{'>' if seat == self.turn else ' '} {name:{width}}  {holdings(self, seat)}"
            for seat, name in enumerate(names)
        ]

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed: `dataclasses.replace`, several times faster."""
        changes["_listed"] = ()
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", self.__dict__ | changes)
        return copy

    def __repr__(self) -> str:
        return str(self)


S = TypeVar("S", bound=State, covariant=True)


@dataclass(frozen=True)
class View(Generic[S]):
    """What one seat knows. Bots, hints and boards are given this and nothing more."""

    seat: int | None
    position: S  # with the secrets blanked out

    def moves(self) -> Sequence[Move]:
        """This seat's legal moves: none unless it is their turn."""
        return self.position.moves() if self.seat in (self.position.turn, FACE_UP) else ()

    def odds(self) -> dict[Move, Fraction]:
        """The probability of each thing that this seat has not seen turning up next."""
        return _shares(self.position.unseen())

    def sample(self, rng: Random) -> S:
        """A whole state that fits what this seat knows."""
        return self.position.filled_in(rng)

    def __repr__(self) -> str:
        return str(self.position)


class Event(NamedTuple):
    """One thing that happened under one rule, and the position just after it."""

    rule: str
    state: Any
    public: Text
    detail: object = None  # public facts that a board needs to animate it
    secret: tuple[int, Text] | None = None  # a seat, and the fuller story that it alone hears
    routine: bool = False  # one of many alike, such as a card being dealt, so a log leaves it out

    def text(self, seat: int | None = None) -> str:
        if self.secret and seat in (self.secret[0], FACE_UP):
            return str(self.secret[1])
        return str(self.public)

    def view(self, seat: int | None) -> View[Any]:
        state: State = self.state
        return state.view(seat)

    def __repr__(self) -> str:
        return f"<{self.rule}: {self.text()}>"


class Log:
    """Where the rules tell what they do. Bots play without one, which is several times faster."""

    def __init__(self) -> None:
        self.events: list[Event] = []

    def tell(self, rule: str, state: State, text: Text, detail: object = None, **more: Any) -> None:
        self.events.append(Event(rule, state, text, detail, **more))


class Step(Generic[S]):
    """A move, the state that it leads to, and what happened on the way."""

    def __init__(self, before: S, move: Move, state: S) -> None:
        self.before, self.move, self.state = before, move, state

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """The move is played again, this time with a log. The last event holds the new state."""
        self.before.after(self.move, log := Log())
        *earlier, last = log.events
        return *earlier, last._replace(state=self.state)

    def __getitem__(self, index: Any) -> Any:
        """So that `move, state, events = step` works."""
        return (self.move, self.state, self.events)[index]

    def __repr__(self) -> str:
        return "\n".join([*map(repr, self.events), str(self.state)])


def _shares(counts: Mapping[Move, int]) -> dict[Move, Fraction]:
    total = sum(counts.values())
    return {move: Fraction(count, total) for move, count in counts.items()}


T = TypeVar("T")


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The same tuple with one item replaced."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def highest(values: Sequence[int], among: Sequence[int] | None = None) -> list[int]:
    """The seats that tie for the highest value, of all seats or only of these."""
    seats = range(len(values)) if among is None else among
    most = max(values[seat] for seat in seats)
    return [seat for seat in seats if values[seat] == most]
