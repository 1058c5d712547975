"""Sends our JavaScript modules to a browser, in the same way on every host.

A kernel cannot serve files, and import maps are too new for old phones. So a module travels as
text, with all that it imports, and loader.js gives each one an address in the browser.
"""

import json
import posixpath
import re
from functools import cache
from importlib.resources import files

from markupsafe import Markup

IMPORTED = re.compile(r'(?:(?<=^import ")|(?<= from "))\.[^"]+(?=";$)', re.MULTILINE)


def asset(name: str) -> str:
    return files("rules_explorer").joinpath(name).read_text(encoding="utf-8")


def as_json(data: object) -> Markup:
    """Write data so that it is safe inside a script element."""
    return Markup(json.dumps(data).replace("<", r"\u003c"))


@cache
def sources(module: str) -> dict[str, str]:
    """Gather a module's text, after that of all the modules that it imports."""
    found: dict[str, str] = {}

    def link(path: re.Match[str]) -> str:
        name = posixpath.normpath(posixpath.join(module, "..", path[0]))
        found.update(sources(name))
        return f"rx:{name}"

    found[module] = IMPORTED.sub(link, asset(module))
    return found


def call(module: str, arguments: str) -> str:
    """Write the JavaScript that loads a module and calls its default export."""
    loaded = f"load({as_json(sources(module))})"
    return f"{{ {asset('ui/page/loader.js')}{loaded}.then((it) => it.default({arguments})); }}"


def script(module: str, *data: object) -> Markup:
    """Write the element that calls a module's default export with this data."""
    return Markup(f"<script>{call(module, f'...{as_json(data)}')}</script>")
