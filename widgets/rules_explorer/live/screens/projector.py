"""What the whole room may see: no marks, no secret, and no name beside an answer."""

import time
from functools import cached_property, partial

import segno
from markupsafe import Markup

from rules_explorer.course.model.kinds.fill_in import FillIn
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.question import Question
from rules_explorer.course.teacher import figures
from rules_explorer.course.teacher.trials import TrialCharts
from rules_explorer.live.classroom import Classroom
from rules_explorer.live.network import Network
from rules_explorer.live.records import JOIN, ROUND, TRIALS
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.live.screens.results import Pooled
from rules_explorer.live.screens.together import LiveOven
from rules_explorer.ui.controls import column, html
from rules_explorer.ui.markup import paragraph
from rules_kernel.text import _, ngettext

NETWORK_SECONDS = 5  # between two looks at this machine's addresses


def now_and_then() -> int:
    return int(time.monotonic() // NETWORK_SECONDS)


def address_of(classroom: Classroom, network: Network) -> str:
    found = network.addresses()
    return classroom.steering.address if classroom.steering.address in found else found[0]


def invitation(address: str, code: str) -> Markup:
    """The QR code, the address and the join code."""
    picture = segno.make(f"{address}/?code={code}", micro=False)
    square = picture.svg_inline(omitsize=True, border=3, light="#fff", title=str(_("QR code")))
    return Markup(
        '<div class="rx-invitation">{}<div><p>{}</p><p class="rx-address" dir="ltr">{}</p>'
        '<p>{}</p><p class="rx-code" dir="ltr">{}</p></div></div>'
    ).format(
        Markup(square),
        _("Scan this, or go to"),
        address.removeprefix("http://"),
        _("Join code"),
        code,
    )


class Projector(LivePanel):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network, self.lesson = network, self.classroom.lesson
        self.top, self.words, self.slot = html(css="rx-projected-top"), html(), column()
        self.widget.add_class("rx-projected")
        self.lay_out(self.top, self.problem, self.words, self.slot)
        classroom, self.pooled = self.classroom, self.classroom.own(Pooled)
        tables = classroom.steerings, classroom.reveals, classroom.rounds, classroom.bets
        self.follow(*tables, also=self._sign)
        self.start_again_on(lambda: (classroom.lesson_sign, classroom.steering.language))

    def _sign(self) -> object:
        classroom = self.classroom
        work = self.markbook.version, classroom.keys_sign, self.pooled.sign()
        return work, classroom.present, now_and_then()

    @cached_property
    def charts(self) -> TrialCharts:
        classroom = self.classroom
        return TrialCharts(self, self.lesson, partial(classroom.project, TRIALS))

    @cached_property
    def oven(self) -> LiveOven:
        return LiveOven()

    def refresh(self) -> None:
        classroom, now = self.classroom, self.classroom.steering
        address = address_of(classroom, self.network)
        way_in = f"{address.removeprefix('http://')} · {now.code}"
        self.top.value = Markup(
            '<b><bdi>{}</bdi> · <bdi>{}</bdi></b><span dir="ltr">{}</span>'
        ).format(
            self.markbook.info.title,
            classroom.lesson.heading,
            way_in if now.is_open and now.projected != JOIN else "",
        )
        words, parts = Markup(), []
        if now.projected == TRIALS:
            self.charts.rule.light(now.projected_id)
            self.pooled.show_in(self.charts, self.lesson, now.projected_id)
            parts = [self.charts.widget]
        elif now.projected == ROUND:
            self.oven.refresh()
            parts = [self.oven.widget]
        elif now.projected == JOIN:
            here = ngettext(
                "{n} student is here.", "{n} students are here.", len(classroom.present)
            )
            words = (invitation(address, now.code) if now.is_open else Markup()) + paragraph(here)
        elif question := classroom.lesson.by_id.get(now.projected_id):
            words = figures.asked(question) + self._answers(question, now.projected_words)
        self.words.value, self.slot.children = words, parts

    def _answers(self, question: Question, written: str) -> Markup:
        results = self.markbook.results(self.classroom.lesson)
        is_revealed = (question.settled_by or question).id in self.classroom.revealed(
            self.classroom.lesson.number
        )
        if is_revealed or isinstance(question, Guess | FillIn):
            solution = figures.solution(question, is_drawn=False) if is_revealed else Markup()
            return solution + figures.answered(results, question, is_revealed)
        if written:  # as she read it, whatever the student has typed since
            return Markup('<blockquote dir="auto">{}</blockquote>').format(written)
        return paragraph(_("Answers so far: {count}.", count=len(results.answers_to(question))))
