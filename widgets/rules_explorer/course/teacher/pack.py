"""The class pack: every lesson's notebooks and papers, as a folder or as a zip file."""

import io
import json
import zipfile
from pathlib import Path

from markupsafe import Markup

from rules_explorer.course.lessons import all_lessons, file_stem
from rules_explorer.course.parts import rendered
from rules_explorer.course.results.sheets import as_csv
from rules_explorer.course.teacher import paper
from rules_explorer.course.teacher.links import Handout
from rules_explorer.course.teacher.notebooks import lesson_notebook
from rules_explorer.ui.saving import write_whole
from rules_kernel import RulesError
from rules_kernel.text import _

FRONT_PAGE = "start-here.html"
INTRODUCTION = """# Probability through games: class pack

Hand out only the folder **students**. The folder **teacher** has the answers. Open a page in your
browser to print it. The notebooks need Rules Explorer to be installed.

For a day without computers, print the [pieces to cut out](teacher/cut-outs.html). Results from real
play can be typed into a copy of [this table](teacher/results.csv), a row for each trial or answer.

| Lesson | For you | For students |
|:--|:--|:--|
"""


def pack_files(handout: Handout) -> dict[str, bytes]:
    texts, index = {}, INTRODUCTION
    for lesson in all_lessons():
        theirs, mine = (
            f"{folder}/{file_stem(lesson.number)}" for folder in ("students", "teacher")
        )
        for kind, document in paper.documents(lesson).items():
            texts[f"{theirs if kind == 'worksheet' else mine}_{kind}.html"] = document
        for name, solutions in (f"{theirs}.ipynb", False), (f"{mine}_solutions.ipynb", True):
            texts[name] = json.dumps(lesson_notebook(lesson, solutions, handout), indent=1)
        link = handout.link(lesson.number)
        index += (
            f"| {lesson.heading} | [plan]({mine}_plan.html), [key]({mine}_key.html), "
            f"[solutions]({mine}_solutions.ipynb) | [worksheet]({theirs}_worksheet.html), "
            f"[notebook]({theirs}.ipynb){link and f', [link to hand out]({link})'} |\n"
        )
    texts["teacher/cut-outs.html"] = paper.page("Pieces to cut out", paper.cut_outs())
    texts["teacher/results.csv"] = as_csv([["student", "question", "value", "rule"]])
    texts[FRONT_PAGE] = paper.page("Class pack", Markup(rendered(index)))
    return {name: text.encode() for name, text in texts.items()}


def zipped(handout: Handout) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in pack_files(handout).items():
            archive.writestr(f"class-pack/{name}", content)
    return file.getvalue()


def write_pack(folder: Path, handout: Handout) -> None:
    """It writes nothing if that would change a file."""
    files = {folder / name: content for name, content in pack_files(handout).items()}
    try:
        for path, content in files.items():
            if path.exists() and path.read_bytes() != content:
                reason = _("{path} is there already, and differs; choose another folder.")
                raise RulesError(reason.fill(path=path))
        for path, content in files.items():
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, content)
    except OSError as error:
        reason = _("{path} cannot be written ({why}); choose another folder.")
        raise RulesError(reason.fill(path=error.filename, why=error.strerror)) from None
