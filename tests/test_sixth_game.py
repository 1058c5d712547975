"""Follow docs/architecture.md with the game of Pig, in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys

from tests.support.moves import ROOT

PLACES = {
    "kernel.py": "rules_kernel/pig/__init__.py",
    "board.py": "widgets/rules_explorer/games/pig/__init__.py",
    "kit.py": "tests/pig/kit.py",
}
NOT_ABOUT_LESSONS = (
    "pig and not (task or question or example_plays or still_picture or has_figures)"
)
PLAY = """
import rules_explorer as rx, rules_kernel as rk
from tests.support.driving import click, press, text

def test_pig_is_played_and_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    view = rx.explore("pig", seed=1, goal=10, show="files")
    while view.match.state.turn is not None:
        press(view, "hold" if view.match.state.pot else "roll")
    assert view.match.state.winners and "Ana: hold." in text(view)
    click(view, "Save")
    assert rk.load("pig-1.toml").state == view.match.state

def test_pig_has_futures():
    view = rx.explore("pig", seed=1, goal=10)
    click(view, "What could happen?")
    while tick := view.detour.line.alarm:
        view.detour.receive({"tick": tick})
    assert [len(pile["cells"]) for pile in view.detour.line.piles] == [100, 100]
"""


def test_pig_takes_under_100_lines_and_no_change_to_shared_code(tmp_path):
    for folder in "rules_kernel", "widgets", "tests":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("node_*"))
    lines = 0
    for name, place in PLACES.items():
        source = (ROOT / "tests/pig_example" / name).read_text("utf-8")
        (tmp_path / place).parent.mkdir()
        (tmp_path / place).write_text(source, "utf-8")
        lines += len(source.splitlines())
    assert lines < 100

    (tmp_path / "tests/test_pig.py").write_text(PLAY)
    suites = "tests/kernel/test_conformance.py", "tests/widgets/test_kits.py", "tests/test_pig.py"
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *suites, "-k", NOT_ABOUT_LESSONS],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "widgets")},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout
    assert int(re.search(r"(\d+) passed", run.stdout)[1]) >= 30
