"""The rules of Chaos in words, each with an example that the kernel plays."""

from collections.abc import Mapping
from typing import Any

from rules_kernel.rulebook import Example, Rule, assumed, published, stated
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
        stated("Two players, Blue and Red, share an empty board. Blue starts."),
        published("The board is 3 by 3, and each player has 12 pieces in hand."),
        stated("For a shorter game, agree on 8 pieces each."),
        assumed("On another size of board, each gets one piece per cell and one more per row."),
        example=Example(_("The board is empty, and Blue is to move.")),
        keywords=_(
            "start begin first many size short colour quick fast long players three-people "
            "board-big grid dimensions"
        ),
    ),
    Rule(
        "chaos.place",
        _("Placing a piece"),
        stated("On your turn, put one piece from your hand on any cell."),
        stated("It goes on top of whatever is there, of either colour."),
        example=Example(_("Red stacks a piece on Blue's."), moves="place b2, place b2"),
        keywords=_(
            "turn move put pass skip stack opponent rival cover empty middle centre center "
            "anywhere occupied two-turn pick-up remove first-move corner"
        ),
    ),
    Rule(
        "chaos.explode",
        _("An explosion"),
        stated("A stack of four explodes onto the cells around it."),
        stated("The top piece goes up, the second right, the third down, the fourth left."),
        assumed("Agree which edge is up; it is the same for both players.", when=("up", "board")),
        published("In the published game, “up” is away from whoever moved.", when=("up", "board")),
        published(
            "“Up” is as the mover sees it. Red sits opposite, so Red's “up” is down.",
            when=("up", "mover"),
        ),
        example=Example(
            _("The fourth piece bursts the centre stack."), moves="place b2", setup=CENTRE
        ),
        keywords=_(
            "direction way up clockwise burst scatter topple high tall full four side bottom "
            "opposite fly spread order-spread distribute diagonal north mixed colour automatic "
            "optional limit"
        ),
    ),
    Rule(
        "chaos.fall_off",
        _("Falling off"),
        stated("A piece that flies off the board goes back to its owner's hand."),
        example=Example(_("A corner throws two pieces off."), moves="place a1", setup=CORNER),
        keywords=_(
            "edge corner return outside land lost back drop over-edge beyond removed owner capture"
        ),
    ),
    Rule(
        "chaos.chain",
        _("A chain"),
        stated("Any stack that a flying piece brings to four explodes as well."),
        assumed("One explosion throws all four pieces before the next begins."),
        assumed(
            "If several stacks are waiting, the one that filled up first goes first.",
            when=("chain_order", "oldest"),
        ),
        assumed(
            "If several stacks are waiting, the one that filled up last goes first.",
            when=("chain_order", "newest"),
        ),
        example=Example(
            _("The centre sets off its neighbour."), moves="place b2", setup=TWO_IN_A_ROW
        ),
        keywords=_(
            "reaction order same time two trigger set cascade simultaneous multiple several "
            "forever loop resolve next"
        ),
    ),
    Rule(
        "chaos.overfull",
        _("More than four"),
        stated("A stack of five or more throws only its top four. The rest stay."),
        example=Example(
            _("The centre reaches five, and one piece stays."), moves="place a1", setup=OVERFULL
        ),
        keywords=_("five six extra bottom remain 5 6 seven more-four"),
    ),
    Rule(
        "chaos.last_piece",
        _("The last piece"),
        stated("When you have just one piece left in hand, say so."),
        example=Example(
            _("In this game of three pieces each, Blue is down to one."),
            "place b2, place a1",
            "place c3",
            options={"pieces": 3},
        ),
        keywords=_("announce call warn tell forget left say declare uno shout"),
    ),
    Rule(
        "chaos.end",
        _("Winning"),
        stated("You win if your hand is empty once your move's explosions are over."),
        stated("There is no draw: play goes on until someone wins."),
        example=Example(
            _("In this game of three pieces each, Blue places the last."),
            "place b2, place a1, place c3, place a1",
            "place b2",
            options={"pieces": 3},
        ),
        keywords=_(
            "winner goal finish tie last-piece back stalemate aim run-out rid empty-hand no-pieces"
        ),
    ),
)
