"""Undo for what a teacher removes. The class's file keeps it, so an offer outlasts a restart."""

from collections.abc import Callable

from rules_explorer.ui.panel import Panel
from rules_explorer.ui.undo import Offer, Undo

Offers = dict[str, tuple[float, Offer]]


class ClassUndo(Undo):
    """`offers` lists what the class holds back, each with the time of its removal."""

    def __init__(self, panel: Panel, offers: Callable[[], Offers]) -> None:
        super().__init__(panel)
        self._list_offers = offers

    def announce(self, key: str) -> None:
        self._announced = key

    def _offers(self) -> Offers:
        return dict(sorted(self._list_offers().items(), key=lambda pair: pair[1][0]))
