"""For Sale in words: what happened, why a move is refused, and a diagram."""

import re
from collections.abc import Iterator, Sequence

from rules_kernel.errors import IllegalMove
from rules_kernel.for_sale.pieces import CHEQUES, HIDDEN, PROPERTIES
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.spelling import quoted, spaced
from rules_kernel.state import CHANCE, Event, Fact
from rules_kernel.text import Text, _, ngettext
from rules_kernel.words import by_player, lay_out, seat_lines


def narrate(facts: Sequence[Fact]) -> Iterator[Event]:
    return map(_event, facts)


def _event(fact: Fact) -> Event:
    state, seat, detail = fact.state, fact.seat, fact.detail
    match fact.what:
        case "property turned up":
            return fact.event("for_sale.setup", _("Property {card} is turned up.", card=detail))
        case "offered":
            text = _("{name} puts property {card} up for auction.", card=state.lot)
            return fact.event("for_sale.offer", text)
        case "bid":
            return fact.event("for_sale.bid", _("{name} bids {amount}.", amount=state.bids[seat]))
        case "passed":
            return fact.event("for_sale.bid", _("{name} passes."))
        case "next seller":
            return fact.event("for_sale.next_seller", _("{name} is the next seller."))
        case "took the leftover":
            text = _(
                "Only {name} has no property this round, and takes the last one, {card}, free."
            )
            return fact.event("for_sale.one_each", text.fill(card=state.purchases[seat].card))
        case "lot sold" | "took the lowest" | "took the highest":
            (rule, text), (card, price, _payee) = _purchase(fact), state.purchases[seat]
            # A board shows the coins leaving the seat that is the detail.
            return fact.event(rule, text.fill(card=card, price=price), detail=seat)
        case "round begun" if state.published:
            text = _("Round {number} begins, and {name} opens the bidding.")
            return fact.event("for_sale.setup", text.fill(number=state.round_number))
        case "round begun":
            text = _("Round {number} begins, and {name} sells first.", number=state.round_number)
            return fact.event("for_sale.next_seller", text)
        case "buying over":
            text = _("The buying is over. Now the properties are sold for cheques.")
            return fact.event("for_sale.sell", text)
        case "cheque turned up":
            return fact.event("for_sale.setup", _("A cheque for {card} is turned up.", card=detail))
        case "sealed":
            secret = _("{name} lays property {card} face down.", card=state.sealed[seat])
            return fact.event("for_sale.sell", _("{name} lays a property face down."), secret)
        case "revealed":
            cards = by_player(state, enumerate(state.sealed))
            return fact.event("for_sale.sell", _("The properties turn over: {cards}.", cards=cards))
        case "took a cheque":
            return fact.event("for_sale.sell", _cheque(state).fill(**state.pairings[-1]._asdict()))
        case "sale begun":
            text = _("Sale {number} of {rounds} begins.", number=state.round_number)
            return fact.event("for_sale.setup", text.fill(rounds=state.rounds))
        case "counted":
            text = _("{name} has {coins} in coins and {cheques} in cheques, which makes {total}.")
            text = text.fill(coins=state.coins[seat], cheques=sum(state.cheques[seat]))
            return fact.event("for_sale.end", text.fill(total=state.totals()[seat]))
        case "won":
            return fact.event("for_sale.end", _result(state, tied=detail))
    raise LookupError(fact.what)


def _purchase(fact: Fact) -> tuple[str, Text]:
    state, price = fact.state, fact.state.purchases[fact.seat].price
    match fact.what:
        case "lot sold" if not price:
            return "for_sale.no_bids", _("Nobody bids, so {name} takes property {card} free.")
        case "lot sold" if state.pay_to == "bank":
            text = _("{name} wins property {card} and pays {price} to the bank.")
        case "lot sold" if fact.seat == state.seller:
            text = _("{name} wins property {card} and, being the seller, pays {price} to the bank.")
        case "lot sold":
            text = _("{name} wins property {card} and pays {price} to {seller}.")
        case "took the lowest" if price and price == fact.detail:
            text = _(
                "{name} passes, takes the lowest property, {card}, and pays {price}. "
                "Half of that rounds down to nothing, so no coin comes back."
            )
        case "took the lowest" if fact.detail:
            text = _(
                "{name} passes, takes the lowest property, {card}, "
                "and pays {price} instead of {bid}."
            )
        case "took the lowest":
            text = _("{name} passes without a bid, and takes the lowest property, {card}, free.")
        case "took the highest" if price:
            text = _(
                "{name} is the last one left, takes property {card} and pays the full {price}."
            )
        case _:
            text = _(
                "{name} is the last one left without having bid, and takes property {card} free."
            )
    rule = "for_sale.published" if state.published else "for_sale.pay"
    return rule, text.fill(seller=state.players[state.seller], bid=fact.detail)


def _cheque(state: ForSale) -> Text:
    if len(state.pairings) == 1:
        return _("{name}'s {card} is the highest, and takes the best cheque, {cheque}.")
    if state.table:
        return _("{name}'s {card} comes next, and takes the cheque for {cheque}.")
    return _("{name}'s {card} is the lowest, and takes the last cheque, {cheque}.")


def _result(state: ForSale, tied: Sequence[int]) -> Text:
    winners = state.names(state.winners)
    if len(winners) == len(tied):
        text = ngettext(
            "{names} wins with {most} in coins and cheques.",
            "{names} share the win with {most} each in coins and cheques.",
            len(winners),
        )
    else:
        text = ngettext(
            "{tied} are level on {most}, and {names} wins with the most coins.",
            "{tied} are level on {most}, and {names} share the win with the most coins.",
            len(winners),
        )
    return text.fill(names=winners, tied=state.names(tied), most=max(state.totals()))


def objection(state: ForSale, verb: str, rest: str) -> IllegalMove | None:
    if verb not in ("offer", "bid", "pass", "sell", "property", "cheque"):
        return None
    if verb == "pass" and rest:
        return None
    if verb != "pass" and not re.fullmatch(r"-?[0-9]{1,18}", rest):
        reason = _("{move} needs one whole number, as in “{verb} 5”.", verb=verb)
        return IllegalMove(state.rule_in_force(), reason.fill(move=quoted(f"{verb} {rest}")))
    if state.turn == CHANCE:
        reason = _bad_deal(state, verb, int(rest or 0))
        return IllegalMove("for_sale.setup", reason.fill(number=rest))
    rule, reason = _bad_choice(state, verb, int(rest or 0))
    name, coins = state.players[state.mover], state.coins[state.mover]
    return IllegalMove(f"for_sale.{rule}", reason.fill(name=name, coins=coins, number=rest))


def _bad_deal(state: ForSale, verb: str, number: int) -> Text:
    wanted, box = (
        ("property", PROPERTIES) if state.phase == "buy" else ("cheque", state.all_cheques)
    )
    if verb != wanted:
        return _("Cards are being dealt, so say which, as in “{verb} 5”.", verb=wanted)
    if number in box or box not in (PROPERTIES, CHEQUES):
        return _("No {number} is left in the deck.")
    return _("Properties run from 1 to 30, and cheques are 0 or from 2 to 15.")


def _bad_choice(state: ForSale, verb: str, number: int) -> tuple[str, Text]:
    if verb in ("property", "cheque"):
        return "setup", _("This round's cards are dealt, and it is {name}'s turn.")
    if state.phase == "sell":
        if verb == "sell":
            return "sell", _("{name} does not own property {number}.")
        return "sell", _("The buying is over, and {name} must choose a property to sell.")
    if verb == "sell":
        return "sell", _("Nobody sells until all the buying rounds are over.")
    if verb == "offer":
        if state.published:
            return "published", _("This edition has no seller: raise the bid or pass.")
        if state.lot:
            return "offer", _("Property {lot} must be sold first.", lot=state.lot)
        return "offer", _("Property {number} is not on the table.")
    if not state.bidders:
        return "offer", _("The seller does not bid first: {name} must offer a property.")
    if number > state.coins[state.mover]:
        return "bid", _("{name}'s purse holds only {coins}, so a bid of {number} is too much.")
    if not max(state.bids):
        return "bid", _("The lowest bid is 1; to bid nothing, pass.")
    return "bid", _("A bid must beat the last one, which is {top}.", top=max(state.bids))


def diagram(state: ForSale) -> str:
    table = _("Properties: {cards}") if state.phase == "buy" else _("Cheques: {cards}")
    lines = [table.fill(cards=spaced(state.table))] if state.table else []
    return lay_out(state, _heading, *lines, *seat_lines(state, _holdings))


def _heading(state: ForSale) -> Text:
    if state.phase == "sell":
        text = _("Sale {number} of {rounds}")
    elif state.turn == CHANCE or state.published:
        text = _("Buying round {number} of {rounds}")
    elif state.lot:
        text = _("Buying round {number} of {rounds}: {name} is selling {lot}", lot=state.lot)
    else:
        text = _("Buying round {number} of {rounds}: {name} to offer a property")
    name = state.players[state.seller]
    return text.fill(number=state.round_number, rounds=state.rounds, name=name)


def _holdings(state: ForSale, seat: int) -> list[Text]:
    parts = [_("coins {coins}", coins=state.coins[seat])]
    if state.properties[seat]:
        parts.append(_("properties {cards}", cards=spaced(state.properties[seat])))
    if state.cheques[seat]:
        parts.append(_("cheques {cards}", cards=spaced(state.cheques[seat])))
    if state.bids[seat]:
        parts.append(_("bid {bid}", bid=state.bids[seat]))
    if purchase := state.purchases[seat]:
        parts.append(_("bought {card} for {price}", card=purchase.card, price=purchase.price))
    elif state.bidders and seat not in state.bidders:
        parts.append(_("passed"))
    if state.turn is None:
        parts.append(_("total {total}", total=state.totals()[seat]))
    elif card := state.sealed[seat]:
        parts.append(_("has chosen") if card == HIDDEN else _("sells {card}", card=card))
    return parts
