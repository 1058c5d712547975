"""The bar at the top of every page, which leads home and to the game's other pages."""

import posixpath
import re
from collections.abc import Callable
from pathlib import PurePosixPath

from markupsafe import Markup

from rules_explorer.ui.page.progress import in_this_language
from rules_kernel import languages
from rules_kernel.game import shipped_games
from rules_kernel.text import Text, _, pgettext, right_to_left

START_PAGE = "start.ipynb"
# By the end of the notebook's name.
WAYS = {
    "": _("Learn"),
    "_play": pgettext("page", "Play"),
    "_puzzles": _("Puzzles"),
    "_rules": _("Rules"),
    "_lab": _("Odds"),
    "_table": _("At the table"),
}
BAR = Markup(
    '<nav class="{css}" dir="{direction}"><a class="rx-home" href="{home}">{all}</a>{ways}</nav>'
)


def language_of(notebook: str) -> str:
    folder = PurePosixPath(re.sub("/(course|projects)$", "", posixpath.dirname(notebook))).name
    return folder if folder in languages.codes() else languages.ENGLISH


def _ways_from(notebook: str) -> dict[str, Text]:
    path = PurePosixPath(notebook)
    if path.parent.name == "course":
        return {in_this_language("course/index.ipynb"): _("All lessons")}
    for game in shipped_games():
        if path.stem in (game + end for end in WAYS):
            return {in_this_language(f"{game}{end}.ipynb"): label for end, label in WAYS.items()}
    return {}


def bar(notebook: str, address: Callable[[str], str] | None = None) -> Markup:
    """Plain HTML, so that it works in a notebook that has not been run. ways.css dresses it.

    Notebooks are named from the top of the lessons folder. `address` gives the link to one.
    """
    folder = posixpath.dirname(notebook) or "."
    link = address or (lambda target: posixpath.relpath(target, folder))
    ways = Markup().join(
        Markup("<span> · </span><b>{}</b>").format(label)
        if target == notebook
        else Markup('<span> · </span><a href="{}">{}</a>').format(link(target), label)
        for target, label in _ways_from(notebook).items()
    )
    return BAR.format(
        css="rx-ways rx-parts" if PurePosixPath(notebook).stem in shipped_games() else "rx-ways",
        direction="rtl" if right_to_left() else "ltr",
        home=link(in_this_language(START_PAGE)),
        all=_("All the games"),
        ways=ways,
    )


def words() -> dict[str, str]:
    """For page/parts.js."""
    said = {"contents": _("Contents"), "first": _("First steps"), "next": _("Next")}
    return {key: str(text) for key, text in said.items()}
