"""Escape from the Fire in words: what happened, why a move is refused, and a diagram."""

import re
from collections.abc import Iterator, Sequence

from rules_kernel.errors import IllegalMove
from rules_kernel.fire.pieces import BANK, DEVIL, FACES, HIDDEN, counts_in
from rules_kernel.fire.rules import Fire
from rules_kernel.spelling import quoted
from rules_kernel.state import CHANCE, Event, Fact
from rules_kernel.text import Text, _, ngettext, shown_name
from rules_kernel.words import by_player, lay_out, seat_lines


def narrate(facts: Sequence[Fact]) -> Iterator[Event]:
    return map(_event, facts)


def _event(fact: Fact) -> Event:
    state, seat = fact.state, fact.seat
    match fact.what:
        case "bet":
            secret = _("{name} bets {stake} in secret.", stake=state.stakes[seat])
            return fact.event("fire.bet", _("{name} bets in secret."), secret)
        case "bets shown":
            bets = by_player(state, [(bettor, state.stakes[bettor]) for bettor in state.order()])
            return fact.event("fire.bet", _("The bets are shown: {bets}.", bets=bets))
        case "reached in":
            event = fact.event("fire.draw", _("{name} reaches into the oven."))
            return event._replace(routine=True)
        case "drew":
            text = _("{name} draws {coal}, for a haul of {haul}.", coal=state.coals[seat][-1])
            return fact.event("fire.draw", text.fill(haul=state.haul(seat)))
        case "stopped":
            text = _("{name} stops and keeps {haul}.", haul=state.haul(seat))
            return fact.event("fire.draw", text)
        case "met a devil":
            text = _("A devil! {name} ends the turn with no haul. The bet still stands.")
            return fact.event("fire.devil", text)
        case "oven empty":
            return fact.event("fire.empty_oven", _("The oven is empty, so the drawing is over."))
        case "hauls compared" if best := state.best_haul():
            text = _("The best haul is {best}, so every bet up to {best} wins.", best=best)
            return fact.event("fire.bet_result", text)
        case "hauls compared":
            return fact.event("fire.bet_result", _("Nobody has a haul, so every stake is lost."))
        case "pawns moved":
            return fact.event("fire.track", _("The pawns move to show roughly what everyone has."))
        case "pacts made":
            text = ngettext(
                "{names} is at the back and has a pact with the devil.",
                "{names} are at the back and have pacts with the devil.",
                len(state.pacts),
            ).fill(names=state.names(state.pacts))
            return fact.event("fire.pact", text if state.pacts else _("Nobody has a pact now."))
        case "oven refilled":
            text = _("The oven is down to {left}, so all {count} coals go back in.")
            return fact.event("fire.refill", text.fill(left=fact.detail, count=sum(state.oven)))
        case "oven left":
            text = _("The drawn coals stay out, which leaves {left} in the oven.", left=fact.detail)
            return fact.event("fire.oven", text)
        case "round begun":
            text = _("Round {number} begins, and {name} goes first.", number=state.round_number)
            return fact.event("fire.phases", text)
        case "won":
            text = ngettext(
                "{names} wins with {most} in chips.",
                "{names} share the win with {most} in chips each.",
                len(state.winners),
            ).fill(names=state.names(state.winners), most=max(state.chips))
            return fact.event("fire.end", text)
    return fact.event(*_payment(fact), detail=fact.detail)


def _payment(fact: Fact) -> tuple[str, Text]:
    state, seat, (payer, payee, paid) = fact.state, fact.seat, fact.detail
    bet = state.stakes[seat]
    match fact.what:
        case "pact paid":
            if payer is BANK:
                text = _("{name} has too few unstaked chips, so the bank pays {holder}'s {price}.")
            else:
                text = _("{name} pays {price} to {holder}, who has a pact with the devil.")
            return "fire.pact_payment", text.fill(holder=state.players[payee], price=paid)
        case "bet lost":
            text = _("{name} bet {bet}, too high: the stake goes to the bank.", bet=bet)
            return "fire.bet_result", text
        case "bet won" if paid > bet:
            text = _("{name} wins with the highest bet, {bet}, and is paid double: {paid}.")
            return "fire.double", text.fill(bet=bet, paid=paid)
        case "bet won":
            text = _("{name} wins the bet, keeps the stake and is paid {paid}.", paid=paid)
            return "fire.bet_result", text
        case "best haul":
            text = _("{name} gets {bonus} for the best haul ({most}).", bonus=paid)
            return "fire.bonus_value", text.fill(most=state.haul(seat))
        case "most coals":
            text = _("{name} gets {bonus} for the most coals ({most}).", bonus=paid)
            return "fire.bonus_pieces", text.fill(most=len(state.coals[seat]))
    raise LookupError(fact.what)


def objection(state: Fire, verb: str, rest: str) -> IllegalMove | None:
    if verb not in ("bet", "draw", "stop", "coal") or (verb in ("draw", "stop") and rest):
        return None
    if state.turn == CHANCE:
        if verb != "coal":
            reason = _("A coal is being turned over, so say which, as in “coal 50”.")
            return IllegalMove("fire.draw", reason)
        reason = _("No {face} is left in the oven.", face=rest)
        return IllegalMove("fire.oven", reason) if rest in FACES else None
    name = state.players[state.mover]
    if state.phase == "bet" and verb == "bet":
        return IllegalMove("fire.bet", _bad_bet(rest, state.chips[state.mover]).fill(name=name))
    if state.phase == "bet":
        reason = _("Everyone bets before anyone draws, and {name} has not bet yet.", name=name)
        return IllegalMove("fire.phases", reason)
    if verb == "bet":
        return IllegalMove("fire.phases", _("The bets are made and cannot change this round."))
    if verb == "stop":
        return IllegalMove("fire.draw", _("{name} must draw at least one coal.", name=name))
    return IllegalMove("fire.draw", _("{name} has not chosen to draw yet.", name=name))


def _bad_bet(amount: str, owned: int) -> Text:
    if not re.fullmatch(r"-?[0-9]{1,18}", amount):
        reason = _("A bet is a whole number of chips, as in “bet 100”, not {amount}.")
        return reason.fill(amount=quoted(f"bet {amount}"))
    if amount.startswith("-"):
        return _("The lowest bet is 0.")
    if int(amount) > owned:
        reason = _("{name} has only {owned} in chips, so cannot bet {amount}.", owned=owned)
    else:
        reason = _("The smallest chip is 10, so a bet is a multiple of 10, and {amount} is not.")
    return reason.fill(amount=amount)


def diagram(state: Fire) -> str:
    oven = _("Oven ({count}): {coals}", count=sum(state.oven), coals=counts_in(state.oven))
    return lay_out(state, _heading, oven, *seat_lines(state, _holdings))


def _heading(state: Fire) -> Text:
    if state.turn == CHANCE:
        return _("Round {number}: a coal is turned over", number=state.round_number)
    if state.phase == "bet":
        text = _("Round {number}: {name} to bet")
    elif state.phase == "draw":
        text = _("Round {number}: {name} is at the oven")
    else:
        text = _("Round {number}: scoring")
    return text.fill(number=state.round_number, name=state.players[state.mover])


def _holdings(state: Fire, seat: int) -> list[Text]:
    chips, stake, coals = state.chips[seat], state.stakes[seat], state.coals[seat]
    parts = [_("chips {chips}", chips=chips_known(state, seat) if chips == HIDDEN else chips)]
    if seat in state.pacts:
        parts.append(_("pact"))
    if stake is not None:
        parts.append(_("secret bet") if stake == HIDDEN else _("bet {stake}", stake=stake))
    if coals:
        drawn = " ".join(shown_name("devil") if coal == DEVIL else str(coal) for coal in coals)
        parts.append(_("drew {coals}, haul {haul}", coals=drawn, haul=state.haul(seat)))
    return parts


def chips_known(state: Fire, seat: int) -> Text:
    """What the table can tell of a hidden total."""
    low, high = state.ranges[seat]
    if high is None:
        return _("{low}+", low=low)
    return _("{low}", low=low) if low == high else _("{low}-{high}", low=low, high=high)


def caution(state: Fire) -> Text | None:
    if state.haul_bonus or state.coals_bonus:
        return None
    return _("With no bonuses everyone can run out of chips, so this game may never end.")
