"""Finding, feeding and running other programs, and getting those that come from npm."""

import os
import shutil
import socket
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat

# For Chromium.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# No other computer is reached. With its two names, this one can seem to have a new address.
QUIET += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]


def chromium() -> str | None:
    names = os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


def write_notebook(path: Path, cells: Sequence[str]) -> None:
    make: Any = nbformat
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    code = [make.v4.new_code_cell(cell) for cell in cells]
    make.write(make.v4.new_notebook(cells=code, metadata={"kernelspec": kernel}), path)


def run(*command: str | Path, cwd: Path | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_npm(package: str, home: Path) -> Path:
    run("npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", "--prefix", home, package)
    return home / "node_modules"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])
