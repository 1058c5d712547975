"""How far the visitor is, for the start page."""

import json

from markupsafe import Markup

from rules_explorer.ui.page.line import element
from rules_kernel import languages
from rules_kernel.game import shipped_games
from rules_kernel.text import Text, _


def in_this_language(notebook: str) -> str:
    code = languages.in_use()
    return notebook if code == languages.ENGLISH else f"{code}/{notebook}"


def progress(
    notebook: str, title: Text | str, told: Text | None, share: float | None = None, query: str = ""
) -> dict[str, object]:
    """To keep in the store. With nothing `told`, the notebook leaves the list."""
    entry: dict[str, object] = {"title": str(title), "told": str(told), "share": share}
    words = entry["words"] = {}  # since the start page may be in another language than the work
    for code in languages.codes() if told else ():
        with languages.using(code):
            words[code] = str(title), str(told)
    return {f"progress/{notebook}": told and entry | ({"query": query} if query else {})}


def listing(**where: str) -> Markup:
    """progress.js fills it in."""
    top = "../" * in_this_language("").count("/")
    words = {"heading": _("Where you left off"), "onward": _("Continue"), "more": _("Earlier")}
    words |= {"today": _("One thing for today"), "daily": _("Today's puzzle"), "go": _("Try it")}
    words["again"] = _("A move to try again")
    pages = {
        id: [in_this_language(f"{id}_puzzles.ipynb"), str(game.title)]
        for id, game in shipped_games().items()
    }
    return element(
        "progress",
        "",
        **words,
        games=json.dumps(pages),
        top=top,
        language=languages.in_use(),
        **where,
    )
