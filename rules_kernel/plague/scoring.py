"""The end of a trick, of a round and of the game. Nobody decides anything."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rules_kernel.plague import tricks
from rules_kernel.plague.cards import PRIEST, Cards, score
from rules_kernel.state import Event, with_item
from rules_kernel.text import _, ngettext

if TYPE_CHECKING:
    from rules_kernel.plague.rules import Plague

GOALS = {"rounds": 3, "points": 50}


class Swept(NamedTuple):
    """An event's detail: the trick that has just left the table."""

    leader: int
    trick: Cards


def end_trick(before: Plague) -> Iterator[Event]:
    best = tricks.winner(before.trick)
    seat = before.seat_of(before.trick.index(best))
    name, piles = before.players[seat], before.piles[seat]
    rule, why = tricks.why_it_wins(before.trick)
    text = _("{name} wins the trick with {card}. {why}", name=name, card=best.spoken(), why=why)
    yield Event(rule, before.but(turn=seat), text)

    top = tricks.top_card(before.trick, best)
    state = before.but(trick=(), fallen=before.fallen + before.trick)
    state = state.but(leader=seat, turn=seat, piles=with_item(before.piles, seat, (*piles, top)))
    swept = Swept(before.leader, before.trick)
    yield Event("plague.top_card", state, tricks.why_on_top(before.trick), swept)
    if top.suit == PRIEST and (cured := tricks.patient(piles)):
        piles = tricks.with_pile(piles, top)
        state = state.but(piles=with_item(state.piles, seat, piles), cured=cured)
        text = _("{name} covers {card} with the Priest's pile, which cures it.", name=name)
        yield Event("plague.cure", state, text.fill(card=cured.spoken()), swept)
    if not any(state.hands):
        yield from _end_round(state.but(phase="score"))


def _end_round(before: Plague) -> Iterator[Event]:
    state, earned = before, [score(piles) for piles in before.piles]
    for seat, piles in enumerate(before.piles):
        name = state.players[seat]
        for top in piles:
            if top.bonuses:
                text = _("{name} has {card} on top of a pile, for a bonus of {bonus}.", name=name)
                text = text.fill(card=top.spoken(), bonus=top.bonus(piles))
                yield Event("plague.abilities", state, text)
        total = state.scores[seat] + earned[seat]
        state = state.but(scores=with_item(state.scores, seat, total))
        text = _("{name}'s top cards score {points}, for a total of {total}.", name=name)
        yield Event("plague.score", state, text.fill(points=earned[seat], total=total))

    best = _highest(earned, range(len(earned)))
    won = tuple(count + (seat in best) for seat, count in enumerate(state.rounds_won))
    state = state.but(rounds_won=won)
    text = ngettext("{names} wins the round.", "{names} each win the round.", len(best))
    yield Event("plague.score", state, text.fill(names=state.names(best)))

    if arrived := at_the_goal(state):
        yield _finish(state, arrived)
        return
    count = len(state.players)
    dealer = _highest(state.scores, [(state.dealer + step) % count for step in range(count)])[0]
    state = state.with_table_cleared(dealer).but(round_number=state.round_number + 1)
    text = _("{name} has the highest total, and deals round {number}.", name=state.players[dealer])
    yield Event("plague.deal", state, text.fill(number=state.round_number))


def at_the_goal(state: Plague) -> list[int]:
    progress = state.rounds_won if state.win_by == "rounds" else state.scores
    return [seat for seat, done in enumerate(progress) if done >= GOALS[state.win_by]]


def _finish(before: Plague, arrived: Sequence[int]) -> Event:
    winners = _highest(before.scores, arrived)
    if len(winners) > 1:
        text = _("{names} reach the goal together, level on points, and share the game.")
    elif len(arrived) > 1:
        text = _("Several reach the goal together, and {names} wins the game on points.")
    elif before.win_by == "rounds":
        text = _("{names} has won three rounds, and wins the game.")
    else:
        text = _("{names} has reached 50 points, and wins the game.")
    state = before.but(phase="end", turn=None, winners=tuple(winners))
    return Event("plague.end", state, text.fill(names=state.names(winners)))


def _highest(values: Sequence[int], seats: Sequence[int]) -> list[int]:
    most = max(values[seat] for seat in seats)
    return [seat for seat in seats if values[seat] == most]
