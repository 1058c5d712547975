"""Run notebooks and store what a reader without a kernel should see.

python tools/refresh_notebooks.py [NOTEBOOK...]    (all of them if none is named)

A stored widget would show as an error where there is no kernel, so only its picture and its text
are kept. Each of our pages also gets its bar, as its first cell.
"""

import json
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from rules_explorer.course.model.lesson import IN_CODE
from rules_explorer.ui import ways
from rules_kernel import languages

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def with_bar(notebook: dict[str, Any], path: Path) -> dict[str, Any]:
    if path.name == ways.START_PAGE or not path.resolve().is_relative_to(NOTEBOOKS):
        return notebook
    name = path.resolve().relative_to(NOTEBOOKS).as_posix()
    with languages.using(ways.language_of(name)):
        bar = {"cell_type": "markdown", "id": "bar", "metadata": {}, "source": str(ways.bar(name))}
    return notebook | {"cells": [bar, *(cell for cell in notebook["cells"] if cell["id"] != "bar")]}


def refresh(path: Path) -> None:
    written = json.dumps(with_bar(json.loads(path.read_bytes()), path))
    notebook = nbformat.reads(written, as_version=4)  # type: ignore[no-untyped-call]
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute(cwd=path.parent)
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}} | {
        key: value for key, value in notebook.metadata.items() if key == "title"
    }
    for cell in notebook.cells:
        is_in_code = cell.cell_type == "code" and IN_CODE in cell.metadata.get("tags", ())
        if is_in_code and path.resolve().is_relative_to(NOTEBOOKS):  # it would give answers away
            cell.outputs, cell.execution_count = [], None
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    nbformat.write(notebook, path)  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.rglob("[!.]*.ipynb")):
        refresh(path)
