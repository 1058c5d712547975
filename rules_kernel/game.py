"""The list of games, and how one is started."""

import importlib
import pkgutil
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import Any

from rules_kernel import fields
from rules_kernel.history import History, Origin
from rules_kernel.rulebook import Example, Rule, split_moves
from rules_kernel.spelling import pick
from rules_kernel.state import Move, State, View
from rules_kernel.text import Text, _

Strategy = Callable[[View[Any], Random], Move]


def random_move(view: View[Any], rng: Random) -> Move:
    return rng.choice(view.moves())


@dataclass(frozen=True, repr=False)
class Game:
    id: str
    title: Text
    credit: Text
    player_counts: range
    usual_players: Sequence[str]
    options: Mapping[str, fields.Field]
    setup: Mapping[str, fields.Field]
    # Given the players, the first seat, all the options and the setup: the opening state.
    begin: Callable[[tuple[str, ...], int, Mapping[str, Any], Mapping[str, Any]], State]
    phases: Mapping[str, Text]
    rulebook: Sequence[Rule]
    bots: Mapping[str, Strategy]
    has_secrets: bool = False
    # Given an opening state: what is odd about its game, such as that it may never end.
    caution: Callable[[Any], Text | None] = lambda state: None
    # Options whose default has changed, with the value that a scenario file means by silence.
    unsaid_in_files: Mapping[str, Any] = field(default_factory=dict)

    def start(self, players: object = None, options: object = None, setup: object = None) -> State:
        """The opening state. Everything given is checked, since it may come from a file."""
        players = self.usual_players if players is None else players
        names = fields.player_names(players, self.player_counts)
        origin = Origin(
            fields.read_all({} if options is None else options, self.options, "options", names),
            fields.read_all({} if setup is None else setup, self.setup_fields(), "setup", names),
        )
        first = names.index(origin.setup.get("first", names[0]))
        state = self.begin(names, first, self.all_options(origin.options), origin.setup)
        return state.but(history=History(origin), chosen_options=origin.options)

    def set_scene(self, example: Example) -> State:
        """The position in which an example's moves begin."""
        state = self.start(example.players, example.options, example.setup)
        for move in split_moves(example.before):
            state = state.play(move).state
        return state

    def setup_fields(self) -> dict[str, fields.Field]:
        return {"first": fields.Player(_("First to move")), **self.setup}

    def all_options(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {key: chosen.get(key, option.default) for key, option in self.options.items()}

    def rule(self, rule_id: str) -> Rule:
        rules = {rule.id: rule for rule in self.rulebook}
        return rules[pick(rule_id, rules, _("rule"))]

    def __repr__(self) -> str:
        return f"<{self.title}>"


@cache
def games() -> Mapping[str, Game]:
    """Every game by its id.

    >>> import rules_kernel as rk
    >>> fire = rk.games()["fire"]
    >>> str(fire.title), list(fire.player_counts)
    ('Escape from the Fire', [2, 3, 4, 5, 6])
    """
    # A game is a folder of the kernel that gives itself as `GAME`.
    folders = pkgutil.iter_modules([str(Path(__file__).parent)])
    modules = [importlib.import_module(f"rules_kernel.{f.name}") for f in folders if f.ispkg]
    found = [module.GAME for module in modules if hasattr(module, "GAME")]
    return MappingProxyType({game.id: game for game in found})


def find(game: object) -> Game:
    return games()[pick(game, games(), "game")]


def start(
    game: str,
    players: Sequence[str] | None = None,
    *,
    setup: Mapping[str, Any] | None = None,
    **options: Any,
) -> State:
    """The opening state of a game. Options are keywords; `setup` is a position to start from."""
    state = find(game).start(players, options, setup)
    if caution := find(game).caution(state):
        warnings.warn(str(caution), stacklevel=2)
    return state


def bots(game: str) -> dict[str, Strategy]:
    """A game's strategies by name, always including "random", "simple" and "strong"."""
    return {"random": random_move, **find(game).bots}
