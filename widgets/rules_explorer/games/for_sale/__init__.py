"""For Sale on screen."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from rules_explorer.explorer.kit import Kit, when_opened, wording
from rules_explorer.games.for_sale import advice, board, editing, lesson
from rules_explorer.games.for_sale.editions import EDITIONS, SideBySide, WhichEdition
from rules_kernel.text import _

LABS = {
    "worth": when_opened("for_sale.lab:WorthLab"),
    "cheques": when_opened("for_sale.lab:ChequeLab"),
    "sale": when_opened("for_sale.lab:SaleLab"),
    "overbidding": when_opened("for_sale.lab:OverbiddingLab"),
    "story": when_opened("for_sale.story:story"),
}


def _kit(options: Mapping[str, Any]) -> Kit:
    edition = options["edition"]
    published = edition == "published"
    return Kit(
        board=board.board,
        editing=editing.editing,
        habits=_(
            "It bids what a property is worth to it, and sells high when cheques differ most."
        ),
        odds=advice.chances,
        preview=advice.preview,
        spoken=wording(
            offer=_("offer {what}"),
            bid=_("bid {what}"),
            sell=_("sell {what}"),
            **{"pass": _("pass")},
        ),
        tasks=lesson.PUBLISHED_TASKS if published else lesson.SELLER_TASKS,
        questions=lesson.PUBLISHED_QUESTIONS if published else lesson.SELLER_QUESTIONS,
        examples=lesson.PUBLISHED_EXAMPLES if published else lesson.SELLER_EXAMPLES,
        labs={name: partial(lab, edition) for name, lab in LABS.items()} | {"editions": SideBySide},
        editions=EDITIONS,
        box=WhichEdition,
        suited_to=_kit,
        heeds=dict.fromkeys(["", "editions", *LABS], ("edition",)),
        rule_examples=lesson.PUBLISHED_RULE_EXAMPLES if published else {},
    )


KIT = _kit({"edition": "auctioneer"})
