"""One seeded game between strategies, and what is said of a strategy that fails."""

import traceback
from collections.abc import Sequence
from random import Random

from rules_kernel.errors import IllegalMove, RulesError
from rules_kernel.game import Strategy
from rules_kernel.match import Seed, seeded_move
from rules_kernel.spelling import quoted
from rules_kernel.state import CHANCE, Move, State
from rules_kernel.text import Text, _

LONGEST_GAME = 5_000  # moves; some games have no rule that ends a deadlock


class Forfeit(RulesError):
    """The strategy whose turn it is in `state` has failed."""

    def __init__(self, state: State, reason: Text) -> None:
        super().__init__(reason)
        self.state = state


def play_out(state: State, strategies: Sequence[Strategy], seed: Seed) -> State:
    """Let one strategy per seat play until the game ends or has gone on too long."""
    rngs = [Random(f"{seed}:seat {seat}") for seat in range(len(strategies))]
    chance_count = 0
    for _move_number in range(LONGEST_GAME):
        if state.turn is None:
            break
        if state.turn == CHANCE:
            move = seeded_move(state.bag(), seed, chance_count)
            chance_count += 1
        else:
            move = legal_move(state, strategies[state.turn], rngs[state.turn])
        state = state.play(move).state
    return state


def legal_move(state: State, strategy: Strategy, rng: Random) -> Move:
    """What a strategy plays for the seat whose turn it is, or a Forfeit."""
    try:
        move = strategy(state.view(state.mover), rng)
    except KeyboardInterrupt as interrupt:
        if where := _place_of(interrupt):
            note = _("{name}'s strategy was at {where}.", name=state.players[state.mover])
            interrupt.add_note(str(note.fill(where=where)))
        raise
    except (Exception, SystemExit) as error:
        if where := _place_of(error):
            reason = _("{where}, raised {kind}: {error}", where=where, kind=type(error).__name__)
        else:
            reason = _("it must be written as strategy(view, rng) ({error}).")
        raise Forfeit(state, reason.fill(error=error)) from error
    if move is None:
        raise Forfeit(state, _("it gave no move. Does every way through it end in a return?"))
    try:
        return state.accept(move)
    except IllegalMove as error:
        reason = _(
            "it played {move}, against rule {rule}. {why} view.moves() lists the legal moves."
        )
        raise Forfeit(
            state, reason.fill(move=quoted(move), rule=error.rule, why=error.reason)
        ) from error


def _place_of(error: BaseException) -> Text | None:
    """The last line in the strategy's own file, not one in a library that it called."""
    _here, *inside = traceback.extract_tb(error.__traceback__)
    if not inside:
        return None
    where = [line for line in inside if line.filename == inside[0].filename][-1]
    return _("line {line}, in {function}", line=where.lineno, function=where.name)
