"""“Empty your rack”. A puzzle's grade is how many of the table's sets must change."""

from random import Random

from rules_explorer.explorer.kit import Task
from rules_explorer.games.rummikub.lesson import left_with
from rules_explorer.learn.tasks import Tasks
from rules_kernel.rulebook import Example
from rules_kernel.rummikub import GAME
from rules_kernel.rummikub.pieces import COLOURS
from rules_kernel.rummikub.rulebook import PAIR
from rules_kernel.rummikub.solver import best_play
from rules_kernel.text import _, ngettext

RIVAL = "R13 B1 Y13"  # numbers that no puzzle uses
GRADES = {1: _("Easy"), 2: _("Fair"), 3: _("Tricky"), 4: _("Hard"), 5: _("Fiendish")}
POSITIONS = (
    (1, "R7 K7", "B4 B5 B6 B7 B8 B9 B10"),
    (2, "K4", "Y4 Y5 Y6 Y7 Y8 | R4 R5 R6 R7 R8 | B3 B4 B5"),
    (2, "K7 K9", "B12 Y12 J | R8 R9 R10 R11 R12"),
    (3, "B6 Y2 Y7", "R2 Y2 K2 | R3 Y3 K3 | Y4 Y5 Y6 | B3 B4 B5 B6 B7 B8"),
    (3, "K4", "Y4 Y5 J | B3 B4 B5 | R3 Y3 K3"),
    (4, "B5 K6 K8", "R5 B5 Y5 K5 | R7 Y7 K7 | B7 B8 B9 | R8 Y8 K8 | B6 B7 B8"),
    (4, "B4 B6 Y7 K3", "Y3 Y4 Y5 | R3 R4 R5 R6 R7 R8 | R5 R6 R7 | K5 K6 K7 | B7 Y7 K7"),
    (
        5,
        "R6 R8 K8",
        "R10 Y10 K10 | Y5 Y6 Y7 | K5 K6 K7 K8 K9 | B4 B5 B6 B7 B8 | B5 B6 B7 B8 B9 B10",
    ),
)


def series(seed: int | str) -> Tasks:
    """The seed swaps the colours about, which changes how a puzzle looks but not how hard it is."""
    rng = Random(seed)
    return Tasks(GAME, [_puzzle(*puzzle, "".join(rng.sample(COLOURS, 4))) for puzzle in POSITIONS])


def _puzzle(grade: int, rack: str, table: str, colours: str) -> Task:
    caption = ngettext(
        "Empty your rack: you will have to change {n} set.",
        "Empty your rack: you will have to change {n} sets.",
        grade,
    )
    swap = str.maketrans(COLOURS, colours)
    racks, sets = [rack.translate(swap), RIVAL], table.translate(swap).split("|")
    start = Example(caption, players=PAIR, setup={"racks": racks, "table": sets, "opened": PAIR})
    return Task(
        GRADES[grade],
        start,
        best_play(GAME.set_scene(start).view(0)) or "",
        praise=_("Rummikub! Every tile found a place."),
        retry=_("There is a way to lay every tile. Hint shows it a little at a time."),
        judge=left_with(0),
        stop_before=("rummikub.end",),
    )
