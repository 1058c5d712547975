"""Which page of the site stands for a notebook. A plain page opens at once, so it comes first."""

from pathlib import PurePosixPath

from rules_explorer.ui import ways
from rules_explorer.ui.document import address
from rules_kernel import languages


def _named(stem: str, code: str) -> str:
    return stem if code == languages.ENGLISH else f"{stem}-{code}"


def rules_folder(code: str) -> str:
    return _named("rules", code)


def page_for(notebook: str) -> str:
    """From the top of the site."""
    path, code = PurePosixPath(notebook), ways.language_of(notebook)
    if path.name == ways.START_PAGE:
        return f"{_named('index', code)}.html"
    if path.stem.endswith("_rules"):
        return f"{rules_folder(code)}/{path.stem.removesuffix('_rules')}.html"
    return address(notebook)
