"""The page of the teacher's screen that shows which skills are learnt, and makes practice."""

from markupsafe import Markup

from rules_explorer.course.bank.skills import SKILLS
from rules_explorer.course.markbook.records import EVERYONE, GivenLesson
from rules_explorer.course.markbook.skills import SECURE, Mastery, mastery
from rules_explorer.course.own.draft import Draft
from rules_explorer.course.teacher.figures import BAR, NOBODY
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.ui import lean
from rules_explorer.ui.choice import offer
from rules_explorer.ui.controls import html, note, row
from rules_explorer.ui.markup import banner, joined, paragraph, percent
from rules_explorer.ui.undo import ONCE
from rules_kernel import RulesError
from rules_kernel.text import _

MOST_SKILLS = 4  # in one piece of practice


def _bar(name: str, found: Mastery) -> tuple[object, ...]:
    marks = _("{marks} out of {most}", marks=found.marks, most=found.out_of)
    told = _("The commonest mistake ({count}×) gets this advice: {advice}")
    commonest = [told.fill(count=n, advice=said) for said, n in found.mistakes.most_common(1)]
    css = "yes" if found.is_secure else "no"
    label = Markup("<b>{}</b> {}").format(SKILLS[name].title, marks)
    return css, percent(found.share, 0), found.share, label, next(iter(commonest), "")


class Skills(LivePanel):
    is_refreshed_by_tabs = True

    def __init__(self) -> None:
        super().__init__()
        self.whose = self.watch(lean.Dropdown(description=str(_("Skills of"))), self._forget)
        make = self.button(_("Make practice on what went wrong"), self._make, css=ONCE)
        self.made, self.bars = html(), html(css="rx-skills")
        about = _(
            "Green needs {share:.0%} of the marks, and {share:.0%} of the answers without a usual "
            "mistake. Only marked answers count.",
            share=SECURE,
        )
        self.lay_out(row([self.whose, make]), self.problem, self.made, self.bars, note(about))

    def _forget(self, _whose: str) -> None:
        self.made.value = ""

    def _mastery(self) -> dict[str, Mastery]:
        whose = self.whose.value
        return mastery(line for line in self.classroom.term().lines if whose in (EVERYONE, line.id))

    def _make(self) -> None:
        classroom, whose = self.classroom, self.whose.value
        weakest = [name for name, found in self._mastery().items() if found.share < 1][:MOST_SKILLS]
        if not weakest:
            raise RulesError(_("No marked answer is wrong, so there is nothing to practise."))
        practice = Draft.practice_on(weakest, classroom.free_number())
        classroom.keep_for_her(practice)
        self.markbook.lessons.put(
            GivenLesson(practice.lesson.number, practice.text, offered_to=whose)
        )
        told = _(
            "{title} is now in the list of lessons of {who}.",
            title=practice.lesson.listed,
            who=self.whose.label,
        )
        self.made.value = banner("good", told, _("You can also print it, under Your own lesson."))

    def refresh(self) -> None:
        names = sorted((str(name), id) for id, name in self.classroom.shown_names().items())
        offer(self.whose, [(str(_("the whole class")), EVERYONE), *names])
        bars = joined(BAR, [_bar(*pair) for pair in self._mastery().items()])
        nothing = paragraph(NOBODY)
        self.bars.value = Markup('<ul class="rx-bars">{}</ul>').format(bars) if bars else nothing
