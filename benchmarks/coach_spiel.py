"""Our games as OpenSpiel's searches see them. They are told the rules and nothing else."""

from random import Random
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from rules_kernel.coach.judge import by_chance
from rules_kernel.game import Strategy
from rules_kernel.state import CHANCE, Move, State, View, unheard

EXPLORATION = 2  # as in OpenSpiel's own examples
LONGEST_GAME = 3_000  # moves; random players may never finish
TURN_BY_TURN = pyspiel.load_game("tic_tac_toe").get_type()  # and paid at the end
WITH_SECRETS = pyspiel.load_game("kuhn_poker").get_type()


class SpielGame:
    """As much of `pyspiel.Game` as the searches use. An action is a move's number in `moves`."""

    def __init__(self, seats: int, kind: Any) -> None:
        self.kind = kind
        self.seats, self.moves, self.numbers = seats, list[Move](), dict[Move, int]()

    def action(self, move: Move) -> int:
        if move not in self.numbers:
            self.numbers[move] = len(self.moves)
            self.moves.append(move)
        return self.numbers[move]

    def get_type(self) -> Any:
        return self.kind

    def max_utility(self) -> float:
        return 1

    def num_players(self) -> int:
        return self.seats


class SpielState:
    def __init__(self, game: SpielGame, state: State, length: int = 0) -> None:
        self.game, self.state, self.length = game, state, length

    def clone(self) -> "SpielState":
        return SpielState(self.game, self.state, self.length)

    def is_terminal(self) -> bool:
        return self.state.turn is None or self.length >= LONGEST_GAME

    def is_chance_node(self) -> bool:
        return self.state.turn == CHANCE

    def current_player(self) -> int:
        return int(pyspiel.PlayerId.TERMINAL) if self.state.turn is None else self.state.turn

    def legal_actions(self, _player: int = 0) -> list[int]:
        return [self.game.action(move) for move in self.state.moves()]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        bag = self.state.bag()
        total = sum(bag.values())
        return [(self.game.action(move), count / total) for move, count in bag.items()]

    def apply_action(self, action: int) -> None:
        self.state = self.state.after(self.game.moves[action], unheard)
        self.length += 1

    def returns(self) -> list[float]:
        winners = self.state.winners
        return [2 * (seat in winners) / max(1, len(winners)) - 1 for seat in range(self.game.seats)]

    def information_state_string(self) -> object:
        return self.state.view(self.state.turn)  # only ever used as a key

    def get_game(self) -> SpielGame:
        return self.game


class Rollouts(mcts.Evaluator):  # type: ignore[misc]
    """One random game, as OpenSpiel's own evaluator plays, without paying for the adapter."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def evaluate(self, start: SpielState) -> Any:
        state, rng, length = start.state, self.rng, start.length
        while state.turn is not None and length < LONGEST_GAME:
            move = by_chance(state, rng) if state.turn == CHANCE else rng.choice(state.choices())
            state, length = state.after(move, unheard), length + 1
        return np.array(SpielState(start.game, state).returns())

    def prior(self, state: SpielState) -> list[tuple[int, float]]:
        if state.is_chance_node():
            return state.chance_outcomes()
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]


def tree_search(simulations: int) -> Strategy:
    """For a game without secrets."""

    def strategy(view: View[Any], rng: Random) -> Move:
        game, numbers = SpielGame(2, TURN_BY_TURN), np.random.RandomState(rng.getrandbits(32))
        evaluator = Rollouts(rng)
        bot = mcts.MCTSBot(game, EXPLORATION, simulations, evaluator, random_state=numbers)
        return game.moves[int(bot.step(SpielState(game, view.position)))]

    return strategy


def information_set_search(simulations: int) -> Strategy:
    def strategy(view: View[Any], rng: Random) -> Move:
        game = SpielGame(len(view.position.players), WITH_SECRETS)
        numbers = np.random.RandomState(rng.getrandbits(32))
        evaluator = Rollouts(rng)
        bot = ismcts.ISMCTSBot(
            game,
            evaluator,
            EXPLORATION,
            simulations,
            random_state=numbers,
            final_policy_type=ismcts.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        )
        bot.set_resampler(lambda _state, _seat: SpielState(game, view.sample(rng)))
        return game.moves[int(bot.step(SpielState(game, view.sample(rng))))]

    return strategy
