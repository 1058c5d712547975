"""Where the account that we follow differs from the rules sold today."""

from rules_explorer.explorer.box import Editions
from rules_explorer.explorer.kit import Edition
from rules_kernel.text import _

EDITIONS = (
    Edition(
        _("Today's boxes"),
        _(
            "Your first lay may be several sets added together. If nobody can lay any more, "
            "the rack with the lowest total wins."
        ),
        {"opening_sets": "several", "blocked": "lowest_value"},
    ),
    Edition(
        _("The 1998 rules"),
        _(
            "Your first lay is a single set. If nobody can lay any more, "
            "the rack with the fewest tiles wins."
        ),
        {"opening_sets": "one", "blocked": "fewest_tiles"},
    ),
)


def which_edition() -> Editions:
    return Editions("rummikub", EDITIONS)
