"""For Sale on screen."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from rules_explorer.for_sale import advice, board, lesson
from rules_explorer.for_sale.editions import SideBySide, WhichEdition
from rules_explorer.kit import Kit
from rules_explorer.panel import Panel

LAB_NAMES = ("worth", "cheques", "sale", "overbidding")


def _lab(name: str, edition: str) -> Panel:
    from rules_explorer.for_sale.lab import LABS  # the charting library is slow to load

    return LABS[name](edition)


def _kit(options: Mapping[str, Any]) -> Kit:
    edition = options["edition"]
    published = edition == "published"
    return Kit(
        board=board.board,
        odds=advice.chances,
        tasks=lesson.PUBLISHED_TASKS if published else lesson.SELLER_TASKS,
        questions=lesson.PUBLISHED_QUESTIONS if published else lesson.SELLER_QUESTIONS,
        examples=lesson.PUBLISHED_EXAMPLES if published else lesson.SELLER_EXAMPLES,
        labs={name: partial(_lab, name, edition) for name in LAB_NAMES} | {"editions": SideBySide},
        box=WhichEdition,
        suited_to=_kit,
        rule_examples=lesson.PUBLISHED_RULE_EXAMPLES if published else {},
    )


KIT = _kit({"edition": "auctioneer"})
