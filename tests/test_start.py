"""start.py, and the files for a double click."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import start
from tests.support.moves import ROOT

NO_MATCH = "ERROR: No matching distribution found for numpy"


@pytest.fixture
def places(tmp_path, monkeypatch):
    """A home, a copy of the project, and two other folders to start from."""
    found = {name: tmp_path.resolve() / name for name in ("home", "project", "مریم", "elsewhere")}
    for folder in found.values():
        folder.mkdir()
    monkeypatch.setattr(Path, "home", lambda: found["home"])
    monkeypatch.setattr(start, "ROOT", found["project"])

    def chosen_from(name):
        monkeypatch.chdir(found[name])
        return start.lessons_folder().parent.name

    def teach_in(name):
        (classes := found[name] / start.LESSONS / "classes").mkdir(parents=True)
        (classes / "monday.sqlite").touch()

    return found, chosen_from, teach_in


def test_a_new_teachers_work_goes_in_her_home_folder(places):
    found, chosen_from, _teach_in = places
    assert {chosen_from(name) for name in found} == {"home"}


@pytest.mark.parametrize("hers", ["home", "project", "مریم"])
def test_the_folder_that_she_has_is_found_from_anywhere(places, hers, monkeypatch):
    found, chosen_from, teach_in = places
    teach_in(hers)
    (found["elsewhere"] / start.LESSONS).mkdir()  # from a start in the wrong place, with no work
    assert chosen_from(hers) == hers
    assert {chosen_from(name) for name in found} == {hers}
    monkeypatch.setattr(start, "ROOT", found["elsewhere"])  # a later release, downloaded afresh
    assert chosen_from("elsewhere") == hers


def test_of_two_folders_with_work_the_other_is_named(places, capsys):
    found, chosen_from, teach_in = places
    for name in "project", "مریم":
        teach_in(name)
    assert chosen_from("مریم") == "مریم"
    assert str(found["project"] / start.LESSONS) in capsys.readouterr().err
    assert chosen_from("elsewhere") == "project"


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        (f"Retrying after connection broken by 'NewConnectionError'\n{NO_MATCH}", "the internet"),
        (f"connection broken by SSLError: CERTIFICATE_VERIFY_FAILED\n{NO_MATCH}", "blocks"),
        (NO_MATCH, "not offered for this version"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("this system does not have Windows Long Path support enabled", "too long"),
        ("[WinError 5] Access is denied", "cannot be written"),
        ("Something new", "The lines above"),
    ],
)
def test_a_failed_installation_names_its_cause(printed, cause):
    with pytest.raises(SystemExit) as stop:
        start.install_step(sys.executable, "-c", f"raise SystemExit({printed!r})")
    assert printed.splitlines()[-1] in stop.value.code
    assert cause in stop.value.code


@pytest.mark.parametrize(
    ("name", "command"), [("Open the games", "app"), ("Teach a class", "class")]
)
def test_a_double_click_runs_start_py_from_any_folder(name, command, tmp_path):
    (folder := tmp_path / "Rules (1) مریم").mkdir()
    file = shutil.copy(ROOT / f"{name}.{'bat' if os.name == 'nt' else 'command'}", folder)
    (folder / "start.py").write_text("import sys; print('started', *sys.argv[1:])")
    env = os.environ | {"PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]}
    done = subprocess.run([file], cwd=tmp_path, env=env, input=b"", capture_output=True)
    assert done.stdout.split() == [b"started", command.encode()]
