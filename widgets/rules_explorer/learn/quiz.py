"""Questions about a position. The kernel plays the moves to find the answer, and to show it."""

from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from rules_explorer.explorer.kit import Question
from rules_explorer.explorer.table import Playback
from rules_explorer.learn.script import Demonstration
from rules_explorer.learn.steps import Steps, outline
from rules_explorer.ui import markup
from rules_explorer.ui.controls import show
from rules_kernel.game import Game
from rules_kernel.text import Text, _

YES_AND_NO = _("Yes"), _("No")


def right_choice(game: Game, question: Question) -> int:
    table = Demonstration(game, question.scene)
    table.replay()
    table.skip()
    return question.answer(table.match.state) if question.answer else int(bool(table.refusal))


class Quiz(Steps):
    table: Demonstration

    def __init__(self, game: Game, questions: Sequence[Question]) -> None:
        self.questions = questions
        self.right: bool | None = None
        super().__init__(game, [""] * len(questions))
        most = max(len(question.choices or YES_AND_NO) for question in questions)
        self.choices = [
            self.button("", partial(self.choose, number), css="rx-primary rx-choice")
            for number in range(most)
        ]
        self.actions.children = [*self.choices, *self.actions.children]
        self.widget.add_class("rx-quiz")
        self.start()

    def asked(self, number: int) -> object:
        return outline(self.questions[number].scene)

    def table_for(self, number: int) -> Demonstration:
        self.right = None
        question = self.questions[number]
        table = Demonstration(self.game, question.scene, question.stop_before)
        table.draft = question.draft
        return table

    def choose(self, number: int) -> None:
        if self.right is None:
            self.answer = right_choice(self.game, self.questions[self.number])
            self.right = number == self.answer
            self.table.replay()
            self.table.tick()

    def verdict(self) -> bool | None:
        return self.right

    def may_go_on(self, verdict: bool | None) -> bool:
        return verdict is not None

    def labels(self) -> Sequence[Text]:
        return self.questions[self.number].choices or YES_AND_NO

    def say(self) -> Markup:
        question = self.questions[self.number]
        if self.right is None:
            return markup.banner("ask", question.scene.caption)
        if not self.right:
            answer = self.labels()[self.answer]
            return markup.banner(
                "bad", _("Not quite. The answer is: {answer}", answer=answer), question.why
            )
        done = len(self.solved) == len(self.questions)
        return markup.banner(
            "good", _("Right, and that is all of them!") if done else _("Right!"), question.why
        )

    def refresh(self) -> None:
        super().refresh()
        show(self.again, self.right is False and self.table.playback is Playback.PAUSED)
        for number, button in enumerate(self.choices):
            offered = self.right is None and number < len(self.labels())
            show(button, offered)
            if offered:
                button.description = str(self.labels()[number])
