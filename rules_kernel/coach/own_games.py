"""The coach and the bots of somebody's own game: exact if it is small, or else by playouts."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Any

from rules_kernel.coach.judge import EXACT, LONGEST_PLAYOUT, Estimate, Judge, by_chance, share_of
from rules_kernel.errors import RulesError
from rules_kernel.game import Game, find, random_move
from rules_kernel.solving import solve
from rules_kernel.solving.solution import Solution
from rules_kernel.state import CHANCE, Move, State, View, unheard
from rules_kernel.text import Text, _

MOST_CANDIDATES = 24
MOVES_LOOKED_AT = 400  # for a win at once
HURRY = 1e-9  # for each turn; of two equal moves it prefers the quicker win and the slower loss
STRONG_EFFORT = 0.5


def _solution(state: State) -> Solution | None:
    """Give the solution of an own game under this state's options, if it is small enough."""
    if (game := find(state.game_id)).is_shipped:
        return None
    options = tuple(game.all_options(state.chosen_options).items())
    return _solved(game, len(state.players), options)


def is_solved(state: State) -> bool:
    return _solution(state) is not None


def solution_for(view: View[Any]) -> Solution | None:
    solution = _solution(view.position)
    return solution if solution and solution.covers(view) else None


@lru_cache(maxsize=4)
def _solved(game: Game, seats: int, options: tuple[tuple[str, Any], ...]) -> Solution | None:
    try:
        return solve(game.start(list("ABCDEF"[:seats]), dict(options)))
    except RulesError:
        return None


def winning_move(state: State) -> Move | None:
    """Find a move that wins at once. With secrets, nobody can be sure of one."""
    if state.turn in (None, CHANCE) or find(state.game_id).has_secrets:
        return None
    moves = islice(state.moves(), MOVES_LOOKED_AT)
    return next((m for m in moves if state.after(m, unheard).winners == (state.turn,)), None)


class OwnGame(Judge[State]):
    moves_played = 30_000

    def candidates(self, state: State) -> Sequence[Move]:
        moves = state.moves()
        if len(moves) <= MOST_CANDIDATES or solution_for(View(state.turn, state)):
            return moves
        usual = find(state.game_id).bots["simple"](View(state.turn, state), Random(0))
        spread = moves[:: -(-len(moves) // MOST_CANDIDATES)]
        first = winning_move(state) or state.accept(usual)
        # Taking the move with which a rival threatens to win often stops it.
        has_secrets = find(state.game_id).has_secrets
        threat = None if has_secrets else winning_move(state.after(first, unheard))
        block = [threat] if threat and threat in moves else []
        return list(dict.fromkeys([first, *block, *spread]))

    def reason(self, view: View[State], move: Move) -> Text:
        state = view.position
        if not find(state.game_id).has_secrets:
            after = state.after(move, unheard)
            if after.winners == (state.turn,):
                return _("It wins the game at once.")
            if after.turn != state.turn and (reply := winning_move(after)):
                return _(
                    "It lets {name} win at once, with “{move}”.",
                    name=state.players[after.mover],
                    move=self.named(after, reply),
                )
        if not (solution := solution_for(view)):
            return _("The coach played the game out many times after this move.")
        usual = _("The coach worked out every way that the game can go on.")
        sure = {1.0: _("With the right moves after it, you are sure to win.")}
        sure[0] = _("A rival who plays perfectly is sure to beat you after it.")
        return sure.get(solution.moves(view)[move], usual)

    def named(self, state: State, move: Move) -> Text | str:
        return find(state.game_id).labels.get(move, move)

    def reveals(self, before: State, after: State) -> bool:
        return find(before.game_id).has_secrets

    def weigh(
        self, view: View[State], moves: Sequence[Move], rng: Random, effort: float = 1
    ) -> dict[Move, Estimate]:
        if solution := solution_for(view):
            worths = solution.moves(view).items()
            return {move: Estimate([worth], EXACT) for move, worth in worths if move in moves}
        found = super().weigh(view, moves, rng, effort)
        if (win := winning_move(view.position)) in found:
            found[str(win)] = Estimate([1.0], EXACT)
        return found

    def chance(self, view: View[State], rng: Random) -> Estimate:
        if solution := solution_for(view):
            return Estimate([solution.worth(view)], EXACT)
        return super().chance(view, rng)

    def play_out(self, state: State, seat: int, luck: float) -> tuple[float, int]:
        """Each later turn has the same luck after every move, so few playouts can compare them."""
        bot = find(state.game_id).bots["simple"]
        if bot is simple:  # looking for a win at every move would cost most of the playouts
            bot = random_move
        if win := winning_move(state):
            state = state.after(win, unheard)
        length, turns, player, rng = len(state.moves()), 0, seat, Random(luck)
        while state.turn is not None and length < LONGEST_PLAYOUT:
            if state.turn == CHANCE:
                move = by_chance(state, rng)
            else:
                if state.turn != player:
                    player, turns = state.turn, turns + 1
                    rng.seed(luck + turns)
                move = bot(View(player, state.hidden_from(player)), rng)
            state, length = state.after(move, unheard), length + 1
        share = share_of(state, seat) if state.turn is None else 1 / len(state.players)
        return share + HURRY * turns * (1 - 2 * share), length + 5


def simple(view: View[Any], rng: Random) -> Move:
    """Win at once if that is possible, and otherwise move at random."""
    return winning_move(view.position) or random_move(view, rng)


def strong(view: View[Any], rng: Random) -> Move:
    """Play perfectly in a solved game, and otherwise the move that does best in playouts."""
    view = View(view.position.turn, view.position)
    if solution := solution_for(view):
        return solution.strategy(view, rng)
    judge, usual = OwnGame(), find(view.position.game_id).bots["simple"]
    if len(moves := judge.candidates(view.position)) == 1:
        return moves[0]
    own = [] if usual is simple else [view.position.accept(usual(view, rng))]
    found = judge.weigh(view, list(dict.fromkeys([*own, *moves])), rng, STRONG_EFFORT)
    best = max(found, key=lambda move: found[move].chance)
    # The author's own bot knows the game, so it is overruled only by more than the noise.
    return own[0] if own and not found[best].wins_more_than(found[own[0]]) else best
