"""Binder's image as nearly as it can be made without Docker, and its server on loopback."""

import re
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from tests.browser.pages import Server
from tests.browser.programs import run
from tests.support.moves import ROOT

LOCK = "buildpacks/conda/environment.py-3.12-linux-64.lock"
COMMIT = "0123456789abcdef0123456789abcdef01234567"


def build(home: Path) -> None:
    """repo2docker's pinned environment in `home/env`, and then our step in `home/repo`."""
    run("git", "clone", ROOT, home / "repo")
    lock = files("repo2docker").joinpath(LOCK).read_text()
    pins = dict(re.findall(r"(?m)^https://.*/(.+)-([^-]+)-[^-]+#", lock))
    create = ["micromamba", "create", "--yes", "--prefix", home / "env", "--channel", "conda-forge"]

    def specs(names):
        return [f"{name}=={pins[name]}" for name in names]

    # A mirror of conda-forge may lack a few of the pinned versions. Those come from PyPI.
    trial = subprocess.run([*create, "--dry-run", *specs(pins)], capture_output=True, text=True)
    lacking = set(re.findall(r"([\w.-]+) ==\S+ \* does not exist", trial.stdout + trial.stderr))
    run(*create, "--no-pyc", *specs(pins.keys() - lacking))
    pip = home / "env/bin/pip", "install"
    if lacking:
        run(*pip, *specs(lacking))
    run(*pip, "-r", "binder/requirements.txt", cwd=home / "repo")


class Binder(Server):
    """Started as BinderHub starts it: in the repository, through binder/start, under a path."""

    def __init__(self, image: Path, home: Path):
        super().__init__("lab", home, image / "env/bin/python")
        self.home = self.folder = shutil.copytree(image / "repo", home / "repo")
        self.url += "/user/owner-name-x7"
        self.arguments = [self.home / "binder/start", "jupyter-lab", "--no-browser", "--allow-root"]
        self.arguments += ["--ip=127.0.0.1", f"--port={self.port}"]
        self.arguments += [f"--ServerApp.base_url={urlsplit(self.url).path}"]
        self.env |= {
            "REPO_DIR": str(self.home),
            "BINDER_LAUNCH_HOST": "https://mybinder.org/",
            "BINDER_PERSISTENT_REQUEST": f"v2/gh/owner/name/{COMMIT}",
        }

    def follow(self, page, link):
        """Go where mybinder.org sends a visitor with this link, once it has started the server."""
        (path,) = parse_qs(urlsplit(link).query)["urlpath"]
        page.goto(f"{self.url}/{path}{'&' if '?' in path else '?'}token={self.token}")
