"""Turning a class of states into a game. Our five games and anybody's own go through here."""

import dataclasses
import inspect
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from rules_kernel import fields
from rules_kernel.authoring.plain_words import PlainWords, literal, titled
from rules_kernel.coach.own_games import simple, strong
from rules_kernel.errors import RulesError
from rules_kernel.game import SHIPPED, Game, Strategy, add
from rules_kernel.rulebook import Clause, Example, Kind, Rule
from rules_kernel.spelling import quoted
from rules_kernel.state import State
from rules_kernel.text import Text, _

NAMES = "Ana", "Ben", "Cy", "Dara", "Eli", "Fay"
USUAL_NUMBERS = range(1_000_001)  # for an option that states no limits
DATACLASS = "@dataclass(frozen=True, kw_only=True, repr=False)"


def register(
    rules: Any = None,
    /,
    *,
    players: Iterable[int] | int = 2,
    title: Text | str = "",
    credit: Text | str = "",
    options: Mapping[str, Any] | None = None,
    labels: Mapping[str, str] | None = None,
    rulebook: Mapping[str, str] | Sequence[Rule] | None = None,
    bots: Mapping[str, Strategy] | None = None,
    parts: Mapping[str, Any] | None = None,
) -> Any:
    """Make a game of a subclass of `rk.State`, in place of any earlier one with its `game_id`.

    Use it as a decorator, or call it with the class. `players` are the numbers of players that
    the game allows. The keywords of the class's `begin` are its options, and `options` gives the
    values that each may take. `labels` are words for its moves, fields and options. `rulebook`
    has a text for each phase. `bots` adds strategies by name. `parts` is for our own five games.

    It raises `RulesError` if the class cannot be a game. docs/own_games.md has an example.
    """
    if rules is None:
        about: dict[str, Any] = {"players": players, "title": title, "credit": credit}
        about |= {"options": options, "labels": labels, "rulebook": rulebook}
        about |= {"bots": bots, "parts": parts}
        return partial(register, **about)
    _check_class(rules)
    counts, labels = _player_counts(players), _texts(labels, "labels")
    declared = _options(rules, options or {}, labels)
    if rulebook is None or isinstance(rulebook, Mapping):
        rulebook = _rulebook(rules, _texts(rulebook, "rulebook"), labels, declared)
    for name, bot in (bots or {}).items():
        if not callable(bot):
            raise fields.wrong(f"bots.{name}", _("a function, written as strategy(view, rng)"), bot)
    usual = {"usual_players": NAMES[: counts[0]], "begin": partial(_begin, rules)}
    game = Game(
        id=rules.game_id,
        rules=rules,
        title=literal(title or titled(rules.game_id)),
        credit=literal(credit),
        player_counts=counts,
        options=declared,
        rulebook=rulebook,
        bots={"simple": simple, "strong": strong, **(bots or {})},
        has_secrets=rules.hidden_from is not State.hidden_from,
        labels=labels,
        **{**usual, **(parts or {})},
    )
    if not game.is_shipped:
        rules.words, rules.tells_all = PlainWords(labels, game.has_secrets), False
    add(game)
    return rules


def _check_class(rules: Any) -> None:
    if not (isinstance(rules, type) and issubclass(rules, State)):
        raise fields.wrong("rk.register", _("given a subclass of rk.State"), rules)
    about = {"game": rules.__name__, "line": DATACLASS}
    id = getattr(rules, "game_id", None)
    if not (isinstance(id, str) and re.fullmatch(r"\w[\w-]{0,39}", id) and id == id.casefold()):
        reason = _(
            '{game} needs a line such as game_id = "my_game", in small letters with no spaces.'
        )
        raise RulesError(reason.fill(**about))
    if id in SHIPPED:
        if rules.__module__ != f"rules_kernel.{id}.rules":
            reason = _("{id} is one of our games. Give {game} another game_id.", id=quoted(id))
            raise RulesError(reason.fill(**about))
        return
    if "__dataclass_fields__" not in vars(rules):
        reason = _("Write {line} on the line just above class {game}.")
        raise RulesError(reason.fill(**about))
    for name in sorted(rules.__abstractmethods__):
        raise RulesError(_("{game} needs the method {name}.", name=name, **about))
    if not inspect.ismethod(getattr(rules, "begin", None)):
        reason = _("{game} needs the method begin(cls, players), marked @classmethod.")
        raise RulesError(reason.fill(**about))
    names = {field.name for field in dataclasses.fields(rules)} & {*inspect.get_annotations(rules)}
    for name in sorted(names & {*dir(State), "words", "chosen_options"} - {"winners"}):
        reason = _("Every game already has {name}, so give this field of {game} another name.")
        raise RulesError(reason.fill(name=quoted(name), **about))


def _player_counts(players: object) -> tuple[int, ...]:
    given = list(players) if isinstance(players, Iterable) else [players]
    if not given or isinstance(players, str):
        raise fields.wrong("players", _("the numbers of players, such as [2, 3]"), players)
    return tuple(sorted({fields.whole_number(n, "players", 2, len(NAMES)) for n in given}))


def _texts(given: object, place: str) -> dict[str, str]:
    given = {} if given is None else given
    if not isinstance(given, Mapping) or not all(isinstance(t, str) for t in given.values()):
        raise fields.wrong(place, _("a table of names and texts"), given)
    return {str(key): text for key, text in given.items()}


def _options(
    rules: Any, allowed: Mapping[str, Any], labels: Mapping[str, str]
) -> dict[str, fields.Field]:
    """Make a field of each keyword of `begin`. Our five games give their fields ready made."""
    if rules.game_id in SHIPPED:
        return dict(allowed)
    keywords = list(inspect.signature(rules.begin).parameters.values())[1:]
    allowed = fields.table(allowed, [keyword.name for keyword in keywords], "options")
    return {
        keyword.name: _option(keyword.name, keyword.default, allowed.get(keyword.name), labels)
        for keyword in keywords
    }


def _option(name: str, default: object, values: Any, labels: Mapping[str, str]) -> fields.Field:
    label, place = literal(labels.get(name, titled(name))), f"options.{name}"
    field: fields.Field
    if isinstance(default, bool):
        field = fields.Flag(label, default)
    elif isinstance(default, int) and isinstance(values, range | None):
        values = values or USUAL_NUMBERS
        field = fields.Number(label, default, low=values[0], high=values[-1])
    elif isinstance(default, str) and isinstance(values, list | tuple):
        field = fields.Choice(label, default, choices={v: labels.get(v, v) for v in values})
    else:
        reason = _(
            "The option {name} of begin needs a default: True or False, a whole number, or a word. "
            "In options, a number may have a range, and a word must have a list of the choices."
        )
        raise RulesError(reason.fill(name=quoted(name)))
    field.read(default, place, ())
    return field


def _rulebook(
    rules: Any, texts: Mapping[str, str], labels: Mapping[str, str], options: Iterable[str]
) -> list[Rule]:
    """Make a rule of each text. With none, the class's docstring is the one rule."""

    def rule(phase: str, title: Text, text: Text) -> Rule:
        example = Example(_("the start of a game"))
        id = f"{rules.game_id}.{phase}"
        return Rule(id, title, Clause(text, Kind.OWN), example=example, keywords=title)

    if texts:
        return [
            rule(phase, literal(labels.get(phase, titled(phase))), literal(text, options))
            for phase, text in texts.items()
        ]
    text = _("The rules of this game have not been written down yet.")
    if not rules.__doc__.startswith(f"{rules.__name__}("):  # which is a dataclass's stand-in
        text = literal(" ".join(rules.__doc__.split()), options)
    return [rule("play", _("How to play"), text)]


def _begin(
    rules: Any, players: tuple[str, ...], first: int, options: Mapping[str, Any], setup: object
) -> State:
    state = rules.begin(players, **options)
    if not isinstance(state, State):
        reason = _("begin must end with a line such as {line}.")
        raise RulesError(reason.fill(line='return cls(players=players, turn=0, phase="turn")'))
    for move in state.moves():
        if not isinstance(move, str):
            raise RulesError(
                _('Every move must be text, such as "take 2". {move} is not.', move=quoted(move))
            )
    return state
