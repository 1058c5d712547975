"""Set up Rules Explorer in .venv, then open the lessons or run the tests.

python start.py          open the lessons in JupyterLab
python start.py app      open them already run, with the code hidden
python start.py class    teach a live class from this computer
python start.py test     run the tests; further arguments go to pytest
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extras: str) -> None:
    """Install unless the same project, in the same place, is installed already."""
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    done = VENV / f"installed{extras}"
    if PYTHON.exists() and done.exists() and done.read_text() == wanted:
        return
    print("Setting up in .venv. The first time, this takes a few minutes.", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-e", f".{extras}"], cwd=ROOT):
        sys.exit("The installation failed. Check your internet connection and try again.")
    done.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Rules Explorer needs Python 3.11 or later, from https://www.python.org.")
    testing = arguments[:1] == ["test"]
    set_up("[test]" if testing else "[class]" if arguments[:1] == ["class"] else "")
    # Jupyter starts its kernel as "python", which must be ours.
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    if testing:
        in_two = ["-n", "2", "--dist", "loadfile"]  # a notebook's cells must stay together
        return subprocess.call([PYTHON, "-m", "pytest", *in_two, *arguments[1:]], cwd=ROOT)
    command = [str(PYTHON), "-P", "-m", "rules_explorer", *arguments]
    if os.name == "posix":  # become the server, so that Ctrl+C and its question work as usual
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
