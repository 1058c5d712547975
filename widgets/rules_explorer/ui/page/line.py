"""How Python and our scripts talk.

anywidget drops a widget whose script has not started in two seconds, as happens on a slow phone. So
one anywidget only starts the scripts. They define HTML elements such as <rx-overlay>, and each
element talks over a plain widget, which has no such deadline.
"""

from collections.abc import Iterable
from importlib.resources import files

import anywidget
import ipywidgets as widgets
import traitlets
from markupsafe import Markup

from rules_explorer.ui.lean import HTML, Lean
from rules_explorer.ui.page import lost_server

SCRIPTS = ["elements", "store", "page", "panel", "overlay", "files", "progress", "hand_in"]
SCRIPTS += ["copy", "lost_server", "in_view", "graph", "contents", "undo", "sending"]
STYLES = ["ui/style.css", "ui/board.css", "course/course.css", "ui/page/ways.css"]
STYLES += ["ui/page/progress.css", "ui/page/lost_server.css", "explorer/review.css"]
STYLES += ["learn/rulebook.css", "learn/what_if.css", "at_table/at_table.css", "course/lessons.css"]


def asset(name: str) -> str:
    return files("rules_explorer").joinpath(name).read_text(encoding="utf-8")


def script(names: Iterable[str]) -> str:
    """The files share one scope, since a script that a widget brings cannot import another."""
    return "\n".join(asset(f"ui/page/{name}.js") for name in names)


class Line(widgets.Widget):  # type: ignore[misc]
    """Carries messages and traits, and shows nothing."""


def element(name: str, inside: Markup | str = "", **data: object) -> Markup:
    attributes = Markup().join(Markup(' data-{}="{}"').format(*pair) for pair in data.items())
    return Markup("<rx-{0}{1}>{2}</rx-{0}>").format(name, attributes, inside)


class Linked(HTML):
    """An element with a line to the kernel."""

    def __init__(self, name: str, line: Line, inside: Markup | str = "", **data: object) -> None:
        super().__init__(element(name, inside, line=line.model_id, **data))
        self.line = line

    def close(self) -> None:
        self.line.close()
        super().close()


class Starter(Lean, anywidget.AnyWidget):
    _css = "".join(map(asset, STYLES))
    # In JupyterLab several notebooks share one window, and the first defines the elements.
    _esm = (
        f"if (!globalThis.joinRulesExplorer) {{ {script(SCRIPTS)} }}\n"
        "export default { initialize: ({ model }) => { joinRulesExplorer(model); } };"
    )
    line = traitlets.Unicode().tag(sync=True)
    account = traitlets.Unicode().tag(sync=True)
    if_lost = traitlets.Dict(allow_none=True).tag(sync=True)


def start_scripts(line: Line, account: str) -> str:
    return Starter(line=line.model_id, account=account, if_lost=lost_server.words()).model_id
