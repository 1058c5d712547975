"""What lost_server.js says when a page has lost its server."""

import os
import sys

from rules_kernel import languages
from rules_kernel.text import _, right_to_left


def binder_link() -> str:
    """On Binder, the address that starts another server like this one."""
    request = os.environ.get("BINDER_PERSISTENT_REQUEST")
    return f"{os.environ.get('BINDER_LAUNCH_HOST', '')}{request}" if request else ""


def words() -> dict[str, str] | None:
    if sys.platform == "emscripten":  # the static site has no server to lose
        return None
    if binder := binder_link():
        lost = _(
            "The server is not answering. Binder stops one that is left idle, and it does not come "
            "back. Download your work if you need it, then start again."
        )
    else:
        lost = _(
            "The server is not answering. Your work is kept, and this page will carry on by itself "
            "when the server is back."
        )
    said = {
        "lost": lost,
        "unsent": _("Not handed in yet. It is sent by itself when the server answers."),
        "again": _("Start again on Binder"),
        "resting": _("This page has stopped running. Your work is kept."),
        "carryOn": _("Carry on"),
        "returning": _("Carrying on…"),
        "rerun": _("This notebook has a new kernel. To carry on, choose Run > Run All Cells."),
    }
    return {
        **{key: str(text) for key, text in said.items()},
        "binder": binder,
        "language": languages.in_use(),
        "direction": "rtl" if right_to_left() else "ltr",
    }
