"""Copying the lessons to a working folder, and starting a server on it."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from rules_explorer.serve import search_paths
from rules_explorer.serve.open_files import allow_more_open_files
from rules_explorer.ui.saving import write_whole
from rules_explorer.ui.ways import START_PAGE
from rules_kernel import RulesError
from rules_kernel.text import _

FOLDER = Path("rules-explorer-lessons")
SERVERS = {
    "lab": ["jupyterlab", f"--LabApp.default_url=/lab/tree/{START_PAGE}"],
    "app": ["rules_explorer.serve.app"],
    "hub": ["jupyterhub.singleuser"],
}
# The fingerprint of each lesson as we copied it, which tells an untouched copy from an edited one.
RECORD = ".copied-lessons"


def usual_folder() -> Path:
    """The lessons folder when none is named. start.py chooses it through this variable."""
    return Path(os.environ.get("RULES_EXPLORER_FOLDER") or FOLDER)


def packaged_lessons() -> Path:
    here = Path(__file__).parents[1]
    in_wheel = here / "notebooks"
    return in_wheel if in_wheel.is_dir() else here.parent.parent / "notebooks"


def files_in(folder: Path) -> list[Path]:
    """Relative to the folder, and without hidden ones or Python's caches."""
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return [n for n in names if not any(p.startswith((".", "__pycache__")) for p in n.parts)]


def copy_lessons(folder: Path, source: Path) -> list[Path]:
    """Bring the folder up to date, and list the lessons that were left alone as the learner's."""
    record = folder / RECORD
    folder.mkdir(parents=True, exist_ok=True)
    ours = set(record.read_text(encoding="ascii").split() if record.exists() else ())
    kept = []
    for name in files_in(source):
        copy, content = folder / name, (source / name).read_bytes()
        is_new = fingerprint(content) not in ours
        if not copy.exists() or (is_new and fingerprint(copy.read_bytes()) in ours):
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_whole(copy, content)
        elif is_new and copy.read_bytes() != content:
            kept.append(copy)
        if copy not in kept:
            ours.add(fingerprint(content))
    write_whole(record, "\n".join(sorted(ours)).encode())
    return kept


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def environment(command: str, folder: Path) -> dict[str, str]:
    """For the server and its kernels, which learn from it where work is kept, and whose it is."""
    user = {"RULES_EXPLORER_USER": os.environ["JUPYTERHUB_USER"]} if command == "hub" else {}
    return {"RULES_EXPLORER_FOLDER": str(folder.resolve()), **user, **search_paths()}


def serve(command: str, folder: Path, options: Sequence[str]) -> int:
    """Run one of the SERVERS until it is stopped."""
    try:
        kept = copy_lessons(folder, packaged_lessons())
    except OSError as error:
        reason = _(
            "The lessons cannot be copied to {folder} ({why}); choose another with --folder."
        )
        raise RulesError(reason.fill(folder=folder, why=error.strerror)) from None
    for copy in kept:
        print(_("Your own {path} is kept. Rename it to get the newer lesson too.", path=copy))
    print(
        _("Your lessons are in {folder}. Press Ctrl+C to stop.", folder=folder.resolve()),
        flush=True,
    )
    os.environ.update(environment(command, folder))
    allow_more_open_files()
    # With -P, a file in the folder, such as a student's random.py, is not taken for a library.
    arguments = [sys.executable, "-P", "-m", *SERVERS[command], *options]
    if os.name == "posix":  # become the server, so that stopping this command stops it
        os.chdir(folder)
        os.execv(sys.executable, arguments)
    try:
        return subprocess.call(arguments, cwd=folder)
    except KeyboardInterrupt:
        return 0
