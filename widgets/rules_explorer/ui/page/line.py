"""How Python and our scripts talk.

anywidget drops a widget whose script has not started in two seconds, as happens on a slow phone. So
one anywidget only starts the scripts. They define HTML elements such as <rx-overlay>, and each
element talks over a plain widget, which has no such deadline.
"""

import anywidget
import ipywidgets as widgets
import traitlets
from markupsafe import Markup

from rules_explorer.ui.lean import HTML, Lean
from rules_explorer.ui.page import lost_server
from rules_explorer.ui.page.scripts import asset, call

STYLES = ["ui/style.css", "ui/board.css", "course/course.css", "ui/page/ways.css"]
STYLES += ["ui/page/progress.css", "ui/page/lost_server.css", "explorer/review.css"]
STYLES += ["learn/rulebook.css", "learn/what_if.css", "at_table/at_table.css", "course/lessons.css"]
STYLES += ["course/diagrams.css", "explorer/detour.css"]
STYLES += ["learn/steps.css", "learn/story/story.css"]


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
    _esm = f"export default {{ initialize({{ model }}) {call('ui/page/widgets.js', 'model')} }};"
    line = traitlets.Unicode().tag(sync=True)
    account = traitlets.Unicode().tag(sync=True)
    if_lost = traitlets.Dict(allow_none=True).tag(sync=True)


def start_scripts(line: Line, account: str) -> str:
    return Starter(line=line.model_id, account=account, if_lost=lost_server.words()).model_id
