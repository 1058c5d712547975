"""A page's HTML. Its script is Voilà's, which shows the widgets as it does in the app."""

import logging
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup
from voila.configuration import VoilaConfiguration
from voila.paths import collect_static_paths
from voila.utils import get_page_config, get_voila_labextensions_path

from rules_explorer.ui import preview, ways
from rules_explorer.ui.page import lost_server, old_browsers
from rules_explorer.ui.page.scripts import as_json, asset, script
from rules_explorer.ui.panel import Panel, direction
from rules_kernel import languages
from rules_kernel.text import Text

EXTENSIONS = ["@voila-dashboards/widgets-manager8", "@jupyter-widgets/jupyterlab-manager"]
EXTENSIONS += ["anywidget", "bqplot", "bqscales", "ipycanvas"]
STYLES = "ui/page/lost_server.css", "ui/page/ways.css", "ui/page/parts.css", "live/screens/live.css"
PAGE = Markup(
    '<!doctype html><html lang="{language}"><meta charset="utf-8"><title>{title}</title>'
    '<meta name="viewport" content="width=device-width, initial-scale=1">{icon}'
    '<script src="/voila/static/voila-style.js"></script>'
    '<link rel="stylesheet" href="/voila/static/index.css">'
    '<link rel="stylesheet" href="/voila/static/theme-light.css"><style>{style}</style>'
    '<body class="jp-Notebook theme-light rx-plain rx-live rx-live-{direction}" data-voila="voila" '
    'data-jp-theme-light="true" data-jp-theme-name="JupyterLab Light">{old_browsers}'
    '<script id="jupyter-config-data" type="application/json">{config}</script>'
    '<div id="rendered_cells"><div>{cells}</div></div>{script}'
    '<script src="/voila/static/voila.js"></script></html>'
)
PROSE = Markup(
    '<div class="jp-Cell"><div class="jp-RenderedHTMLCommon jp-RenderedMarkdown">{}</div></div>'
)
OUTPUT = Markup(
    '<div class="jp-Cell jp-CodeCell"><div class="jp-Cell-outputWrapper">'
    '<div class="jp-OutputArea-child"><div class="jp-OutputArea-output" data-widget="{}"></div>'
    "</div></div></div>"
)


@cache
def _settings() -> dict[str, Any]:
    only_ours = VoilaConfiguration(extension_allowlist=EXTENSIONS)
    no_cdn = {"mathjax_url": None, "mathjax_config": None}
    found = get_page_config("/", no_cdn, logging.getLogger(__name__), only_ours)
    return {**found, "jupyterLabTheme": "light"}


@cache
def files() -> dict[str, Path]:
    """All that is served from disk, by its address under /voila/."""
    folders = [("static", path) for path in collect_static_paths(["voila", "nbconvert"], "lab")]
    roots = get_voila_labextensions_path()
    folders += [
        (f"labextensions/{name}", Path(root, name)) for root in roots for name in EXTENSIONS
    ]
    return {
        f"{address}/{file.relative_to(folder).as_posix()}": file
        for address, folder in reversed(folders)
        for file in Path(folder).rglob("*")
        if file.is_file()
    }


def shown(panel: Panel | Markup) -> Markup:
    if isinstance(panel, Markup):
        return PROSE.format(panel)
    panel.put_on_page()
    return OUTPUT.format(panel.widget.model_id)


def page(id: str, title: Text | str, cells: Iterable[Markup]) -> str:
    return PAGE.format(
        language=languages.in_use(),
        direction=direction(),
        title=title,
        icon=preview.ICON,
        old_browsers=old_browsers.greeting(),
        style=Markup("".join(map(asset, STYLES))),
        config=as_json(_settings() | {"kernelId": id}),
        cells=Markup().join(cells),
        script=script("live/host/views.js", lost_server.words(), ways.words()),
    )
