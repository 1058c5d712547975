"""A student plays the lesson's trials, and each is recorded as it ends."""

from random import Random

from rules_explorer.course.model.row import Row
from rules_explorer.course.student.book import Book, PartPanel
from rules_explorer.course.student.cards.card import NOT_SAVED
from rules_explorer.drawing.scene import Scene
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.board_panel import frame
from rules_explorer.explorer.stage import Stage
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import html, row, show
from rules_explorer.ui.markup import banner, grid
from rules_kernel import RulesError
from rules_kernel.text import Text, _

MOST_TRIALS = 200  # under each rule
FLIGHT_SECONDS = 0.3


class TrialPanel(PartPanel):
    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.experiment = book.lesson.experiment
        self.rule = Choice(self, self.rules(), lambda _rule: self._set_up())
        self.begin()
        self.stage = Stage(str(book.lesson.title), self._draw, lambda _target: None)
        self.banner, self.record = html(css="rx-banner"), html()
        self.step = self.button("", self._step, css="rx-primary")
        self.hurry = self.button(_("Play the rest"), self._hurry)
        show(self.rule.widget, len(self.experiment.rules) > 1)
        buttons = row([self.step, self.hurry], "rx-actions rx-repeats")
        game = frame(
            row([self.banner, buttons], "rx-head"),
            self.problem,
            row([self.stage.widget], "rx-main"),
        )
        waits = _("Commit to your guess above, and the game appears here.")
        self.lay_out(*self.after_the_guess(waits, self.rule.widget, game, self.record))

    def _draw(self, space: Space) -> Scene:
        return self.frames[self.shown].draw(space)

    def rules(self) -> dict[str, Text]:
        """The experiment's, and the student's guess if that is a way to play."""
        rules, guess = dict(self.experiment.rules), self.book.lesson.guess
        guessed = guess and self.book.work.answer_to(guess.id)
        if guessed and (rule := self.experiment.rule_for(guessed.value)):
            rules.setdefault(rule, _("Your guess: {haul}", haul=rule))
        return rules

    def values(self, rule: str) -> list[int]:
        return self.book.work.trials(self.experiment.question, rule)

    def begin(self) -> None:
        self.rule.offer(self.rules())
        self.rule.choose((self.lacking() or [self.rule.value])[0])

    def _set_up(self) -> None:
        """Set up the next trial. It depends on its number alone, so leaving it changes nothing."""
        rule = self.rule.value
        self.number = len(self.values(rule)) + 1
        rng = Random(f"{self.book.seed}:{self.experiment.question}:{rule}:{self.number}")
        dealt = self.experiment.deal(rng, rule)
        self.value, self.frames = self.experiment.value(dealt), self.experiment.frames(dealt, rule)
        self.shown = 0

    def is_over(self) -> bool:
        return self.shown == len(self.frames) - 1

    def lacking(self) -> list[str]:
        return [rule for rule in self.rules() if len(self.values(rule)) < self.experiment.wanted]

    def next_rule(self) -> str | None:
        """The rule to go on to, once this one has had its share."""
        lacking = self.lacking()
        return lacking[0] if self.is_over() and lacking and self.rule.value not in lacking else None

    def _step(self) -> None:
        if rule := self.next_rule():
            return self.rule.choose(rule)
        if self.is_over():
            self._set_up()
            self.stage.show(self._draw(self.stage.space))
        self._go_to(self.shown + 1)
        self.book.save()

    def _hurry(self) -> None:
        if self.rule.value not in self.lacking():
            self.begin()
        while self.rule.value in self.lacking():
            self._set_up()
            self._go_to(len(self.frames) - 1)
        self.book.save()

    def _go_to(self, frame: int) -> None:
        if self.number > MOST_TRIALS:
            raise RulesError(_("That is {most} trials. For more, simulate.", most=MOST_TRIALS))
        self.shown = frame
        if self.is_over():
            question, rule, seed = self.experiment.question, self.rule.value, self.book.seed
            self.book.work.take([Row("", question, self.value, self.number, rule, seed=seed)])

    def refresh(self) -> None:
        experiment, words = self.experiment, self.frames[self.shown].words
        rules = self.rules()
        self.rule.offer(rules)
        self.stage.show(
            self._draw(self.stage.space), str(words), FLIGHT_SECONDS if self.shown else 0
        )
        self.stage.overlay.announcement = str(words)
        if self.is_over() and not self.lacking():
            progress = _("That is all you need. Play on, or go to the next part.")
        elif self.number > experiment.wanted:
            progress = _("Trial {number}", number=self.number)
        else:
            progress = _("Trial {number} of {wanted}", number=self.number, wanted=experiment.wanted)
        self.banner.value = banner("good" if self.is_over() else "ask", words, progress)
        if not self.book.work.is_saved(experiment.question):
            self.banner.value = banner("bad", words, NOT_SAVED)
        if rule := self.next_rule():
            self.step.description = str(_("Next: {rule}", rule=rules[rule]))
        elif self.is_over():
            self.step.description = str(_("Next trial"))
        else:
            self.step.description = str(experiment.action)
        self.hurry.disabled = not self.lacking()
        rows = []
        for rule, name in rules.items():
            values = self.values(rule)
            rows.append([name, len(values), experiment.listed(values), experiment.summary(values)])
        self.record.value = grid(
            [_("Rule"), _("Trials"), experiment.measure, experiment.followed], rows
        )

    def still(self) -> Scene:
        return self.stage.scene
