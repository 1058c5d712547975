"""The notebooks and documents as they are committed, and the public names."""

import doctest
import re
import subprocess
import sys

import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer import course
from rules_kernel.languages import CATALOGUES
from tests.support.moves import ROOT
from tests.support.notebooks import NOTEBOOKS, cells, prose
from tools import refresh_readings
from tools.binder_links import with_links

TRANSLATED = [
    notebook
    for catalogue in sorted(CATALOGUES.glob("*.po"))
    for notebook in sorted((ROOT / "notebooks" / catalogue.stem).glob("*.ipynb"))
]
COURSE = sorted((ROOT / "notebooks" / "course").glob("*.ipynb"))
DOCUMENTS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def short(path):
    return path.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("notebook", NOTEBOOKS + TRANSLATED, ids=short)
def test_a_notebook_has_short_cells_and_pictures_in_place_of_widgets(notebook):
    for cell in cells(notebook):
        if cell["cell_type"] == "code":
            source = "".join(cell["source"])
            shown = [kind for output in cell["outputs"] for kind in output.get("data", ())]
            lines = [line for line in source.splitlines() if line.strip()]
            assert len([line for line in lines if "rx.language(" not in line]) <= 2, source
            assert not any("widget" in kind for kind in shown)
            if re.match(r"rx\.(explore|tasks|quiz|rules|example)\(\"", source):
                assert "image/png" in shown


@pytest.mark.parametrize("path", NOTEBOOKS + TRANSLATED + COURSE + DOCUMENTS, ids=short)
def test_links_lead_somewhere(path):
    for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", prose(path)):
        assert (path.parent / link).exists(), link


def test_the_start_page_leads_to_every_notebook():
    start = prose(ROOT / "notebooks" / "start.ipynb")
    assert {path.name for path in NOTEBOOKS if f"({path.name})" not in start} == {"start.ipynb"}


@pytest.mark.parametrize("path", DOCUMENTS, ids=lambda path: path.name)
def test_the_examples_in_a_document_work(path, monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = doctest.DocTestParser().get_doctest(
        prose(path).replace("```", "\n"), {}, path.name, None, 0
    )
    assert doctest.DocTestRunner().run(examples).failed == 0
    for scenario in re.findall(r"```toml\n(format = 2\n.*?)```", prose(path), re.DOTALL):
        assert rk.files.scenario.read_text(scenario).differences() == []


@pytest.mark.parametrize("name", ["State", "View", "Match", "games"])
def test_the_example_in_a_docstring_works(name):
    examples = doctest.DocTestParser().get_doctest(getattr(rk, name).__doc__, {}, name, None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0
    assert examples.examples


def test_the_start_page_leads_a_student_and_a_teacher_to_their_first_notebook():
    start = prose(ROOT / "notebooks" / "start.ipynb")
    assert all(f"(course/{name}.ipynb)" in start for name in ("1_chance", "index", "teacher"))


def test_the_readme_lists_every_page_of_the_manual():
    assert {path.name for path in DOCUMENTS[1:] if path.name not in prose(DOCUMENTS[0])} == set()


def test_the_page_of_readings_is_that_of_the_rulebooks():
    assert prose(refresh_readings.PAGE) == refresh_readings.page()


def test_every_public_name_is_documented():
    reference = prose(ROOT / "docs" / "python.md")
    for prefix, package in ("rk", rk), ("rx", rx), ("course", course):
        for name in package.__all__:
            assert f"{prefix}.{name}" in reference


def test_every_game_can_be_played_with_the_standard_library_alone():
    play = (
        "import rules_kernel as rk\n"
        "for game in rk.games():\n"
        "    state = rk.start(game)\n"
        "    assert state.play(state.moves()[0]).events"
    )
    assert subprocess.run([sys.executable, "-S", "-E", "-c", play], cwd=ROOT).returncode == 0


def test_the_binder_links_can_be_filled_in_again_and_again():
    readme = with_links(with_links(prose(ROOT / "README.md"), "old/name"), "owner/name")
    assert "old/name" not in readme
    assert re.findall(r"mybinder.org/v2/gh/owner/name/HEAD\?urlpath=([\w%.]+)", readme) == [
        "voila%2Frender%2Fnotebooks%2Fstart.ipynb",
        "lab%2Ftree%2Fnotebooks%2Fstart.ipynb",
    ]
