"""The odds panel for Escape from the Fire."""

from contextlib import suppress

from rules_explorer.drawing.film import Film
from rules_explorer.explorer.kit import Chance, Moment
from rules_explorer.games.fire.board import stake_drafted
from rules_kernel import RulesError
from rules_kernel.fire import odds
from rules_kernel.fire.pieces import MOST_CHIPS, counts_in
from rules_kernel.fire.rules import Fire
from rules_kernel.text import _

USUAL_QUESTION = 100


def preview(moment: Moment[Fire]) -> Film | None:
    state = moment.view.position
    if not moment.can_move or state.phase != "bet" or not any(state.oven):
        return None
    from rules_explorer.games.fire.preview import of_bet  # NumPy loads only when needed

    return of_bet(state, min(stake_drafted(moment), MOST_CHIPS))


def chances(moment: Moment[Fire]) -> list[Chance]:
    state = moment.view.position
    if not any(state.oven) or state.phase not in ("bet", "draw"):
        return []
    oven = counts_in(state.oven)
    if state.phase == "bet":
        bet = min(stake_drafted(moment), MOST_CHIPS) or USUAL_QUESTION
        count = len(state.players)
        lines = [
            Chance(_("Will a haul of {bet} or more come out of this oven?", bet=bet)),
            Chance(_("If one player goes for it"), odds.reach(bet, oven)),
        ]
        with suppress(RulesError):  # a house rule can make the oven too large for this one
            label = _("If all {count} go for it, one after another", count=count)
            lines.append(Chance(label, odds.someone_reaches(bet, count, oven)))
            lines.append(Chance(_("Both are exact. Players who stop sooner make it less likely.")))
        return lines
    haul, name = state.haul(state.drawer), state.players[state.drawer]
    lines = [Chance(_("The next coal:"))]
    for face, chance in odds.next_coal(oven).items():
        label = _("Devil: {count} of {left}") if face == "devil" else _("{face}: {count} of {left}")
        # A float, since the label has the fraction as the board shows it, not in lowest terms.
        lines.append(
            Chance(label.fill(face=face, count=oven[face], left=sum(state.oven)), float(chance))
        )
    if open_bets := sorted({bet for bet in state.bets() if bet > state.best_haul()}):
        lines.append(Chance(_("If {name} keeps drawing:", name=name)))
        lines += [Chance(_("Reaches {bet}", bet=b), odds.reach(b - haul, oven)) for b in open_bets]
    return lines
