"""The script that comes first on a page, for the sake of old phones."""

from markupsafe import Markup

from rules_explorer.ui.page.scripts import as_json, asset
from rules_kernel.text import _


def greeting() -> Markup:
    """It goes at the top of the page's body."""
    too_old = _(
        "This browser is too old for the lesson. Update it, use another one, or share a phone."
    )
    call = f"greetOldBrowser({as_json(str(too_old))});"
    return Markup(f"<script>{asset('ui/page/old_browsers.js')}{call}</script>")
