"""The coach for Chaos: a proof where one is in reach, and otherwise a search with the network."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from math import tanh
from random import Random

import numpy as np

from rules_kernel.chaos.analysis import boards
from rules_kernel.chaos.pieces import fallen
from rules_kernel.chaos.rules import Chaos
from rules_kernel.chaos.search import OutOfBudget, Search
from rules_kernel.coach.judge import EXACT, GUESS, Estimate, Judge
from rules_kernel.coach.network import Array, fitted
from rules_kernel.state import Move, View, unheard
from rules_kernel.text import Text, _, ngettext

PROOF_BUDGET = 12_000
LONGEST_PROOF = 13  # plies
RANKING_BUDGET, RANKING_PLIES = 5_000, 4  # for each move, under house rules
SMALL_BOARD = 16  # cells; on a larger one, only the rival's reply is looked at
MOST_CANDIDATES = 9
WIDTHS, QUICK_WIDTHS = (9, 4, 3, 2, 2, 2), (6, 4, 3, 2, 2)  # moves followed at each ply
DOUBT = 0.075
SHARPNESS = 1.5  # players who search keep a lead more surely than the network's self-play did
SURE = 0.995  # the most that is claimed without a proof


@lru_cache(maxsize=32)
def proofs(state: Chaos, budget: int = PROOF_BUDGET) -> dict[Move, int]:
    """The plies within which each move wins by force, or (negative) loses. Fastest wins first."""
    search, found = Search(state, budget), {}
    with suppress(OutOfBudget):
        after = {move: search.after(search.root, cell) for cell, move in enumerate(state.moves())}
        for plies in range(1, LONGEST_PROOF + 1):
            for move, reply in after.items():
                if move in found:
                    continue
                if plies % 2 and (reply.rival == 0 or search.is_lost(reply, plies - 1)):
                    found[move] = plies
                elif plies % 2 == 0 and search.is_won(reply, plies - 1):
                    found[move] = -plies
    return found


def proof_of(state: Chaos, move: Move) -> int:
    """As in `proofs`, or 0. Where there is a win, a slower one is sought with a fresh budget."""
    found = proofs(state)
    if move in found or not any(plies > 0 for plies in found.values()):
        return found.get(move, 0)
    replies = proofs(state.after(move, unheard)).values()
    if wins := [plies for plies in replies if plies > 0]:
        return -1 - min(wins)
    return 1 - min(replies) if len(replies) == len(state.stacks) else 0


def _proven_chance(state: Chaos, seat: int) -> float | None:
    plies = proofs(state).values()
    mover_wins = any(ply > 0 for ply in plies)
    if mover_wins or len(plies) == len(state.stacks):
        return float(mover_wins == (seat == state.mover))
    return None


class Playouts(Judge[Chaos]):
    """Under house rules. A playout is too slow to give a figure, so a short search ranks moves."""

    has_chance = False

    def candidates(self, state: Chaos) -> Sequence[Move]:
        """On a large board, proven wins and then the moves that gain most at once."""
        if len(moves := state.moves()) <= MOST_CANDIDATES:
            return moves

        def appeal(cell: int) -> tuple[bool, int, bool]:
            back = fallen(state.set_off_by(cell))
            wins = proofs(state).get(moves[cell], 0) > 0
            return wins, back[1 - state.mover] - back[state.mover], len(state.stacks[cell]) != 2

        cells = sorted(range(len(moves)), key=appeal, reverse=True)
        return [moves[cell] for cell in cells[:MOST_CANDIDATES]]

    def weigh(
        self, view: View[Chaos], moves: Sequence[Move], rng: Random, effort: float = 1
    ) -> dict[Move, Estimate]:
        state = view.position
        if effort >= 1:
            proven = {move: plies for move in moves if (plies := proof_of(state, move))}
        else:
            proven = proofs(state, round(PROOF_BUDGET / 4))
        # Among equals, the first is taken: so the fastest win, or the slowest loss.
        settled = sorted((move for move in moves if move in proven), key=lambda m: proven[m])
        exact = {move: Estimate([float(proven[move] > 0)], EXACT) for move in settled}
        unsettled = [move for move in moves if move not in exact]
        return exact | (self.guess(view, unsettled, rng, effort) if unsettled else {})

    def guess(
        self, view: View[Chaos], moves: Sequence[Move], rng: Random, effort: float
    ) -> dict[Move, Estimate]:
        state, found = view.position, {}
        for move in moves:
            search = Search(state, RANKING_BUDGET)
            lead = search.root.rival - search.root.own
            with suppress(OutOfBudget):
                reply = search.after(search.root, state.moves().index(move))
                for plies in range(1, RANKING_PLIES if len(state.stacks) <= SMALL_BOARD else 2):
                    lead = -search.worth(reply, plies)
            found[move] = Estimate([0.5 + tanh(lead / 20) / 10], GUESS)
        return found

    def chance(self, view: View[Chaos], rng: Random) -> Estimate:
        if (result := _proven_chance(view.position, view.own_seat)) is not None:
            return Estimate([result], EXACT)
        return self.guess_chance(view, rng)

    def guess_chance(self, view: View[Chaos], rng: Random) -> Estimate:
        return Estimate([0.5], GUESS)

    def reason(self, view: View[Chaos], move: Move) -> Text:
        state, seat = view.position, view.position.mover
        if plies := proof_of(state, move):
            return _proof_in_words(plies)
        if explosions := state.set_off_by(state.moves().index(move)):
            if not any(back := fallen(explosions)):
                return _("It sets off an explosion, and every piece stays on the board.")
            return ngettext(
                "It sets off {n} explosion, which sends {theirs} back to your rival's hand "
                "and {own} to yours.",
                "It sets off {n} explosions, which send {theirs} back to your rival's hand "
                "and {own} to yours.",
                len(explosions),
                theirs=back[1 - seat],
                own=back[seat],
            )
        after = state.play(move).state
        most = max(fallen(after.set_off_by(cell))[seat] for cell in range(len(state.stacks)))
        if not most:
            return _("Nothing explodes, and no reply can knock a piece of yours off the board.")
        return _(
            "Nothing explodes, but a reply can knock {most} of your pieces off the board.",
            most=most,
        )


def _proof_in_words(plies: int) -> Text:
    if plies == 1:
        return _("It empties your hand, which wins the game.")
    if plies > 0:
        return _("It wins within {moves} moves of yours, whatever your rival does.").fill(
            moves=(plies + 1) // 2
        )
    return ngettext(
        "It lets your rival win in {n} move, whatever you do.",
        "It lets your rival win within {n} moves, whatever you do.",
        -plies // 2,
    )


class Fitted(Playouts):
    options = {"pieces": [boards.PIECES]}  # noqa: RUF012

    def to_go(self, state: Chaos) -> float:
        """Roughly what share of the game is still to be played."""
        return min(state.hands) / boards.PIECES

    def guess(
        self, view: View[Chaos], moves: Sequence[Move], rng: Random, effort: float
    ) -> dict[Move, Estimate]:
        state, widths = view.position, WIDTHS if effort >= 1 else QUICK_WIDTHS
        chances = _searched(state, widths)
        if effort < 1:  # a bot varies its play among moves that are all but equal
            chances = chances + [rng.uniform(0, 0.01) for _cell in chances]
        return {move: _estimate(chances[state.moves().index(move)]) for move in moves}

    def guess_chance(self, view: View[Chaos], rng: Random) -> Estimate:
        """A ply less deep on the rival's turn, so that it is the chance of the move just made."""
        is_own = view.seat == view.position.mover
        chances = _searched(view.position, WIDTHS if is_own else WIDTHS[1:])
        chance = boards.with_slips(chances[None])[0]
        return _estimate(chance if is_own else 1 - chance)


@lru_cache(maxsize=16)
def _searched(state: Chaos, widths: tuple[int, ...]) -> Array:
    return np.asarray(boards.move_chances(boards.board_of(state), fitted("chaos"), widths)[0])


def _estimate(chance: float) -> Estimate:
    wins, loses = (max(0.0, float(share)) ** SHARPNESS for share in (chance, 1 - chance))
    return Estimate([1 - SURE + (2 * SURE - 1) * wins / (wins + loses)], doubt=DOUBT)
