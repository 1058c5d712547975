"""Copying the lessons to a working folder, and starting a server on it."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from rules_kernel import RulesError
from rules_kernel.text import _

START_PAGE = "start.ipynb"
# The fingerprint of each lesson as we copied it, which tells an untouched copy from an edited one.
RECORD = ".copied-lessons"


def packaged_lessons() -> Path:
    here = Path(__file__).parent
    in_wheel = here / "notebooks"
    return in_wheel if in_wheel.is_dir() else here.parent.parent / "notebooks"


def copy_lessons(folder: Path, source: Path) -> list[Path]:
    """Bring the folder up to date, and list the lessons that were left alone as the learner's."""
    record = folder / RECORD
    folder.mkdir(parents=True, exist_ok=True)
    ours = set(record.read_text(encoding="ascii").split() if record.exists() else ())
    kept = []
    for lesson in sorted(source.rglob("*")):
        name = lesson.relative_to(source)
        if not lesson.is_file() or any(part.startswith(".") for part in name.parts):
            continue
        copy, content = folder / name, lesson.read_bytes()
        is_new = _fingerprint(content) not in ours
        if not copy.exists() or (is_new and _fingerprint(copy.read_bytes()) in ours):
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
        elif is_new and copy.read_bytes() != content:
            kept.append(copy)
        if copy not in kept:
            ours.add(_fingerprint(content))
    record.write_text("\n".join(sorted(ours)), encoding="ascii")
    return kept


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def serve(command: str, folder: Path, options: Sequence[str]) -> int:
    """Run JupyterLab ("lab") or Voilà ("app") until it is stopped."""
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
    if command == "lab":
        server = ["jupyterlab", f"--LabApp.default_url=/lab/tree/{START_PAGE}"]
    else:
        server = ["rules_explorer.app"]
    arguments = [sys.executable, "-m", *server, *options]
    if os.name == "posix":  # become the server, so that stopping this command stops it
        os.chdir(folder)
        os.execv(sys.executable, arguments)
    try:
        return subprocess.call(arguments, cwd=folder)
    except KeyboardInterrupt:
        return 0
