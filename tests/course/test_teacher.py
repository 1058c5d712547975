"""A teacher's widgets and the class pack, without a browser."""

import io
import json
import re
import zipfile
from urllib.parse import parse_qs, urlsplit

import nbformat
import pytest

import rules_kernel as rk
from rules_explorer import course
from rules_explorer.course.paper import links, pack
from rules_explorer.course.paper.links import Handout
from rules_kernel.fire.analysis import turns
from tests.support.course import handed_in
from tests.support.driving import click, labels, markup, text
from tests.support.moves import ROOT
from tests.support.tab import Browser, downloads
from tools.binder_links import with_home


def drop(panel, *contents):
    for number, content in enumerate(contents, 1):
        message = {"name": f"{number}.csv", "last": number == len(contents)}
        panel.tray.picker.receive(message, content.encode())
    assert not panel.problem.value


def test_dropped_files_are_charted_and_marked():
    results = course.class_results()
    files = downloads()
    drop(results, handed_in("<b>Ana</b>"), handed_in("Ben"))
    assert results.chooser.value.number == 3
    assert "Students in this lesson: 2" in text(results)
    assert "Stop at 100 10 " in text(results)
    assert sum(results.tabs.made["trials"].charts.comparison.bars.y) == pytest.approx(1)
    assert "Ana" not in text(results)  # the chart can be projected
    assert text(results).count(" ?") == 4
    results.tabs.made["trials"].exact.value = True
    assert "56.8 Stop at 250" in text(results)
    click(results, "Marks (shows names)", "Download marks (.csv)")
    assert "<b>Ana</b> ✓ –" in text(results)
    assert "<b>Ana" not in markup(results)
    assert files["lesson-3-marks.csv"].decode().splitlines()[2].startswith("Ben,1,,")


def test_the_teacher_is_warned_of_copies_and_of_values_that_cannot_happen():
    results = course.class_results()
    typed = "student,question,value,stopping rule\nCy,Haul,37,50\nCy,haul,110,105\nCy,haul,60,\n"
    drop(results, handed_in("Ana", seed="1"), handed_in("Ben", seed="1"), typed)
    for told in (
        "shared a seed",
        "left out: 37 (Cy, rule 50)",
        "no rule",
        "Stop at 105 1 110.0",
    ):
        assert told in text(results)
    drop(results, "student,question,value\nDi,hauls,5\nDi,3a,3O\nDi,haul,devil\n")
    for told in "the question “hauls”", "“3O” from “Di” for 3a is not marked", "Stop at 50 12":
        assert told in text(results)
    click(results, "Start again")
    assert "Rows: 0" in text(results)
    click(results, "Bring it back")
    assert "Stop at 50 12" in text(results)


def test_a_pasted_column_stays_with_its_rule():
    results = course.class_results()
    results.chooser.index = 2
    results.tabs.made["trials"].paste.value = "0\n60\n120\nlots"
    click(results, "Stop at 100")
    assert results.tabs.made["trials"].paste.value == ""
    assert "Stop at 50 3 60.0" in text(results)
    assert "line 4: “lots” is not one number" in text(results)
    results.chooser.index = 0
    assert "A full oven 0" in text(results)


def test_a_pasted_column_is_there_after_a_reload():
    chrome = Browser()
    results = chrome.open(course.class_results)
    results.chooser.index = 2
    results.tabs.made["trials"].paste.value = "0\n60\n120"
    chrome.tabs.clear()
    assert "Stop at 50 3 60.0" in text(chrome.open(course.class_results))


def test_dropped_files_show_mistakes_and_take_marks_for_written_answers():
    chrome = Browser()
    sheet = "student,question,value\nAna,3a,40\nAna,3why,It is an average.\nBen,3a,32\n"
    drop(results := chrome.open(course.class_results), sheet)
    click(results, "Guesses and answers", "Exercise 3a · 2")
    assert "The devils count too" in text(results)
    assert "Ana" not in text(results)
    click(results, "Written answers (shows names)", "2")
    assert "Ana" not in chrome.holds()

    drop(later := chrome.open(course.class_results), sheet)
    click(later, "Marks (shows names)")
    assert re.search(r"Ana ✗ [– ]+2 [– ]*2 Ben", text(later))


def test_a_class_round_pays_each_bet(monkeypatch):
    round = course.class_round(seed=1)
    click(round, "Bets are in")
    assert "First type how many" in text(round)
    for bet, hands in (50, 200), (100, 7), (300, 1):
        round.hands[bet].value = hands
    click(round, "Bets are in")
    monkeypatch.setattr(turns, "draws", lambda _rng: iter([100, 20, 0, 50, 75, 25]))
    assert labels(round) == ["Draw"]
    click(round, "Draw", "Draw", "Draw", "Draw", "Draw", "Stop", "Draw", "Stop")
    for told in "best haul is 125", "50 200 +50 1 of 1", "100 7 +100 1 of 1", "300 1 -300 0 of 1":
        assert told in text(round)
    click(round, "Next round")
    round.hands[300].value = 0
    click(round, "Bets are in")
    monkeypatch.setattr(turns, "draws", lambda _rng: iter([100, 0, 0]))
    click(round, "Draw", "Stop", "Draw", "Draw")
    assert "100 7 +200 2 of 2 +150" in text(round)


def test_a_link_is_pinned_to_a_tag_and_opens_a_lesson_with_the_teachers_choices():
    link = urlsplit(Handout(False, "class 9b", "owner/name").link(3))
    assert link.path == f"/v2/gh/owner/name/{links.RELEASE_TAG}"
    inner = urlsplit(parse_qs(link.query)["urlpath"][0])
    assert (ROOT / inner.path.removeprefix("voila/render/")).is_file()
    assert parse_qs(inner.query) == {"feedback": ["off"], "seed": ["class 9b"]}
    source = (ROOT / "widgets/rules_explorer/course/paper/links.py").read_text("utf-8")
    assert 'PUBLISHED_AT = "owner/name"' in with_home(source, "owner/name")


@pytest.mark.parametrize("bad", [{"tag": "main"}, {"repository": "a b"}, {"seed": "'); import os"}])
def test_choices_that_would_spoil_a_link_are_refused(bad):
    with pytest.raises(rk.RulesError, match=f"(?i){next(iter(bad))}"):
        Handout(**bad)


def test_the_button_downloads_what_the_command_writes(tmp_path):
    kit = course.teachers_kit()
    files = downloads()
    kit.homework.value, kit.seed.value, kit.lesson.index = True, "7", 1
    click(kit, "Download the class pack", "Worksheet", "Pieces to cut out")
    zipfile.ZipFile(io.BytesIO(files["class-pack.zip"])).extractall(tmp_path)
    folder = tmp_path / "class-pack"
    pack.write_pack(folder, Handout(False, "7"))  # which would refuse a file that differs
    assert len(list(folder.rglob("*.*"))) == 14 * 5 + 3
    worksheet = "2_replacement_worksheet.html"
    assert files[worksheet] == (folder / "students" / worksheet).read_bytes()
    notebook = json.loads((folder / "students/2_replacement.ipynb").read_text())
    nbformat.validate(notebook)
    assert "course.lesson(2, feedback=False, seed='7')" in notebook["cells"][1]["source"]

    (folder / "teacher/results.csv").write_text("my own marks")
    (folder / "start-here.html").unlink()
    with pytest.raises(rk.RulesError, match=r"results\.csv is there already"):
        pack.write_pack(folder, Handout(False, "7"))
    assert (folder / "teacher/results.csv").read_text() == "my own marks"
    assert not (folder / "start-here.html").exists()
