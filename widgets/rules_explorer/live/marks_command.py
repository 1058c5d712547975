"""`rules-explorer marks`: every class's markbook. It changes no file, even while a class runs."""

import json
import sys
from contextlib import closing
from pathlib import Path

from rules_explorer.course.markbook.term import Term
from rules_explorer.live.backup import snapshot
from rules_explorer.live.class_folder import CLASSES, ClassFolder
from rules_explorer.live.classroom import Classroom
from rules_kernel import RulesError
from rules_kernel.spelling import pick
from rules_kernel.text import _


def marks(folder: Path, title: str | None, as_json: bool) -> int:
    """It fails if a class cannot be read, after printing the others."""
    if not ClassFolder(folder / CLASSES).ids():
        raise RulesError(
            _("There is no class in {folder}. Name another with --folder.", folder=folder)
        )
    with snapshot(ClassFolder(folder / CLASSES)) as classes:
        classes.migrate_all()
        listings = sorted(classes.listings(), key=lambda one: one.title)
        if title is not None:
            id = classes.find(title) or classes.find(
                pick(title, [one.title for one in listings], "--class")
            )
            listings = [one for one in listings if one.id == id]
        terms, faults = [], []
        with closing((teacher := classes.open_her_lessons()).database):
            for listing in listings:
                try:
                    with closing(classes.open(listing.id)) as database:
                        terms.append(Classroom(database, teacher).term())
                except RulesError as error:
                    faults.append(error.reason)
        if classes.notices:
            faults.append(
                _("A file is damaged, so some work may be missing. Start the class to see which.")
            )
    if as_json:
        print(
            json.dumps(
                [one for term in terms for one in term.records()], indent=2, ensure_ascii=False
            )
        )
    else:
        print("\n\n".join(map(_as_text, terms)))
    for fault in faults:
        print(fault, file=sys.stderr)
    return int(bool(faults))


def _as_text(term: Term) -> str:
    """The names come last, so that the columns line up in any script."""
    lines = [
        term.title,
        "".join(f"{lesson.number:>8}" for lesson in term.lessons) + str(_("Total")).rjust(9),
    ]
    for line in term.lines:
        cells = ("–" if one.marks is None else f"{one.marks}/{one.out_of}" for one in line.scores)
        total = f"{line.marks}/{line.out_of}"
        lines.append("".join(f"{cell:>8}" for cell in cells) + f"{total:>9}  {line.name}")
    return "\n".join(lines)
