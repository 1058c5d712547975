"""The plain scripts that come first on a page: one for old phones, and one for leaving."""

from markupsafe import Markup

from rules_explorer.ui.page.scripts import as_json, asset
from rules_kernel.text import _


def greeting() -> Markup:
    """It goes at the top of the page's body."""
    too_old = _(
        "This browser is too old for the lesson. Update it, use another one, or share a phone."
    )
    call = f"greetOldBrowser({as_json(str(too_old))});"
    first, second = asset("ui/page/old_browsers.js") + call, asset("ui/page/leaving.js")
    return Markup(f"<script>{first}</script><script>{second}</script>")
