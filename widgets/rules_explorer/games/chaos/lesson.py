"""The tasks, questions and examples of Chaos. The learner is Blue."""

from collections.abc import Sequence

from rules_explorer.explorer.kit import Pointer, Question, Task
from rules_kernel.chaos.rulebook import CENTRE, CORNER, OVERFULL, TWO_IN_A_ROW, board
from rules_kernel.chaos.rules import Chaos
from rules_kernel.rulebook import Example
from rules_kernel.state import Move
from rules_kernel.text import _

YES, NO = 0, 1
SHORT_GAME = {"pieces": 8}
LAST_PIECE = board("BRB RBR BBR", "BRB . .", ". . .")


def _blue_won(state: Chaos, moves: Sequence[Move]) -> bool:
    return state.winners == (0,)


TOUR = (
    Pointer(
        ("hand 0",),
        _("Your goal: be the first to have no pieces left in your hand."),
        _("You are Blue, and this is your hand. You place one piece in each turn."),
    ),
    Pointer(
        ("cell *",),
        _("Pieces go on this board, and stack up."),
        _("A stack of four explodes. A piece that flies off the board goes back to its owner."),
    ),
    Pointer(
        ("hand 1",),
        _("This is Red's hand."),
        _("Throw red pieces off the board, and Red has more to place."),
    ),
)

TASKS = (
    Task(
        _("Place"),
        Example(
            _("Put a blue piece on top of the red one."), setup=board(". . .", ". R .", ". . .")
        ),
        "place b2",
        rule="chaos.place",
        tour=TOUR,
        lit=("cell 4",),
        praise=_("Any cell will do, empty or not. The first to run out of pieces wins."),
        retry=_("That is a legal move too, but this time tap the middle cell, b2."),
    ),
    Task(
        _("Explode"),
        Example(
            _("Add a fourth piece to the stack, and watch where each one flies."), setup=CENTRE
        ),
        "place b2",
        rule="chaos.explode",
        lit=("cell 4",),
        praise=_("The top piece flies up, the second right, the third down and the fourth left."),
        retry=_("Only a stack of four explodes. Tap the stack in the middle."),
    ),
    Task(
        _("Fall off"),
        Example(_("Explode the stack in the corner, and watch the two hands."), setup=CORNER),
        "place a1",
        rule="chaos.fall_off",
        lit=("cell 0",),
        praise=_("What flies off the board goes back to its owner, and must be played again."),
        retry=_("Tap the stack in the top left corner, a1."),
    ),
    Task(
        _("Aim"),
        Example(
            _("Explode the one stack that throws a red piece off and keeps all of yours on."),
            setup=board(". RRB .", "BRR . RBR", ". . ."),
        ),
        "place c2",
        rule="chaos.explode",
        praise=_(
            "The second piece from the top flies right, and on the right edge that was Red's."
        ),
        retry=_("Your new piece is the top one. Which stack has red going over the edge?"),
    ),
    Task(
        _("Chain"),
        Example(_("Set off both stacks with one piece."), setup=TWO_IN_A_ROW),
        "place b2",
        rule="chaos.chain",
        praise=_("A flying piece can fill another stack, which explodes in its turn."),
        retry=_("Tap either of the two stacks."),
        judge=lambda state, moves: moves[0] in ("place b2", "place c2"),
    ),
    Task(
        _("Five"),
        Example(
            _("Explode the corner, a1, and watch the middle stack grow to five."), setup=OVERFULL
        ),
        "place a1",
        rule="chaos.overfull",
        lit=("cell 0",),
        praise=_("A stack above four throws only its top four, so the bottom blue piece stayed."),
        retry=_("This time start in the top left corner, a1."),
    ),
    Task(
        _("Win"),
        Example(
            _("Win the game by placing your last piece where none of yours comes back."),
            setup=LAST_PIECE,
            options=SHORT_GAME,
        ),
        "place c3",
        rule="chaos.end",
        lit=("hand 0",),
        praise=_("An empty hand wins, but only once the explosions are over."),
        retry=_("A blue piece flew off and came back to your hand. Try a quieter cell."),
        judge=_blue_won,
    ),
)

QUESTIONS = (
    Question(
        Example(
            _("Red's piece is on top of b2. May Blue place a piece there?"),
            moves="place b2",
            setup=board(". . .", ". BR .", ". . ."),
        ),
        _("Nobody owns a cell. You may place on any of them."),
    ),
    Question(
        Example(_("Blue likes none of the cells. May Blue pass?"), moves="pass", setup=OVERFULL),
        _("Every turn places one piece."),
    ),
    Question(
        Example(
            _("Blue explodes b2. Which way does the new blue piece fly?"),
            moves="place b2",
            setup=CENTRE,
        ),
        _("The piece just placed is the top one, and the top one goes up."),
        lambda state: [state.stacks[cell] for cell in (1, 5, 3)].index("B"),
        choices=(_("Up"), _("Right"), _("Left")),
    ),
    Question(
        Example(
            _("Blue explodes a1, and a red piece falls off. Who gets it?"),
            moves="place a1",
            setup=CORNER,
        ),
        _("A fallen piece goes back to its owner, whoever set off the explosion."),
        lambda state: 1 if state.hands[1] > 10 else 0,
        choices=(_("Blue"), _("Red")),
    ),
    Question(
        Example(
            _("Blue places the last blue piece on b1. Has Blue won?"),
            moves="place b1",
            setup=LAST_PIECE,
            options=SHORT_GAME,
        ),
        _("The explosions come first, and they throw blue pieces back into Blue's hand."),
        lambda state: YES if state.winners else NO,
    ),
)

EXAMPLES = {
    "overfull": Example(_("One piece, four explosions"), moves="place a1", setup=OVERFULL),
    "avalanche": Example(
        _("A full board of 9 by 9, and one piece more"),
        moves="place e5",
        setup=board(*["BRB RBR " * 4 + "BRB", "RBR BRB " * 4 + "RBR"] * 4, "BRB RBR " * 4 + "BRB"),
        options={"size": 9, "pieces": 130},
    ),
}
