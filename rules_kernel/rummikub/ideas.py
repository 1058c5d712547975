"""Ideas for Rummikub. Every figure is counted on the rack, or found by the solver."""

from rules_kernel.coach.ideas import Finding, Idea
from rules_kernel.rummikub.analysis.prospects import stuck
from rules_kernel.rummikub.coach import laid_by, named
from rules_kernel.rummikub.pieces import Tiles, penalty, without
from rules_kernel.rummikub.rules import Rummikub
from rules_kernel.state import Move, View, unheard
from rules_kernel.text import Text, _, ngettext

FEW_TILES = 5  # a rival with no more than this may soon go out
LOW_POOL = 8


def _kept(state: Rummikub, move: Move) -> Tiles:
    return without(state.rack, laid_by(state, move))


def _shortest_rival(state: Rummikub) -> int:
    return min(len(rack) for seat, rack in enumerate(state.racks) if seat != state.mover)


def _is_late(state: Rummikub) -> bool:
    return _shortest_rival(state) <= FEW_TILES or len(state.pool) <= LOW_POOL


def _finding(view: View[Rummikub], move: Move, merit: float, told: Text) -> Finding:
    return Finding(merit, told.fill(move=named(view.position, move)))


def going_out(view: View[Rummikub], move: Move) -> Finding:
    if not (kept := len(_kept(view.position, move))):
        return _finding(view, move, 1, _("“{move}” empties your rack, so you go out."))
    told = ngettext(
        "“{move}” leaves {n} tile on your rack, and the game goes on.",
        "“{move}” leaves {n} tiles on your rack, and the game goes on.",
        kept + (move == "draw"),
    )
    return _finding(view, move, 0, told)


def debt(view: View[Rummikub], move: Move) -> Finding:
    state = view.position
    points = penalty(_kept(state, move))
    told = ngettext(
        "After “{move}”, you pay {points} points or more if the rival with {n} tile goes out.",
        "After “{move}”, you pay {points} points or more if the rival with {n} tiles goes out.",
        _shortest_rival(state),
    )
    return _finding(view, move, -points, told.fill(points=points))


def gifts(view: View[Rummikub], move: Move) -> Finding | None:
    state = view.position
    if not (laid := len(laid_by(state, move))):
        told = _(
            "“{move}” gives your rivals nothing, and may bring a partner for a stuck tile. "
            "What fits now can still be laid later."
        )
        return _finding(view, move, 0, told)
    after = state.after(move, unheard)
    told = ngettext(
        "“{move}” gives your rivals {n} more tile to build on, and {left} of yours stay stuck.",
        "“{move}” gives your rivals {n} more tiles to build on, and {left} of yours stay stuck.",
        laid,
    )
    left = len(stuck(after.table, after.racks[state.mover]))
    return _finding(view, move, -laid, told.fill(left=left)) if left else None


def shedding(view: View[Rummikub], move: Move) -> Finding:
    told = ngettext(
        "“{move}” gets rid of {n} tile, and leaves {kept} on your rack.",
        "“{move}” gets rid of {n} tiles, and leaves {kept} on your rack.",
        laid := len(laid_by(view.position, move)),
    )
    return _finding(view, move, laid, told.fill(kept=len(view.position.rack) - laid))


IDEAS: list[Idea[Rummikub]] = [
    Idea(
        "go_out",
        _("Look for a way out"),
        _(
            "Before every move, ask whether your whole rack can go down. "
            "You may split and rebuild every set on the table to do it."
        ),
        going_out,
    ),
    Idea(
        "use_the_table",
        _("Use the whole table"),
        _(
            "When you do lay, look beyond the ends of the sets. "
            "Splitting and rebuilding them often makes room for several more tiles."
        ),
        shedding,
        concerns=lambda state, worse, better: state.has_opened and worse.startswith("lay"),
    ),
    Idea(
        "shed_in_time",
        _("Lay all you can when the end is near"),
        _(
            "When a rival has few tiles, or the pool is nearly empty, the game may end at any "
            "moment. Every tile on your rack will then cost you its number."
        ),
        debt,
        concerns=lambda state, worse, better: _is_late(state),
    ),
    Idea(
        "hold_back",
        _("Hold tiles back while there is time"),
        _(
            "Every tile that you lay is one more for your rivals to build on. Once you have "
            "opened, you may wait and draw, as long as nobody is close to going out."
        ),
        gifts,
        concerns=lambda state, worse, better: (
            state.has_opened and not _is_late(state) and better == "draw"
        ),
        once=True,
    ),
]
