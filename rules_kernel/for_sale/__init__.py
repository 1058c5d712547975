"""For Sale. Its exact odds are in `rules_kernel.for_sale.odds`."""

from rules_kernel.authoring.registration import register
from rules_kernel.coach.judges import Strong
from rules_kernel.fields import (
    Choice,
    Each,
    Number,
    NumberEach,
    NumbersEach,
    Player,
    Players,
    Several,
)
from rules_kernel.for_sale import bots, odds, rules, setup, words
from rules_kernel.for_sale.pieces import LARGEST_CHEQUE, MOST_COINS, MOST_HELD, MOST_ROUNDS
from rules_kernel.for_sale.rulebook import RULEBOOK
from rules_kernel.game import find
from rules_kernel.text import _

__all__ = ["odds"]

_PROPERTY = Number(_("Property"), low=1, high=30)
_CARD = Number(_("On the table"), low=0, high=LARGEST_CHEQUE)

rules.ForSale.words = words
register(
    rules.ForSale,
    players=range(3, 7),
    title=_("For Sale"),
    credit=_("Designed by Stefan Dorra"),
    options={
        "edition": Choice(
            _("Edition"),
            "auctioneer",
            choices={
                "auctioneer": _("A seller auctions one at a time"),
                "published": _("Published: all at once"),
            },
        ),
        "pay_to": Choice(
            _("With a seller, the winner pays"),
            "seller",
            choices={"seller": _("The seller"), "bank": _("The bank")},
        ),
        "refund": Choice(
            _("Published: the half that comes back is"),
            "down",
            choices={"down": _("Rounded down"), "up": _("Rounded up")},
        ),
        "coins": Number(_("Coins each at the start"), low=0, high=MOST_COINS),
        "rounds": Number(_("Rounds of buying"), low=1, high=MOST_ROUNDS),
        "cheques": odds.DECK,
    },
    rulebook=RULEBOOK,
    bots={"simple": bots.simple, "careful": bots.careful, "strong": Strong(bots.careful)},
    parts={
        "usual_players": ("Ana", "Ben", "Cy"),
        "setup": {
            "coins": NumberEach(_("Coins"), low=0, high=MOST_HELD),
            "properties": NumbersEach(_("Properties"), low=1, high=30),
            "cheques": NumbersEach(_("Cheques"), low=0, high=LARGEST_CHEQUE),
            "table": Several(_CARD.label, entry=_CARD, most=6),
            "seller": Player(_("Seller")),
            "lot": _PROPERTY,
            "bids": NumberEach(_("Bids"), low=0, high=MOST_HELD),
            "passed": Players(_("Players who have passed")),
            "bought": Each(_("Bought this round"), entry=_PROPERTY, or_none=True),
            "paid": NumberEach(_("Paid this round"), low=0, high=MOST_HELD),
            "paid_to": Each(_("Paid this round"), entry=Player(_("Seller")), or_none=True),
            "sealed": Each(_("Laid face down"), entry=_PROPERTY, or_none=True),
        },
        "begin": setup.begin,
        "phases": {"buy": _("Buy properties"), "sell": _("Sell them"), "end": _("Count up")},
    },
)
GAME = find("for_sale")
