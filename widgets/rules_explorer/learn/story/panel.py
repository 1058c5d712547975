"""The widget that tells a story."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules_explorer.drawing.film import Film
from rules_explorer.drawing.scene import Point, Scene
from rules_explorer.learn.story.chapter import Action, Chapter, Dial
from rules_explorer.ui import lean, markup
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, html, mark, row, show
from rules_explorer.ui.film_view import FilmView
from rules_explorer.ui.panel import Panel
from rules_kernel.text import _

MOST_ACTIONS = 2


class Story(Panel):
    def __init__(self, game: str, chapters: Sequence[Chapter]) -> None:
        super().__init__()
        self.chapters, self.key = chapters, f"story/{game}"
        self.is_touched = False
        titles = {n: f"{n + 1} {chapter.title}" for n, chapter in enumerate(chapters)}
        self.steps = Choice(self, titles, self.open, "rx-steps rx-numbered")
        for step in self.steps.buttons.values():
            step.add_class("rx-step")
        self.view = FilmView(self, self._tap, lambda: self.chapter.work())
        self.banner, self.dials = html(css="rx-banner"), column(css="rx-dials")
        self.sliders: dict[Dial, Any] = {}
        self.buttons = [self.button("", partial(self._press, n)) for n in range(MOST_ACTIONS)]
        self.buttons[0].add_class("rx-primary")
        parts = [self.banner, self.view.widget, self.dials, row(self.buttons, "rx-actions")]
        self.lay_out(
            self.steps.widget, column([column(parts, "rx-tale")], "rx-frame"), self.problem
        )
        self.widget.add_class("rx-roomy")
        self.chapter.follow_dials()
        self.refresh()
        self.resume_from(self.key)

    @property
    def chapter(self) -> Chapter:
        return self.chapters[self.steps.value]

    def open(self, number: int) -> None:
        self.is_touched = True
        self.store.keep({self.key: number})
        self.steps.light(number)
        self.chapter.follow_dials()

    def restore(self) -> None:
        number = self.store.get(self.key)
        if not self.is_touched and number in range(len(self.chapters)):
            self.steps.light(number)
            self.chapter.follow_dials()

    def actions(self) -> list[Action]:
        actions, following = list(self.chapter.actions()), self.steps.value + 1
        if self.chapter.is_told() and following < len(self.chapters):
            label = _("Next: {title}", title=self.chapters[following].title)
            actions.insert(0, Action(label, partial(self.open, following)))
        return actions[:MOST_ACTIONS]

    def _press(self, number: int) -> None:
        self.is_touched = True
        for action in self.actions()[number : number + 1]:  # a late press may find none
            action.do()

    def _tap(self, target: str, at: Point | None) -> None:
        if any(target == offered.id for offered in self.view.film.targets):
            self.chapter.tap(target, at)

    def _slider(self, dial: Dial) -> Any:
        if dial not in self.sliders:
            values = dial.values
            slider = lean.IntSlider(dial.value, min=values[0], max=values[-1], step=values.step)
            slider.description = str(dial.label)
            self.sliders[dial] = self.watch(slider, partial(self._turn, dial))
        return self.sliders[dial]

    def _turn(self, dial: Dial, value: int) -> None:
        if value != dial.value:
            self.is_touched = True
            dial.turn_to(value)  # any number can be typed over a slider's readout
            self.chapter.follow_dials()

    def refresh(self) -> None:
        chapter, film = self.chapter, Film(self.view.space)
        chapter.draw(film)
        self.view.show(film, wants_tick=chapter.job is not None)
        self.banner.value = markup.banner("good" if chapter.is_told() else "ask", *chapter.say())
        self.dials.children = [self._slider(dial) for dial in chapter.dials()]
        for dial in chapter.dials():
            self.sliders[dial].value = dial.value
        actions = self.actions()
        for number, button in enumerate(self.buttons):
            show(button, number < len(actions))
            if number < len(actions):
                button.description = str(actions[number].label)
        mark(self.steps.buttons[self.steps.value], "rx-done", chapter.is_told())

    def still(self) -> Scene:
        return self.view.film.scene()

    def __repr__(self) -> str:
        return "\n".join(map(str, [*self.chapter.say(), *self.view.film.told]))
