"""A lesson as one student does it: whose work it is, and the parts that add to it."""

from typing import Any
from urllib.parse import parse_qs

import anywidget
import traitlets

from rules_explorer import lean
from rules_explorer.course.base import CoursePanel, Tray, asset
from rules_explorer.course.parts import Activity, Exercise, Explain, Figure, Guess, Lesson, label
from rules_explorer.course.results.pool import Pool
from rules_explorer.course.student.bot_builder import BotBuilder
from rules_explorer.course.student.cards import ExerciseCard, ExplainCard, GuessCard, Sheet
from rules_explorer.course.student.hand_in import Finish, OwnResults
from rules_explorer.course.student.picture import Picture
from rules_explorer.course.student.simulation import Simulation
from rules_explorer.course.student.trials import Trials
from rules_explorer.course.student.work import Shelf, Work
from rules_explorer.panel import column, html, note, paragraph, row, show
from rules_kernel import RulesError
from rules_kernel.fields import MOST_NAME_LETTERS
from rules_kernel.spelling import pick
from rules_kernel.text import _

CARDS: dict[type, Any] = {Exercise: ExerciseCard, Guess: GuessCard, Explain: ExplainCard}
ACTIVITIES = {
    "play": Trials,
    "pool": OwnResults,
    "simulate": Simulation,
    "bot": BotBuilder,
    "finish": Finish,
}
SILENCE = _(
    "The server is not answering. If this stays, open the lesson's link again. Your work is kept "
    "in this browser, and the download buttons still work."
)


class Keeper(anywidget.AnyWidget):
    _esm = asset("student/keeper.js")
    shelf = traitlets.Unicode().tag(sync=True)
    silence = traitlets.Unicode().tag(sync=True)
    work = traitlets.Unicode().tag(sync=True)
    saved = traitlets.Dict().tag(sync=True)


class Workbook(CoursePanel):
    def __init__(self, lesson: Lesson, feedback: bool = True, seed: str | None = None) -> None:
        super().__init__()
        self.lesson, self.feedback, self.shared_seed = lesson, feedback, seed
        self.shelf = Shelf()
        self.work = self.shelf.work()
        self.sheets: dict[str, Sheet] = {}
        self.renaming = self.resumed = self.unsaved = self.changing = False

        self.keeper = Keeper(shelf=f"lesson-{lesson.number}", silence=str(SILENCE))
        self.keeper.add_class("rx-unseen")
        self.keeper.on_msg(lambda _keeper, message, _buffers: self.receive(message))
        self.name = lean.Text(description=str(_("Your name")), continuous_update=False)
        self.watch(self.name, self._rename)
        self.greeting, self.status = html(css="rx-asks"), html(css="rx-note")
        self.change = self.button(_("Other work…"), self._toggle, _dom_classes=["rx-quiet"])
        self.others = lean.Dropdown(description=str(_("Work in this browser")))
        self.choices = column(
            [
                row(
                    [
                        self.button(
                            _("Start as someone new"), lambda: self.open(self.shelf.work())
                        ),
                        self.button(_("Correct my name"), self._correct_name),
                    ]
                ),
                row([self.others, self.button(_("Open"), self._open_other)]),
                Tray(label=str(_("Or drop a file that you downloaded here"))).on_files(
                    self.act(self._open_file)
                ),
                note(_("Nobody's work is deleted.")),
            ],
            "rx-drawer",
        )
        self.widget.add_class("rx-boxed")
        first_line = row([self.greeting, self.name, row([self.change], "rx-right")], "rx-desk")
        self.lay_out(self.keeper, first_line, self.problem, self.choices, self.status)
        self.refresh()

    @property
    def seed(self) -> str:
        return self.shared_seed or self.work.id

    def show(self, name: str) -> Sheet | Picture:
        """One part of the lesson: an exercise such as "3a", a picture, or an activity."""
        named = Exercise | Guess | Explain | Figure | Activity
        parts = {part.id: part for part in self.lesson.parts if isinstance(part, named)}
        part = parts[pick(name, parts, _("part of the lesson"))]
        if isinstance(part, Figure):
            return Picture(part)
        if part.id not in self.sheets:
            if isinstance(part, Activity):
                sheet = ACTIVITIES[part.id](self)
            else:
                sheet = CARDS[type(part)](self, part, label(part))
            self.sheets[part.id] = sheet
            sheet.begin()
            sheet.refresh()
        return self.sheets[part.id]

    def open(self, work: Work) -> None:
        self.work, self.changing, self.renaming = work, False, False
        self.name.value = work.name
        self.resumed = bool(work.name)
        for sheet in self.sheets.values():
            sheet.begin()
        self.save()

    def save(self) -> None:
        """Follows every change to the work."""
        if self.work.rows:
            self.keeper.saved = {"work": self.work.id, "csv": self.work.csv()}
        for panel in self, *self.sheets.values():
            panel.refresh()

    def receive(self, message: dict[str, Any]) -> None:
        if "ping" in message:
            self.keeper.send(message)
        elif "unsaved" in message:
            self.unsaved = True
            self.refresh()
        else:
            self.act(self._resume)(message["stored"], parse_qs(message["query"].lstrip("?")))

    def _resume(self, stored: list[str], link: dict[str, list[str]]) -> None:
        self.feedback &= link.get("feedback") != ["off"]
        self.shared_seed = link.get("seed", [self.shared_seed])[0]
        is_untouched = not self.work.rows and not self.work.name
        self.shelf.take_stored(stored)
        self.open([*self.shelf.works.values()][-1] if is_untouched else self.work)

    def _rename(self, name: str) -> None:
        if len(name) > MOST_NAME_LETTERS:
            raise RulesError(_("A name can have at most {most} letters.", most=MOST_NAME_LETTERS))
        if name.strip() != self.work.name:
            self.work.name, self.renaming = name.strip(), False
            self.save()

    def _correct_name(self) -> None:
        self.renaming, self.changing = True, False

    def _toggle(self) -> None:
        self.changing = not self.changing
        works = [work for work in self.shelf.works.values() if work.rows]
        self.others.options = [(work.name or work.id, work.id) for work in works]
        self.others.index = len(works) - 1 if works else None

    def _open_other(self) -> None:
        if self.others.value:
            self.open(self.shelf.work(self.others.value))

    def _open_file(self, name: str, content: bytes, _last: bool) -> None:
        pool = Pool()
        pool.add(name, content)
        rows = [row for row in pool.rows if row.work and row.question in self.lesson.ids]
        if rows:
            self.shelf.take_rows(rows)
            self.open(self.shelf.work(rows[0].work))
        if pool.problems:
            raise RulesError(pool.problems[0].text())
        if not rows:
            raise RulesError(_("{file} holds no downloaded work for this lesson.", file=name))

    def refresh(self) -> None:
        self.keeper.work = self.work.id
        welcome = _("This is {name}'s work. Not you? Choose “Other work”.")
        if self.resumed:
            welcome = _("Welcome back, {name}. Not you? Choose “Other work”.")
        self.greeting.value = paragraph(welcome.fill(name=self.work.name))
        # With the box in view, the next student at this computer would rename this one's work.
        is_signed = self.work.name and self.work.rows and not self.renaming
        show(self.greeting, is_signed)
        show(self.name, not is_signed)
        show(self.choices, self.changing)
        told = [_("Your work is kept in this browser as you go.")]
        if self.unsaved:
            told = [_("This browser will not keep your work, so download it often.")]
        if not self.feedback:
            told.append(_("Homework: answers are kept, but not marked."))
        if self.shared_seed:
            told.append(_("Everyone with this link plays the same trials."))
        self.status.value = paragraph(*told)
