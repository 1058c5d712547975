"""What the site's plain pages share. They can be read with no script and no other host."""

from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from rules_explorer.ui.panel import direction
from rules_kernel.languages import in_use
from rules_kernel.text import Text

LESSONS = "lessons"  # the folder of JupyterLite
STYLE = Markup(files(__package__).joinpath("document.css").read_text(encoding="utf-8"))
FRAME = Markup(
    '<!doctype html>\n<html lang="{language}" dir="{direction}"><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    "{head}<title>{title}</title><style>{style}</style>"
    '{bar}<main class="{css}">{body}</main></html>\n'
)


def address(lesson: str) -> str:
    """Of a notebook, from the top of the site."""
    return f"{LESSONS}/notebooks/index.html?path={quote(lesson)}"


def page(title: Text | str, body: Markup, css: str = "", head: str = "", bar: str = "") -> str:
    parts = {"head": head or Markup('<link rel="icon" href="data:,">'), "bar": bar, "body": body}
    return FRAME.format(
        language=in_use(), direction=direction(), title=title, style=STYLE, css=css, **parts
    )


def write_page(
    path: Path, title: Text | str, body: Markup, css: str = "", head: str = "", bar: str = ""
) -> None:
    path.write_text(page(title, body, css, head, bar), "utf-8")
