"""A game as a learning program sees it: numbered actions, and a row of numbers.

Each game's encoding.py gives its own as `ENCODING`.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from rules_kernel.state import Move, State

S = TypeVar("S", bound=State)
Bounds = tuple[float, float]  # the least and the most that a feature can be
SHARE: Bounds = 0, 1


class Encoding(ABC, Generic[S]):
    """But for `actions` and `bounds`, each method is given the position as one seat knows it.

    An action is usually a move. Where moves are too many to number, several actions make one up,
    and `begun` holds those taken so far.
    """

    @abstractmethod
    def actions(self, opening: S) -> Sequence[str]:
        """Every action that this game could ever offer."""

    @abstractmethod
    def features(self, known: S, seat: int) -> Iterable[float]:
        """Always as many, and mostly from 0 to 1. Players come in order, from `seat` on."""

    @abstractmethod
    def bounds(self, opening: S) -> Iterable[Bounds]:
        """For each of `features` and then of `begun_features`, in any game from this opening."""

    def begun_features(self, begun: Sequence[str]) -> Iterable[float]:
        return ()

    def offered(self, known: S, begun: Sequence[str]) -> Iterable[str]:
        return known.moves()

    def move(self, known: S, begun: Sequence[str]) -> Move | None:
        """The move that these actions make, or None if more must follow."""
        return begun[-1]


def counts(things: Iterable[Hashable], kinds: Iterable[Hashable]) -> Iterator[int]:
    """How many there are of each kind."""
    found = Counter(things)
    return (found[kind] for kind in kinds)
