"""The parts of the static site that need no JupyterLite."""

import re

import pytest
from markupsafe import escape

from rules_explorer.cli import main
from rules_explorer.serve import site
from rules_explorer.serve.site import rules
from rules_explorer.serve.site.publishing import RECORD, publish
from rules_kernel import RulesError
from rules_kernel.game import find, games
from rules_kernel.rulebook import Kind


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    rules.write(folder)
    return folder / "rules"


def section(pages, stem, rule):
    page = (pages / f"{stem}.html").read_text("utf-8")
    return re.search(f'<section id="{rule}">.*?</section>', page)[0]


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_every_rule_has_its_link_its_words_its_marks_and_a_picture(game, pages):
    pictured = set()
    for edition in rules.editions(game):
        page = (pages / f"{edition.stem}.html").read_text("utf-8")
        assert "//" not in re.sub('<script>.*</script>|"data:[^"]*', "", page, flags=re.S)
        for rule in game.rulebook:
            name = rule.id.partition(".")[2]
            clauses = rule.clauses_for(game.all_options(edition.options))
            assert (f'href="#{name}"' in page) == bool(clauses)
            for clause in clauses:
                shown = section(pages, edition.stem, name)
                star = "*" * (clause.kind is Kind.ASSUMED)
                assert f"{escape(clause.text)}{star}</li>" in shown.partition("<details")[0]
                assert clause.kind is Kind.SOURCE or f"rx-badge rx-{clause.kind.value}" in shown
                if picture := re.search('<img src="(.*?)"', shown):
                    assert (pages / picture[1]).read_bytes().startswith(b"\x89PNG")
                    pictured.add(rule.id)
    assert pictured == {rule.id for rule in game.rulebook}


def test_an_example_never_shows_another_editions_rule(pages):
    today, old = (edition.stem for edition in rules.editions(find("rummikub")))
    assert "wins the count for fewest tiles" in section(pages, old, "blocked")
    assert "fewest tiles." not in section(pages, today, "blocked").partition("</ul>")[2]


def test_a_missing_extra_is_named(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(site, "EXTRA", ["jupyterlite_that_is_not_installed"])
    assert main(["site", str(tmp_path)]) == 2
    assert 'pip install ".[site]"' in capsys.readouterr().err


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def contents(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in found}


def test_a_new_build_replaces_the_last_and_leaves_all_else(tmp_path):
    folder = fill(tmp_path / "www", {"CNAME": "mine", "a/notes": "mine"})
    publish(fill(tmp_path / "1", {"index": "1", "a/old": "1", "a/adopted": "1"}), folder)
    fill(folder, {"a/adopted": "mine"})
    publish(fill(tmp_path / "2", {"index": "2", "b/new": "2"}), folder)
    mine = dict.fromkeys(["CNAME", "a/notes", "a/adopted"], "mine")
    assert contents(folder) == mine | {"index": "2", "b/new": "2"}


@pytest.mark.parametrize(
    ("own", "named"), [("index", "index"), ("z", "z"), ("z/new/notes", "new"), (RECORD, RECORD)]
)
def test_a_file_in_the_way_stops_the_build_before_it_writes(own, named, tmp_path):
    folder = tmp_path / "www"
    publish(fill(tmp_path / "1", {"first": "1", "index": "1"}), folder)
    before = contents(fill(folder, {own: "mine"}))
    with pytest.raises(RulesError, match=f"{named} is in the way"):
        publish(fill(tmp_path / "2", {"first": "2", "index": "2", "z/new": "2"}), folder)
    assert contents(folder) == before
    assert (folder / own).read_text() == "mine"


def test_nothing_outside_the_folder_is_touched(tmp_path):
    folder, outside = tmp_path / "www", fill(tmp_path / "outside", {"old": "1"})
    publish(fill(tmp_path / "1", {"old": "1"}), folder)
    record = folder / RECORD
    record.write_text(record.read_text().replace(" old", " ../outside/old"))
    (folder / "link").symlink_to(outside)
    with pytest.raises(RulesError, match="link is in the way"):
        publish(fill(tmp_path / "2", {"link/new": "2"}), folder)
    publish(fill(tmp_path / "3", {"new": "3"}), folder)
    assert contents(outside) == {"old": "1"}
