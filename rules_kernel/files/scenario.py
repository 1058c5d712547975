"""Reading scenario files. docs/scenarios.md describes the format."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules_kernel import fields
from rules_kernel.errors import IllegalMove, ScenarioError
from rules_kernel.files.toml_files import at, content_of, decoded, parse
from rules_kernel.game import Game, bots, find
from rules_kernel.match import FORMAT, MOST_MOVES, OWN_BOT, PERSON, Match, read_seed
from rules_kernel.spelling import nearest, pick, plain, quoted
from rules_kernel.state import CHANCE
from rules_kernel.text import _

SECTIONS = ("options", "setup", "deck", "expect")
KEYS = (
    *("format", "game", "title", "players", "seats", "seed", "moves", "steps_left", "branches"),
    *SECTIONS,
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
    if not isinstance(path, str | bytes | os.PathLike) or "\n" in os.fsdecode(path):
        raise ScenarioError(_("rk.load takes a file's name. For its text, write rk.loads(text)."))
    return read_file(path).match


def loads(text: str) -> Match:
    """Play through the text of a scenario file. A bad one raises ScenarioError."""
    if not isinstance(text, str) or ("=" not in text and text.endswith(".toml")):
        raise ScenarioError(_("rk.loads takes a scenario's text. For a file, write rk.load(path)."))
    return read_text(text).match


def read_file(path: str | os.PathLike[str]) -> Scenario:
    return read_bytes(content_of(path), os.fspath(path))


def read_bytes(content: bytes, name: str) -> Scenario:
    with at(name):
        return read_text(decoded(content))


def read_text(text: str) -> Scenario:
    data = parse(text)
    _check_format(data)
    _check_places(data)
    data = fields.table(data, KEYS, _("the scenario's keys"))
    if "game" not in data:
        raise ScenarioError(
            _('the scenario does not name its game; add a line like game = "fire".')
        )
    game = find(data["game"])
    state = game.start(data.get("players"), _options(game, data), data.get("setup"))
    title = data.get("title", "")
    if not isinstance(title, str):
        raise fields.wrong("title", _("text in quotation marks"), title)
    match = Match(state, read_seed(data["seed"]) if "seed" in data else None, title)

    expect = fields.table(data.get("expect", {}), [*state.summary(), "refused"], "expect")
    moves = fields.listed(data.get("moves", []), "moves")
    branches = _branches(data.get("branches", []))
    if len(moves) + sum(len(branch["moves"]) for branch in branches) > MOST_MOVES:
        raise ScenarioError(_("moves: a game can have at most {most:,} moves.", most=MOST_MOVES))
    if "refused" in expect:
        with at("expect.refused"):
            game.rule(expect["refused"])
            if not moves:
                raise ScenarioError(_("there is no move to refuse."))

    refusal = None
    for number, move in enumerate(moves, 1):
        with at(_("move {number}, {move}", number=number, move=quoted(move))):
            _supply_chance(match, str(move))
            if number == len(moves) and "refused" in expect:
                refusal = _refusal(match, move)
            else:
                match.play(move)
    _grow(match, branches)
    if "seats" in data:
        match.seats = _seats(match, data["seats"])
    most = max(0, len(match.node.events) - 1)
    match.steps_left = fields.whole_number(data.get("steps_left", 0), "steps_left", 0, most)
    return Scenario(match, expect, refusal)


def _branches(given: object) -> list[dict[str, Any]]:
    branches = []
    for number, entry in enumerate(fields.listed(given, "branches"), 1):
        with at(_("branch {number}", number=number)):
            branch = fields.table(entry, ("from", "after", "moves"), "branches")
            branches.append(branch | {"moves": fields.listed(branch.get("moves", []), "moves")})
    return branches


def _grow(match: Match, branches: list[dict[str, Any]]) -> None:
    """Play the branches. Where several leave one position, the first is the one in view."""
    lines = [[match.root, *match.line()]]
    for number, branch in enumerate(branches, 1):
        with at(_("branch {number}", number=number)):
            older = lines[fields.whole_number(branch.get("from", 0), "from", 0, number - 1)]
            fork = older[fields.whole_number(branch.get("after"), "after", 0, len(older) - 1)]
            match.node, in_view = fork, fork.onward
            lines.append([fork])
            for count, move in enumerate(branch["moves"], 1):
                with at(_("move {number}, {move}", number=count, move=quoted(move))):
                    lines[-1].append(match.play(move))
            fork.onward = in_view or fork.onward
    match.go_to(lines[0][-1])


def _seats(match: Match, given: object) -> tuple[str, ...]:
    seats, count = fields.listed(given, "seats"), len(match.state.players)
    if len(seats) != count:
        raise fields.wrong("seats", _("{count} entries, one for each player", count=count), given)
    return tuple(pick(seat, [PERSON, *bots(match.game.id), OWN_BOT], "seats") for seat in seats)


def _options(game: Game, data: Mapping[str, Any]) -> object:
    """A deck is an option like any other, but long enough to have a section of its own."""
    options = fields.table(data.get("options", {}), game.options, "options")
    options |= {key: value for key, value in game.unsaid_in_files.items() if key not in options}
    if "deck" not in data:
        return options
    if "deck" not in game.options:
        reason = _("deck: the pieces of {game} cannot be changed, so leave [deck] out.")
        raise ScenarioError(reason.fill(game=game.title))
    return options | {"deck": data["deck"]}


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
        for key in sorted(parts.keys() - set(KEYS)):
            if key in game.options and key in game.setup_fields():
                reason = _("{key} belongs under [setup], or as a house rule under [options].")
                raise ScenarioError(reason.fill(key=quoted(key)))
            for section, known in ("options", game.options), ("setup", game.setup_fields()):
                if key in known:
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


def _folded(value: object) -> object:
    if isinstance(value, list):
        return [_folded(item) for item in value]
    return plain(value) if isinstance(value, str) else value
