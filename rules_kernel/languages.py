"""Choosing the language of all text for people. Each but English is a file in `catalogues/`."""

import gettext
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from rules_kernel import text
from rules_kernel.spelling import pick
from rules_kernel.text import _

CATALOGUES = Path(__file__).parent / "catalogues"
ENGLISH = "en"
ENTRY = re.compile(
    r"^(#,.*fuzzy.*\n(?:#.*\n)*)?(?:msgctxt (.*)\n)?msgid (.*)\n((?:msg.*\n)+)", re.M
)


class Catalogue(gettext.NullTranslations):
    """A language's `.po` file, read as it stands, so that no compiled copy can be out of date."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        source = path.read_text("utf-8-sig").replace('"\n"', "") + "\n"
        self.code = path.stem.replace("_", "-")
        self.form_for = gettext.c2py(source.partition("plural=")[2].partition(";")[0])
        self.forms: dict[tuple[str, str], list[str]] = {}
        for is_fuzzy, context, english, rest in ENTRY.findall(source):
            forms = [*map(json.loads, re.findall(r'msgstr\S* (".*)', rest))]
            if all(forms) and not is_fuzzy:
                self.forms[json.loads(context or '""'), json.loads(english)] = forms

    def gettext(self, message: str) -> str:
        return self.pgettext("", message)

    def pgettext(self, context: str, message: str) -> str:
        return self.forms.get((context, message), [message])[0]

    def ngettext(self, one: str, many: str, n: int) -> str:
        forms = self.forms.get(("", one))
        return forms[self.form_for(n)] if forms else super().ngettext(one, many, n)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.NullTranslations() if code == ENGLISH else Catalogue(CATALOGUES / f"{code}.po")


def codes() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


def use(code: str) -> None:
    text.reader.get().catalogue = _catalogue(pick(code, codes(), "language"))


@contextmanager
def using(code: str) -> Iterator[None]:
    """For a moment, whatever the reader's own language is."""
    with text.read_by(text.Reader()):
        use(code)
        yield


def in_use() -> str:
    """The language's code, as HTML's `lang` wants it."""
    return getattr(text.reader.get().catalogue, "code", ENGLISH)


def others() -> list[tuple[str, str]]:
    """The code of each language that is not in use, and its name for itself."""
    found = []
    for code in sorted(set(codes()) - {in_use()}):
        with using(code):
            # Translators: the name of your own language, not the word for English.
            found.append((code, str(_("English"))))
    return found
