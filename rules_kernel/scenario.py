"""Reading scenario files. docs/scenarios.md describes the format."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rules_kernel import fields
from rules_kernel.errors import IllegalMove, RulesError, ScenarioError
from rules_kernel.game import find
from rules_kernel.match import FORMAT, MOST_MOVES, Match, Seed
from rules_kernel.spelling import nearest, plain, quoted
from rules_kernel.state import CHANCE
from rules_kernel.text import Text, _

MOST_BYTES = 1_000_000
KEYS = ("format", "game", "title", "players", "seed", "moves", "options", "setup", "expect")

NOT_UTF8 = _("this is not UTF-8 text; save the file again and choose UTF-8 as its encoding.")
TOO_LARGE = _("a scenario can be at most {most:,} bytes long.", most=MOST_BYTES)
# TOML wants true and false in lower case, but here letter case never matters. The first group
# passes over comments and anything in quotation marks.
TRUTH_VALUE = re.compile(
    r"""(\#.*|"{3}(?:\\.|[\s\S])*?(?:"{3,5}|\Z)|'{3}[\s\S]*?(?:'{3,5}|\Z)"""
    r"""|"(?:\\.|[^"\n])*+"?|'[^'\n]*'?)"""
    r"|\b(?:true|false)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Scenario:
    """A file played through, and what it says should be true at the end."""

    match: Match
    expect: Mapping[str, Any]
    refusal: IllegalMove | None  # of the last move, if the file expects one

    def differences(self) -> list[tuple[str, Any, Any]]:
        """Each expectation that fails: its key, the value expected and the value found."""
        found = self.match.state.summary() | {"refused": self.refusal.rule if self.refusal else ""}
        return [
            (key, expected, found[key])
            for key, expected in self.expect.items()
            if _folded(expected) != _folded(found[key])
        ]


def load(path: str | os.PathLike[str]) -> Match:
    """Play through a scenario file. A bad one raises ScenarioError."""
    return read_file(path).match


def loads(text: str) -> Match:
    """Play through the text of a scenario file. A bad one raises ScenarioError."""
    return read_text(text).match


def read_file(path: str | os.PathLike[str]) -> Scenario:
    try:
        with open(path, "rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        reason = _("{path}: this file cannot be opened ({why}).", path=path, why=error.strerror)
        raise ScenarioError(reason) from None
    return read_bytes(content, os.fspath(path))


def read_bytes(content: bytes, name: str) -> Scenario:
    with _at(name):
        if len(content) > MOST_BYTES:
            raise ScenarioError(TOO_LARGE)
        try:
            text = content.decode("utf-8")
        except UnicodeDecodeError:
            raise ScenarioError(NOT_UTF8) from None
        return read_text(text)


def read_text(text: str) -> Scenario:
    data = _parse(text)
    _check_format(data)
    _check_places(data)
    data = fields.table(data, KEYS, _("the scenario's keys"))
    if "game" not in data:
        raise ScenarioError(
            _('the scenario does not name its game; add a line like game = "fire".')
        )
    game = find(data["game"])
    state = game.start(data.get("players"), data.get("options"), data.get("setup"))
    title = data.get("title", "")
    if not isinstance(title, str):
        raise fields.wrong("title", _("text in quotation marks"), title)
    match = Match(state, read_seed(data["seed"]) if "seed" in data else None, title)

    expect = fields.table(data.get("expect", {}), [*state.summary(), "refused"], "expect")
    moves = fields.listed(data.get("moves", []), "moves")
    if len(moves) > MOST_MOVES:
        raise ScenarioError(_("moves: a game can have at most {most:,} moves.", most=MOST_MOVES))
    if "refused" in expect:
        with _at("expect.refused"):
            game.rule(expect["refused"])
            if not moves:
                raise ScenarioError(_("there is no move to refuse."))

    refusal = None
    for number, move in enumerate(moves, 1):
        with _at(_("move {number}, {move}", number=number, move=quoted(move))):
            _supply_chance(match, str(move))
            if number == len(moves) and "refused" in expect:
                refusal = _refusal(match, move)
            else:
                match.play(move)
    return Scenario(match, expect, refusal)


def read_seed(seed: object) -> Seed:
    if isinstance(seed, bool) or not isinstance(seed, int | str):
        raise fields.wrong("seed", _("a whole number or text"), seed)
    return seed


def _parse(text: str) -> dict[str, Any]:
    if len(text) > MOST_BYTES:
        raise ScenarioError(TOO_LARGE)
    if "\0" in text:  # UTF-16 without its mark decodes as UTF-8, with a NUL after each letter
        raise ScenarioError(NOT_UTF8)
    text = TRUTH_VALUE.sub(lambda hit: hit[1] or hit[0].lower(), text.removeprefix("\ufeff"))
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ScenarioError(_("its brackets are nested too deeply to read.")) from None
    except ValueError as error:
        raise ScenarioError(_("this is not valid TOML: {why}.", why=error)) from None


def _check_format(data: Mapping[str, Any]) -> None:
    # Before all else, since a newer format may have keys that we do not know.
    number = next((value for key, value in data.items() if plain(key) == "format"), FORMAT)
    if fields.whole_number(number, "format", 1, 1000) > FORMAT:
        reason = _(
            "format {number} is newer than format {known}, which this version reads; "
            "update Rules Explorer to open it."
        )
        raise ScenarioError(reason.fill(number=number, known=FORMAT))


def _check_places(data: Mapping[str, Any]) -> None:
    """A good key in the wrong place is the commonest slip: in TOML, a heading owns all below it."""
    parts = {plain(key): value for key, value in data.items()}
    for section in "options", "setup", "expect":
        for key in parts[section] if isinstance(parts.get(section), dict) else ():
            if plain(key) in KEYS:
                reason = _("{key} belongs at the top of the file, above [{section}].")
                raise ScenarioError(reason.fill(key=quoted(key), section=section))
    if "game" in parts:
        game = find(parts["game"])
        for section, known in ("options", game.options), ("setup", game.setup_fields()):
            for key in known:
                if key in parts and key not in KEYS:
                    reason = _("{key} belongs under [{section}].")
                    raise ScenarioError(reason.fill(key=quoted(key), section=section))


def _supply_chance(match: Match, coming: str) -> None:
    """Let the seed make the chance moves that the file leaves out before a player's move."""
    verb = plain(coming).partition(" ")[0]
    while match.seed is not None and match.state.turn == CHANCE:
        if nearest(verb, {move.partition(" ")[0] for move in match.state.bag()}):
            return
        match.roll()


def _refusal(match: Match, move: str) -> IllegalMove | None:
    try:
        match.state.play(move)
    except IllegalMove as refusal:
        return refusal
    return None


@contextmanager
def _at(place: Text | str) -> Iterator[None]:
    """Put the place in front of whatever goes wrong inside."""
    try:
        yield
    except RulesError as error:
        if isinstance(error, IllegalMove):
            reason = _("{place}, breaks rule {rule}: {reason}", rule=error.rule)
        else:
            reason = _("{place}: {reason}")
        raise ScenarioError(reason.fill(place=place, reason=error.reason)) from None


def _folded(value: object) -> object:
    if isinstance(value, list):
        return [_folded(item) for item in value]
    return plain(value) if isinstance(value, str) else value
