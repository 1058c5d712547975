"""The end of a trick, of a round and of the game. Nobody decides anything."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from rules_kernel.plague import tricks
from rules_kernel.plague.cards import PLAGUE, PRIEST, Cards, score
from rules_kernel.state import Log, highest, with_item
from rules_kernel.text import _, ngettext

if TYPE_CHECKING:
    from rules_kernel.plague.rules import Plague

GOALS = {"rounds": 3, "points": 50}


class Swept(NamedTuple):
    """An event's detail: the trick that has just left the table."""

    leader: int
    trick: Cards


def end_trick(before: Plague, log: Log | None) -> Plague:
    trick = before.trick
    best = tricks.winner(trick)
    seat, top = before.seat_of(trick.index(best)), tricks.top_card(trick, best)
    name, piles = before.players[seat], before.piles[seat]
    state = before.but(
        trick=(),
        fallen=before.fallen + trick,
        plague_fell=before.plague_fell or PLAGUE in tricks.suits_of(trick),
        leader=seat,
        turn=seat,
        piles=with_item(before.piles, seat, (*piles, top)),
    )
    if log:
        rule, why = tricks.why_it_wins(trick)
        text = _("{name} wins the trick with {card}. {why}", name=name, card=best.spoken(), why=why)
        log.tell(rule, before.but(turn=seat), text)
        log.tell("plague.top_card", state, tricks.why_on_top(trick), Swept(before.leader, trick))
    if top.suit == PRIEST and (cured := tricks.patient(piles)):
        piles = tricks.with_pile(piles, top)
        state = state.but(piles=with_item(state.piles, seat, piles), cured=cured)
        if log:
            text = _("{name} covers {card} with the Priest's pile, which cures it.", name=name)
            swept = Swept(before.leader, trick)
            log.tell("plague.cure", state, text.fill(card=cured.spoken()), swept)
    return state if any(state.hands) else _end_round(state.but(phase="score"), log)


def _end_round(before: Plague, log: Log | None) -> Plague:
    state, earned = before, [score(piles) for piles in before.piles]
    for seat, piles in enumerate(before.piles):
        name, total = state.players[seat], state.scores[seat] + earned[seat]
        for top in piles:
            if log and top.bonuses:
                text = _("{name} has {card} on top of a pile, for a bonus of {bonus}.", name=name)
                text = text.fill(card=top.spoken(), bonus=top.bonus(piles))
                log.tell("plague.abilities", state, text)
        state = state.but(scores=with_item(state.scores, seat, total))
        if log:
            text = _("{name}'s top cards score {points}, for a total of {total}.", name=name)
            log.tell("plague.score", state, text.fill(points=earned[seat], total=total))

    best = highest(earned)
    won = tuple(count + (seat in best) for seat, count in enumerate(state.rounds_won))
    state = state.but(rounds_won=won)
    if log:
        text = ngettext("{names} wins the round.", "{names} each win the round.", len(best))
        log.tell("plague.score", state, text.fill(names=state.names(best)))

    if arrived := at_the_goal(state):
        return _finish(state, arrived, log)
    count = len(state.players)
    dealer = highest(state.scores, [(state.dealer + step) % count for step in range(count)])[0]
    state = state.with_table_cleared(dealer).but(round_number=state.round_number + 1)
    if log:
        text = _("{name} has the highest total, and deals round {number}.")
        log.tell(
            "plague.deal", state, text.fill(name=state.players[dealer], number=state.round_number)
        )
    return state


def at_the_goal(state: Plague) -> list[int]:
    progress = state.rounds_won if state.win_by == "rounds" else state.scores
    return [seat for seat, done in enumerate(progress) if done >= GOALS[state.win_by]]


def _finish(before: Plague, arrived: Sequence[int], log: Log | None) -> Plague:
    winners = highest(before.scores, arrived)
    if len(winners) > 1:
        text = _("{names} reach the goal together, level on points, and share the game.")
    elif len(arrived) > 1:
        text = _("Several reach the goal together, and {names} wins the game on points.")
    elif before.win_by == "rounds":
        text = _("{names} has won three rounds, and wins the game.")
    else:
        text = _("{names} has reached 50 points, and wins the game.")
    state = before.won_by(winners)
    if log:
        log.tell("plague.end", state, text.fill(names=state.names(winners)))
    return state
