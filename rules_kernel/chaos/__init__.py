"""Chaos, the game of exploding stacks. `rules_kernel.chaos.search` proves wins."""

from rules_kernel.authoring.registration import register
from rules_kernel.chaos import bots, rules, search, setup, words
from rules_kernel.chaos.pieces import LARGEST_BOARD, MOST_PIECES
from rules_kernel.chaos.rulebook import RULEBOOK
from rules_kernel.coach.judges import Strong
from rules_kernel.fields import Choice, Number
from rules_kernel.game import find
from rules_kernel.text import _

__all__ = ["search"]

rules.Chaos.words = words
register(
    rules.Chaos,
    players=range(2, 3),
    title=_("Chaos"),
    credit=_("The rulebook names no title or designer; its rules match Chaos, by MindWare"),
    options={
        "size": Number(_("Cells along a side"), 3, low=2, high=LARGEST_BOARD),
        "pieces": Number(_("Pieces each"), low=1, high=MOST_PIECES),
        "up": Choice(
            _("Which way is up"),
            "board",
            choices={"board": _("the same for both"), "mover": _("as the mover sees it")},
        ),
        "chain_order": Choice(
            _("Which stack goes first"),
            "oldest",
            choices={"oldest": _("the first to fill up"), "newest": _("the last to fill up")},
        ),
    },
    rulebook=RULEBOOK,
    bots={"simple": bots.simple, "careful": bots.careful, "strong": Strong(bots.careful)},
    parts={
        "usual_players": ("Blue", "Red"),
        "setup": {"stacks": setup.Stacks(_("Stacks"))},
        "begin": setup.begin,
        "phases": {"place": _("Place a piece"), "explode": _("Explode")},
        "caution": words.caution,
    },
)
GAME = find("chaos")
