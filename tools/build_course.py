"""Build the course's notebooks, and the translated labs, from their sources, and run them.

python -m tools.build_course [START OF A NAME...]    (such as 3 or fire_lab; all if none is given)

The solutions lie outside notebooks/, which is what students are given.
"""

import json
import sys
from pathlib import Path
from typing import Any

from rules_explorer.course.lessons import all_lessons, file_stem
from rules_explorer.course.paper.links import Handout
from rules_explorer.course.paper.notebooks import index_notebook, lesson_notebook, own_notebook
from rules_kernel import languages
from tools.refresh_notebooks import NOTEBOOKS, refresh, with_bar
from tools.translated_pages import PAGES, translated

ROOT = Path(__file__).resolve().parent.parent


def course_notebooks() -> dict[Path, dict[str, Any]]:
    built = {}
    for code in languages.codes():
        is_english = code == languages.ENGLISH
        top = NOTEBOOKS if is_english else NOTEBOOKS / code
        with languages.using(code):
            built[top / "course/index.ipynb"] = index_notebook()
            built[top / "course/own.ipynb"] = own_notebook()
            for lesson in all_lessons():
                name = f"{file_stem(lesson.number)}.ipynb"
                built[top / "course" / name] = lesson_notebook(lesson, False, Handout())
                if is_english:
                    built[ROOT / "solutions" / name] = lesson_notebook(lesson, True, Handout())
            for page in () if is_english else PAGES:
                built[top / page.relative_to(NOTEBOOKS)] = translated(page)
    return {path: with_bar(notebook, path) for path, notebook in built.items()}


if __name__ == "__main__":
    for path, notebook in course_notebooks().items():
        if path.name.startswith(tuple(sys.argv[1:]) or ""):
            path.parent.mkdir(exist_ok=True)
            path.write_text(json.dumps(notebook), encoding="utf-8")
            refresh(path)
