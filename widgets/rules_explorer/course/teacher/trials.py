"""The whole class's trials, settling on the exact value."""

from collections.abc import Callable, Mapping, Sequence

from rules_explorer.course.markbook.records import PastedTrials
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.student.plots import Comparison
from rules_explorer.course.teacher.figures import scrolling
from rules_explorer.course.teacher.source import ResultsPanel, Source
from rules_explorer.ui import charts, lean
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, html, note, row, show
from rules_explorer.ui.markup import joined
from rules_explorer.ui.panel import Panel
from rules_kernel.text import _

SHOWN_RULES = 8
Values = Mapping[str, list[int]]  # by rule


class TrialCharts:
    """Two charts of one rule's trials, over a table of every rule. Phones show them too."""

    def __init__(
        self,
        panel: Panel,
        lesson: Lesson,
        on_choose: Callable[[str], None] = lambda _: None,
    ) -> None:
        experiment, self.has_intervals = lesson.experiment, lesson.teaches_intervals
        self.experiment, self.rule = experiment, Choice(panel, experiment.rules, on_choose)
        self.comparison = Comparison(_("The class against the exact chances"))
        about = note(_("The dashed line is the exact value."))
        self.settling = charts.Settling(
            experiment.followed,
            _("Trials so far"),
            "",
            about,
            ends=experiment.axis_ends(),
            is_plain=True,
        )
        self.scores = html()
        both = row([self.settling.widget, self.comparison.widget], "rx-abreast")
        self.widget = column([self.rule.widget, both, self.scores])
        self._drawn: object = None

    def show(
        self, values: Values, rules: Sequence[str], exact: Mapping[str, str] | None = None
    ) -> None:
        """`rules` can be chosen. With `exact`, the table has a column of it, and all the rules."""
        experiment = self.experiment
        self.rule.offer({rule: experiment.rule_name(rule) for rule in rules})
        show(self.rule.widget, len(rules) > 1)
        rule, found = self.rule.value, values.get(self.rule.value, [])
        if self._drawn != (rule, found):
            self._drawn = rule, found
            self.comparison.show(experiment, rule, found)
            show(self.settling.widget, found)
            if found:
                scores = list(map(experiment.score, found))
                self.settling.show([scores], [float(experiment.exact_score(rule))])
        listed = sorted(
            rules if exact is None else values, key=lambda r: r.zfill(9) * r.isdecimal()
        )
        headings = [_("Rule"), _("Trials"), experiment.followed]
        headings += [_("95% interval")] * self.has_intervals
        table = []
        for rule in listed:
            found = values.get(rule, [])
            line = [experiment.rule_name(rule), len(found), experiment.summary(found)]
            line += [experiment.interval(found)] if self.has_intervals else []
            table.append(line if exact is None else [*line, exact.get(rule, "?")])
        self.scores.value = scrolling(headings if exact is None else [*headings, _("Exact")], table)


class Trials(ResultsPanel):
    """The charts, with every rule that was played, and a box for numbers from the board."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.charts = TrialCharts(self, self.lesson, self.chosen)
        label = _("Show the exact figures (some answer exercises)")
        self.exact = self.watch(lean.Checkbox(description=str(label), indent=False))
        self.paste = self.watch(lean.Textarea(rows=3, continuous_update=False), self._keep_pasted)
        self.unread = html(css="rx-problem")
        # Leaving the box sends it, so the button has nothing to do.
        self.buttons = row([self.button(_("Show these numbers"), lambda: None)])
        parts = self.charts.widget, self.exact, self.paste, self.unread, self.buttons
        none = note(_("This lesson has no trials."))
        self.lay_out(*(parts if self.lesson.on_paper else [none]), self.problem)

    def chosen(self, rule: str) -> None:
        """Called when the teacher chooses a rule."""

    def _pasted(self, rule: str) -> str:
        kept = self.source.markbook.pasted.get(self.lesson.experiment.question, rule)
        return kept.text if kept else ""

    def _keep_pasted(self, text: str) -> None:
        if text != self._pasted(rule := self.charts.rule.value):
            self.source.markbook.paste(PastedTrials(self.lesson.experiment.question, rule, text))

    def refresh(self) -> None:
        experiment, rule = self.lesson.experiment, self.charts.rule.value
        values, _warnings, unread = self.source.markbook.trials(self.lesson, rule)
        # Exact chances are slow, so only the most played rules are offered and get them.
        played = sorted(values, key=lambda one: -len(values[one]))
        rules = [*dict.fromkeys([*experiment.rules, *played])][:SHOWN_RULES]
        rules += [one for one in values if one not in rules and self._pasted(one)]
        exact = (experiment.written(experiment.exact_score(one)) for one in rules)
        self.charts.show(
            values, rules, dict(zip(rules, exact, strict=True)) if self.exact.value else {}
        )
        rule = self.charts.rule.value
        self.paste.value = self._pasted(rule)
        told = _("Or paste one column of numbers, or a tally such as 50 x 12 ({rule})")
        self.paste.description = str(told.fill(rule=experiment.rule_name(rule)))
        # In the open, unlike the tray's faults: it names nobody, and she is looking here.
        self.unread.value = joined('<p role="alert">{}</p>', [(u,) for u in unread[:SHOWN_RULES]])
