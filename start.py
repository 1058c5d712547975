"""Set up Rules Explorer in .venv, then open the lessons or run the tests.

python start.py          open the lessons in JupyterLab
python start.py app      open them already run, with the code hidden
python start.py class    teach a live class from this computer
python start.py test     run the tests; further arguments go to pytest
"""

from __future__ import annotations  # an older Python must get as far as saying that it is too old

import hashlib
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
FOR_USERS, FOR_TESTS = "site,pettingzoo", "test"  # extras of pyproject.toml
LESSONS = "rules-explorer-lessons"
LAST_USED = ".rules-explorer-folder"  # in the home folder. It holds the path of a lessons folder.
# What pip or venv prints, and what that means. A network fault also ends in "no matching
# distribution", so the first that fits is the cause.
CAUSES = {
    r"No space left|not enough space|quota exceeded": "The disk is full. Make 1 GB of room.",
    r"Long Path|name too long|extension is too long": (
        "This folder's path is too long. Move the folder to a short path, such as C:\\Rules."
    ),
    r"Permission denied|Access is denied|Read-only file system": (
        "This folder cannot be written to. Close any other window of Rules Explorer, "
        "or copy the folder to your home folder."
    ),
    r"CERTIFICATE_VERIFY_FAILED|ProxyError": (
        "This network blocks or inspects downloads, as many schools do. Try another network."
    ),
    r"connection broken|ConnectionError|timed out": (
        "The packages cannot be downloaded. The first start needs the internet."
    ),
    r"No matching distribution|ResolutionImpossible": (
        "A package is not offered for this version of Python on this computer. "
        "Install the 64-bit Python 3.13 from https://www.python.org."
    ),
    r"ensurepip is not": "Python cannot make .venv. On Debian or Ubuntu, install python3-venv.",
}


def cause_of(output: str) -> str:
    """Explain a failed installation, from what it printed."""
    fitting = (cause for sign, cause in CAUSES.items() if re.search(sign, output))
    return next(fitting, "The lines above say why.")


def install_step(*command: str | Path) -> None:
    """Run one command of the installation, and stop with the cause if it fails."""
    done = subprocess.run(
        command, cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        output = (done.stdout + done.stderr).strip()
        last_lines = "\n".join(output.splitlines()[-15:])
        sys.exit(f"{last_lines}\n\nThe installation failed. {cause_of(output)} Then start again.")


def venv_works() -> bool:
    """Whether its Python starts and has pip. A move or an update of Python can break it."""
    with suppress(OSError):
        return subprocess.run([PYTHON, "-Ic", "import pip"], capture_output=True).returncode == 0
    return False


def set_up(extras: str) -> None:
    """Install the project with these extras, unless that is done already."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    done, is_sound = VENV / f"installed[{extras}]", venv_works()
    if is_sound and done.exists() and done.read_text() == wanted:
        return
    print("Setting up in .venv. The first time, this takes a few minutes.", file=sys.stderr)
    if not is_sound:
        install_step(sys.executable, "-m", "venv", "--clear", VENV)
    # Only wheels, since a teacher's laptop has no compiler.
    install_step(PYTHON, "-m", "pip", "install", "--quiet", "--only-binary=:all:", f".[{extras}]")
    done.write_text(wanted)


def holds_work(folder: Path) -> bool:
    return any(folder.glob("classes/*.sqlite")) or (folder / ".kept-work.sqlite").exists()


def lessons_folder() -> Path:
    """Find the user's lessons and classes, wherever this was started from.

    A new folder goes in the home folder, where it outlasts this copy of the project.
    """
    usual, last_used = Path.home() / LESSONS, Path.home() / LAST_USED
    places = [Path.cwd() / LESSONS, ROOT / LESSONS, usual]
    with suppress(OSError):
        places.insert(1, Path(os.fsdecode(last_used.read_bytes())))
    found = list(dict.fromkeys(place.resolve() for place in places if os.path.isdir(place)))
    chosen, *others = [place for place in found if holds_work(place)] or found[:1] or [usual]
    for other in others:
        print(f'There is other work too. To open it, add: --folder "{other}"', file=sys.stderr)
    if not others:  # or a stray folder would take the place of the one that is remembered
        with suppress(OSError):
            last_used.write_bytes(bytes(chosen))
    return chosen


def put_first(variable: str, *folders: Path) -> None:
    paths = [*map(str, folders), os.environ.get(variable, "")]
    os.environ[variable] = os.pathsep.join(filter(None, paths))


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Rules Explorer needs Python 3.11 or later, from https://www.python.org.")
    os.environ["PYTHONUTF8"] = "1"  # a path may have letters that the system's encoding lacks
    set_up(FOR_USERS)
    put_first("PATH", PYTHON.parent)  # Jupyter starts its kernel as "python", which must be ours
    # This runs the code as it stands in this folder. An editable install would need a .pth file,
    # which Python skips in iCloud and misreads under a Persian name.
    put_first("PYTHONPATH", ROOT, ROOT / "widgets")
    if arguments[:1] == ["test"]:
        set_up(FOR_TESTS)
        in_two = ["-n", "2", "--dist", "loadfile"]  # a notebook's cells must stay together
        return subprocess.call([PYTHON, "-m", "pytest", *in_two, *arguments[1:]], cwd=ROOT)
    is_named = any(word.startswith("--folder") for word in arguments)
    if not (is_named or os.environ.get("RULES_EXPLORER_FOLDER")):
        os.environ["RULES_EXPLORER_FOLDER"] = str(lessons_folder())
    command = [str(PYTHON), "-P", "-m", "rules_explorer", *arguments]
    if os.name == "posix":  # become the server, so that Ctrl+C and its question work as usual
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
