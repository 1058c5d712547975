"""Ideas for Chaos. Every figure is counted on the board, or proved by a search."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from rules_kernel.chaos.coach import SMALL_BOARD, proof_of
from rules_kernel.chaos.pieces import COLOURS, FULL, fallen, neighbour
from rules_kernel.chaos.rules import Chaos
from rules_kernel.chaos.search import USUAL_BUDGET, WIN, OutOfBudget, Position, Search
from rules_kernel.coach.ideas import Finding, Idea
from rules_kernel.state import Move, View, unheard
from rules_kernel.text import Text, _, ngettext

EXCHANGE = 4  # plies, the move itself counted
EXCHANGE_BUDGET = LINE_BUDGET = 4_000


def _cell(move: Move) -> str:
    return move.removeprefix("place ")


def _proven_line(state: Chaos, plies: int) -> list[Move]:
    """The start of a win that is proved to come within so many plies, against a long defence."""
    search, line = Search(state, LINE_BUDGET), []
    position = search.root
    with suppress(OutOfBudget):
        for left in range(plies, 0, -1):
            if left % 2:
                cell = next(search.winning_cells(position, left))
            else:
                options = search.options(position, explosive_first=True)
                cell = min(options, key=lambda option: search.is_won(option[1], left - 3))[0]
            line.append(state.moves()[cell])
            if not (position := search.after(position, cell)).rival:
                break
    return line


@lru_cache(maxsize=32)
def _proof(state: Chaos, move: Move) -> Finding:
    plies, cell = proof_of(state, move), _cell(move)
    if not plies:
        return Finding(0, _("After {cell}, the coach sees no sure win for either side.", cell=cell))
    line = _proven_line(state.after(move, unheard), abs(plies) - 1) if plies != 1 else []
    if plies > 0:
        told = _("Placing on {cell} wins within {moves} moves of yours, whatever your rival does.")
        if plies == 1:
            told = _("Placing on {cell} empties your hand, and wins at once.")
        return Finding(1, told.fill(cell=cell, moves=(plies + 1) // 2), line)
    told = _("Placing on {cell} lets your rival force a win in {moves} moves, starting on {reply}.")
    if not line:
        told = _("Placing on {cell} lets your rival force a win in {moves} moves.")
        return Finding(-1, told.fill(cell=cell, moves=-plies // 2))
    if plies == -2:
        told = _("Placing on {cell} lets your rival win at once, on {reply}.")
    return Finding(-1, told.fill(cell=cell, moves=-plies // 2, reply=_cell(line[0])), line)


def proof(view: View[Chaos], move: Move) -> Finding:
    return _proof(view.position, move)


def _knocked_off(state: Chaos, move: Move) -> tuple[int, int]:
    """How many of the rival's pieces the move sends back, and how many of the mover's."""
    back = fallen(state.set_off_by(state.moves().index(move)))
    return back[1 - state.mover], back[state.mover]


def blast(view: View[Chaos], move: Move) -> Finding:
    theirs, own = _knocked_off(view.position, move)
    told = _("Placing on {cell} knocks off {theirs} of your rival's pieces and {own} of yours.")
    if not own:
        told = _("Placing on {cell} knocks off {theirs} of your rival's pieces and none of yours.")
    if not theirs:
        told = _("Placing on {cell} knocks off {own} of your own pieces and none of your rival's.")
    if not own and not theirs:
        told = _("Placing on {cell} knocks no piece off the board.")
    return Finding(theirs - own, told.fill(cell=_cell(move), theirs=theirs, own=own))


def best_reply(view: View[Chaos], move: Move) -> Finding | None:
    after = view.position.after(move, unheard)
    if after.turn is None:
        return None
    losses = {reply: _knocked_off(after, reply) for reply in after.moves()}
    reply = max(losses, key=lambda reply: losses[reply][0] - losses[reply][1])
    own, theirs = losses[reply]
    if own <= theirs:
        told = _("After {cell}, your rival has no explosion that costs you more than them.")
        return Finding(0, told.fill(cell=_cell(move)))
    told = _(
        "After {cell}, your rival can set off {reply}, which knocks off {own} of your pieces "
        "and {theirs} of theirs."
    )
    told = told.fill(cell=_cell(move), reply=_cell(reply), own=own, theirs=theirs)
    return Finding(theirs - own, told, [reply])


@lru_cache(maxsize=32)
def _exchange(state: Chaos, move: Move) -> Finding | None:
    search, line = Search(state, EXCHANGE_BUDGET), []
    try:
        position = search.after(search.root, state.moves().index(move))
        lead = -search.worth(position, EXCHANGE - 1)
        for plies in reversed(range(EXCHANGE - 1)):
            options = search.options(position, explosive_first=True)
            cell, position = min(options, key=lambda option: search.worth(option[1], plies))
            line.append(state.moves()[cell])
    except OutOfBudget:
        return None
    if abs(lead) >= WIN:
        return None
    told = _("After {cell} and the strongest replies ({line}), you are level.")
    if lead > 0:
        told = ngettext(
            "After {cell} and the strongest replies ({line}), you are {n} piece ahead.",
            "After {cell} and the strongest replies ({line}), you are {n} pieces ahead.",
            lead,
        )
    if lead < 0:
        told = ngettext(
            "After {cell} and the strongest replies ({line}), you are {n} piece behind.",
            "After {cell} and the strongest replies ({line}), you are {n} pieces behind.",
            -lead,
        )
    return Finding(lead, told.fill(cell=_cell(move), line=[*map(_cell, line)]), line)


def exchange(view: View[Chaos], move: Move) -> Finding | None:
    return _exchange(view.position, move)


def _safe_pieces(state: Chaos, stacks: Sequence[str]) -> tuple[int, int]:
    """The mover's pieces, and the rival's, that would stay on if the rival set their stack off."""
    ways = state.ways(1 - state.mover)
    safe = [
        colour
        for cell, stack in enumerate(stacks)
        for height, colour in enumerate(stack)
        if neighbour(cell, ways[FULL - 1 - height], state.size) is not None
    ]
    own = safe.count(COLOURS[state.mover])
    return own, len(safe) - own


def _safety_in_words(own: int, theirs: int) -> Text:
    return ngettext(
        "you have {n} safe piece (an explosion would throw it inwards), "
        "and your rival has {theirs}",
        "you have {n} safe pieces (an explosion would throw them inwards), "
        "and your rival has {theirs}",
        own,
        theirs=theirs,
    )


def safety(view: View[Chaos], move: Move) -> Finding:
    own, theirs = _safe_pieces(view.position, view.position.after(move, unheard).stacks)
    told = _("After {cell}, {safety}.", cell=_cell(move), safety=_safety_in_words(own, theirs))
    return Finding(own - theirs, told)


@lru_cache(maxsize=32)
def _later_safety(state: Chaos, move: Move) -> Finding | None:
    if len(state.stacks) > SMALL_BOARD:
        return None
    search = Search(state, USUAL_BUDGET)

    def best_line(position: Position, plies: int) -> tuple[int, int, list[Move]]:
        if not plies or not position.rival:
            return *_safe_pieces(state, position.stacks), []
        lines = []
        for cell, onward in search.options(position, explosive_first=True):
            own, theirs, line = best_line(onward, plies - 1)
            lines.append((own, theirs, [state.moves()[cell], *line]))
        choose = max if position.seat == state.mover else min
        return choose(lines, key=lambda found: found[0] - found[1])

    own, theirs, line = best_line(search.after(search.root, state.moves().index(move)), 2)
    told = _("After {cell} and the strongest replies ({line}), {safety}.", cell=_cell(move))
    told = told.fill(line=[*map(_cell, line)], safety=_safety_in_words(own, theirs))
    return Finding(own - theirs, told, line) if line[1:] else None


def later_safety(view: View[Chaos], move: Move) -> Finding | None:
    return _later_safety(view.position, move)


IDEAS: list[Idea[Chaos]] = [
    Idea(
        "stop_the_win",
        _("See your rival's win coming"),
        _(
            "When your rival has few pieces left, try each of their replies in your head. "
            "If one of them wins, knock their pieces off first."
        ),
        proof,
        concerns=lambda state, worse, better: proof_of(state, worse) < 0,
    ),
    Idea(
        "take_the_win",
        _("Look for a sure win"),
        _(
            "When you have few pieces left, look for a way to place them all "
            "that your rival cannot stop."
        ),
        proof,
    ),
    Idea(
        "do_not_load",
        _("Do not load a stack that your rival can set off"),
        _(
            "A stack of three explodes with the next piece, and your rival moves next. "
            "Before you leave one, see whose pieces it would throw off the board."
        ),
        best_reply,
    ),
    Idea(
        "choose_the_blast",
        _("Count before you explode"),
        _(
            "Set a stack off when it sends back more of your rival's pieces than of yours. "
            "Leave it alone when it does the opposite."
        ),
        blast,
    ),
    Idea(
        "think_ahead",
        _("Follow the exchange to its end"),
        _(
            "One explosion often loads the next. Think two moves ahead for each side, "
            "and count who then has more pieces on the board."
        ),
        exchange,
    ),
    Idea(
        "stay_on_board",
        _("Place where you will be thrown inwards"),
        _(
            "A piece's height in its stack decides which way it flies. "
            "Put yours where that way leads to another cell, and not off the edge."
        ),
        safety,
        further=later_safety,
    ),
]
