"""The tasks, questions and worked examples of Rummikub. The learner is Ana."""

from collections.abc import Callable, Sequence

from rules_explorer.explorer.kit import Pointer, Question, Task
from rules_explorer.games.rummikub.draft import Proposal
from rules_kernel.rulebook import Example
from rules_kernel.rummikub.rulebook import PAIR, position
from rules_kernel.rummikub.rules import Rummikub
from rules_kernel.state import Move
from rules_kernel.text import Text, _

NOT_YET = ("Ben",)  # who has opened, while Ana has not


def scene(
    caption: Text, rack: str, *table: str, opened: tuple[str, ...] = PAIR, moves: str = ""
) -> Example:
    return Example(caption, moves=moves, players=PAIR, setup=position(rack, *table, opened=opened))


def left_with(most: int) -> Callable[[Rummikub, Sequence[Move]], bool]:
    """Any legal lay will do that leaves so few tiles on the rack."""
    return lambda state, _moves: len(state.racks[0]) <= most


TOUR = (
    Pointer(
        ("rack",),
        _("Your goal: be the first to empty your rack."),
        _("You are Ana. You get rid of these tiles by laying them on the table in sets."),
    ),
    Pointer(
        ("new set",),
        _("A new set goes here."),
        _("Drag a tile here, or tap it and then tap here. A set has at least three tiles."),
    ),
    Pointer(
        ("button done",),
        _("Nothing counts until you press Done."),
        _("Until then, you can move your tiles about and take them back."),
    ),
)

TASKS = (
    Task(
        _("Run"),
        scene(
            _("Put three numbers in a row, all of one colour, on the table, and press Done."),
            "R4 R5 R6 B11 Y7 K1",
        ),
        "lay R4 R5 R6",
        tour=TOUR,
        lit=("R[456].1",),
        praise=_("That is a run. It can be as long as you like, but it stops at 1 and at 13."),
        retry=_("Drag the red 4 onto the table, then drag the red 5 and the red 6 onto it."),
        judge=left_with(3),
    ),
    Task(
        _("Group"),
        scene(_("Now lay one number in three different colours."), "R8 B8 B8 Y3 K1 K8", "R4 R5 R6"),
        "lay R4 R5 R6 | R8 B8 K8",
        lit=("?8.?",),
        praise=_("That is a group. No colour may be in it twice, so one blue 8 stays behind."),
        retry=_("Look for the 8s, and take one of each colour."),
        judge=left_with(3),
    ),
    Task(
        _("Opening"),
        scene(
            _("Your first lay of a game must add up to 30 or more, so pick the right set."),
            "R1 R2 R3 B9 B10 B11 Y5 K13",
            opened=NOT_YET,
        ),
        "lay B9 B10 B11",
        lit=("opening",),
        praise=_("9 + 10 + 11 is 30, so you have opened. From now on, any amount will do."),
        retry=_("There is an opening here: add up the blue tiles."),
        judge=left_with(5),
    ),
    Task(
        _("Draw"),
        scene(
            _("None of your tiles fits anywhere, so draw one from the pool."),
            "R1 B6 Y5 K13",
            "B9 B10 B11",
            moves="tile B12",
        ),
        "draw",
        lit=("button draw",),
        praise=_("The blue 12 would fit, but drawing ends your turn. It must wait for the next."),
        retry=_("Press Draw."),
    ),
    Task(
        _("Add"),
        scene(
            _("Sets on the table belong to nobody, so add two of your tiles to them."),
            "R1 B6 B12 Y5 K13",
            "B9 B10 B11",
            "R5 B5 K5",
        ),
        "lay B9 B10 B11 B12 | R5 B5 Y5 K5",
        lit=("plate *",),
        praise=_("You may add to any set, from the turn after your opening."),
        retry=_("Two tiles fit: one makes the run longer, and one completes the group."),
        judge=left_with(3),
    ),
    Task(
        _("Joker"),
        scene(
            _("The purple joker can be any tile, so make a run of three with it."),
            "R1 B6 Y5 Y7 J",
            "B9 B10 B11 B12",
        ),
        "lay B9 B10 B11 B12 | Y5 J Y7",
        lit=("J.?",),
        praise=_("The joker now stands for the yellow 6, and shows it."),
        retry=_("Two of your yellow tiles have a gap between them. The joker can fill it."),
        judge=left_with(2),
    ),
    Task(
        _("Win"),
        scene(_("Lay all your tiles to win the game."), "B13 K3 K4 K5", "B9 B10 B11 B12"),
        "lay B9 B10 B11 B12 B13 | K3 K4 K5",
        lit=("rack",),
        praise=_("Rummikub! Ben loses what is left on his rack, and you gain just as much."),
        retry=_("All four fit: three make a run, and one goes on the table's."),
        judge=left_with(0),
    ),
)

REARRANGING = (
    Task(
        _("Borrow"),
        scene(
            _("Borrow a tile that the table can spare, to make a run with your blue 3 and 5."),
            "B3 B5 K9",
            "R4 B4 Y4 K4",
        ),
        "lay R4 Y4 K4 | B3 B4 B5",
        praise=_("A group of four can spare any tile, and a long run can spare an end."),
        retry=_("Drag the blue 4 out of the group, and put your blue tiles with it."),
        judge=left_with(1),
    ),
    Task(
        _("Shift"),
        scene(
            _("Lengthen the run at one end, then take its other end for your two 3s."),
            "R6 B3 Y3 K9",
            "R3 R4 R5",
        ),
        "lay R4 R5 R6 | R3 B3 Y3",
        praise=_("The run moved up by one, and three tiles left your rack."),
        retry=_("Add the red 6. Now the run can spare its 3, which makes a group with yours."),
        judge=left_with(1),
    ),
    Task(
        _("Split"),
        scene(_("Drop your blue 8 on the run, to split it in two."), "B8 Y3 K9", "B6 B7 B8 B9 B10"),
        "lay B6 B7 B8 | B8 B9 B10",
        praise=_("Each half has an 8, and each still has three tiles."),
        retry=_("Drag the blue 8 from your rack onto the blue run."),
        judge=left_with(2),
    ),
    Task(
        _("Swap"),
        scene(
            _("Put your black 6 in the group, and take out the 6 that your yellow tiles need."),
            "Y7 Y8 K6 K9",
            "R6 B6 Y6",
        ),
        "lay R6 B6 K6 | Y6 Y7 Y8",
        praise=_("With the fourth colour in it, a group can spare any of the others."),
        retry=_("Add the black 6, then make a run of the yellow 6, 7 and 8."),
        judge=left_with(1),
    ),
    Task(
        _("Free a joker"),
        scene(
            _("Put a real 7 in the joker's place, and use the joker with your yellow tiles."),
            "Y10 Y11 K1 K7",
            "R7 B7 J",
        ),
        "lay R7 B7 K7 | Y10 Y11 J",
        praise=_("A freed joker must be used at once. It can never go onto your rack."),
        retry=_("Add the black 7 to the group, then make a run of yellow 10, 11 and the joker."),
        judge=left_with(1),
    ),
)


def _is_it_allowed(
    caption: Text, why: Text, lay: str, rack: str, *table: str, opened: tuple[str, ...] = PAIR
) -> Question:
    move = f"lay {lay}"
    return Question(
        scene(caption, rack, *table, opened=opened, moves=move), why, draft=Proposal(move)
    )


QUESTIONS = (
    _is_it_allowed(
        _("Ana lays red 12, 13 and 1 as a run. Is this allowed?"),
        _("Numbers do not go round like a clock. A run stops at 13."),
        *("R12 R13 R1", "R1 R12 R13 K5"),
    ),
    _is_it_allowed(
        _("Ana lays three 4s. Is this allowed?"),
        _("Two of them are blue, and a group has each colour only once."),
        *("B4 R4 B4", "R4 B4 B4 K5"),
    ),
    _is_it_allowed(
        _("Ana opens with two 10s and a joker. Is this allowed?"),
        _("The joker counts as the 10 that it stands for, which makes 30."),
        *("R10 K10 J", "R10 K5 K10 J"),
        opened=NOT_YET,
    ),
    _is_it_allowed(
        _("Ana opens with a 9 and two jokers. Is this allowed?"),
        _("We count jokers as high as they can go: as 9, 10 and 11, this is worth 30."),
        *("R9 J J", "R9 K5 J J"),
        opened=NOT_YET,
    ),
    _is_it_allowed(
        _("Ana opens with three 11s, and adds her red 6 to the table's run. Is this allowed?"),
        _("The 11s are enough, but the table's sets are off limits until her next turn."),
        *("R3 R4 R5 R6 | B11 Y11 K11", "R6 B11 Y11 K5 K11", "R3 R4 R5"),
        opened=NOT_YET,
    ),
    _is_it_allowed(
        _("Ana adds her red 6, and keeps the table's red 3 for later. Is this allowed?"),
        _("A tile from the table must be back in a set before the turn ends."),
        *("R4 R5 R6", "R6 B3 K5", "R3 R4 R5"),
    ),
    _is_it_allowed(
        _("Ana puts both jokers in one set. Is this allowed?"),
        _("Each joker stands for a tile, and nothing keeps them apart."),
        *("B5 J J B8", "B5 B8 K5 J J"),
    ),
    Question(
        Example(
            _("Ben has a joker and a 2 left. If Ana goes out now, how much does he lose?"),
            moves="lay R1 R2 R3",
            players=PAIR,
            setup={"racks": ["R1 R2 R3", "B2 J"], "opened": list(PAIR)},
        ),
        _("A joker on your rack costs 30, so do not keep it too long."),
        lambda state: [2, 15, 32].index(-state.scores[1]),
        (_("2"), _("15"), _("32")),
    ),
    Question(
        Example(
            _(
                "Nobody can lay, and Ana has 3 left to Ben's 23. "
                "By today's rules, what is her gain?"
            ),
            moves="pass, pass",
            players=PAIR,
            setup=position("K3", "Y3 Y4 Y5") | {"pool": ""},
            options={"blocked": "lowest_value"},
        ),
        _("Her own rack is taken off Ben's. As we read the 1998 rules, she would gain all 23."),
        lambda state: [3, 20, 23].index(state.scores[0]),
        (_("3"), _("20"), _("23")),
    ),
)

EXAMPLES = {
    "scoring": Example(
        _("The rulebook's example of scoring"),
        moves="lay R1 R2 R3",
        players=("Ana", "Ben", "Cy", "Dara"),
        setup={"racks": ["R1 R2 R3", "B5", "K4 K6", "Y3"], "opened": ["Ana", "Ben", "Cy", "Dara"]},
    )
}
