"""The script that comes first on a page, for the sake of old phones."""

import json

from markupsafe import Markup

from rules_explorer.ui.page.line import script
from rules_kernel.text import _


def greeting() -> Markup:
    """It goes at the top of the page's body."""
    too_old = _(
        "This browser is too old for the lesson. Update it, use another one, or share a phone."
    )
    call = f"greetOldBrowser({json.dumps(str(too_old))});"
    return Markup(f"<script>{script(['old_browsers'])}{call}</script>")
