"""Escape from the Fire. Its exact odds are in `rules_kernel.fire.odds`."""

from dataclasses import replace
from functools import partial

from rules_kernel.authoring.registration import register
from rules_kernel.coach.judges import Strong
from rules_kernel.fields import (
    Choice,
    Each,
    Flag,
    Number,
    NumberEach,
    Player,
    RisingNumbers,
    Several,
)
from rules_kernel.fire import bots, odds, rules, setup, words
from rules_kernel.fire.pieces import (
    ANY_OVEN,
    BONUS,
    BOX,
    FACES,
    HIGHEST_PRIZE,
    MOST_CHIPS,
    MOST_COALS,
    PACT_PRICE,
)
from rules_kernel.fire.rulebook import RULEBOOK
from rules_kernel.game import find
from rules_kernel.text import _

__all__ = ["odds"]

_prize = partial(Number, low=0, high=HIGHEST_PRIZE, step=10)
_BET = Number(_("Bet"), low=0, high=MOST_CHIPS, step=10)
_COAL = Choice(_("Coals drawn"), choices={face: face for face in FACES})

rules.Fire.words = words
register(
    rules.Fire,
    players=range(2, 7),
    title=_("Escape from the Fire"),
    credit=_("Auf Teufel komm raus, by Tanja and Sara Engel, published by Zoch"),
    options={
        "goal": Number(_("Chips that end the game"), 1600, low=1, high=MOST_CHIPS),
        "refill_at": Number(_("Refill with this many coals left"), 19, low=0, high=MOST_COALS),
        "track": RisingNumbers(
            _("Marks on the track"),
            (200, 300, 500, 800, 1200, 1600),
            low=60,
            high=MOST_CHIPS,
            step=10,
            most=8,
        ),
        "shared_lowest_pact": Flag(_("Players who share 0-50 all have a pact"), True),
        "oven": replace(ANY_OVEN, label=_("Coals in a full oven"), default=BOX),
        "haul_bonus": _prize(_("Bonus for the best haul"), BONUS),
        "coals_bonus": _prize(_("Bonus for the most coals"), BONUS),
        "double_pay": Flag(_("Double pay for the highest bet"), True),
        "pact_price": _prize(_("What a pact is paid"), PACT_PRICE),
    },
    rulebook=RULEBOOK,
    bots={"simple": bots.simple, "careful": bots.careful, "strong": Strong(bots.careful)},
    parts={
        "usual_players": ("Ana", "Ben", "Cy"),
        "setup": {
            "chips": NumberEach(_("Chips"), low=0, high=MOST_CHIPS, step=10),
            "oven": ANY_OVEN,
            "bets": Each(_("Bets"), entry=_BET, or_none=True),
            "coals": Each(_COAL.label, entry=Several(_COAL.label, entry=_COAL, most=MOST_COALS)),
            "drawer": Player(_("Drawing now")),
        },
        "begin": setup.begin,
        "phases": {
            "bet": _("Bet"),
            "draw": _("Draw coals"),
            "bet_result": _("Score"),
            "track": _("Move pawns"),
        },
        "caution": words.caution,
    },
)
GAME = find("fire")
