import json

from rules_explorer.cli import main


def test_pool_prints_the_rows_and_the_problems(tmp_path, capsys):
    good, missing = tmp_path / "class.csv", tmp_path / "missing.csv"
    good.write_text("Student;Question;Value;Rule\n=سارا;haul;۷۵;50\nBen;1a;0,5\n;1a;1\n", "utf-16")
    assert main(["pool", str(good), str(good), str(missing), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["rows"] == [
        {"student": "=سارا", "question": "haul", "value": 75},
        {"student": "Ben", "question": "1a", "value": 0.5},
    ]
    assert report["problems"][0] == {
        "file": str(good),
        "line": 4,
        "message": "the student is missing.",
    }
    assert [problem["line"] for problem in report["problems"][1:]] == [None, None]

    assert main(["pool", str(good), "--csv"]) == 0
    printed = capsys.readouterr()
    assert printed.out.splitlines()[1].startswith("'=سارا,haul,75,,50")
    assert "line 4" in printed.err
    assert main(["pool", str(missing)]) == 1
    assert "cannot be opened" in capsys.readouterr().err


def test_pack_writes_a_folder_with_the_teachers_links(tmp_path, capsys):
    assert main(["pack", str(tmp_path), "--repository", "owner/name", "--homework"]) == 0
    assert (tmp_path / "start-here.html").read_text("utf-8").count("feedback%3Doff") == 14
    assert main(["pack", str(tmp_path)]) == 2
    assert "is there already" in capsys.readouterr().err
