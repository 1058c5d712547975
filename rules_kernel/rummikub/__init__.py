"""Rummikub. `rules_kernel.rummikub.solver` finds the best play."""

from rules_kernel.authoring.registration import register
from rules_kernel.coach.judges import Strong
from rules_kernel.fields import Choice, Number, NumberEach, Players
from rules_kernel.game import find
from rules_kernel.rummikub import bots, rules, setup, solver, words
from rules_kernel.rummikub.rulebook import RULEBOOK
from rules_kernel.text import _

__all__ = ["solver"]

rules.Rummikub.words = words
register(
    rules.Rummikub,
    players=range(2, 5),
    title=_("Rummikub"),
    credit=_("Invented by Ephraim Hertzano; the rules are after Pressman's edition of 1998"),
    options={
        "rack": Number(_("Tiles dealt to each player"), 14, low=14, high=16, step=2),
        "opening": Number(_("Points needed to open"), 30, low=0, high=100),
        "opening_sets": Choice(
            _("An opening is"),
            "several",
            choices={"several": _("one set or several"), "one": _("a single set")},
        ),
        "games": Number(_("Games in the match"), 1, low=1, high=12),
        "blocked": Choice(
            _("If nobody can lay, the winner has"),
            "lowest_value",
            choices={"fewest_tiles": _("the fewest tiles"), "lowest_value": _("the lowest total")},
        ),
    },
    rulebook=RULEBOOK,
    bots={"simple": bots.simple, "careful": bots.careful, "strong": Strong(bots.careful)},
    parts={
        "usual_players": ("Ana", "Ben", "Cy"),
        "setup": {
            "racks": setup.Racks(_("Racks")),
            "table": setup.Sets(_("Sets on the table")),
            "pool": setup.Pool(_("Pool")),
            "opened": Players(_("Players who have opened")),
            "passes": Number(_("Passes in a row"), low=0, high=3),
            "scores": NumberEach(_("Scores"), low=-99_999, high=99_999),
            "game_number": Number(_("Game of the match"), low=1, high=12),
        },
        "begin": setup.begin,
        "phases": {
            "setup": _("Deal"),
            "opening": _("Opening"),
            "lay": _("Lay and rearrange"),
            "draw": _("Draw"),
            "end": _("Score"),
        },
        "unsaid_in_files": {"blocked": "fewest_tiles"},
    },
)
GAME = find("rummikub")
