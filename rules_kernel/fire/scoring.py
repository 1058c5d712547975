"""The end of a round: bets are settled, bonuses paid and pawns moved. Nobody decides anything."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

from rules_kernel.fire.pieces import BANK, BONUS, FULL_OVEN, Payment
from rules_kernel.state import Event
from rules_kernel.text import _, ngettext

if TYPE_CHECKING:
    from rules_kernel.fire.rules import Fire

    # A part of the scoring reports its events, and hands on the state that it leaves.
    Part = Generator[Event, None, Fire]


def end_round(before: Fire) -> Iterator[Event]:
    if not any(before.oven):
        yield Event("fire.empty_oven", before, _("The oven is empty, so the drawing is over."))
    state = yield from _settle_bets(before.but(phase="bet_result"))
    state = yield from _pay_bonuses(state)
    state = yield from _move_pawns(state)
    if max(state.chips) >= before.goal:
        yield _finish(state)
    else:
        yield from _next_round(state)


def _settle_bets(before: Fire) -> Part:
    bets = before.bets()
    best = before.best_haul()
    if best:
        text = _("The best haul is {best}, so every bet up to {best} wins.", best=best)
    else:
        text = _("Nobody has a haul, so every stake is lost.")
    yield Event("fire.bet_result", before, text)
    state = before
    for seat in before.order():
        bet, rule = bets[seat], "fire.bet_result"
        if bet == 0:
            continue
        if not before.bet_wins(seat):
            payment = Payment(seat, BANK, bet)
            text = _("{name} bet {bet}, too high: the stake goes to the bank.")
        elif bet == max(bets):
            payment, rule = Payment(BANK, seat, 2 * bet), "fire.double"
            text = _("{name} wins with the highest bet, {bet}, and is paid double: {paid}.")
        else:
            payment = Payment(BANK, seat, bet)
            text = _("{name} wins the bet, keeps the stake and is paid {paid}.")
        state = state.after(payment)
        text = text.fill(name=before.players[seat], bet=bet, paid=payment.amount)
        yield Event(rule, state, text, payment)
    return state


def _pay_bonuses(before: Fire) -> Part:
    state = before
    for rule, measure, text in (
        ("fire.bonus_value", sum, _("{name} gets {bonus} for the best haul ({most}).")),
        ("fire.bonus_pieces", len, _("{name} gets {bonus} for the most coals ({most}).")),
    ):
        scores = {seat: measure(before.kept(seat)) for seat in before.order()}
        most = max(scores.values())
        for seat in scores:
            if scores[seat] == most > 0:
                payment = Payment(BANK, seat, BONUS)
                state = state.after(payment)
                told = text.fill(name=before.players[seat], bonus=BONUS, most=most)
                yield Event(rule, state, told, payment)
    return state


def _move_pawns(before: Fire) -> Part:
    state = before.with_pawns_placed().but(phase="track")
    text = _("The pawns move to show roughly what everyone has.")
    yield Event("fire.track", state.but(pacts=before.pacts), text)
    if state.pacts or before.pacts:
        holders = state.names(state.pacts)
        text = ngettext(
            "{names} is at the back and has a pact with the devil.",
            "{names} are at the back and have pacts with the devil.",
            len(holders),
            names=holders,
        )
        yield Event("fire.pact", state, text if holders else _("Nobody has a pact now."))
    return state


def _finish(before: Fire) -> Event:
    most = max(before.chips)
    winners = tuple(seat for seat, chips in enumerate(before.chips) if chips == most)
    text = ngettext(
        "{names} wins with {most} in chips.",
        "{names} share the win with {most} in chips each.",
        len(winners),
        names=before.names(winners),
        most=most,
    )
    return Event("fire.end", before.but(phase="end", turn=None, winners=winners), text)


def _next_round(before: Fire) -> Iterator[Event]:
    state = before.with_table_cleared(first=before.left_of(before.first))
    state = state.but(round_number=before.round_number + 1)
    left = sum(before.oven)
    if left <= before.refill_at:
        state = state.but(oven=FULL_OVEN)
        text = _("The oven is down to {left}, so all 48 coals go back in.", left=left)
        yield Event("fire.refill", state, text)
    else:
        text = _("The drawn coals stay out, which leaves {left} in the oven.", left=left)
        yield Event("fire.oven", state, text)
    text = _("Round {number} begins, and {name} goes first.", number=state.round_number)
    yield Event("fire.phases", state, text.fill(name=before.players[state.first]))
