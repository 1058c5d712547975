"""The end of a game, and of a match of several."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules_kernel.rummikub.dealing import drawing_for_first
from rules_kernel.rummikub.tiles import BOX, penalty
from rules_kernel.state import Log, highest
from rules_kernel.text import _

if TYPE_CHECKING:
    from rules_kernel.rummikub.rules import Rummikub


def gone_out(state: Rummikub, winner: int, log: Log | None) -> Rummikub:
    state = state.but(phase="end")
    if log:
        text = _("{name} has no tiles left, and calls “Rummikub!”", name=state.players[winner])
        log.tell("rummikub.end", state, text)
    return _score(state, winner, 0, log)


def blocked(state: Rummikub, log: Log | None) -> Rummikub:
    state, seats = state.but(phase="end"), range(len(state.players))
    sizes, values = list(map(len, state.racks)), list(map(penalty, state.racks))
    if state.blocked == "fewest_tiles":
        winner, let_off = min(seats, key=lambda seat: (sizes[seat], values[seat])), 0
        text = _("Everyone has passed. {name} wins the count for fewest tiles.")
    else:
        winner, let_off = min(seats, key=lambda seat: (values[seat], sizes[seat])), min(values)
        text = _("Everyone has passed. {name} wins the count for the lowest rack.")
    if log:
        log.tell("rummikub.blocked", state, text.fill(name=state.players[winner]))
    return _score(state, winner, let_off, log)


def _score(state: Rummikub, winner: int, let_off: int, log: Log | None) -> Rummikub:
    for seat, rack in enumerate(state.racks):
        if seat != winner:
            points, scores = penalty(rack) - let_off, list(state.scores)
            scores[seat] -= points
            scores[winner] += points
            state = state.but(scores=tuple(scores))
            if log:
                text = _("{name} is left with tiles worth {value}, and loses {points} to {winner}.")
                text = text.fill(name=state.players[seat], winner=state.players[winner])
                log.tell("rummikub.end", state, text.fill(value=penalty(rack), points=points))
    if state.game_number < state.games:
        return _next_game(state, log)
    return _final_result(state, winner, log)


def _next_game(state: Rummikub, log: Log | None) -> Rummikub:
    state = state.but(racks=((),) * len(state.players), table=(), pool=BOX, opened=(), passes=0)
    state = drawing_for_first(state.but(game_number=state.game_number + 1))
    if log:
        text = _("All the tiles go back for game {number} of {games}.", games=state.games)
        log.tell("rummikub.setup", state, text.fill(number=state.game_number))
    return state


def _final_result(state: Rummikub, last_winner: int, log: Log | None) -> Rummikub:
    winners = [last_winner] if state.games == 1 else highest(state.scores)
    if len(winners) == 1:
        text = _("{names} wins with a score of {score}.")
    else:
        text = _("The win is shared, with a score of {score} each: {names}.")
    state = state.won_by(winners)
    if log:
        text = text.fill(names=state.names(winners), score=max(state.scores))
        log.tell("rummikub.end", state, text)
    return state
