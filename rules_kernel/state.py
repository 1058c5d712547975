"""What every game has in common: states, the steps between them, and each seat's view."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, NoReturn, Protocol, Self, TypeVar

from rules_kernel.errors import IllegalMove, RulesError
from rules_kernel.history import History
from rules_kernel.spelling import nearest, plain, quoted
from rules_kernel.text import Text, _

CHANCE = -1  # in `turn`: nobody decides, the next move comes out of the bag
FACE_UP = -2  # in place of a seat: someone studying the game, who sees every secret

Move = str  # a move is its own notation, such as "bet 120"

_blank, _set = object.__new__, object.__setattr__  # looked up once, since playouts live in `but`


class Tell(Protocol):
    """How a rule reports a fact: what happened, the state just after, to whom, and any detail."""

    def __call__(self, what: str, state: Any = None, seat: int = 0, detail: Any = None) -> None: ...


def unheard(what: str, state: Any = None, seat: int = 0, detail: Any = None) -> None:
    """The `tell` of a move that nobody is reading about, such as a bot's."""


class Words(Protocol):
    """A game's words.py. It imports the rules, so the game's `__init__` hands it to them."""

    def narrate(self, facts: Sequence["Fact"]) -> Iterable["Event"]:
        """The facts of one move, in words."""

    def objection(self, state: Any, verb: str, rest: str) -> IllegalMove | None:
        """Why a move that is not legal is refused; None if it is no move of this game."""

    def diagram(self, state: Any) -> str:
        """The position as plain text, for terminals and screen readers."""


@dataclass(frozen=True, kw_only=True, repr=False)
class State(ABC):
    """One moment of a game. It never changes: `play` gives a new state.

    >>> import rules_kernel as rk
    >>> before = rk.start("chaos")
    >>> after = before.play("place b2").state
    >>> before.summary()["hands"], after.summary()["hands"]
    ([12, 12], [11, 12])
    """

    game_id: ClassVar[str]
    words: ClassVar[Words]
    tells_all: ClassVar[bool] = True  # or else its words get the whole step, as the last fact
    rounds_are_won: ClassVar[bool] = False  # a round has a winner, and does not only pay out

    players: tuple[str, ...]
    turn: int | None
    phase: str
    winners: tuple[int, ...] = ()
    # How the game got here, so that any state can be saved. It is no part of the position.
    history: History | None = field(default=None, compare=False)
    # The options that it was started with. A view keeps these, so the coach can tell house rules.
    chosen_options: Mapping[str, Any] = field(default_factory=dict, compare=False)

    # What each game supplies.

    @abstractmethod
    def choices(self) -> Sequence[Move]:
        """The moves open to the player whose turn it is."""

    @abstractmethod
    def after(self, move: Move, tell: Tell) -> Self:
        """The state that a legal move leads to. It tells each fact on the way."""

    # What a game supplies too, if it has more to say, a setup, chance or secrets.

    def standing(self) -> dict[str, Any]:
        """The game's own part of `summary`, which a plain board shows."""
        return {name: _as_data(getattr(self, name)) for name in self.own_fields()}

    def knowledge(self) -> dict[str, Any]:
        """What a view's summary adds to that, with None for each blank."""
        return {}

    def points(self) -> Sequence[int]:
        """Each seat's count of what decides the game. More is better."""
        return [int(seat in self.winners) for seat in range(len(self.players))]

    def round_and_scores(self) -> tuple[int, Sequence[int]] | None:
        """The round's number and each seat's score, in a game that is scored round by round."""
        return None

    def as_setup(self) -> dict[str, Any]:
        """This position as a `[setup]` table, as nearly as one can say it."""
        return {} if self.turn in (None, CHANCE) else {"first": self.players[self.mover]}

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

    def rule_in_force(self) -> str:
        """A phase is named after the rule that governs it."""
        return f"{self.game_id}.{self.phase}"

    # What every game gets.

    @property
    def mover(self) -> int:
        """The seat whose turn it is. Asking when it is chance's, or nobody's, is a mistake."""
        if self.turn is None or self.turn == CHANCE:
            raise LookupError("no player is to move")
        return self.turn

    def moves(self) -> Sequence[Move]:
        """The legal moves, chance's included."""
        if self.turn is None:
            return ()
        return tuple(self.unseen()) if self.turn == CHANCE else self.choices()

    def bag(self) -> dict[Move, int]:
        """On chance's turn, how many ways each move can happen."""
        return self.unseen() if self.turn == CHANCE else {}

    def odds(self) -> dict[Move, Fraction]:
        """On chance's turn, the probability of each move."""
        return _shares(self.bag())

    def play(self, move: Move) -> "Step[Self]":
        """Make a move, or raise IllegalMove with the rule that it breaks."""
        move = self.accept(move)
        before, state = self.history, self.after(move, unheard)
        history = before and History(before.origin, move, before)
        if state is self or state.history is not before:
            return Step(self, move, state.but(history=history))
        state.__dict__["history"] = history  # nobody has seen this state yet, so spare it a copy
        return Step(self, move, state)

    def accept(self, typed: object) -> Move:
        """The legal move that was meant, in its proper spelling."""
        if self.turn is None:
            raise IllegalMove(f"{self.game_id}.end", _("The game is over."))
        legal = self.unseen() if self.turn == CHANCE else self.choices()
        if (move := str(typed)) in legal:
            return move
        tidied = plain(move)
        for move in legal:
            if move.casefold() == tidied:
                return move
        verb, _space, rest = tidied.partition(" ")
        raise self.words.objection(self, verb, rest) or self._not_a_move(typed)

    def _not_a_move(self, typed: object) -> IllegalMove:
        legal = self.moves()
        if guess := nearest(str(typed), legal):
            reason = _("{move} is not a move; did you mean {guess}?", guess=quoted(guess))
        else:
            reason = _("{move} is not a move; try one like {guess}.", guess=quoted(legal[0]))
        return IllegalMove(self.rule_in_force(), reason.fill(move=quoted(typed)))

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
            "turn": "" if self.turn in (None, CHANCE) else self.players[self.mover],
            "winners": self.names(self.winners),
            **self.standing(),
        }

    @classmethod
    def own_fields(cls) -> list[str]:
        """The names of the fields that this game adds to those of every state."""
        return [own.name for own in fields(cls) if own.name not in _SHARED_FIELDS]

    def names(self, seats: Sequence[int]) -> list[str]:
        return [self.players[seat] for seat in seats]

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.players)

    def seats_from(self, first: int) -> list[int]:
        return [*range(first, len(self.players)), *range(first)]

    def won_by(self, seats: Iterable[int]) -> Self:
        """The end of the game. With no seats it is a draw, which everyone shares."""
        winners = tuple(seats) or tuple(range(len(self.players)))
        return self.but(phase="end", turn=None, winners=winners)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed: `dataclasses.replace`, several times faster."""
        own = self.__dict__
        fields = own | changes
        if len(fields) > len(own):
            raise TypeError(f"{type(self).__name__} has no field {list(fields)[-1]!r}")
        copy = _blank(type(self))
        _set(copy, "__dict__", fields)
        return copy

    def __repr__(self) -> str:
        return self.words.diagram(self)


S = TypeVar("S", bound=State, covariant=True)
_SHARED_FIELDS = {"game_id", *(shared.name for shared in fields(State))}


def _as_data(value: object) -> object:
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if isinstance(value, list | tuple):
        return [_as_data(item) for item in value]
    return value if isinstance(value, int | float | str | None) else str(value)


@dataclass(frozen=True)
class View(Generic[S]):
    """What one seat knows. Bots, hints and boards are given this and nothing more.

    >>> import rules_kernel as rk
    >>> state = rk.start("fire", ["Ana", "Ben"]).play("bet 120").state
    >>> state.view(0).summary()["bets"], state.view(1).summary()["bets"]
    ([120, None], [None, None])
    """

    seat: int | None
    position: S  # with the secrets blanked out

    @property
    def own_seat(self) -> int:
        """`seat`, where it must be a player's."""
        if self.seat is None or self.seat == FACE_UP:
            raise LookupError("this is no player's view")
        return self.seat

    def moves(self) -> Sequence[Move]:
        """This seat's legal moves: none unless it is their turn."""
        return self.position.moves() if self.seat in (self.position.turn, FACE_UP) else ()

    def odds(self) -> dict[Move, Fraction]:
        """The probability of each thing that this seat has not seen turning up next."""
        return _shares(self.position.unseen())

    def sample(self, rng: Random | int | str) -> S:
        """A whole state that fits what this seat knows, from a generator or a seed."""
        if not isinstance(rng, Random | int | str):
            raise RulesError(_("sample needs a random.Random or a seed, as in view.sample(1)."))
        return self.position.filled_in(rng if isinstance(rng, Random) else Random(rng))

    def summary(self) -> dict[str, Any]:
        """All that this seat knows as plain data, with None for what it may not know."""
        known = self.position
        shared = {"players": list(known.players), "phase": known.phase}
        return known.summary() | shared | known.knowledge()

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


class Fact(NamedTuple):
    """What a rule told, before it is put into words."""

    what: str
    state: Any = None
    seat: int = 0
    detail: Any = None

    def event(
        self, rule: str, text: Text, secret: Text | None = None, detail: object = None
    ) -> Event:
        """The fact in words. `{name}` is its player, who alone hears the `secret`."""
        name = self.state.players[self.seat]
        aside = (self.seat, secret.fill(name=name)) if secret else None
        return Event(rule, self.state, text.fill(name=name), detail, aside)


class Step(Generic[S]):
    """A move, the state that it leads to, and what happened on the way."""

    def __init__(self, before: S, move: Move, state: S) -> None:
        self.before, self.move, self.state = before, move, state

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """The move is played again, and this time heard. The last event holds the new state."""
        facts: list[Fact] = []
        self.before.after(self.move, lambda *fact, **more: facts.append(Fact(*fact, **more)))
        if not self.before.tells_all:
            facts.append(Fact("step", self.state, detail=self))
        *earlier, last = self.before.words.narrate(facts)
        return *earlier, last._replace(state=self.state)

    def play(self, move: Move) -> "Step[S]":
        """The next step, so that `state.play(a).play(b).state` works."""
        return self.state.play(move)

    def __getattr__(self, name: str) -> NoReturn:
        reason = _("play() gives a step, not a state; write step.state.{name}.", name=name)
        is_a_states = not name.startswith("_") and hasattr(self.__dict__.get("state"), name)
        raise AttributeError(reason if is_a_states else name)

    def __repr__(self) -> str:
        return "\n".join([*map(repr, self.events), str(self.state)])


def _shares(counts: Mapping[Move, int]) -> dict[Move, Fraction]:
    total = sum(counts.values())
    return {move: Fraction(count, total) for move, count in counts.items()}


T = TypeVar("T")


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The same tuple with one item replaced."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)


def highest(values: Sequence[int], among: Sequence[int] | None = None) -> list[int]:
    """The seats that tie for the highest value, of all seats or only of these."""
    seats = range(len(values)) if among is None else among
    most = max(values[seat] for seat in seats)
    return [seat for seat in seats if values[seat] == most]
