"""A website for any static host: the start page, the rules, and the lessons in JupyterLite."""

import tempfile
from importlib.util import find_spec
from pathlib import Path

from rules_explorer.serve.launch import packaged_lessons
from rules_kernel import RulesError, languages
from rules_kernel.text import _

EXTRA = ("jupyterlite_core", "jupyterlite_pyodide_kernel", "mistune", "packaging")


def build(folder: Path, pyodide: Path | None = None, url: str = "") -> int:
    if not all(map(find_spec, EXTRA)):
        reason = _("Building the site needs JupyterLite. In the project's folder, run: {command}")
        raise RulesError(reason.fill(command='pip install ".[site]"'))
    from rules_explorer.serve.site import front_door, lite, publishing, rules

    url = url and url.removesuffix("/") + "/"
    print(_("Building the site…"), flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch)
        lite.write(site, packaged_lessons(), pyodide, url)
        for code in languages.codes():
            rules.write(site, code, url)
            with languages.using(code):
                front_door.write(site, packaged_lessons(), url)
        (site / ".nojekyll").touch()  # or GitHub Pages leaves out names that begin with "_"
        publishing.publish(site, folder)
    print(_("The site is in {folder}. Put that folder on any static host.", folder=folder))
    command = f'python -m http.server -d "{folder}"'
    print(_("To try it here, run: {command}", command=command))
    return 0
