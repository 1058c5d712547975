"""Running other programs, and getting those that come from npm."""

import socket
import subprocess
from pathlib import Path

# For Chromium.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
QUIET += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]  # no other host is reached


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
