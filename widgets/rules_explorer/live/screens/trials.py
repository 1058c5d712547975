"""The whole class's trials, settling on the exact value."""

import time
from collections.abc import Mapping
from typing import Any

from rules_explorer.course.markbook import marks
from rules_explorer.course.student.book import Book, PartPanel
from rules_explorer.course.student.plots import Comparison
from rules_explorer.live.classroom import Classroom
from rules_explorer.live.guest import guest
from rules_explorer.ui import charts
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, html, note, row, show
from rules_explorer.ui.markup import grid
from rules_explorer.ui.panel import Panel
from rules_kernel.text import _

SECONDS_BETWEEN = 1.0  # every phone in the room redraws two charts


class Pooled:
    """Worked out once for all the pages."""

    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self._values: Mapping[str, list[int]] = {}
        self._for: object = None
        self._news, self._at = 0, 0.0

    def sign(self) -> object:
        if time.monotonic() - self._at > SECONDS_BETWEEN:
            self._news, self._at = self.classroom.news["trials"], time.monotonic()
        return self.classroom.lesson_sign, self._news

    def values(self) -> Mapping[str, list[int]]:
        if (sign := self.sign()) != self._for:
            experiment = self.classroom.lesson.experiment
            # First trials first, so that the start of the line stays as more come in.
            rows = sorted(self.classroom.rows(), key=lambda row: row.trial or 0)
            found = marks.trials(experiment, rows, next(iter(experiment.rules)))[0]
            self._values, self._for = found, sign
        return self._values


class ClassTrials:
    def __init__(self, panel: Panel, on_choose: Any = lambda _rule: None) -> None:
        classroom = guest().classroom
        self.pooled, self.experiment = classroom.own(Pooled), classroom.lesson.experiment
        experiment = self.experiment
        self.rule = Choice(panel, experiment.rules, on_choose)
        show(self.rule.widget, len(experiment.rules) > 1)
        self.comparison = Comparison(_("The class against the exact chances"))
        self.settling = charts.Settling(
            experiment.followed,
            _("Trials so far"),
            "",
            note(_("The dashed line is the exact value.")),
            ends=experiment.axis_ends(),
        )
        self.scores = html()
        both = row([self.settling.widget, self.comparison.widget], "rx-abreast")
        self.widget = column([self.rule.widget, both, self.scores])
        self._drawn: object = None

    def refresh(self) -> None:
        experiment, rule, values = self.experiment, self.rule.value, self.pooled.values()
        if self._drawn == (rule, values) or experiment.rules.keys() - values.keys():
            return  # the second is so for a moment, when the class turns to another lesson
        self._drawn = rule, values
        exact = [float(experiment.exact_score(rule))]
        self.comparison.show(experiment, rule, values[rule])
        show(self.settling.widget, values[rule])
        if values[rule]:
            self.settling.show([list(map(experiment.score, values[rule]))], exact)
        table = [
            [name, len(found := values[key]), experiment.summary(found), experiment.interval(found)]
            for key, name in experiment.rules.items()
        ]
        headings = _("Rule"), _("Trials"), experiment.followed, _("95% interval")
        self.scores.value = grid(headings, table)


class PooledSheet(PartPanel):
    """In a live lesson, this stands where a student's own results do."""

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.trials = ClassTrials(self)
        waits = _("Commit to your guess above, and the class's trials appear here.")
        self.lay_out(*self.after_the_guess(waits, self.problem, self.trials.widget))
        guest().watch(self.trials.pooled.sign, self.refresh)

    def refresh(self) -> None:
        if self.book.has_guessed():
            self.trials.refresh()
