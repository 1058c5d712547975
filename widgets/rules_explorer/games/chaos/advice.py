"""The odds panel for Chaos, which has no chance of its own."""

from fractions import Fraction

from rules_explorer.explorer.kit import Chance, Moment
from rules_kernel.chaos.pieces import FULL, fallen
from rules_kernel.chaos.rules import Chaos
from rules_kernel.text import _


def chances(moment: Moment[Chaos]) -> list[Chance]:
    state = moment.view.position
    if state.turn is None or any(len(stack) >= FULL for stack in state.stacks):
        return []
    seat = state.turn
    chains = [state.set_off_by(cell) for cell in range(len(state.stacks))]
    name, rival = state.players[seat], state.players[1 - seat]
    counts = (
        (_("Something explodes"), sum(len(chain) >= 1 for chain in chains)),
        (_("A chain of two or more"), sum(len(chain) >= 2 for chain in chains)),
        (_("{name} gets a piece back", name=name), sum(fallen(c)[seat] > 0 for c in chains)),
        (_("{name} gets a piece back", name=rival), sum(fallen(c)[1 - seat] > 0 for c in chains)),
    )
    return [
        Chance(_("Chaos has no luck in it. But if {name} chose a cell at random:", name=name)),
        *(Chance(label, Fraction(count, len(chains))) for label, count in counts),
    ]
