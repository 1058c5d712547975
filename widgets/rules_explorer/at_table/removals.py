"""All that one tap can take off the table, and how each thing is put back."""

from functools import partial
from typing import Any
from uuid import uuid4

from rules_explorer.at_table.guide import Pad, Round
from rules_explorer.at_table.sitting import Sitting
from rules_explorer.ui.panel import Panel
from rules_explorer.ui.undo import KeptUndo, Offer
from rules_kernel.text import _, ngettext

OF_A_PAD = "id", "names", "count", "agreed", "rounds", "draft"


class Removals:
    """Each pad has an `id`, so that a round goes back only to the pad that it came from."""

    def __init__(self, panel: Panel, sitting: Sitting, pad: Pad | None) -> None:
        self.sitting, self.pad = sitting, pad
        self.undo = KeptUndo(panel, f"removed/{sitting.prefix}", self._offer_for)

    def clear_ticks(self) -> None:
        if ticks := self.sitting.get("ticks"):
            self.undo.keep({"kind": "ticks", "ticks": ticks, "count": self.sitting.count()})
            self.sitting.keep(ticks=None)

    def cancel_draft(self) -> None:
        if draft := self._changed_draft():
            corrects = [*self.sitting.rounds(), None][draft["number"]]
            self._keep_part("draft", draft | {"corrects": corrects})
        self.sitting.keep(draft=None)

    def remove_round(self) -> None:
        """Remove the finished round that is being edited."""
        draft, rounds = self.sitting.get("draft"), self.sitting.rounds()
        if draft and draft["number"] < len(rounds):
            number = draft["number"]
            self._keep_part("round", {"number": number, "round": rounds.pop(number)})
            self.sitting.keep(rounds=rounds, draft=None)

    def clear_pad(self, kind: str = "pad") -> None:
        if self.sitting.rounds() or self._changed_draft():
            self.undo.keep({"kind": kind, "pad": {key: self.sitting.get(key) for key in OF_A_PAD}})
        self.sitting.keep(id=uuid4().hex, rounds=None, draft=None, naming=True)

    def _changed_draft(self) -> dict[str, Any] | None:
        """The draft, if anything in it would be missed."""
        draft: dict[str, Any] = self.sitting.get("draft") or {}
        entries = draft.get("round", {})
        if not entries or entries in self.sitting.rounds()[draft["number"] :][:1]:
            return None
        columns = (column for column in entries.values() if isinstance(column, list))
        return draft if any(map(any, columns)) else None

    def _keep_part(self, kind: str, part: dict[str, Any]) -> None:
        self.undo.keep(part | {"kind": kind, "of": self._this_pad()})

    def _this_pad(self) -> list[object]:
        return [self.sitting.get("id"), len(self.sitting.get("names") or ())]

    def _offer_for(self, removed: dict[str, Any]) -> Offer | None:
        kind = removed["kind"]
        if kind == "ticks":
            return Offer(_("The ticks were cleared."), partial(self._put_back_ticks, removed))
        if kind in ("pad", "later pad"):
            count = len(removed["pad"]["rounds"] or ())
            said = ngettext(
                "A pad with {n} round was cleared.", "A pad with {n} rounds was cleared.", count
            )
            if kind == "later pad":
                said = _("The other pad was put aside.")
            return Offer(said, partial(self._put_back_pad, removed["pad"]))
        if not self.pad or removed["of"] != self._this_pad():
            return None
        heading = self.pad.heading.fill(number=removed["number"] + 1)
        if kind == "round":
            put_back = partial(self._put_back_round, removed["number"], removed["round"])
            return Offer(_("“{round}” was removed.", round=heading), put_back)
        said = _("What you entered for “{round}” was cancelled.", round=heading)
        return Offer(said, partial(self._put_back_draft, removed))

    def _put_back_ticks(self, removed: dict[str, Any]) -> None:
        if removed["count"] != self.sitting.count():
            self.clear_ticks()
        ticks = sorted({*removed["ticks"], *(self.sitting.get("ticks") or ())})
        self.sitting.keep(ticks=ticks, count=removed["count"], tab="setup")

    def _put_back_pad(self, pad: dict[str, Any]) -> None:
        self.clear_pad("later pad")
        self.sitting.keep(**pad, naming=None, tab="pad")

    def _put_back_round(self, number: int, entries: Round) -> None:
        rounds, draft = self.sitting.rounds(), self.sitting.get("draft")
        number = min(number, len(rounds))
        rounds.insert(number, entries)
        if draft and draft["number"] >= number:
            draft = draft | {"number": draft["number"] + 1}
        self.sitting.keep(rounds=rounds, draft=draft, naming=None, tab="pad")

    def _put_back_draft(self, removed: dict[str, Any]) -> None:
        """It becomes a new round, unless the round that it was correcting is as it was."""
        self.cancel_draft()
        rounds = self.sitting.rounds()
        same = [n for n, entries in enumerate(rounds) if entries == removed["corrects"]]
        number = min(same, key=lambda n: abs(n - removed["number"]), default=len(rounds))
        draft = {key: removed[key] for key in ("round", "lit") if key in removed}
        self.sitting.keep(draft=draft | {"number": number}, naming=None, tab="pad")
