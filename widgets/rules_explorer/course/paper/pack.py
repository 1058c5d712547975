"""The class pack: every lesson's notebooks and papers, as a folder or as a zip file."""

import io
import json
import zipfile
from pathlib import Path

from rules_explorer.course.lessons import all_lessons, file_stem
from rules_explorer.course.markbook.sheets import as_csv
from rules_explorer.course.model.prose import rendered, table
from rules_explorer.course.paper import printables as paper
from rules_explorer.course.paper.links import Handout
from rules_explorer.course.paper.notebooks import lesson_notebook
from rules_explorer.ui.saving import write_whole
from rules_kernel import RulesError
from rules_kernel.text import Text, _

FRONT_PAGE = "start-here.html"
INTRODUCTION = _(
    "# Probability through games: class pack\n\nHand out only the folder **students**. The folder "
    "**teacher** has the answers. Open a page in your browser to print it. The notebooks need "
    "Rules Explorer to be installed.\n\nFor a day without computers, print the [pieces to cut "
    "out](teacher/cut-outs.html). Results from real play can be typed into a copy of [this "
    "table](teacher/results.csv), a row for each trial or answer."
)


def _links(*named: tuple[Text, str]) -> str:
    return str(_(", ")).join(f"[{name}]({target})" for name, target in named if target)


def pack_files(handout: Handout) -> dict[str, bytes]:
    texts = {}
    index: list[list[object]] = [[_("Lesson"), _("For you"), _("For students")]]
    for lesson in all_lessons():
        theirs, mine = (
            f"{folder}/{file_stem(lesson.number)}" for folder in ("students", "teacher")
        )
        for kind, document in paper.documents(lesson).items():
            texts[f"{theirs if kind == 'worksheet' else mine}_{kind}.html"] = document
        for name, solutions in (f"{theirs}.ipynb", False), (f"{mine}_solutions.ipynb", True):
            texts[name] = json.dumps(lesson_notebook(lesson, solutions, handout), indent=1)
        for_her = _links(
            (_("Plan"), f"{mine}_plan.html"),
            (_("Key"), f"{mine}_key.html"),
            (_("Solutions"), f"{mine}_solutions.ipynb"),
        )
        for_them = _links(
            (_("Worksheet"), f"{theirs}_worksheet.html"),
            (_("Notebook"), f"{theirs}.ipynb"),
            (_("The link to hand out"), handout.link(lesson.number)),
        )
        index.append([lesson.heading, for_her, for_them])
    texts["teacher/cut-outs.html"] = paper.page(_("Pieces to cut out"), paper.cut_outs())
    texts["teacher/results.csv"] = as_csv([["student", "question", "value", "rule"]])
    texts[FRONT_PAGE] = paper.page(_("Class pack"), rendered(f"{INTRODUCTION}\n\n{table(*index)}"))
    return {name: text.encode() for name, text in texts.items()}


def zipped(handout: Handout) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in pack_files(handout).items():
            archive.writestr(f"class-pack/{name}", content)
    return file.getvalue()


def write_pack(folder: Path, handout: Handout) -> None:
    """Write the pack to a folder. Raises RulesError, and writes nothing, if a file differs."""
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
