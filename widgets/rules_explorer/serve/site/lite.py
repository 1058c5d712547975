"""The lessons in JupyterLite, unchanged, with a kernel that starts with all they import."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_KERNEL_PLUGIN_ID,
    PYODIDE_LOCK,
    PYODIDE_MJS,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)
from markupsafe import Markup
from packaging.utils import canonicalize_name

from rules_explorer.serve.launch import files_in
from rules_explorer.serve.site import wheels
from rules_explorer.serve.site.pages import page_for
from rules_explorer.ui import preview, ways
from rules_explorer.ui.document import LESSONS
from rules_explorer.ui.page.scripts import asset, script
from rules_kernel import RulesError, languages
from rules_kernel.text import _

# Pyodide looks for a wheel from its worker, in extensions/@jupyterlite/<the kernel>/static/.
FROM_WORKER = "../../../../"
STARTUP = (
    f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages/rules_explorer/serve/site/kernel_startup.py"
)
WORDS = {
    "code": _("Show the code"),
    "starting": _("Starting the lesson. The first time, this can take a minute."),
    "slow": _("The lesson has not started yet. Check your connection, and load this page again."),
}


def write(site: Path, lessons: Path, pyodide: Path | None, url: str) -> None:
    output = site / LESSONS
    brought, compiled = wheels.needs()
    packages: list[str] = sorted({canonicalize_name(needed.name) for needed in compiled})
    if pyodide:
        _check(pyodide, packages)
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch)
        for name in brought:
            wheel = wheels.pack(
                source / "wheels", name, metadata.version(name), wheels.contents(name)
            )
            packages.append(FROM_WORKER + wheel.relative_to(source).as_posix())
        _build(source, output, lessons, pyodide, packages)
        (source / "wheels").rename(output / "wheels")
    _run_when_opened(output / "notebooks", lessons, url)


def _check(pyodide: Path, packages: Sequence[str]) -> None:
    try:
        listed = json.loads((pyodide / PYODIDE_LOCK).read_bytes())["packages"]
        needed = [listed[name]["file_name"] for name in (*packages, "ipython", "micropip")]
    except (OSError, ValueError, KeyError):
        needed = None
    missing = [f for f in (PYODIDE_MJS, *(needed or ())) if not (pyodide / f).is_file()]
    if missing or needed is None:
        reason = _(
            "{folder} is not a whole release of Pyodide {version}: {file} is missing or unfit."
        )
        file = missing[0] if missing else PYODIDE_LOCK
        raise RulesError(reason.fill(folder=pyodide, version=PYODIDE_VERSION, file=file))


def _build(
    source: Path, output: Path, lessons: Path, pyodide: Path | None, packages: Sequence[str]
) -> None:
    options = {"packages": packages, "env": {"PYTHONSTARTUP": STARTUP}}
    kernel = {"loadPyodideOptions": options, "disablePyPIFallback": True}
    settings = {
        "appName": "Rules Explorer",
        "exposeAppInBrowser": True,  # for opening.js
        "disabledExtensions": ["@voila-dashboards/jupyterlab-preview"],  # it needs a server
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
        # parts.js needs every cell on the page.
        "settingsOverrides": {"@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"}},
    }
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    (source / "jupyter-lite.json").write_text(json.dumps(config), "utf-8")
    shutil.copytree(lessons, source / "files", ignore=shutil.ignore_patterns(".*", "__pycache__"))
    if pyodide:
        shutil.copytree(pyodide, source / "static" / "pyodide")
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--no-sourcemaps"]
    command.append(f"--output-dir={output}")
    done = subprocess.run(command, cwd=source, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = (done.stdout + done.stderr)[-2000:]
        raise RulesError(_("JupyterLite could not build the site. It said: {said}", said=said))


def _run_when_opened(app: Path, lessons: Path, url: str) -> None:
    styles = "ui/page/ways.css", "ui/page/parts.css", "serve/site/opening.css"
    (app / "opening.css").write_text("".join(map(asset, styles)), "utf-8")
    names = [name.as_posix() for name in files_in(lessons) if name.suffix == ".ipynb"]
    listed = {name: {"page": page_for(name), "language": ways.language_of(name)} for name in names}
    words = {}
    for language in languages.codes():
        with languages.using(language):
            words[language] = ways.words() | {key: str(text) for key, text in WORDS.items()}
    head = preview.tags("Rules Explorer", f"{url or '../../'}{LESSONS}/files/")
    head += Markup('<link rel="stylesheet" href="opening.css"></head>')
    opening = script("serve/site/opening.js", listed, words) + Markup("</body>")
    page = (app / "index.html").read_text("utf-8").replace("</body>", opening, 1)
    (app / "index.html").write_text(page.replace("</head>", head, 1), "utf-8")
