"""Past a limit the refusal is quick and clear, and a save is whole or not at all."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rules_explorer.serve import launch
from rules_explorer.ui.saving import save_new
from tests.support.moves import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_each_limit_holds_under_a_cap_on_memory_and_time():
    from tests.past_the_limits import CASES

    run = subprocess.run(
        [sys.executable, "-m", "tests.past_the_limits"],
        cwd=ROOT,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread reserves memory
        capture_output=True,
        text=True,
    )
    told = dict(map(json.loads, run.stdout.splitlines()))
    assert list(told) == list(CASES), run.stderr
    for name, (_attempt, wanted) in CASES.items():
        assert wanted in told[name], name
        assert bool(told[name]) == bool(wanted), name
        assert len(told[name]) < 300, name


def interrupt_writes(monkeypatch):
    def halfway(path, content):
        with path.open("wb") as file:
            file.write(content[: len(content) // 2])
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", halfway)


def test_an_interrupted_save_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_new("fire", "the first game")
    interrupt_writes(monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        save_new("fire", "the second game")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "fire-1.toml": "the first game"
    }


def test_an_interrupted_update_leaves_the_old_lesson_whole(tmp_path, monkeypatch):
    source, folder = tmp_path / "source", tmp_path / "mine"
    source.mkdir()
    (source / "a.ipynb").write_text("old lesson")
    launch.copy_lessons(folder, source)
    (source / "a.ipynb").write_text("new lesson")
    interrupt_writes(monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        launch.copy_lessons(folder, source)
    assert (folder / "a.ipynb").read_text() == "old lesson"
