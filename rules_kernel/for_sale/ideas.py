"""Ideas for For Sale. A property counts as the coins that it is likely to add to a cheque."""

from functools import lru_cache
from random import Random
from statistics import fmean

from rules_kernel.coach.ideas import Finding, Idea
from rules_kernel.for_sale.analysis.standing import leads
from rules_kernel.for_sale.bots import lead_of, round_played_out, sale_prospects
from rules_kernel.for_sale.coach import Player
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.state import Move, View
from rules_kernel.text import _

SAMPLES = 30  # rounds; the bots' bids vary little
FEW_COINS = 0.3
OPENINGS = {
    "pass": _("If you pass"),
    "bid": _("If you bid {number}"),
    "offer": _("If you offer the {number}"),
    "sell": _("If you sell the {number} for about {cheque:.1f} and keep the rest"),
}


def _number(move: Move) -> int:
    """The bid or the card, and 0 for a pass."""
    return int(move.partition(" ")[2] or 0)


@lru_cache(maxsize=64)
def _bargain(state: ForSale, move: Move) -> Finding:
    seat = state.mover
    ends = [round_played_out(state, move, Random(luck))[0] for luck in range(SAMPLES)]
    card = fmean(sum(end.properties[seat]) for end in ends) - sum(state.properties[seat])
    coins = round(fmean(end.coins[seat] for end in ends) - state.coins[seat], 1)
    edge = round(fmean(lead_of(end, seat) for end in ends) - lead_of(state, seat), 1)
    told = _(
        "{choice}, you can expect to end this round with a property near {card:.0f} "
        "and to {money}. {standing}"
    )
    if move == "pass" and not state.published:
        told = _(
            "Passing is free. In the rest of this round, you can expect to get a property "
            "near {card:.0f} and to {money}. {standing}"
        )
    money = _("pay {coins:.1f} coins") if coins < 0 else _("earn {coins:.1f} coins")
    standing = _(
        "Counting properties as money, you gain {edge:.1f} coins more than the average rival."
    )
    if edge < 0:
        standing = _(
            "Counting properties as money, the average rival gains {edge:.1f} coins more than you."
        )
    if not edge:
        standing = _("Counting properties as money, you keep level with the average rival.")
    return Finding(
        edge,
        told.fill(
            choice=OPENINGS[move.partition(" ")[0]].fill(number=_number(move)),
            card=card,
            money=money.fill(coins=abs(coins)) if coins else _("pay nothing"),
            standing=standing.fill(edge=abs(edge)),
        ),
    )


def bargain(view: View[ForSale], move: Move) -> Finding:
    return _bargain(view.position, move)


def timing(view: View[ForSale], move: Move) -> Finding:
    state, card = view.position, _number(move)
    now, later = (round(cheque, 1) for cheque in sale_prospects(state, state.mover)[card])
    told = _("The {card} earns about {now:.1f} now, which is {gap:.1f} more than in a later sale.")
    if now < later:
        told = _(
            "The {card} earns about {now:.1f} now, which is {gap:.1f} less than in a later sale."
        )
    return Finding(now - later, told.fill(card=card, now=now, gap=abs(now - later)))


@lru_cache(maxsize=64)
def _outlook(state: ForSale, move: Move) -> Finding:
    seat, player, ends = state.mover, Player(), []
    for luck in range(SAMPLES):
        guessed = player.with_sealed_guessed(state, rng := Random(luck))
        ends.append(player.end_of_round(guessed, move, rng)[0])
    lead = round(float(leads(ends)[:, seat].mean()), 1)
    told = _("{choice}, you can expect to finish {lead:.1f} ahead of your best rival.")
    if lead < 0:
        told = _("{choice}, you can expect to finish {lead:.1f} behind your best rival.")
    choice = OPENINGS[move.partition(" ")[0]].fill(number=_number(move))
    if state.phase == "sell":
        cheque = fmean(sum(end.cheques[seat]) for end in ends) - sum(state.cheques[seat])
        choice = choice.fill(cheque=cheque)
    return Finding(lead, told.fill(choice=choice, lead=abs(lead)))


def outlook(view: View[ForSale], move: Move) -> Finding:
    return _outlook(view.position, move)


IDEAS: list[Idea[ForSale]] = [
    Idea(
        "pay_for_the_gap",
        _("Pay for the gap, and no more"),
        _(
            "You get a property even if you pass, so a bid buys only the gap between the two. "
            "Two steps up are worth about one coin. Bid up to that, and raise by little."
        ),
        bargain,
        FEW_COINS,
        lambda state, worse, better: bool(state.bidders),
        outlook,
    ),
    Idea(
        "offer_with_care",
        _("As the seller, count both sides"),
        _(
            "Your offer decides what your rivals pay, and which properties are left for you. "
            "Add up both before you choose."
        ),
        bargain,
        FEW_COINS,
        lambda state, worse, better: better.startswith("offer"),
        outlook,
    ),
    Idea(
        "save_high_cards",
        _("Keep high properties for wide gaps"),
        _(
            "When the cheques are close together, even the worst of them is fine. "
            "Sell a low property then, and keep the high ones."
        ),
        timing,
        FEW_COINS,
        lambda state, worse, better: state.phase == "sell" and _number(better) < _number(worse),
        outlook,
    ),
    Idea(
        "spend_high_cards",
        _("Sell high when the cheques are far apart"),
        _(
            "When one cheque is much bigger than another, your place matters most. "
            "That is the sale for a high property."
        ),
        timing,
        FEW_COINS,
        lambda state, worse, better: state.phase == "sell" and _number(better) > _number(worse),
        outlook,
    ),
]
