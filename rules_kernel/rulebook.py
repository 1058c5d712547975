"""Rules as people read them, with where each sentence comes from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from typing import Any

from rules_kernel.text import Text


class Kind(Enum):
    SOURCE = "source"  # the rulebook that we follow says so
    PUBLISHED = "published"  # it is silent, and accounts of the published game say so
    ASSUMED = "assumed"  # it is silent or contradicts itself, and this is our reading
    HOUSE = "house"  # the players chose it, with an option
    OWN = "own"  # the game is somebody's own, and they say so


When = tuple[str, object] | None  # something holds only if this option has this value


@dataclass(frozen=True)
class Clause:
    """A sentence of a rule. Its fields are the game's options, such as `{goal}`.

    `box` is an option with its usual value. Any other puts a house rule in place of the game's.
    """

    text: Text
    kind: Kind
    when: When = None
    box: When = None

    def holds(self, options: Mapping[str, Any]) -> bool:
        return _is_met(self.when, options) and (
            _is_met(self.box, options) != (self.kind is Kind.HOUSE)
        )

    def fill(self, **fields: object) -> "Clause":
        return Clause(self.text.fill(**fields), self.kind)


def _is_met(when: When, options: Mapping[str, Any]) -> bool:
    return not when or options[when[0]] == when[1]


def _clause(kind: Kind, sentence: str, when: When = None, box: When = None) -> Clause:
    return Clause(Text(sentence, {}), kind, when, box)


# A clause is written by where it comes from. Like `_`, these mark it for translation.
stated, published = partial(_clause, Kind.SOURCE), partial(_clause, Kind.PUBLISHED)
assumed, house = partial(_clause, Kind.ASSUMED), partial(_clause, Kind.HOUSE)


@dataclass(frozen=True)
class Example:
    """A few moves that show a rule. Those in `before` only set the scene."""

    caption: Text
    before: str = ""  # moves, separated by commas
    moves: str = ""
    players: Sequence[str] | None = None
    setup: Mapping[str, Any] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)


def split_moves(moves: str) -> list[str]:
    return [move.strip() for move in moves.split(",") if move.strip()]


class Rule:
    """`keywords` are what else a player might call it; a hyphen joins the words of a phrase.

    A rule that is `table_only` is for people with the real box: no move on a screen meets it.
    """

    def __init__(
        self,
        id: str,
        title: Text,
        *clauses: Clause,
        example: Example,
        keywords: Text,
        when: When = None,
        table_only: bool = False,
    ) -> None:
        self.id, self.title, self.clauses = id, title, clauses
        self.example, self.keywords, self.when = example, keywords, when
        self.table_only = table_only

    def clauses_for(self, options: Mapping[str, Any]) -> list[Clause]:
        """The rule as it reads under these options: not at all, if it is another edition's."""
        clauses = self.clauses if _is_met(self.when, options) else ()
        return [clause.fill(**options) for clause in clauses if clause.holds(options)]
