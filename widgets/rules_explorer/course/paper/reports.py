"""A class's term as files: one workbook, and a page for each student that a parent can read."""

import re
from collections.abc import Sequence
from datetime import date

from markupsafe import Markup

from rules_explorer.course.bank.skills import SKILLS
from rules_explorer.course.markbook.sheets import as_xlsx
from rules_explorer.course.markbook.skills import mastery
from rules_explorer.course.markbook.term import Score, Term, TermLine, counts
from rules_explorer.course.paper.printables import page
from rules_explorer.ui.markup import grid, joined, paragraph, percent
from rules_kernel.text import Text, _


def file_name(title: Text | str, kind: str) -> str:
    """A name with today's date, which every system allows."""
    words = " ".join(re.findall(r"[\w\u200c]+", str(title)))
    return f"{words} {date.today()}.{kind}".strip()


def workbook(term: Term) -> bytes:
    """The totals on its first sheet, and then each lesson's answers."""
    out_of = [results.out_of(None) if counts(results) else None for results in term.results]
    totals: list[Sequence[object]] = [
        [str(_("Student")), *(lesson.listed for lesson in term.lessons), str(_("Total"))],
        [str(_("Out of")), *out_of, sum(filter(None, out_of))],
        *([line.name, *(score.marks for score in line.scores), line.marks] for line in term.lines),
    ]
    to_mark = [sum(score.to_mark for score in line.scores) for line in term.lines]
    if any(to_mark):  # so the totals are not yet final
        column = str(_("Answers still to mark")), None, *to_mark
        totals = [[*cells, cell] for cells, cell in zip(totals, column, strict=True)]
    lessons = {f"{one.lesson.number} {one.lesson.title}": one.export() for one in term.results}
    return as_xlsx({str(_("Markbook")): totals, **lessons})


def _in_words(score: Score) -> Text:
    if score.marks is None:
        return _("Nothing was handed in.")
    if score.to_mark:
        return _(
            "{marks} out of {most} so far. A written answer is still to be marked.",
            marks=score.marks,
            most=score.out_of,
        )
    return _("{marks} out of {most}", marks=score.marks, most=score.out_of)


def _report(term: Term, line: TermLine) -> Markup:
    body = Markup("<h1><bdi>{}</bdi></h1>").format(line.name)
    body += paragraph(
        _(
            "Probability, in {title}. The marks are those of {date}.",
            title=term.title,
            date=str(date.today()),
        )
    )
    rows = [(score.results.lesson.heading, _in_words(score)) for score in line.counted]
    body += grid([_("Lesson"), _("Marks")], rows)
    if done := [score for score in line.scores if score.work]:
        marks, most = line.marks, sum(score.out_of for score in done)
        told = _(
            "Work was handed in for {done} of {count} lessons. "
            "It earned {marks} out of {most} marks, which is {share}."
        )
        share = percent(marks / max(1, most), 0)
        body += paragraph(
            told.fill(done=len(done), count=len(rows), marks=marks, most=most, share=share)
        )
    skills = mastery([line])
    for title, is_secure in (_("Going well"), True), (_("Needs more practice"), False):
        if titles := [
            (SKILLS[name].title,) for name, one in skills.items() if one.is_secure == is_secure
        ]:
            body += Markup("<h2>{}</h2><ul>{}</ul>").format(title, joined("<li>{}</li>", titles))
    comments = [
        (score.results.lesson.heading, comment)
        for score in done
        for comment in (score.results.comments(score.work).values() if score.work else ())
    ]
    if comments:
        body += Markup("<h2>{}</h2>").format(_("The teacher's comments"))
        body += joined('<p><bdi>{}</bdi></p><blockquote dir="auto">{}</blockquote>', comments)
    return body


def reports(term: Term) -> str:
    """One document, in which each student has a page of their own."""
    pages = joined("<article>{}</article>", [(_report(term, line),) for line in term.lines])
    return page(term.title, Markup('<div class="reports">{}</div>').format(pages))
