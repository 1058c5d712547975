"""What is wrong with a form, said beside the field and in the form's own words."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from markupsafe import Markup

from rules_explorer.ui.controls import column, html
from rules_explorer.ui.page.line import element
from rules_kernel import RulesError
from rules_kernel.errors import Place
from rules_kernel.text import Text, _

ANYWHERE = ""  # the key of what is no one field's fault
SECTIONS = "setup", "players", "deck", "deck.cards"  # of a file; a form has none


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

    def tell(self, key: object, reason: Text) -> Told:
        """Shows it. The caller may raise what comes back, to stop reading the form."""
        self.clear()
        plain = _without_section(reason)
        said, first = str(plain), plain.fields.get("place", plain.fields.get("path"))
        if not first or isinstance(first, Text):  # a file's name keeps its case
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


def _without_section(reason: Text) -> Text:
    place, rest = reason.fields.get("place"), reason.fields.get("reason")
    if place in SECTIONS and isinstance(rest, Text):
        return rest
    return reason.fill(place=_without_section(place)) if isinstance(place, Text) else reason


def reworded(reason: Text, labels: Mapping[str, Text]) -> tuple[list[str], Text]:
    """Give the keys that a reason names, and the reason with the form's labels in their places."""
    keys = []
    for name, field in reason.fields.items():
        if isinstance(field, Text):
            inner, field = reworded(field, labels)
            keys += inner
        elif isinstance(field, Place) and field.key_and_part()[0] in labels:
            key, part = field.key_and_part()
            keys.append(key)
            field = (_("“{field}” for {part}") if part else _("“{field}”")).fill(
                field=labels[key], part=part
            )
        reason = reason.fill(**{name: field})
    return keys, reason
