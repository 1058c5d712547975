"""The odds panel for For Sale."""

from rules_explorer.drawing.film import Film
from rules_explorer.explorer.kit import Chance, Moment
from rules_explorer.games.for_sale.board import bid_drafted
from rules_explorer.games.for_sale.preview import of_bid
from rules_kernel import CHANCE
from rules_kernel.for_sale import odds
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.state import FACE_UP
from rules_kernel.text import _


def preview(moment: Moment[ForSale]) -> Film | None:
    state, bid = moment.view.position, 0
    if moment.can_move and state.phase == "buy" and state.bidders:
        bid = bid_drafted(moment)
    return of_bid(state, bid) if bid and f"bid {bid}" in state.moves() else None


def chances(moment: Moment[ForSale]) -> list[Chance]:
    state = moment.view.position
    if state.turn in (None, CHANCE) or state.revealed or not state.table:
        return []
    seat = state.mover  # all that these odds use is public, so they can be anyone's
    if state.phase == "sell" and moment.view.seat not in (None, FACE_UP):
        seat = moment.view.own_seat
    rivals = [owned for other, owned in enumerate(state.properties) if other != seat]
    name, lines = state.players[seat], []
    if state.phase == "sell":
        mine = state.properties[seat]
        lines.append(
            Chance(
                _(
                    "{name}'s chance of getting {best}, by property:",
                    name=name,
                    best=state.table[-1],
                )
            )
        )
        for card, row in odds.payoffs(mine, rivals, state.table, state.all_cheques).items():
            label = _("{card} (earns {mean:.1f})", card=card, mean=float(odds.mean(row)))
            lines.append(Chance(label, row[state.table[-1]]))
    else:
        lines.append(Chance(_("Chance of being the highest in a sale, for {name}:", name=name)))
        for card in state.table:
            others = state.properties[seat]
            worth = odds.expected_cheque(
                card, rivals, state.rounds, mine=others, deck=state.all_cheques
            )
            label = _("{card} (earns {mean:.1f})", card=card, mean=float(worth))
            lines.append(Chance(label, odds.rank_chances(card, rivals, state.rounds, others)[1]))
    remark = _("“Earns” is the average cheque. Exact, if the rivals buy and sell at random.")
    return [*lines, Chance(remark)]
