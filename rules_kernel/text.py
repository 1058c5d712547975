"""Text for people: marked for gettext where it is written, translated when it is shown."""

import gettext
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from string import Formatter
from unicodedata import bidirectional


class Reader:
    """Whoever the text is for. `rules_kernel.languages.use` changes their catalogue."""

    catalogue = gettext.NullTranslations()


_ONLY_READER = Reader()  # unless a server has one for each page
reader = ContextVar("reader", default=_ONLY_READER)


@contextmanager
def read_by(someone: Reader) -> Iterator[None]:
    outer = reader.set(someone)
    try:
        yield
    finally:
        reader.reset(outer)


@dataclass(slots=True, eq=False)
class Text:
    """A whole sentence with named fields. `str()` translates it and fills them in."""

    template: str
    fields: Mapping[str, object]
    plural: str = ""
    context: str = ""

    def fill(self, **fields: object) -> "Text":
        return Text(self.template, {**self.fields, **fields}, self.plural, self.context)

    def __str__(self) -> str:
        catalogue = reader.get().catalogue
        if self.plural:
            template = catalogue.ngettext(self.template, self.plural, int(str(self.fields["n"])))
        elif self.context:
            template = catalogue.pgettext(self.context, self.template)
        else:
            template = catalogue.gettext(self.template)
        fields = {name: _shown(value) for name, value in self.fields.items()}
        if right_to_left():
            return _Isolating().vformat(template, (), fields)
        return template.format_map(fields)


def _(template: str, /, **fields: object) -> Text:
    return Text(template, fields)


def ngettext(one: str, many: str, n: int, /, **fields: object) -> Text:
    """A sentence whose wording depends on the number in its field `{n}`."""
    return Text(one, {"n": n, **fields}, many)


def pgettext(context: str, words: str, /) -> Text:
    """For a word with several meanings, such as Play."""
    return Text(words, {}, context=context)


def shown_name(name: str) -> str:
    """A name of ours, such as Ana, as this language writes it. Files keep the original."""
    return reader.get().catalogue.pgettext("name", name)


def right_to_left() -> bool:
    # Translators: "rtl" if the language is written from right to left, and otherwise "ltr".
    return reader.get().catalogue.gettext("ltr") == "rtl"


def runs_leftward(words: str) -> bool:
    return any(bidirectional(letter) in ("R", "AL") for letter in words)


def isolated(words: str) -> str:
    """In right-to-left text, marks that keep `R3 R4 R5`, `-4` or a Latin name in its own order."""
    if not right_to_left() or not words or words.isdigit() or runs_leftward(words):
        return words
    return f"\N{LEFT-TO-RIGHT ISOLATE}{words}\N{POP DIRECTIONAL ISOLATE}"


class _Isolating(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        return isolated(format(value, format_spec))


def _shown(value: object) -> object:
    if isinstance(value, dict) and all(isinstance(count, int) for count in value.values()):
        value = [_("{count}×{face}", count=n, face=face) for face, n in value.items() if n]
    if isinstance(value, list | tuple):
        items = str(_(", ")).join(isolated(str(_shown(item))) for item in value)
        # With only isolated items in it, a list has no direction of its own.
        return "\N{RIGHT-TO-LEFT MARK}" + items if right_to_left() else items
    if isinstance(value, str):
        return shown_name(value)
    return str(value) if isinstance(value, Text) else value
