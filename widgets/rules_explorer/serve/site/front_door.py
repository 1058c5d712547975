"""The start notebook as a plain page, so that it opens at once."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import mistune
from markupsafe import Markup

from rules_explorer.serve.launch import START_PAGE
from rules_explorer.serve.site import rules
from rules_explorer.ui.document import LESSONS, address, write_page
from rules_explorer.ui.markup import joined
from rules_explorer.ui.page.line import asset, script
from rules_explorer.ui.page.progress import listing
from rules_kernel.game import games
from rules_kernel.text import _


class Links(mistune.HTMLRenderer):
    def link(self, text: str, url: str, title: str | None = None) -> str:
        is_lesson = url.endswith(".ipynb") and not urlsplit(url).netloc
        return super().link(text, address(url) if is_lesson else url, title)


def write(site: Path, lessons: Path) -> None:
    notebook = json.loads((lessons / START_PAGE).read_bytes())
    render = mistune.create_markdown(renderer=Links(escape=False))
    first, *others = (
        Markup(str(render("".join(cell["source"]))).replace(' src="', f' src="{LESSONS}/files/'))
        for cell in notebook["cells"]
        if cell["cell_type"] == "markdown"
    )
    links = [(f"{rules.FOLDER}/{game.id}.html", game.title) for game in games().values()]
    at_the_table = Markup("<nav><b>{}</b> {}</nav>").format(
        _("Just the rules:"), joined('<a href="{}">{}</a> ', links)
    )
    body = Markup().join([first, at_the_table, _progress(), *others])
    write_page(site / "index.html", notebook["metadata"]["title"], body)


def _progress() -> Markup:
    """As the notebook's code cell shows it, with no kernel to wait for."""
    code = script(["elements", "store", "progress"]) + 'store.open("");store.announce({});'
    page = Markup('<style>{}</style>{}<script type="module">{}</script>')
    where = address("").partition("?")[0]
    return page.format(Markup(asset("ui/page/progress.css")), listing(site=where), Markup(code))
