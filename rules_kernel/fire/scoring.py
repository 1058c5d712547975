"""The end of a round: bets are settled, bonuses paid and pawns moved. Nobody decides anything."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules_kernel.fire.pieces import BANK, BONUS, FULL_OVEN, Payment
from rules_kernel.state import Log, highest
from rules_kernel.text import _, ngettext

if TYPE_CHECKING:
    from rules_kernel.fire.rules import Fire

NO_HAUL = _("Nobody has a haul, so every stake is lost.")
LOST = _("{name} bet {bet}, too high: the stake goes to the bank.")
DOUBLED = _("{name} wins with the highest bet, {bet}, and is paid double: {paid}.")
WON = _("{name} wins the bet, keeps the stake and is paid {paid}.")
BONUSES = (
    ("fire.bonus_value", sum, _("{name} gets {bonus} for the best haul ({most}).")),
    ("fire.bonus_pieces", len, _("{name} gets {bonus} for the most coals ({most}).")),
)


def end_round(state: Fire, log: Log | None) -> Fire:
    if log and not any(state.oven):
        log.tell("fire.empty_oven", state, _("The oven is empty, so the drawing is over."))
    state = _settle_bets(state.but(phase="bet_result"), log)
    state = _move_pawns(_pay_bonuses(state, log), log)
    return _finish(state, log) if max(state.chips) >= state.goal else _next_round(state, log)


def _settle_bets(state: Fire, log: Log | None) -> Fire:
    bets, best = state.bets(), state.best_haul()
    if log:
        text = _("The best haul is {best}, so every bet up to {best} wins.", best=best)
        log.tell("fire.bet_result", state, text if best else NO_HAUL)
    for seat in state.order():
        bet, rule = bets[seat], "fire.bet_result"
        if bet == 0:
            continue
        if bet > best:
            payment, text = Payment(seat, BANK, bet), LOST
        elif bet == max(bets):
            payment, rule, text = Payment(BANK, seat, 2 * bet), "fire.double", DOUBLED
        else:
            payment, text = Payment(BANK, seat, bet), WON
        state = state.with_payment(payment)
        if log:
            text = text.fill(name=state.players[seat], bet=bet, paid=payment.amount)
            log.tell(rule, state, text, payment)
    return state


def _pay_bonuses(state: Fire, log: Log | None) -> Fire:
    kept = {seat: state.kept(seat) for seat in state.order()}
    for rule, measure, text in BONUSES:
        most = max(map(measure, kept.values()))
        for seat, coals in kept.items():
            if coals and measure(coals) == most:
                payment = Payment(BANK, seat, BONUS)
                state = state.with_payment(payment)
                if log:
                    told = text.fill(name=state.players[seat], bonus=BONUS, most=most)
                    log.tell(rule, state, told, payment)
    return state


def _move_pawns(before: Fire, log: Log | None) -> Fire:
    state = before.with_pawns_placed()
    if log:
        shown = state.but(phase="track")
        text = _("The pawns move to show roughly what everyone has.")
        log.tell("fire.track", shown.but(pacts=before.pacts), text)
        if state.pacts or before.pacts:
            holders = state.names(state.pacts)
            text = ngettext(
                "{names} is at the back and has a pact with the devil.",
                "{names} are at the back and have pacts with the devil.",
                len(holders),
                names=holders,
            )
            log.tell("fire.pact", shown, text if holders else _("Nobody has a pact now."))
    return state


def _finish(before: Fire, log: Log | None) -> Fire:
    state = before.won_by(winners := highest(before.chips))
    if log:
        text = ngettext(
            "{names} wins with {most} in chips.",
            "{names} share the win with {most} in chips each.",
            len(winners),
        )
        log.tell("fire.end", state, text.fill(names=state.names(winners), most=max(state.chips)))
    return state


def _next_round(before: Fire, log: Log | None) -> Fire:
    left = sum(before.oven)
    refills = left <= before.refill_at
    state = before.with_table_cleared(first=before.left_of(before.first))
    state = state.but(
        round_number=state.round_number + 1, oven=FULL_OVEN if refills else state.oven
    )
    if log:
        if refills:
            text = _("The oven is down to {left}, so all 48 coals go back in.", left=left)
        else:
            text = _("The drawn coals stay out, which leaves {left} in the oven.", left=left)
        log.tell("fire.refill" if refills else "fire.oven", state, text)
        text = _("Round {number} begins, and {name} goes first.", number=state.round_number)
        log.tell("fire.phases", state, text.fill(name=state.players[state.first]))
    return state
