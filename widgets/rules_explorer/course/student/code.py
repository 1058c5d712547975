"""What a lesson's part in code calls: the student's own trials, and the check of a function."""

from typing import Any

from markupsafe import Markup

from rules_explorer.course.model.function_task import Finding
from rules_explorer.course.model.prose import rendered
from rules_explorer.course.student.base import CoursePanel
from rules_explorer.course.student.book import Book
from rules_explorer.ui.controls import html
from rules_explorer.ui.markup import banner, joined

TRIAL_COLUMNS = {"rule": "string", "trial": "int64", "value": "int64"}  # typed, even with no rows
FACT = '<dt>{}</dt><dd><code dir="ltr">{}</code></dd>'


def trials_in(book: Book) -> Any:
    import pandas as pd  # which is slow to load

    question = book.lesson.experiment.question
    rows = [
        (row.rule, row.trial, row.value)
        for row in book.work.rows
        if row.trial and row.question == question and isinstance(row.value, int)
    ]
    rules = list(dict.fromkeys([*book.lesson.experiment.rules, *(row[0] for row in rows)]))
    rows.sort(key=lambda row: (rules.index(row[0]), row[1]))
    return pd.DataFrame(rows, columns=list(TRIAL_COLUMNS)).astype(TRIAL_COLUMNS)


class Checked(CoursePanel):
    """What the check of a function found."""

    def __init__(self, finding: Finding) -> None:
        super().__init__()
        self.finding = finding
        facts = Markup('<dl class="rx-facts">{}</dl>').format(joined(FACT, finding.facts))
        advice = Markup(rendered(finding.advice).strip().removeprefix("<p>").removesuffix("</p>"))
        said = banner(finding.mood, finding.headline, advice) + facts * bool(finding.facts)
        self.lay_out(html(Markup('<div role="status">{}</div>').format(said)))

    def __repr__(self) -> str:
        _mood, headline, advice, facts = self.finding
        return "\n".join([f"{headline} {advice}", *(f"{label}: {code}" for label, code in facts)])
