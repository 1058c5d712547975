"""What the whole room may see: no marks, no secret, and no name beside an answer."""

import time
from functools import cached_property

from markupsafe import Markup

from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.live.classroom import Classroom
from rules_explorer.live.network import Network
from rules_explorer.live.screens import figures
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.live.screens.together import LiveOven
from rules_explorer.live.screens.trials import ClassTrials, Pooled
from rules_explorer.ui.controls import column, html
from rules_explorer.ui.markup import paragraph
from rules_kernel.text import _, ngettext

NETWORK_SECONDS = 5  # between two looks at this machine's addresses


def now_and_then() -> int:
    return int(time.monotonic() // NETWORK_SECONDS)


def address_of(classroom: Classroom, network: Network) -> str:
    found = network.addresses()
    return str(classroom["address"]) if classroom["address"] in found else found[0]


class Projector(LivePanel):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network
        self.top, self.words, self.slot = html(css="rx-projected-top"), html(), column()
        self.widget.add_class("rx-projected")
        self.lay_out(self.top, self.problem, self.words, self.slot)
        pooled = self.classroom.own(Pooled)
        news = "steering", "students", "presence", "answers", "round"
        self.follow(*news, also=lambda: (pooled.sign(), now_and_then()))
        self.start_again_on(lambda: (self.classroom.lesson_sign, self.classroom["language"]))

    @cached_property
    def trials(self) -> ClassTrials:
        return ClassTrials(self, lambda rule: self.classroom.set(projected=["trials", rule]))

    @cached_property
    def oven(self) -> LiveOven:
        return LiveOven()

    def refresh(self) -> None:
        classroom = self.classroom
        view, *about = classroom["projected"]
        address = address_of(classroom, self.network)
        way_in = f"{address.removeprefix('http://')} · {classroom['code']}"
        is_offered = classroom["is_open"] and view != "join"
        self.top.value = Markup('<b>{}</b><span dir="ltr">{}</span>').format(
            classroom.lesson.heading, way_in if is_offered else ""
        )
        part: LiveOven | ClassTrials | None = None
        if view == "trials":
            self.trials.rule.light(*about)
            part = self.trials
        elif view == "round":
            part = self.oven
        if part:
            part.refresh()
        self.slot.children = [part.widget] if part else []
        if view == "join":
            here = sum(student.is_here for student in classroom.students.values())
            count = paragraph(ngettext("{n} student is here.", "{n} students are here.", here))
            is_open = classroom["is_open"]
            invitation = figures.invitation(address, classroom["code"]) if is_open else Markup()
            self.words.value = invitation + count
        else:
            self.words.value = "" if part else self._question(*about)

    def _question(self, id: str, written: str = "") -> Markup:
        classroom = self.classroom
        question = next((one for one in classroom.lesson.questions if one.id == id), None)
        if not question:
            return Markup()
        values, shown = figures.answers_to(question, classroom.answers()), figures.asked(question)
        if isinstance(question, Guess):
            is_revealed = question.settled_by.id in classroom["revealed"]
            return shown + figures.dot_plot(question, [row.value for row in values], is_revealed)
        if question.is_marked and id in classroom["revealed"]:
            return shown + figures.solution(question) + figures.answers(question, values)
        if written:  # as she read it, whatever the student has typed since
            return shown + Markup('<blockquote dir="auto">{}</blockquote>').format(written)
        return shown + paragraph(_("Answers so far: {count}.", count=len(values)))
