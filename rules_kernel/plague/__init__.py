"""Plague. Its exact odds are in `rules_kernel.plague.odds`, and `load_deck` reads a deck file."""

from rules_kernel.authoring.registration import register
from rules_kernel.coach.judges import Strong
from rules_kernel.fields import (
    Choice,
    Each,
    Flag,
    Number,
    NumberEach,
    Pieces,
    PiecesEach,
    Player,
    Several,
)
from rules_kernel.game import find
from rules_kernel.plague import bots, odds, rules, words
from rules_kernel.plague.pieces import SUIT_NAMES
from rules_kernel.plague.rulebook import RULEBOOK
from rules_kernel.plague.setup import DeckField, begin, load_deck
from rules_kernel.text import _

__all__ = ["load_deck", "odds"]

_SUIT = Choice(_("Suits shown to be lacking"), choices=SUIT_NAMES)

rules.Plague.words = words
register(
    rules.Plague,
    players=range(2, 5),
    title=_("Plague"),
    credit=_("From the Persian edition of Jason Glover's game (Grey Gnome Games, 2012)"),
    options={
        "win_by": Choice(
            _("The game is won with"),
            "rounds",
            choices={"rounds": _("Three rounds"), "points": _("50 points")},
        ),
        "fortress_any_time": Flag(_("The Fortress need not follow suit"), False),
        "deck": DeckField(_("Deck")),
    },
    rulebook=RULEBOOK,
    bots={"simple": bots.simple, "careful": bots.careful, "strong": Strong(bots.careful)},
    parts={
        "usual_players": ("Ana", "Ben", "Cy"),
        "setup": {
            "hands": PiecesEach(_("Hands")),
            "tops": PiecesEach(_("Top cards of the piles won")),
            "played": Pieces(_("Other cards played this round")),
            "scores": NumberEach(_("Scores"), low=-9999, high=9999),
            "rounds_won": NumberEach(_("Rounds won"), low=0, high=999),
            "trick": Pieces(_("The trick")),
            "cured": Pieces(_("The plague under the Priest")),
            "lacks": Each(
                _SUIT.label, entry=Several(_SUIT.label, entry=_SUIT, most=len(SUIT_NAMES))
            ),
            "dealer": Player(_("Dealer")),
            "round": Number(_("Round"), low=1, high=9999),
        },
        "begin": begin,
        "phases": {"deal": _("Deal"), "trick": _("Play tricks"), "score": _("Score the round")},
        "caution": words.caution,
    },
)
GAME = find("plague")
