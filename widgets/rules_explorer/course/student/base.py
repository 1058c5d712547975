"""What the course's widgets share."""

from rules_explorer.ui.panel import Panel
from rules_kernel.text import _

NOT_RUNNING = _("To use this, open it in JupyterLab and choose Run > Run All Cells.")


class CoursePanel(Panel):
    waits_to_be_seen = False  # a student must be able to type and download with the server gone

    def __init__(self) -> None:
        super().__init__()
        self.widget.add_class("rx-course")

    def __repr__(self) -> str:
        return str(NOT_RUNNING)
