"""Choosing the language of all text for people. Each but English is a file in `catalogues/`."""

import gettext
from pathlib import Path

from rules_kernel import text
from rules_kernel.spelling import pick

CATALOGUES = Path(__file__).parent / "catalogues"
ENGLISH = "en"


def use(code: str) -> None:
    files = {path.stem: path for path in sorted(CATALOGUES.glob("*.mo"))}
    code = pick(code, [ENGLISH, *files], "language")
    if code == ENGLISH:
        text.catalogue = gettext.NullTranslations()
        return
    with files[code].open("rb") as file:
        text.catalogue = gettext.GNUTranslations(file)


def in_use() -> str:
    """The language's code, as HTML's `lang` wants it."""
    return text.catalogue.info().get("language", ENGLISH).replace("_", "-")
