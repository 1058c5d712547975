"""Saving a game to a file, downloading it and opening it again."""

import os

import ipywidgets as widgets
import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_kernel.files.toml_files import MOST_BYTES
from tests.support.driving import (
    click,
    control,
    decide,
    moves,
    press,
    settle,
    text,
)
from tests.support.moves import after
from tests.support.tab import file_in

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def test_saving_never_replaces_a_file_and_opening_gives_the_game_back(tmp_path):
    (tmp_path / "fire-1.toml").write_text("mine")
    view = rx.explore(after(rk.start("fire"), "bet 70"), study=True, show="files")
    click(view, "Save")
    assert "Saved as fire-2.toml" in text(view)
    assert (tmp_path / "fire-1.toml").read_text() == "mine"

    other = rx.explore("fire", study=True, show="files")
    control(other, widgets.Dropdown, "Saved files").value = "fire-1.toml"
    click(other, "Open")
    assert "fire-1.toml: this is not valid TOML" in text(other)
    control(other, widgets.Dropdown, "Saved files").value = "fire-2.toml"
    click(other, "Open")
    assert other.match.state == view.match.state


def test_friends_keep_their_seats_in_a_file_and_in_the_previous_game(tmp_path):
    view = rx.explore("fire", show="players", seed=1)
    control(view, widgets.Dropdown, "Ben").value = "A person"
    control(view, widgets.Dropdown, "Cy").value = "Strong bot"
    decide(view)
    seats = [None, None, rk.bots("fire")["strong"]]
    click(view, "Advanced", "Save and open", "Save", "Options")
    control(view, widgets.Dropdown, "Players").value = 2
    click(view, "Start a new game", "Branches", "Back to the previous game")
    opened = rx.explore("fire", show="files")
    click(opened, "Open")
    for each in view, opened, rx.explore(rk.load(tmp_path / "fire-1.toml")):
        assert (each.table.seats, moves(each)) == (seats, ["bet 0"])
        assert "Pass the device to Ben" in text(each)


def test_an_old_file_opens_with_the_seats_at_the_table_and_no_bot_moves():
    view = rx.explore("fire", show="files")
    view.drawer.picker.receive({"name": "a.toml"}, b'game = "fire"\nmoves = ["bet 50"]')
    settle(view)
    assert (view.table.people, moves(view)) == ([0], ["bet 50"])


def test_a_download_is_the_game_as_it_stands_and_the_note_does_not_outlast_it(tmp_path):
    view = rx.explore("chaos", study=True, show="files")
    press(view, "b2")
    click(view, "Save", "Save")
    assert [path.name for path in tmp_path.iterdir() if path.is_file()] == ["chaos-1.toml"]
    saved = "chaos-1.toml", (tmp_path / "chaos-1.toml").read_bytes()
    assert file_in(view.drawer.link.value) == saved
    press(view, "a1")
    assert "Saved as" not in text(view)
    assert "moved on since it was saved as chaos-1.toml" in text(view)
    assert rk.loads(file_in(view.drawer.link.value)[1].decode()).state == view.match.state


def test_saves_are_listed_by_title_and_date_newest_first_and_only_this_games(tmp_path):
    files = {"fire-9": "title = 'Old'", "mine": "title = '<b>New'", "fire-10": ""}
    for day, name in zip((1, 3, 2), files, strict=True):
        (path := tmp_path / f"{name}.toml").write_text(f"game = 'Fire'\n{files[name]}")
        os.utime(path, (noon := 1_767_182_400 + day * 86_400, noon))
    (tmp_path / "chaos-1.toml").write_text("game = 'chaos'")
    (tmp_path / "plague-deck-1.toml").write_text("[deck]")
    listed = rx.explore("fire", show="files").drawer.files
    assert [name for _label, name in listed.options] == ["mine.toml", "fire-10.toml", "fire-9.toml"]
    assert listed.label.startswith("<b>New · 2026-01-0")


def test_a_folder_that_refuses_and_a_huge_upload_get_one_plain_sentence(monkeypatch):
    def refuse(*_args, **_keywords):
        raise PermissionError(13, "Permission denied")

    view = rx.explore("fire", show="files")
    monkeypatch.setattr("pathlib.Path.touch", refuse)
    click(view, "Save")
    assert "cannot be written to (Permission denied), so download a copy" in text(view)
    view.drawer.picker.receive({"name": "film.mp4"}, bytes(MOST_BYTES + 1))
    assert "film.mp4: a file can be at most 1,000,000 bytes" in text(view)


def test_in_the_middle_of_a_chain_a_file_holds_the_board():
    state = rk.start("chaos", setup={"stacks": [["", "BRB", ""], ["", "BRB", ""], ["", "", ""]]})
    view = rx.explore(state, show="timeline")
    press(view, "b2")
    end = view.match.state
    click(view, "‹ Step")
    match = rk.loads(view.table.dumps())
    assert match.state == end != view.table.state == rx.explore(match).table.state
