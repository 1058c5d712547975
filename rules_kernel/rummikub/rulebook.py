"""The rules of Rummikub in words, each with an example that the kernel plays."""

from typing import Any

from rules_kernel.rulebook import Example, Rule, assumed, published, stated
from rules_kernel.text import _

PAIR = ("Ana", "Ben")


def position(rack: str, *table: str, opened: tuple[str, ...] = PAIR) -> dict[str, Any]:
    """A setup with Ana to move."""
    return {"racks": [rack, "B2 Y9 K12"], "table": list(table), "opened": list(opened)}


RULEBOOK = (
    Rule(
        "rummikub.setup",
        _("Setting up"),
        stated("Two to four can play."),
        stated(
            "There are 106 tiles: the numbers 1 to 13 in red, blue, yellow and black, all of them "
            "twice, and two jokers. Face down, they are the pool."
        ),
        stated("Everyone turns up a tile, and the highest number starts. Put those back."),
        assumed("Turn up another if you get a joker, or if you tie for the highest."),
        stated("Each player takes {rack} tiles onto a rack that the others cannot see."),
        stated("Turns go clockwise. On each, you either lay tiles or draw one."),
        example=Example(
            _("Ana and Ben tied with 9s, so they draw again. Ben's 12 starts."),
            "tile R9, tile B9",
            "tile K4, tile Y12",
            players=PAIR,
        ),
        keywords=_(
            "start begin first deal many tiles players box pool look three-people many-jokers "
            "direction clockwise"
        ),
    ),
    Rule(
        "rummikub.set",
        _("Runs and groups"),
        stated("When a turn ends, every tile on the table is in a set: a run or a group."),
        stated("A run is three or more numbers in a row, all of one colour."),
        stated("A run stops at 13. It cannot go on to 1."),
        stated("A group is three or four of one number, each in a different colour."),
        stated("A joker can stand for any tile."),
        example=Example(
            _("12, 13, 1 is not a run."),
            moves="lay R12 R13 R1",
            players=PAIR,
            setup=position("R1 R12 R13 K5"),
        ),
        keywords=_(
            "set valid meld sequence straight wrap around colour color same pair two duplicate "
            "long double enough 13 1 legal consecutive mixed gap five four two-jokers smallest "
            "longest"
        ),
    ),
    Rule(
        "rummikub.opening",
        _("Your opening"),
        stated("The numbers in your first lay must add up to {opening} or more."),
        stated("It must be a single set.", when=("opening_sets", "one")),
        published("It may be several sets, added together.", when=("opening_sets", "several")),
        stated("Use only your own tiles. The table's sets are off limits until your next turn."),
        stated("A joker counts as the number that it stands for."),
        assumed("If it could stand for several, it counts as the highest."),
        assumed("So two jokers and a 9 are the run 9, 10, 11, worth 30, and not three 9s."),
        example=Example(
            _("The joker stands for a third 10, which makes 30."),
            moves="lay R10 K10 J",
            players=PAIR,
            setup=position("R10 K10 J Y3 K1", opened=()),
        ),
        keywords=_(
            "initial meld first thirty 30 points minimum open down come start enter add 29 "
            "threshold first-time break-ice qualify"
        ),
    ),
    Rule(
        "rummikub.lay",
        _("Laying and rearranging"),
        stated("Once you have opened, a lay is one or more tiles from your rack."),
        stated(
            "To fit them in, rearrange the table as much as you like: lengthen a set, shift a run "
            "along, split it, swap a colour in a group, or borrow a spare tile."
        ),
        stated("Sets belong to nobody, and need only be valid when you finish."),
        example=Example(
            _("Ana splits the run to make room for a second blue 8."),
            moves="lay B6 B7 B8 | B8 B9 B10",
            players=PAIR,
            setup=position("B8 Y3 K1", "B6 B7 B8 B9 B10"),
        ),
        keywords=_(
            "play turn manipulate move add extend insert break rearrange run borrow split shift "
            "middle end-tile reorganise opponent many-tiles"
        ),
    ),
    Rule(
        "rummikub.harvest",
        _("Table tiles stay on the table"),
        stated("Any tile that you lift from the table must be in a set when your turn ends."),
        stated("You can never take one onto your rack, not even a joker."),
        example=Example(
            _("Ana adds the 6, but may not keep the 3."),
            moves="lay R4 R5 R6",
            players=PAIR,
            setup=position("R6 Y3 K1", "R3 R4 R5"),
        ),
        keywords=_("keep take back hand later leftover left over pick up return-rack hold save"),
    ),
    Rule(
        "rummikub.joker",
        _("Freeing a joker"),
        stated(
            "After your opening turn, you may free a joker by putting the tile that it stands for "
            "in its place. That tile can come from your rack or the table."
        ),
        stated("In a group of three, either of the missing colours will do."),
        stated("Use the freed joker in the same turn."),
        stated("A set with a joker can be lengthened, shortened or split like any other."),
        assumed("The freed joker may join any set; it does not have to start a new one."),
        example=Example(
            _("Ana's black 7 frees the joker, which finishes her yellow run."),
            moves="lay R7 B7 K7 | Y10 Y11 J",
            players=PAIR,
            setup=position("K7 Y10 Y11 K1", "R7 B7 J"),
        ),
        keywords=_(
            "wild replace swap retrieve steal smiley face real trade-joker exchange reuse "
            "substitute"
        ),
    ),
    Rule(
        "rummikub.draw",
        _("Drawing a tile"),
        stated("If you cannot lay, or would rather not, draw one tile from the pool."),
        stated("That ends your turn, so the new tile must wait for your next."),
        stated("When the pool is empty, pass instead."),
        example=Example(
            _("Ana draws the red 6. It fits, but it is now Ben's turn."),
            moves="draw, tile R6",
            players=PAIR,
            setup=position("Y3 K1", "R3 R4 R5"),
        ),
        keywords=_(
            "pass skip stuck cannot pick pool new unable nothing hold-back forced obliged "
            "boneyard pile straight-away"
        ),
    ),
    Rule(
        "rummikub.time_limit",
        _("Time limit and penalty"),
        published("At a table, a turn has a time limit. One minute is usual."),
        published(
            "If you cannot leave every set valid, put the table back as it was, take back your own "
            "tiles, and draw three as a penalty."
        ),
        assumed("On a screen there is no clock, and trying things out costs nothing."),
        example=Example(
            _("Ana's split leaves a set of two. At a table, she would undo it and draw three."),
            moves="lay B6 B7 | B7 B8 B9 B10",
            players=PAIR,
            setup=position("B7 Y3 K1", "B6 B7 B8 B9 B10"),
        ),
        keywords=_(
            "timer clock seconds slow long-turn long-think mistake undo fail mess fix wrong time "
            "invalid illegal restore punishment hourglass"
        ),
        table_only=True,
    ),
    Rule(
        "rummikub.end",
        _("Winning and scoring"),
        stated("Lay your last tile and call “Rummikub!” to win the game."),
        stated("Everyone else loses the total of their rack, with 30 for a joker."),
        stated("The winner gains all that the others lose."),
        assumed("Over several games, the highest total wins, and ties share the win."),
        assumed(
            "A player who never opened is scored like any other loser. The rulebook has a special "
            "rule that could make that player the winner, so we leave it out."
        ),
        example=Example(
            _("Ana goes out. Ben loses 2 + 9 + 12, and Ana gains it."),
            moves="lay R1 R2 R3",
            players=PAIR,
            setup=position("R1 R2 R3"),
        ),
        keywords=_(
            "win winner score points penalty finish out match end stuck count minus aim "
            "last-tile negative add-up never-opened shout"
        ),
    ),
    Rule(
        "rummikub.blocked",
        _("When nobody can lay"),
        stated("With the pool empty, play goes on until nobody can lay."),
        assumed("Here, that is when everyone has passed in a row."),
        stated(
            "The player with the fewest tiles wins, and the game is scored as usual.",
            when=("blocked", "fewest_tiles"),
        ),
        assumed(
            "The winner gains all that the others lose. The winner's own tiles are not deducted.",
            when=("blocked", "fewest_tiles"),
        ),
        assumed(
            "A tie goes to the lower total, and then to the earlier seat.",
            when=("blocked", "fewest_tiles"),
        ),
        published(
            "The lowest rack total wins. The others lose only what they have above it.",
            when=("blocked", "lowest_value"),
        ),
        published(
            "The winner gains those differences, and nothing more is deducted.",
            when=("blocked", "lowest_value"),
        ),
        assumed(
            "A tie goes to fewer tiles, and then to the earlier seat.",
            when=("blocked", "lowest_value"),
        ),
        example=Example(
            _("The pool is empty and both pass. Ana has fewer tiles, and a lower total."),
            moves="pass, pass",
            players=PAIR,
            setup=position("R7 K13", "Y3 Y4 Y5") | {"pool": ""},
        ),
        keywords=_(
            "blocked stalemate deadlock empty pool runs out tie left stuck nobody-move no-tiles "
            "pile-empty"
        ),
    ),
)
