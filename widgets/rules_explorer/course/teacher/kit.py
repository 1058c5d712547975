"""Choosing a lesson, and getting all that is needed to teach it."""

from functools import partial
from urllib.parse import urlsplit

from markupsafe import Markup

from rules_explorer.course.lessons import all_lessons, file_stem
from rules_explorer.course.paper import pack
from rules_explorer.course.paper import printables as paper
from rules_explorer.course.paper.links import Handout
from rules_explorer.course.student.base import CoursePanel
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, html, row, show, words
from rules_explorer.ui.markup import paragraph
from rules_explorer.ui.page.addresses import to_copy
from rules_explorer.ui.page.files import download_now
from rules_explorer.ui.page.folder import THIS_MACHINE
from rules_explorer.ui.page.lost_server import binder_link
from rules_kernel.text import _

ONLY_HERE = _(
    "This link works only on this computer, and on no student’s phone or laptop. In the room, run "
    "a live class. Elsewhere, use Binder, a school’s hub or the static site."
)
NEEDS_TAG = _("It works once the repository is public on GitHub, and has this tag.")
NO_BINDER = _("For a Binder link, which works from anywhere, say where this project is on GitHub.")


class TeachersKit(CoursePanel):
    def __init__(self) -> None:
        super().__init__()
        usual = Handout.usual()
        self.lesson = lean.Dropdown(
            options=[(lesson.heading, lesson) for lesson in all_lessons()],
            description=str(_("Lesson")),
        )
        self.homework = lean.Checkbox(description=str(_("Homework: no feedback")), indent=False)
        self.seed, self.repository, self.tag = (
            lean.Text(value, description=str(label), placeholder=str(hint), continuous_update=False)
            for value, label, hint in (
                ("", _("Same game for all"), _("type any number")),
                (usual.repository, _("On GitHub at"), _("paste its address")),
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
        self.resume_from("teacher/")  # nothing is kept, but the page's address is known by then

    def handout(self) -> Handout:
        typed = (box.value.strip() for box in (self.seed, self.repository, self.tag))
        return Handout(not self.homework.value, *typed)

    def _paper(self, kind: str) -> None:
        name = f"{file_stem(self.lesson.value.number)}_{kind}.html"
        download_now(name, paper.documents(self.lesson.value)[kind].encode())

    def _cut_outs(self) -> None:
        download_now("cut-outs.html", paper.page(_("Pieces to cut out"), paper.cut_outs()).encode())

    def _pack(self) -> None:
        download_now("class-pack.zip", pack.zipped(self.handout()))

    def refresh(self) -> None:
        lesson = self.lesson.value
        self.plan.value, self.link.value = paper.plan(lesson), ""
        handout = self.handout()
        here = handout.link_beside(self.visitor.address, lesson.number)
        offers = []
        if here and urlsplit(here).hostname in THIS_MACHINE:
            offers.append(to_copy(_("The lesson on this computer"), here) + paragraph(ONLY_HERE))
        elif here:
            offers.append(to_copy(_("The link to hand out"), here))
        if on_binder := handout.link(lesson.number):
            offers.append(to_copy(_("The link to hand out, on Binder"), on_binder))
            offers.append(Markup() if binder_link() else paragraph(NEEDS_TAG))
        else:
            offers.append(paragraph(NO_BINDER))
        self.link.value = Markup().join(offers)
