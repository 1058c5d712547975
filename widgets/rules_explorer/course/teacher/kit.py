"""Choosing a lesson, and getting all that is needed to teach it."""

from functools import partial

from markupsafe import Markup

from rules_explorer import lean
from rules_explorer.course.base import CoursePanel
from rules_explorer.course.lessons import all_lessons, file_stem
from rules_explorer.course.teacher import pack, paper
from rules_explorer.course.teacher.links import Handout
from rules_explorer.page.files import download_now
from rules_explorer.panel import column, html, paragraph, row, show, words
from rules_kernel.text import _


class TeachersKit(CoursePanel):
    def __init__(self) -> None:
        super().__init__()
        usual = Handout()
        self.lesson = lean.Dropdown(
            options=[(lesson.heading, lesson) for lesson in all_lessons()],
            description=str(_("Lesson")),
        )
        self.homework = lean.Checkbox(description=str(_("Homework: no feedback")), indent=False)
        self.seed, self.repository, self.tag = (
            lean.Text(value, description=str(label), placeholder=str(hint), continuous_update=False)
            for value, label, hint in (
                ("", _("Same game for all"), _("type any number")),
                (usual.repository, _("On GitHub at"), "OWNER/REPOSITORY"),
                (usual.tag, _("Tag"), ""),
            )
        )
        for control in self.lesson, self.homework, self.seed, self.repository, self.tag:
            self.watch(control)
        papers = {"plan": _("Plan"), "worksheet": _("Worksheet"), "key": _("Key")}
        buttons = [self.button(label, partial(self._paper, kind)) for kind, label in papers.items()]
        buttons.append(self.button(_("Pieces to cut out"), self._cut_outs))
        everything = self.button(
            _("Download the class pack"), self._pack, _dom_classes=["rx-primary"]
        )
        self.link, self.plan = html(), html(css="rx-plan")
        where = row([self.repository, self.tag], "rx-spaced")
        show(where, not usual.repository)
        self.widget.add_class("rx-wide")
        self.lay_out(
            row([self.lesson, row([everything], "rx-right")]),
            row([words(_("Download to print:")), *buttons]),
            column([row([self.homework, self.seed], "rx-spaced"), where, self.link], "rx-drawer"),
            self.problem,
            self.plan,
        )
        self.refresh()

    def handout(self) -> Handout:
        typed = (box.value.strip() for box in (self.seed, self.repository, self.tag))
        return Handout(not self.homework.value, *typed)

    def _paper(self, kind: str) -> None:
        name = f"{file_stem(self.lesson.value.number)}_{kind}.html"
        download_now(name, paper.documents(self.lesson.value)[kind].encode())

    def _cut_outs(self) -> None:
        download_now("cut-outs.html", paper.page("Pieces to cut out", paper.cut_outs()).encode())

    def _pack(self) -> None:
        download_now("class-pack.zip", pack.zipped(self.handout()))

    def refresh(self) -> None:
        lesson = self.lesson.value
        self.plan.value, self.link.value = paper.plan(lesson), ""
        handout = self.handout()
        if link := handout.link(lesson.number):
            page = Markup('<p><b>{}</b></p><p class="rx-url" dir="ltr">{}</p>')
            self.link.value = page.format(_("The link to hand out"), link)
        else:
            told = _(
                "For a Binder link, say where this project is on GitHub. On your school's own "
                "server, hand out the address of course/{file} instead."
            ).fill(file=f"{file_stem(lesson.number)}.ipynb{handout.settings()}")
            self.link.value = paragraph(told)
