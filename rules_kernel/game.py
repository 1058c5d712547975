"""The list of games, and how one is started."""

import importlib
import os
import pickle
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random
from types import MappingProxyType
from typing import Any

from rules_kernel import fields
from rules_kernel.errors import ScenarioError
from rules_kernel.history import History, Origin
from rules_kernel.rulebook import Example, Rule, split_moves
from rules_kernel.spelling import nearest, pick
from rules_kernel.state import Move, State, View
from rules_kernel.text import Text, _

Strategy = Callable[[View[Any], Random], Move]

SHIPPED = "chaos", "fire", "for_sale", "plague", "rummikub"  # each is a folder of the kernel
ENTRY_POINTS = "rules_explorer.games"  # the group in which an installed package offers a game


def random_move(view: View[Any], rng: Random) -> Move:
    return rng.choice(view.moves())


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Game:
    """All that is known of one game. `rk.register` makes it."""

    id: str
    rules: type[State]
    title: Text
    credit: Text
    player_counts: Sequence[int]
    usual_players: Sequence[str]
    options: Mapping[str, fields.Field]
    setup: Mapping[str, fields.Field] = field(default_factory=dict)
    # Given the players, the first seat, all the options and the setup: the opening state.
    begin: Callable[[tuple[str, ...], int, Mapping[str, Any], Mapping[str, Any]], State]
    phases: Mapping[str, Text] = field(default_factory=dict)
    rulebook: Sequence[Rule]
    bots: Mapping[str, Strategy]
    has_secrets: bool = False
    labels: Mapping[str, str] = field(default_factory=dict)  # of an own game's moves and fields
    # Given an opening state: what is odd about its game, such as that it may never end.
    caution: Callable[[Any], Text | None] = lambda state: None
    # Options whose default has changed, with the value that a scenario file means by silence.
    unsaid_in_files: Mapping[str, Any] = field(default_factory=dict)
    stamp: str = field(default_factory=lambda: os.urandom(8).hex())  # new at each registration

    @property
    def is_shipped(self) -> bool:
        """Whether it is one of our five, which have lessons, puzzles and a fitted coach."""
        return self.id in SHIPPED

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
        return {"first": fields.Player(_("First to move")), **self.setup} if self.setup else {}

    def all_options(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {key: chosen.get(key, option.default) for key, option in self.options.items()}

    def rule(self, rule_id: str) -> Rule:
        rules = {rule.id: rule for rule in self.rulebook}
        if not self.is_shipped:  # so it need not have a rule for each phase
            return rules.get(rule_id, self.rulebook[0])
        return rules[pick(rule_id, rules, _("rule"))]

    def __reduce__(self) -> tuple[object, ...]:
        """Another process cannot import what a notebook defined, so it is sent the code itself."""
        if self.is_shipped:
            return find, (self.id,)
        import cloudpickle  # here, so that playing needs only the standard library

        return _arrived, (self.id, self.stamp, cloudpickle.dumps(vars(self)))

    def __repr__(self) -> str:
        return f"<{self.title}>"


_registered: dict[str, Game] = {}


def add(game: Game) -> None:
    """Put a game in the list, in place of any with its id."""
    _registered[game.id] = game


def _arrived(id: str, stamp: str, code: bytes) -> Game:
    """A worker is sent its game with every batch, and unpacks it only when it is new."""
    if id not in _registered or _registered[id].stamp != stamp:
        add(Game(**pickle.loads(code)))
    return _registered[id]


@cache
def shipped_games() -> Mapping[str, Game]:
    """Our five games by id. Each registers itself when it is imported."""
    for id in SHIPPED:
        importlib.import_module(f"rules_kernel.{id}")
    return MappingProxyType({id: _registered[id] for id in SHIPPED})


@cache
def _import_installed_games() -> None:
    from importlib.metadata import entry_points  # here, since it is slow to import

    for offered in entry_points(group=ENTRY_POINTS):
        chosen = dict(_registered)
        try:
            offered.load()
        except Exception as error:  # one broken package must not take the other games with it
            said = _("The installed game {name} could not be loaded: {error}", name=offered.name)
            warnings.warn(str(said.fill(error=error)), stacklevel=3)
        _registered.update(chosen)  # a game from the notebook comes before an installed one


def games() -> Mapping[str, Game]:
    """Every game by its id: our five, those of installed packages, and your own.

    >>> import rules_kernel as rk
    >>> fire = rk.games()["fire"]
    >>> str(fire.title), list(fire.player_counts)
    ('Escape from the Fire', [2, 3, 4, 5, 6])
    """
    shipped = shipped_games()
    _import_installed_games()
    return MappingProxyType({**shipped, **_registered})


def find(game: object) -> Game:
    """Give the game with this id or class. Raises `ScenarioError` if there is none."""
    id = getattr(game, "game_id", game) if isinstance(game, type) else game
    if isinstance(id, str) and (found := _registered.get(id) or shipped_games().get(id)):
        return found
    known = games()
    try:
        return known[pick(id, known, "game")]
    except ScenarioError as error:
        if nearest(str(id), known):
            raise
        advice = _("If the game is your own, first run the cell that registers it.")
        raise ScenarioError(_("{first} {second}", first=error.reason, second=advice)) from None


def start(
    game: str | type[State],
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


def bots(game: str | type[State]) -> dict[str, Strategy]:
    """A game's strategies by name, always including "random", "simple" and "strong"."""
    return {"random": random_move, **find(game).bots}
