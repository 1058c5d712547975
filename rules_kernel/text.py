"""Text for people: marked for gettext where it is written, translated when it is shown."""

import gettext
from collections.abc import Mapping
from dataclasses import dataclass

catalogue = gettext.NullTranslations()


@dataclass(slots=True, eq=False)
class Text:
    """A whole sentence with named fields. `str()` translates it and fills them in."""

    template: str
    fields: Mapping[str, object]
    plural: str = ""

    def fill(self, **fields: object) -> "Text":
        return Text(self.template, {**self.fields, **fields}, self.plural)

    def __str__(self) -> str:
        if self.plural:
            template = catalogue.ngettext(self.template, self.plural, int(str(self.fields["n"])))
        else:
            template = catalogue.gettext(self.template)
        return template.format_map({name: _shown(value) for name, value in self.fields.items()})


def _(template: str, /, **fields: object) -> Text:
    return Text(template, fields)


def ngettext(one: str, many: str, n: int, /, **fields: object) -> Text:
    """A sentence whose wording depends on the number in its field `{n}`."""
    return Text(one, {"n": n, **fields}, many)


def _shown(value: object) -> object:
    if isinstance(value, list | tuple):
        return str(_(", ")).join(str(item) for item in value)
    return str(value) if isinstance(value, Text) else value
