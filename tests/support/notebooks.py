"""Reading the notebooks as files."""

import json

from tests.support.moves import ROOT

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def cells(notebook):
    return json.loads(notebook.read_text(encoding="utf-8"))["cells"]


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "".join("".join(cell["source"]) for cell in cells(path))
