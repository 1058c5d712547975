import json
import subprocess
import sys

import pytest

from rules_explorer.cli import main
from rules_explorer.serve.launch import copy_lessons, packaged_lessons
from tests.support.moves import CASES

ROUND = CASES / "fire" / "source_round.toml"


def test_replay_narrates_and_checks(capsys):
    assert main(["replay", str(ROUND)]) == 0
    told = capsys.readouterr().out
    assert "Lucy bet 140, too high: the stake goes to the bank. [fire.bet_result]" in told
    assert "Everything in [expect] holds." in told


def test_replay_fails_on_a_difference_and_names_it(tmp_path, capsys):
    (tmp_path / "wrong.toml").write_text(ROUND.read_text().replace("= 36", "= 35"))
    assert main(["replay", str(tmp_path / "wrong.toml")]) == 1
    assert "expect.coals_left is 35, but the game gives 36." in capsys.readouterr().out
    assert main(["replay", "--json", str(tmp_path / "wrong.toml")]) == 1
    report = json.loads(capsys.readouterr().out)
    assert report["differences"] == [{"key": "coals_left", "expected": 35, "found": 36}]
    assert report["summary"]["chips"] == [300, 370, 60, 310]


def test_replay_reports_an_expected_refusal(capsys):
    assert main(["replay", str(CASES / "fire" / "bet_too_high.toml"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["refused"]["rule"] == "fire.bet"


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["replay", "nowhere.toml"], "nowhere.toml: this file cannot be opened"),
        (["replya", "x"], "did you mean “replay”?"),
        (["--folder", str(ROUND)], "choose another with --folder"),
    ],
)
def test_bad_input_is_one_line_and_status_2(arguments, says, capsys):
    assert main(arguments) == 2
    assert [says in line for line in capsys.readouterr().err.splitlines()] == [True]


def test_lessons_are_updated_unless_the_learner_changed_them(tmp_path):
    source, folder = tmp_path / "packaged", tmp_path / "mine"
    source.mkdir()

    def release(version):
        for name in "edited", "untouched", "deleted":
            (source / name).write_text(f"{name} {version}")
        return copy_lessons(folder, source)

    assert release(1) == []
    (folder / "edited").write_text("my notes")
    (folder / "deleted").unlink()
    assert release(1) == []
    assert release(2) == release(2) == [folder / "edited"]
    contents = [(folder / name).read_text() for name in ("edited", "untouched", "deleted")]
    assert contents == ["my notes", "untouched 2", "deleted 2"]


def test_a_file_that_was_there_first_is_kept(tmp_path):
    (tmp_path / "start.ipynb").write_text("mine")
    assert copy_lessons(tmp_path, packaged_lessons()) == [tmp_path / "start.ipynb"]
    assert (tmp_path / "start.ipynb").read_text() == "mine"
    assert (tmp_path / "fire.ipynb").exists()


def test_a_pipe_that_closes_ends_the_command_in_silence():
    command = [sys.executable, "-m", "rules_explorer", "replay", ROUND]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as replay:
        replay.stdout.close()
        assert (replay.stderr.read(), replay.wait()) == (b"", 0)
