"""Any of the games as a PettingZoo environment. It needs the `pettingzoo` extra."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import entry_points
from random import Random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from rules_kernel import fields
from rules_kernel.encoding import Encoding
from rules_kernel.errors import IllegalMove, RulesError
from rules_kernel.game import Strategy, find, start
from rules_kernel.match import seeded_move
from rules_kernel.spelling import pick, quoted
from rules_kernel.state import CHANCE, Move, State, View
from rules_kernel.stats.contest import LONGEST_GAME
from rules_kernel.text import _

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError as error:
    advice = _('PettingZoo is not installed. In the project\'s folder: pip install ".[pettingzoo]"')
    raise ImportError(advice) from error

__all__ = ["env"]

Observation = dict[str, NDArray[Any]]


def env(
    game: str,
    players: int | Sequence[str] | None = None,
    *,
    render_mode: str | None = None,
    setup: Mapping[str, Any] | None = None,
    **options: Any,
) -> "Environment":
    """A turn-by-turn environment for so many players, or for players with these names."""
    counts = find(game).player_counts
    if players is None or isinstance(players, int):
        count = len(find(game).usual_players) if players is None else players
        count = fields.whole_number(count, "players", counts[0], counts[-1])
        players = [f"player_{seat}" for seat in range(count)]
    return Environment(start(game, players, setup=setup, **options), render_mode)


def _encoding_of(game: str) -> Encoding[Any]:
    name = f"rules_kernel.{game}.encoding"
    try:
        encoding: Encoding[Any] = importlib.import_module(name).ENCODING
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise  # the file is there, and lacks something that it imports
        reason = _(
            "{game} cannot be a PettingZoo environment. It has no encoding.py to number its "
            "actions and observations."
        )
        raise RulesError(reason.fill(game=find(game).title)) from None
    return encoding


class Environment(AECEnv):  # type: ignore[misc]
    """Chance moves by itself. The only reward is each agent's share of the win, at the end."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "rules_explorer_v0",
        "render_modes": ["human", "ansi", "rgb_array"],
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(self, opening: State, render_mode: str | None) -> None:
        super().__init__()
        modes = self.metadata["render_modes"]
        self.render_mode = render_mode and pick(render_mode, modes, "render_mode")
        self.opening = self.position = opening
        self.encoding = _encoding_of(opening.game_id)
        self.actions = list(self.encoding.actions(opening))
        self.possible_agents = list(opening.players)
        self._seeds = Random()
        self._deal()
        low, high = np.array(list(self.encoding.bounds(opening)), np.float32).T
        high = np.where(high > low, high, low + 1)  # a normaliser divides by the difference
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self.agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self.agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._seeds.seed(int(seed))
        self._deal()
        if self.render_mode == "human":
            self.render()

    def _deal(self) -> None:
        self._seed, self._chance_count, self._steps = self._seeds.getrandbits(64), 0, 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_to(self.opening)

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        begun = self._begun if seat == self.position.turn else ()
        return self._observation(self.position.view(seat), begun)

    def _observation(self, view: View[Any], begun: Sequence[str]) -> Observation:
        known, seat = view.position, view.own_seat
        offered = set(self.encoding.offered(known, begun)) if seat == known.turn else set()
        features = [*self.encoding.features(known, seat), *self.encoding.begun_features(begun)]
        return {
            "observation": np.array(features, np.float32),
            "action_mask": np.array([action in offered for action in self.actions], np.int8),
        }

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if move := self._take(self.position.view(self.position.turn), self._begun, action):
            self._go_to(self.position.play(move).state)
            if self.render_mode == "human":
                self.render()
        self._steps += 1
        end = self.position
        if end.turn is None or self._steps == LONGEST_GAME:
            for seat, agent in enumerate(self.possible_agents):
                self.rewards[agent] = 1 / len(end.winners) if seat in end.winners else 0.0
                self.terminations[agent] = end.turn is None
                self.truncations[agent] = end.turn is not None
                self.infos[agent] = {"score": end.points()[seat]}
            self._accumulate_rewards()

    def _take(self, view: View[Any], begun: list[str], action: Any) -> Move | None:
        """Add an action to those begun, and give the move if it is now whole."""
        number = action.item() if hasattr(action, "item") else action  # NumPy's or PyTorch's
        name = self.actions[fields.whole_number(number, "action", 0, len(self.actions) - 1)]
        if name not in self.encoding.offered(view.position, begun):
            reason = _('Action {number}, {name}, is not open now; see observation["action_mask"].')
            rule = view.position.rule_in_force()
            raise IllegalMove(rule, reason.fill(number=number, name=quoted(name)))
        begun.append(name)
        return self.encoding.move(view.position, begun)

    def _go_to(self, state: State) -> None:
        while state.turn == CHANCE:
            state = state.play(seeded_move(state.bag(), self._seed, self._chance_count)).state
            self._chance_count += 1
        self.position = state
        self._begun: list[str] = []
        if state.turn is not None:
            self.agent_selection = state.players[state.turn]

    def render(self) -> str | NDArray[np.uint8] | None:
        if self.render_mode == "human":
            print(self.position, end="\n\n")
            return None
        if self.render_mode == "ansi":
            return str(self.position)
        pixels: NDArray[np.uint8] = entry_points(group="rules_kernel")["pixels"].load()(
            self.position
        )
        return pixels

    def close(self) -> None:
        """There is no window to close."""

    def strategy(self, policy: Callable[[Observation], Any]) -> Strategy:
        """A function from an observation to an action, as a bot for `rx.explore` or `simulate`."""

        def play(view: View[Any], rng: Random) -> Move:
            known, trained = view.position, self.opening
            if (known.game_id, len(known.players)) != (trained.game_id, len(trained.players)):
                reason = _("This policy is for {game} with {count} players.")
                title = find(trained.game_id).title
                raise RulesError(reason.fill(game=title, count=len(trained.players)))
            begun: list[str] = []
            while not (move := self._take(view, begun, policy(self._observation(view, begun)))):
                pass
            return move

        return play
