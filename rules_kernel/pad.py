"""What the score pads share. A game's pad.py gives its rules what happened at a real table."""

from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from typing import Generic, NamedTuple

from rules_kernel.errors import RulesError
from rules_kernel.state import Event, Fact, S, Tell
from rules_kernel.text import Text


class EntryError(RulesError):
    """What was entered for one player cannot be right. `column` names the argument at fault."""

    def __init__(self, column: str, seat: int, reason: Text) -> None:
        super().__init__(reason)
        self.column, self.seat = column, seat


@contextmanager
def entry(column: str, seat: int) -> Iterator[None]:
    """An error inside is about this entry."""
    try:
        yield
    except RulesError as error:
        raise EntryError(column, seat, error.reason) from None


class Scored(NamedTuple, Generic[S]):
    state: S  # ready for the next round, unless the game is over
    events: list[Event]  # each payment, and why


def scored(work: Callable[[Tell], S], unsaid: Container[str] = ()) -> Scored[S]:
    """Hear the rules at work. The `unsaid` facts are about things that a pad does not follow."""
    facts: list[Fact] = []
    state = work(lambda *fact, **more: facts.append(Fact(*fact, **more)))
    return Scored(state, list(state.words.narrate([f for f in facts if f.what not in unsaid])))
