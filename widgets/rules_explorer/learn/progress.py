"""The start page's list of what the learner has begun."""

from rules_explorer.ui.controls import html
from rules_explorer.ui.page.progress import listing
from rules_explorer.ui.panel import Panel
from rules_kernel.text import _


class Progress(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.lay_out(html(listing()))

    def __repr__(self) -> str:
        return str(_("To see where you left off, choose Run > Run All Cells in the menu."))
