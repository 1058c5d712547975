"""Build the course's notebooks from the lessons' source, and run them.

python -m tools.build_course [LESSON NUMBER...]    (all of them if none is given)

The solutions lie outside notebooks/, which is what students are given.
"""

import json
import sys
from pathlib import Path
from typing import Any

from rules_explorer.course.lessons import all_lessons, file_stem
from rules_explorer.course.teacher.links import Handout
from rules_explorer.course.teacher.notebooks import index_notebook, lesson_notebook
from tools.refresh_notebooks import refresh, with_bar

ROOT = Path(__file__).resolve().parent.parent


def course_notebooks() -> dict[Path, dict[str, Any]]:
    built = {ROOT / "notebooks/course/index.ipynb": index_notebook()}
    for lesson in all_lessons():
        for folder, solutions in ("notebooks/course", False), ("solutions", True):
            path = ROOT / folder / f"{file_stem(lesson.number)}.ipynb"
            built[path] = lesson_notebook(lesson, solutions, Handout())
    return {path: with_bar(notebook, path) for path, notebook in built.items()}


if __name__ == "__main__":
    for path, notebook in course_notebooks().items():
        if path.name.startswith(tuple(sys.argv[1:]) or ""):
            path.parent.mkdir(exist_ok=True)
            path.write_text(json.dumps(notebook), encoding="utf-8")
            refresh(path)
