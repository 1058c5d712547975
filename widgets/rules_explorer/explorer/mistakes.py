"""What is wrong with a form, said beside the field and in the form's own words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from markupsafe import Markup

from rules_explorer.ui.controls import column, html
from rules_explorer.ui.page.line import element
from rules_kernel import RulesError
from rules_kernel.text import Text, _, shown_name

ANYWHERE = ""  # the key of what is no one field's fault
OPEN, CLOSE = "\N{LEFT-TO-RIGHT ISOLATE}?", "\N{POP DIRECTIONAL ISOLATE}?"
SECTION = re.compile(f"^{OPEN}(?:setup|players|deck(?:\\.cards)?){CLOSE}: ")


class Told(RulesError):
    """A mistake that the form has shown already."""


class Mistakes:
    """A place for a message under each field. One shows at a time."""

    def __init__(self) -> None:
        self._places: dict[object, Any] = {}

    def place(self, key: object = ANYWHERE) -> Any:
        return self._places.setdefault(key, html(css="rx-mistake"))

    def under(self, key: object, field: Any) -> Any:
        return column([field, self.place(key)], "rx-field")

    def clear(self) -> None:
        for place in self._places.values():
            place.value = ""

    def tell(self, key: object, reason: Text, reworded: str = "") -> Told:
        """Shows it. The caller may raise what comes back, to stop reading the form."""
        self.clear()
        said = SECTION.sub("", reworded or str(reason))
        if not re.match(r"[^:]*\.\w+[:,]", said):  # a file's name keeps its case
            said = said[:1].upper() + said[1:]
        self._places[key].value = element("in-view", Markup('<p role="alert">{}</p>').format(said))
        return Told(reason)

    @contextmanager
    def at(self, key: object) -> Iterator[None]:
        """Whatever the kernel refuses in here is this field's fault."""
        try:
            yield
        except Told:
            raise
        except RulesError as error:
            raise self.tell(key, error.reason) from None


def reworded(
    reason: Text, labels: Mapping[str, Text], players: Sequence[str]
) -> tuple[list[str], str]:
    """The keys that a reason names, as a file would have them, and the reason with their labels."""
    names = "|".join(map(re.escape, players))
    place = (
        f"{OPEN}(?:setup|options)\\.({'|'.join(labels)})\\b(?:\\.(\\w+)| \\(({names})\\))?{CLOSE}"
    )
    keys = []

    def label(found: re.Match[str]) -> str:
        keys.append(found[1])
        if part := found[2] or found[3]:
            return str(_("“{field}” for {part}", field=labels[found[1]], part=shown_name(part)))
        return str(_("“{field}”", field=labels[found[1]]))

    said = re.sub(place, label, str(reason))
    return keys, said
