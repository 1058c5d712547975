"""Bring the translations up to date with the code, and list what is still to translate.

python -m tools.refresh_catalogues [CODE...]    (a new language's code starts its catalogue)

Fill in each empty `msgstr` in rules_kernel/catalogues/CODE.po, then run this again.
"""

import io
import re
import sys
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po

from rules_kernel.languages import CATALOGUES
from tools.translated_pages import sentences

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ROOT / "rules_kernel", ROOT / "widgets" / "rules_explorer"
MARKS = {**DEFAULT_KEYWORDS, "stated": None, "published": None, "assumed": None, "house": None}
# Babel warns of any f-string in `_()`, even one that only fills a field, as in `sum=f"…"`.
F_OF_A_FIELD = re.compile(rb'(?<=\w=)f(?=")')
# These are data in states and files, so no `_()` marks them. See `rules_kernel.text.shown_name`.
NAMES = (
    *("Ana", "Ben", "Cy", "Dara", "Eli", "Fay", "Blue", "Red", "Gordon", "Petra", "Lucy", "Saul"),
    *("Ali", "Bahram", "Sima", "Dariush", "Nima", "Bardia", "Sonia", "Ramin", "Kian", "devil"),
    *("Princess", "Alchemist", "Mercenary", "Stand-in deck", "Example deck"),
)


def marked() -> Catalog:
    """All the text in the code, with no line numbers, which would change at every edit."""
    found = Catalog()
    for name in NAMES:
        found.add(name, context="name")
    for path in (path for package in PACKAGES for path in sorted(package.rglob("*.py"))):
        source = io.BytesIO(F_OF_A_FIELD.sub(b"", path.read_bytes()))
        messages = extract("python", source, MARKS, comment_tags=["Translators:"])
        for _line, words, notes, context in messages:
            found.add(words, auto_comments=notes, context=context)
    for words in sentences():
        found.add(words)
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def updated(catalogue: Catalog) -> Catalog:
    catalogue.update(marked(), no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "95% interval" for one
    return catalogue


def faults(catalogue: Catalog) -> list[str]:
    return [f"{why}: {m.id!r}" for m in catalogue if m.id and (why := _fault(m))]


def _fault(message: Message) -> str:
    originals, translations = (
        [forms] if isinstance(forms, str) else list(forms or [""])
        for forms in (message.id, message.string)
    )
    if message.fuzzy or not all(translations):
        return "not translated"
    # Any form may use the plural's fields, and must use those that every English form has.
    needed, allowed = _fields(originals[0]) & _fields(originals[-1]), _fields(originals[-1])
    try:
        fit = all(needed <= _fields(form) <= allowed for form in translations)
    except ValueError:
        return "a brace is not closed"
    return "" if fit else "the {fields} differ"


def _fields(template: str) -> set[tuple[str, str | None]]:
    return {(name, spec) for _text, name, spec, _how in Formatter().parse(template) if name}


def refresh(path: Path) -> list[str]:
    new = Catalog(path.stem, project="Rules Explorer", header_comment="", fuzzy=False)
    catalogue = updated(read(path) if path.exists() else new)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, no_location=True, ignore_obsolete=True)
    return faults(catalogue)


if __name__ == "__main__":
    paths = [CATALOGUES / f"{code}.po" for code in sys.argv[1:]] or sorted(CATALOGUES.glob("*.po"))
    sys.exit("\n".join(f"{p.name}: {fault}" for p in paths for fault in refresh(p)) or None)
