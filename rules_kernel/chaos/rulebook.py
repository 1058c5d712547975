"""The rules of Chaos in words, each with an example that the kernel plays."""

from collections.abc import Mapping
from typing import Any

from rules_kernel.rulebook import Clause, Example, Kind, Rule
from rules_kernel.text import _


def board(*rows: str) -> Mapping[str, Any]:
    """A setup from rows such as ". RBR .", with a dot for an empty cell."""
    return {"stacks": [[stack.strip(".") for stack in row.split()] for row in rows]}


CENTRE = board(". . .", ". RBR .", ". . .")
CORNER = board("RBR . .", ". . .", ". . .")
TWO_IN_A_ROW = board(". . .", ". BRR RRB", ". . .")
OVERFULL = board("RRR BRR .", "BBR BBR .", ". . .")

RULEBOOK = (
    Rule(
        "chaos.setup",
        _("Setting up"),
        (
            Clause(_("Two players, Blue and Red, share an empty board. Blue starts.")),
            Clause(
                _("The board is 3 by 3, and each player has 12 pieces in hand."), Kind.PUBLISHED
            ),
            Clause(_("For a shorter game, agree on 8 pieces each.")),
            Clause(
                _("On another size of board, each gets one piece per cell and one more per row."),
                Kind.ASSUMED,
            ),
        ),
        Example(_("The board is empty, and Blue is to move.")),
        _("start begin first many size short"),
    ),
    Rule(
        "chaos.place",
        _("Placing a piece"),
        (
            Clause(_("On your turn, put one piece from your hand on any cell.")),
            Clause(_("It goes on top of whatever is there, of either colour.")),
        ),
        Example(_("Red stacks a piece on Blue's."), moves="place b2, place b2"),
        _("turn move put pass skip stack"),
    ),
    Rule(
        "chaos.explode",
        _("An explosion"),
        (
            Clause(_("A stack of four explodes onto the cells around it.")),
            Clause(_("The top piece goes up, the second right, the third down, the fourth left.")),
            Clause(
                _("Agree which edge is up; it is the same for both players."),
                Kind.ASSUMED,
                when=("up", "board"),
            ),
            Clause(
                _("In the published game, “up” is away from whoever moved."),
                Kind.PUBLISHED,
                when=("up", "board"),
            ),
            Clause(
                _("“Up” is as the mover sees it. Red sits opposite, so Red's “up” is down."),
                Kind.PUBLISHED,
                when=("up", "mover"),
            ),
        ),
        Example(_("The fourth piece bursts the centre stack."), moves="place b2", setup=CENTRE),
        _("direction way up clockwise burst scatter topple"),
    ),
    Rule(
        "chaos.fall_off",
        _("Falling off"),
        (Clause(_("A piece that flies off the board goes back to its owner's hand.")),),
        Example(_("A corner throws two pieces off."), moves="place a1", setup=CORNER),
        _("edge corner return outside"),
    ),
    Rule(
        "chaos.chain",
        _("A chain"),
        (
            Clause(_("Any stack that a flying piece brings to four explodes as well.")),
            Clause(_("One explosion throws all four pieces before the next begins."), Kind.ASSUMED),
            Clause(
                _("If several stacks are waiting, the one that filled up first goes first."),
                Kind.ASSUMED,
                when=("chain_order", "oldest"),
            ),
            Clause(
                _("If several stacks are waiting, the one that filled up last goes first."),
                Kind.ASSUMED,
                when=("chain_order", "newest"),
            ),
        ),
        Example(_("The centre sets off its neighbour."), moves="place b2", setup=TWO_IN_A_ROW),
        _("reaction order same time two"),
    ),
    Rule(
        "chaos.overfull",
        _("More than four"),
        (Clause(_("A stack of five or more throws only its top four. The rest stay.")),),
        Example(
            _("The centre reaches five, and one piece stays."), moves="place a1", setup=OVERFULL
        ),
        _("five six extra bottom remain"),
    ),
    Rule(
        "chaos.last_piece",
        _("The last piece"),
        (Clause(_("When you have just one piece left in hand, say so.")),),
        Example(
            _("In this game of three pieces each, Blue is down to one."),
            "place b2, place a1",
            "place c3",
            options={"pieces": 3},
        ),
        _("announce call warn"),
    ),
    Rule(
        "chaos.end",
        _("Winning"),
        (
            Clause(_("You win if your hand is empty once your move's explosions are over.")),
            Clause(_("There is no draw: play goes on until someone wins.")),
        ),
        Example(
            _("In this game of three pieces each, Blue places the last."),
            "place b2, place a1, place c3, place a1",
            "place b2",
            options={"pieces": 3},
        ),
        _("winner goal finish tie"),
    ),
)
