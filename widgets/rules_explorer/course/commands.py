"""The course's commands: `rules-explorer pool` and `rules-explorer pack`."""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rules_explorer.course.results.pool import Pool
from rules_explorer.course.results.rows import written
from rules_kernel.text import _


def pool(paths: Sequence[Path], as_json: bool, as_csv: bool) -> int:
    """It fails only if there is no row at all: a bad row is reported, and the rest are kept."""
    pooled = Pool()
    for path in paths:
        pooled.add_path(path)
    rows = pooled.rows
    if as_json:
        report = {
            "rows": [
                {"student": row.student, "question": row.question, "value": row.value}
                for row in rows
            ],
            "problems": [
                {"file": file, "line": line, "message": str(message)}
                for file, line, message in pooled.problems
            ],
        }
        print(json.dumps(report, indent=2, ensure_ascii=False))
        return int(not rows)
    for problem in pooled.problems:
        print(problem, file=sys.stderr)
    if as_csv:
        sys.stdout.buffer.write(written(rows).encode())
    else:
        print(_("Files: {files}. Rows: {rows:,}.", files=len(pooled.files), rows=len(rows)))
        for question, count in sorted(Counter(row.question for row in rows).items()):
            print(f"{count:7}  {' '.join(question.split())}")
    return int(not rows)


def pack(folder: Path, homework: bool, **choices: str | None) -> int:
    from rules_explorer.course.teacher.links import Handout
    from rules_explorer.course.teacher.pack import FRONT_PAGE, write_pack

    given = {name: choice for name, choice in choices.items() if choice is not None}
    write_pack(folder, Handout(not homework, **given))
    print(_("The class pack is written. Open {path} in your browser.", path=folder / FRONT_PAGE))
    return 0
