"""The start notebook as a plain page, so that it opens at once."""

import json
import posixpath
import re
from pathlib import Path
from urllib.parse import urlsplit

import mistune
from markupsafe import Markup

from rules_explorer.serve.site.pages import page_for
from rules_explorer.ui import preview
from rules_explorer.ui.document import LESSONS, address, write_page
from rules_explorer.ui.page.progress import in_this_language, listing
from rules_explorer.ui.page.scripts import asset, script
from rules_explorer.ui.ways import START_PAGE

FILES = f"{LESSONS}/files/"


def _from_top(path: str) -> str:
    return posixpath.normpath(in_this_language(path))


class Links(mistune.HTMLRenderer):
    def link(self, text: str, url: str, title: str | None = None) -> str:
        is_lesson = url.endswith(".ipynb") and not urlsplit(url).netloc
        return super().link(text, page_for(_from_top(url)) if is_lesson else url, title)


def _page(markdown: str) -> Markup:
    page = str(mistune.create_markdown(renderer=Links(escape=False))(markdown))
    return Markup(re.sub(r'(?<= src=")[^"]+', lambda found: FILES + _from_top(found[0]), page))


def write(site: Path, lessons: Path, url: str) -> None:
    """In the language in use. `url` is where the site will be, if that is known."""
    name = in_this_language(START_PAGE)
    notebook = json.loads((lessons / name).read_bytes())
    prose = (cell for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    first, *others = (_page("".join(cell["source"])) for cell in prose)
    title = notebook["metadata"]["title"]
    body = Markup().join([first, _progress(), *others])
    write_page(site / page_for(name), title, body, head=preview.tags(title, url + FILES))


def _progress() -> Markup:
    """As the notebook's code cell shows it, with no kernel to wait for."""
    style = Markup(f"<style>{asset('ui/page/progress.css')}</style>")
    return style + listing(site=address("").partition("?")[0]) + script("ui/page/progress.js")
