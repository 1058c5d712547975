"""Pages whose prose is translated a paragraph at a time, through the catalogues.

The English notebook is the one source. `python -m tools.build_course` writes the others.
"""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rules_explorer.course.model.prose import translation_note
from rules_explorer.course.paper.notebooks import in_its_direction, opening_code
from rules_kernel.text import Text

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
PAGES = [*sorted(NOTEBOOKS.glob("*_lab.ipynb")), *sorted(NOTEBOOKS.glob("*_puzzles.ipynb"))]
PAGES.append(NOTEBOOKS / "course" / "teacher.ipynb")
PAGES += (NOTEBOOKS / f"projects/{name}.ipynb" for name in ("invent_a_game", "your_own_notebook"))
ITEM = re.compile(r"#+ |- |\d+\. ")


def _each_sentence(markdown: str, change: Callable[[str], str]) -> str:
    """Of a heading, a paragraph or an item of a list. HTML and tables stay as they are."""
    lines = []
    for block in markdown.split("\n\n"):
        if block.startswith(("<", "|")):
            lines.append(block)
        else:
            for item in re.split(rf"\n(?={ITEM.pattern})", block):
                sign = found[0] if (found := ITEM.match(item)) else ""
                lines.append(sign + change(" ".join(item.removeprefix(sign).split())))
        lines.append("")
    return "\n".join(lines).strip()


def _cells(path: Path) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    notebook = json.loads(path.read_bytes())
    cells = [cell | {"source": "".join(cell["source"])} for cell in notebook["cells"]]
    return notebook, [cell for cell in cells if cell["id"] != "bar"]


def sentences() -> list[str]:
    found = []

    def note(words: str) -> str:
        found.append(words)
        return words

    for notebook, cells in map(_cells, PAGES):
        note(notebook["metadata"]["title"])
        for cell in cells:
            if cell["cell_type"] == "markdown":
                _each_sentence(cell["source"], note)
    return found


def translated(path: Path) -> dict[str, Any]:
    """Into the language in use."""

    def said(english: str) -> str:
        return str(Text(english, {}))

    notebook, cells = _cells(path)
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    prose = [cell for cell in cells if cell["cell_type"] == "markdown"]
    imports, _gap, rest = code[0]["source"].partition("\n\n")
    code[0]["source"] = opening_code(imports, rest)
    for cell in code:
        cell |= {"outputs": [], "execution_count": None}
    for cell in prose:
        note = translation_note() * (cell is prose[-1])
        cell["source"] = in_its_direction(
            "\n\n".join([_each_sentence(cell["source"], said), *note])
        )
    metadata = notebook["metadata"] | {"title": said(notebook["metadata"]["title"])}
    return notebook | {"cells": cells, "metadata": metadata}
