"""The kinds of value in `[options]` and `[setup]`.

A game declares its fields once. The same declaration checks keywords and files, and tells the
explorer which form to show for an option.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from numbers import Integral
from typing import Any

from rules_kernel.errors import Place, ScenarioError, under
from rules_kernel.spelling import pick, plain, quoted
from rules_kernel.text import Text, _

MOST_NAME_LETTERS = 60


def wrong(place: Text | str, wanted: Text, value: object) -> ScenarioError:
    reason = _("{place} must be {wanted}, not {value}.")
    return ScenarioError(reason.fill(place=place, wanted=wanted, value=quoted(value)))


def whole_number(value: object, place: Text | str, low: int, high: int, step: int = 1) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if low <= number <= high and number % step == 0:
            return number
    if isinstance(value, str) and value.removeprefix("-").isdecimal():
        wanted = _("a number without quotation marks")
    elif step == 1:
        wanted = _("a whole number from {low} to {high:,}")
    else:
        wanted = _("a multiple of {step} from {low} to {high:,}")
    raise wrong(place, wanted.fill(low=low, high=high, step=step), value)


def truth(value: object, place: Text | str) -> bool:
    """For a keyword that is on or off. To Python any word is true, even "off"."""
    if isinstance(value, str):
        raise wrong(place, _("True or False, without quotation marks"), value)
    return bool(value)


def listed(value: object, place: Text | str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise wrong(place, _("a list in [square brackets]"), value)
    return value


def table(value: object, keys: Iterable[str], place: Text | str) -> dict[str, Any]:
    """A mapping with every key in its proper spelling."""
    if not isinstance(value, Mapping):
        raise wrong(place, _("a table of names and values"), value)
    found: dict[str, Any] = {}
    for typed, item in value.items():
        key = pick(typed, keys, place)
        if key in found:
            raise ScenarioError(_("{place}: {key} is given twice.", place=place, key=quoted(key)))
        found[key] = item
    return found


def player_names(value: object, counts: Sequence[int]) -> tuple[str, ...]:
    names = listed(value, "players")
    if len(names) not in counts:
        if len(counts) == 1:
            reason = _("this game is for {low} players, not {count}.")
        elif len(counts) > counts[-1] - counts[0]:
            reason = _("this game is for {low} to {high} players, not {count}.")
        else:
            reason = _("the number of players must be one of {counts}, not {count}.", counts=counts)
        raise ScenarioError(
            under("players", reason.fill(low=counts[0], high=counts[-1], count=len(names)))
        )
    seen = set()
    for number, name in enumerate(names, 1):
        if not isinstance(name, str) or not name.strip() or len(name) > MOST_NAME_LETTERS:
            wanted = _("text of 1 to {most} characters", most=MOST_NAME_LETTERS)
            raise wrong(under("players", _("name {number}", number=number)), wanted, name)
        if plain(name) in seen:
            reason = _("{name} is there twice; give each player a name of their own.")
            raise ScenarioError(under("players", reason.fill(name=quoted(name))))
        seen.add(plain(name))
    return tuple(names)


@dataclass(frozen=True)
class Field(ABC):
    label: Text
    default: Any = None  # None: the game works it out

    @abstractmethod
    def read(self, value: object, place: str, players: Sequence[str]) -> Any:
        """The value as clean plain data, or a ScenarioError that names `place`."""


@dataclass(frozen=True, kw_only=True)
class Number(Field):
    low: int
    high: int
    step: int = 1

    def read(self, value: object, place: str, players: Sequence[str]) -> Any:
        return whole_number(value, place, self.low, self.high, self.step)


class NumberEach(Number):
    """One number for each player."""

    def read(self, value: object, place: str, players: Sequence[str]) -> list[int]:
        numbers = listed(value, place)
        if len(numbers) != len(players):
            raise wrong(place, _("{count} numbers, one for each player", count=len(players)), value)
        return [
            Number.read(self, number, Place(f"{place} ({name})"), players)
            for name, number in zip(players, numbers, strict=True)
        ]


class NumbersEach(Number):
    """A list of numbers for each player."""

    def read(self, value: object, place: str, players: Sequence[str]) -> list[list[int]]:
        return [
            [Number.read(self, number, where, players) for number in listed(numbers, where)]
            for where, numbers in _by_player(value, place, players)
        ]


class Pieces(Field):
    """Names of pieces with spaces between them. The game checks that it has such pieces."""

    def read(self, value: object, place: str, players: Sequence[str]) -> Any:
        if not isinstance(value, str):
            raise wrong(place, _("text in quotation marks"), value)
        return " ".join(value.replace(",", " ").split())


class PiecesEach(Pieces):
    """Such a text for each player."""

    def read(self, value: object, place: str, players: Sequence[str]) -> list[str]:
        entries = _by_player(value, place, players)
        return [Pieces.read(self, pieces, where, players) for where, pieces in entries]


@dataclass(frozen=True, kw_only=True)
class Each(Field):
    """An entry for each player. With `or_none`, "" stands for none, since TOML has no None."""

    entry: Field
    or_none: bool = False

    def read(self, value: object, place: str, players: Sequence[str]) -> list[Any]:
        return [
            "" if self.or_none and given in ("", None) else self.entry.read(given, where, players)
            for where, given in _by_player(value, place, players)
        ]


@dataclass(frozen=True, kw_only=True)
class Several(Field):
    """A list of like entries, which may be empty."""

    entry: Field
    most: int

    def read(self, value: object, place: str, players: Sequence[str]) -> list[Any]:
        if len(given := listed(value, place)) > self.most:
            raise wrong(place, _("a list of at most {most} entries", most=self.most), value)
        return [self.entry.read(entry, place, players) for entry in given]


def _by_player(value: object, place: str, players: Sequence[str]) -> list[tuple[str, Any]]:
    """Each player's entry, after the place that an error in it would name."""
    entries = listed(value, place)
    if len(entries) != len(players):
        raise wrong(place, _("{count} entries, one for each player", count=len(players)), value)
    return [
        (Place(f"{place} ({name})"), entry) for name, entry in zip(players, entries, strict=True)
    ]


@dataclass(frozen=True, kw_only=True)
class Numbers(Number):
    most: int

    def read(self, value: object, place: str, players: Sequence[str]) -> list[int]:
        given = listed(value, place)
        if not 1 <= len(given) <= self.most:
            raise wrong(place, self.wanted(), value)
        return [Number.read(self, number, place, players) for number in given]

    def wanted(self) -> Text:
        return _("1 to {most} numbers", most=self.most)


class RisingNumbers(Numbers):
    def read(self, value: object, place: str, players: Sequence[str]) -> list[int]:
        numbers = super().read(value, place, players)
        if numbers != sorted(set(numbers)):
            raise wrong(place, self.wanted(), value)
        return numbers

    def wanted(self) -> Text:
        return _("1 to {most} numbers, each larger than the last", most=self.most)


class Flag(Field):
    def read(self, value: object, place: str, players: Sequence[str]) -> bool:
        if not isinstance(value, bool):
            raise wrong(place, _("true or false, without quotation marks"), value)
        return value


@dataclass(frozen=True, kw_only=True)
class Choice(Field):
    choices: Mapping[str, Text | str]

    def read(self, value: object, place: str, players: Sequence[str]) -> str:
        return pick(value, self.choices, place)


class Player(Field):
    def read(self, value: object, place: str, players: Sequence[str]) -> str:
        return pick(value, players, place)


class Players(Field):
    def read(self, value: object, place: str, players: Sequence[str]) -> list[str]:
        named = {pick(name, players, place) for name in listed(value, place)}
        return [name for name in players if name in named]


@dataclass(frozen=True, kw_only=True)
class Counts(Field):
    """How many there are of each kind of piece. A kind that is left out counts 0."""

    most: Mapping[str, int]
    in_all: float = inf

    def read(self, value: object, place: str, players: Sequence[str] = ()) -> dict[str, int]:
        counts = {
            kind: whole_number(count, Place(f"{place}.{kind}"), 0, self.most[kind])
            for kind, count in table(value, self.most, place).items()
        }
        if not any(counts.values()):
            raise ScenarioError(_("{place} is empty; put at least one piece in it.", place=place))
        if (total := sum(counts.values())) > self.in_all:
            reason = _("{place}: it can hold at most {most} in all, not {count}.")
            raise ScenarioError(reason.fill(place=place, most=self.in_all, count=total))
        return counts


def read_all(
    given: object, fields: Mapping[str, Field], section: str, players: Sequence[str]
) -> dict[str, Any]:
    return {
        key: fields[key].read(value, Place(f"{section}.{key}"), players)
        for key, value in table(given, fields, section).items()
    }
