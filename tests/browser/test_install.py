"""The ways to install, each tried outside the checkout. They install the last commit."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.pages import Board, Server
from tests.browser.programs import free_port, run
from tests.support.moves import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", ROOT, folder)
    return folder


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Of a clean environment."""
    venv = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", venv)
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    return python


def do_the_first_task(page):
    page.get_by_role("link", name="Escape from the Fire").first.click()
    tasks = Board(page, 0)
    tasks.button("3 Bet").click()
    tasks.press("chip 100")
    expect(tasks.target("bet")).to_have_accessible_name("Bet 100")
    tasks.press("bet")
    expect(tasks.banner).to_contain_text("Well done")


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.thorough)])
def test_an_installed_copy_runs_the_lesson(source, python, clone, page, tmp_path):
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(python, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
        package = next(tmp_path.glob("*.whl"))
    run(python, "-m", "pip", "uninstall", "--yes", "rules-explorer")
    run(python, "-m", "pip", "install", "--no-compile", package)
    where = "from rules_explorer.serve.launch import packaged_lessons; print(packaged_lessons())"
    assert "site-packages" in run(python, "-c", where, cwd=tmp_path)
    assert "replay" in run(python.parent / "rules-explorer", "--help", cwd=tmp_path)
    with Server("app", tmp_path, python) as server:
        page.goto(server.first_url)
        do_the_first_task(page)


@pytest.mark.skipif(os.name == "nt", reason="It sets a locale as Linux and macOS do.")
def test_start_py_installs_once_and_then_needs_no_internet(clone, tmp_path):
    """Under a Persian name in a legacy locale, over a .venv that does not start."""
    project = shutil.copytree(clone, tmp_path / "مریم")
    (project / ".venv/bin").mkdir(parents=True)
    (project / ".venv/bin/python").write_text("broken")
    legacy = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONPATH": ""}
    legacy |= {"RULES_EXPLORER_FOLDER": str(tmp_path / "lessons"), "PIP_NO_COMPILE": "0"}
    offline = {"PIP_INDEX_URL": f"http://127.0.0.1:{free_port()}", "PIP_RETRIES": "1"}
    offline |= {"PIP_CONFIG_FILE": os.devnull}

    def start(*arguments, **env):
        command = [sys.executable, project / "start.py", *arguments]
        env = os.environ | legacy | env
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")

    assert "The first start needs the internet" in start("class", "--help", **offline).stderr
    assert start("class", "--help").returncode == 0
    project = project.rename(tmp_path / "میز کار")
    for hidden in project.glob(".venv/**/*.pth"):  # Python skips these in iCloud
        hidden.unlink()
    for command in "app", "class", "site":
        done = start(command, "--help", **offline)
        assert (done.returncode, done.stderr) == (0, "")
    assert start("pack", "pack", **offline).returncode == 0
    assert (tmp_path / "pack/students").is_dir()
