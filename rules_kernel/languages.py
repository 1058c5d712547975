"""Choosing the language of all text for people. Each but English is a file in `catalogues/`."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rules_kernel import text
from rules_kernel.spelling import pick
from rules_kernel.text import _

CATALOGUES = Path(__file__).parent / "catalogues"
ENGLISH = "en"


def codes() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.mo"))]


def use(code: str) -> None:
    code = pick(code, codes(), "language")
    if code == ENGLISH:
        text.reader.get().catalogue = gettext.NullTranslations()
        return
    with (CATALOGUES / f"{code}.mo").open("rb") as file:
        text.reader.get().catalogue = gettext.GNUTranslations(file)


@contextmanager
def using(code: str) -> Iterator[None]:
    """For a moment, whatever the reader's own language is."""
    with text.read_by(text.Reader()):
        use(code)
        yield


def in_use() -> str:
    """The language's code, as HTML's `lang` wants it."""
    return text.reader.get().catalogue.info().get("language", ENGLISH).replace("_", "-")


def others() -> list[tuple[str, str]]:
    """The code of each language that is not in use, and its name for itself."""
    found = []
    for code in sorted(set(codes()) - {in_use()}):
        with using(code):
            # Translators: the name of your own language, not the word for English.
            found.append((code, str(_("English"))))
    return found
