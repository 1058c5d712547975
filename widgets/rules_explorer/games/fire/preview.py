"""The bet that is being chosen, as the story's piles and curve."""

from functools import lru_cache
from math import ceil

from rules_explorer.drawing import preview
from rules_explorer.drawing.film import Film, signed
from rules_explorer.drawing.piles import HUNDRED
from rules_explorer.drawing.plots import Axis
from rules_explorer.drawing.scene import Point
from rules_explorer.games.fire import pictures
from rules_kernel.fire import wagers
from rules_kernel.fire.pieces import SMALLEST_CHIP
from rules_kernel.fire.rules import Fire
from rules_kernel.text import Text, _

ROUNDS = 5_000
WIDEST = 300  # bet on the curve


@lru_cache(maxsize=8)
def _prospects(state: Fire) -> tuple[wagers.Prospects, list[Point]]:
    found = wagers.against_simple_bots(state, state.mover, ROUNDS)
    return found, [(bet, found.gain(bet)) for bet in range(0, WIDEST + 1, SMALLEST_CHIP)]


def of_bet(state: Fire, bet: int) -> Film:
    prospects, curve = _prospects(state)
    wins, gain = round(HUNDRED * prospects.chance(bet)), prospects.gain(bet)
    heading = _("A bet of {bet}, in a hundred such rounds", bet=bet)
    goods = [number < wins for number in range(HUNDRED)]
    average: Text | None = pictures.average_gain(gain)
    if not bet:
        heading, goods, average = _("Tap chips to see what a bet is worth"), [], None
    film = preview.piles_of(heading, pictures.BET_PILES, goods, average, has_curve=True)
    film.caveat = _("Simulated, if you draw for your bet and the others play as simple bots.")
    top = 50 * ceil(max(1, *(gain for _bet, gain in curve)) / 50)
    up = Axis(_("Average gain of each bet"), (-top, 0, top), signed)
    preview.add_curve(film, Axis("", range(0, WIDEST + 1, 50)), up, curve, (bet, gain))
    return film
