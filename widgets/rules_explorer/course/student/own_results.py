"""A student's own trials beside the exact chances."""

from rules_explorer.course.student.book import CHART_WAITS, Book, PartPanel
from rules_explorer.course.student.hand_in import download
from rules_explorer.course.student.plots import Comparison
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import html, show
from rules_kernel.text import _


class OwnResults(PartPanel):
    def __init__(self, book: Book) -> None:
        super().__init__(book)
        rules = book.lesson.experiment.rules
        self.link, self.rule = html(css="rx-hand-in"), Choice(self, rules)
        self.comparison = Comparison(_("Your own trials"))
        self._drawn: object = None
        show(self.rule.widget, len(rules) > 1)
        chart = self.rule.widget, self.problem, self.comparison.widget
        self.lay_out(self.link, *self.after_the_guess(CHART_WAITS, *chart))

    def refresh(self) -> None:
        experiment = self.book.lesson.experiment
        played = (row.rule for row in self.book.work.rows if row.question == experiment.question)
        rules = dict.fromkeys(filter(experiment.allows, [*experiment.rules, *played]))
        self.rule.offer({name: experiment.rule_name(name) for name in rules})
        rule = self.rule.value
        self.link.value = download(self.book, _("Download my results"))
        values = self.book.work.trials(experiment.question, rule)
        if self._drawn != (rule, values):
            self._drawn = rule, values
            self.comparison.show(experiment, rule, values)
