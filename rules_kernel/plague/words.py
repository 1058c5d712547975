"""Plague in words: what happened, why a move is refused, and a diagram."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules_kernel.errors import IllegalMove
from rules_kernel.plague.pieces import (
    BEATEN_BY,
    FORTRESS,
    HIDDEN,
    PLAGUE,
    PRIEST,
    SUIT_NAMES,
    Card,
    Cards,
    Deck,
    suits_of,
)
from rules_kernel.plague.rules import Plague, suit_set_by, top_card, winner
from rules_kernel.spelling import quoted, spaced
from rules_kernel.state import CHANCE, Event, Fact
from rules_kernel.text import Text, _, ngettext
from rules_kernel.words import by_player, lay_out, seat_lines


class Swept(NamedTuple):
    """An event's detail: the trick that has just left the table."""

    leader: int
    trick: Cards


class RoundWon(NamedTuple):
    """An event's detail: who has just won the round."""

    seats: tuple[int, ...]


def narrate(facts: Sequence[Fact]) -> Iterator[Event]:
    return map(_event, facts)


def _event(fact: Fact) -> Event:
    state, seat, detail = fact.state, fact.seat, fact.detail
    match fact.what:
        case "dealt":
            secret = _("{name} is dealt {card}.", card=detail.spoken())
            event = fact.event("plague.deal", _("{name} is dealt a card."), secret)
            return event._replace(routine=True)
        case "all dealt":
            text = _("Everyone has {count} cards, and {name} leads.", count=len(state.hands[seat]))
            return fact.event("plague.deal", text)
        case "played":
            before, card = state.but(trick=state.trick[:-1]), state.trick[-1]
            special = {PRIEST: "plague.priest", FORTRESS: "plague.fortress"}
            text = _how_played(before.trick, shown=detail).fill(card=card.spoken())
            return fact.event(special.get(card.suit, before.rule_in_force()), text)
        case "won the trick":
            rule, why = why_it_wins(state.trick)
            text = _("{name} wins the trick with {card}. {why}", why=why)
            return fact.event(rule, text.fill(card=winner(state.trick).spoken()))
        case "took the pile":
            swept = Swept(detail.leader, detail.trick)
            return fact.event("plague.top_card", why_on_top(swept.trick), detail=swept)
        case "cured":
            text = _("{name} covers {card} with the Priest's pile, which cures it.")
            swept = Swept(detail.leader, detail.trick)
            return fact.event("plague.cure", text.fill(card=state.cured.spoken()), detail=swept)
        case "got a bonus":
            text = _("{name} has {card} on top of a pile, for a bonus of {bonus}.")
            bonus = detail.bonus(state.piles[seat])
            return fact.event("plague.abilities", text.fill(card=detail.spoken(), bonus=bonus))
        case "scored":
            text = _(
                "{name}'s top cards score {points}, which brings their game score to {total}.",
                points=detail,
            )
            return fact.event("plague.score", text.fill(total=state.scores[seat]))
        case "won the round":
            text = ngettext("{names} wins the round.", "{names} each win the round.", len(detail))
            text = text.fill(names=state.names(detail))
            return fact.event("plague.score", text, detail=RoundWon(tuple(detail)))
        case "round begun":
            text = _("{name} has the highest total, and deals round {number}.")
            return fact.event("plague.deal", text.fill(number=state.round_number))
        case "won":
            return fact.event("plague.end", _result(state).fill(names=state.names(state.winners)))
    raise LookupError(fact.what)


def _how_played(trick: Cards, shown: frozenset[str]) -> Text:
    if not trick and shown:
        return _("{name} has nothing else to lead, and leads {card}.")
    if not trick:
        return _("{name} leads {card}.")
    if (suit := suit_set_by(suits_of(trick))) and suit in shown:
        return _("{name} has no {suit}, and plays {card}.", suit=SUIT_NAMES[suit])
    return _("{name} has no plague, and plays {card}.") if shown else _("{name} plays {card}.")


def why_it_wins(trick: Sequence[Card]) -> tuple[str, Text]:
    """The rule that picks the winner, and the reason in words."""
    best, suits = winner(trick), suits_of(trick)
    numbers = [card.power for card in trick if card.power]
    if best.suit == FORTRESS:
        if not numbers:
            return "plague.fortress", _("No other card has a number, so the Fortress holds.")
        if numbers[0] % 2:
            return "plague.fortress", _("Every number is odd, so the Fortress holds.")
        return "plague.fortress", _("Every number is even, so the Fortress holds.")
    suit = suit_set_by(suits)
    if best.suit == PRIEST:
        rule, text = "plague.priest", _("The Priest beats every colour and every plague.")
    elif suit is None:
        rule, text = "plague.trick", _("No colour was played, so the highest plague is best.")
    else:
        rule = "plague.trick"
        if best.suit == suit:
            text = _("The suit is {suit}, and this is the highest {suit} card.")
        elif suits.count(best.suit) > 1:
            text = _(
                "The suit is {suit}; {best} beats {suit}, and this is the highest {best} card."
            )
        else:
            text = _("The suit is {suit}, and any {best} card beats {suit}.")
        text = text.fill(suit=SUIT_NAMES[suit], best=SUIT_NAMES[best.suit])
        third = BEATEN_BY[BEATEN_BY[suit]]
        if third in suits:
            text = _(
                "{why} The third colour, {third}, never wins.", why=text, third=SUIT_NAMES[third]
            )
    if FORTRESS in suits:
        text = _("Odd and even are mixed, so the Fortress falls. {why}", why=text)
    return rule, text


def why_on_top(trick: Sequence[Card]) -> Text:
    best = winner(trick)
    top = top_card(trick, best)
    if best.suit == PRIEST:
        text = _("A winning Priest tops the pile, over any plague, and is worth {points}.")
    elif top.suit != PLAGUE:
        text = _("The winning card, {card}, tops the pile and is worth {points}.")
    elif suits_of(trick).count(PLAGUE) > 1:
        text = _("The strongest plague, {card}, tops the pile and is worth {points}.")
    else:
        text = _("The pile is plagued: {card} goes on top and is worth {points}.")
    text = text.fill(card=top.spoken(), points=top.points)
    return _("{why} Its bonus is added when the round ends.", why=text) if top.bonuses else text


def _result(state: Plague) -> Text:
    if len(state.winners) > 1:
        return _("{names} reach the goal together, level on points, and share the game.")
    if len(state.at_the_goal()) > 1:
        return _("Several reach the goal together, and {names} wins the game on points.")
    if state.win_by == "rounds":
        return _("{names} has won three rounds, and wins the game.")
    return _("{names} has reached 50 points, and wins the game.")


def objection(state: Plague, verb: str, rest: str) -> IllegalMove | None:
    if verb not in ("play", "card"):
        return None
    if state.turn == CHANCE and verb == "play":
        return IllegalMove("plague.deal", _("Nobody plays until all the cards are dealt."))
    if state.turn != CHANCE and verb == "card":
        return IllegalMove("plague.deal", _("The cards are dealt, so play one, as in “play R4”."))
    card = next((card for card in state.deck.cards if str(card).casefold() == rest), None)
    if card is None:
        reason = _("This deck has no card {card}; cards are written like R4, P2 or Priest.")
        return IllegalMove("plague.deck", reason.fill(card=quoted(rest.title())))
    if state.turn == CHANCE:
        return IllegalMove("plague.deal", _("{card} has been dealt already.", card=str(card)))
    rule, reason = _bad_play(state, card)
    return IllegalMove(rule, reason.fill(name=state.players[state.mover], card=card.spoken()))


def _bad_play(state: Plague, card: Card) -> tuple[str, Text]:
    if card not in state.hands[state.mover]:
        return state.rule_in_force(), _("{name} does not hold {card}.")
    if card.suit == PRIEST:
        return "plague.priest", _("The Priest must wait until a plague has been played.")
    if not state.trick:
        return "plague.lead", _("{name} has another card to lead, so may not lead a plague.")
    owed = state.playable()[0].suit
    if owed == PLAGUE:
        return "plague.plague_led", _("A plague was led, and {name} has a plague, so must play it.")
    reason = _("The suit is {suit}, and {name} has a {suit} card, so must follow it.")
    return "plague.follow", reason.fill(suit=SUIT_NAMES[owed])


def diagram(state: Plague) -> str:
    cards = map(str, state.trick)  # a card is a tuple, which a text would spell out as a list
    played = by_player(state, zip(state.seats_from(state.leader), cards, strict=False))
    trick = [_("Trick: {cards}", cards=played)] if played else []
    return lay_out(state, _heading, state.deck.label(), *trick, *seat_lines(state, _holdings))


def _heading(state: Plague) -> Text:
    if state.phase == "deal":
        text = _("Round {number}: {name} deals")
    elif state.phase == "score":
        text = _("Round {number}: scoring")
    elif len(state.trick) == len(state.players):
        text = _("Round {number}: the trick is complete")
    elif state.trick:
        text = _("Round {number}: {name} to play")
    else:
        text = _("Round {number}: {name} to lead")
    seat = state.dealer if state.phase == "deal" else state.mover
    return text.fill(number=state.round_number, name=state.players[seat])


def _holdings(state: Plague, seat: int) -> list[Text]:
    parts = [
        _("score {score}", score=state.scores[seat]),
        _("rounds {won}", won=state.rounds_won[seat]),
    ]
    if piles := state.piles[seat]:
        parts.append(_("tops {cards}", cards=spaced(piles)))
    if HIDDEN in (hand := state.hands[seat]):
        parts.append(ngettext("{n} card", "{n} cards", len(hand)))
    elif hand:
        parts.append(_("hand {cards}", cards=spaced(hand)))
    return parts


def doubt(deck: Deck) -> Text | None:
    """A word for a deck that can be played, but was most likely entered wrongly."""
    if cards := [str(card) for card in deck.cards if card.suit == PLAGUE and card.points > 0]:
        said = _("These plagues add points in this deck: {cards}. Is a minus sign missing?")
        return said.fill(cards=cards)
    return None


def caution(state: Plague) -> Text | None:
    can_score = any(card.points + card.bonus([card]) > 0 for card in state.deck.cards)
    if can_score or state.win_by != "points":
        return doubt(state.deck)
    return _("No card of this deck is worth more than 0, so a game for points may never end.")
