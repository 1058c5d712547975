"""The teacher's screen: the way in, the class at a glance, and a page for each of her jobs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from rules_explorer.course.lessons import all_lessons
from rules_explorer.course.own.deleted import deleted_numbers
from rules_explorer.course.paper.printables import plan
from rules_explorer.course.teacher.source import ResultsPanel, Tabs
from rules_explorer.live.network import Network
from rules_explorer.live.records import JOIN, LESSON
from rules_explorer.live.school import School
from rules_explorer.live.screens import results
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.live.screens.classes import Classes
from rules_explorer.live.screens.games import Together
from rules_explorer.live.screens.own import OwnLessons
from rules_explorer.live.screens.projector import address_of, invitation, now_and_then
from rules_explorer.live.screens.roster import Roster
from rules_explorer.live.screens.skills import Skills
from rules_explorer.live.screens.students import Knocks, Students
from rules_explorer.live.screens.term import TermPage
from rules_explorer.live.screens.testing import Testing
from rules_explorer.live.screens.troubles import Troubles
from rules_explorer.live.sittings import Sittings
from rules_explorer.ui import lean
from rules_explorer.ui.choice import offer
from rules_explorer.ui.controls import column, html, mark, row, show, words
from rules_explorer.ui.markup import banner, joined
from rules_explorer.ui.panel import Panel
from rules_kernel import languages
from rules_kernel.text import Text, _

HELP = (
    _(
        "Phones must be on the same Wi-Fi as this computer. Ask students to turn off mobile data "
        "and any VPN."
    ),
    _("If this computer asks whether Python may accept connections, allow it on every network."),
    _(
        "Many school networks keep devices apart. Then turn on a phone's hotspot, and join it from "
        "this computer and from each phone. It needs no internet, and the address here follows."
    ),
    _(
        "Many hotspots take only 5 to 10 devices. For a whole class, let students share, or use "
        "any home router, even one with no internet."
    ),
    _(
        "A VPN or a virtual machine gives this computer more addresses. If there is an Address "
        "list above, try each one in it."
    ),
    _("The address begins with http, not https. If a phone warns of that, choose to continue."),
)
OF_THE_TERM = "term", "skills", "students", "own", "classes"  # the second row of tabs
ONLY_HERE = _(
    "Phones cannot reach this address. Join a network, and start the class with no --host."
)


class Invitation(LivePanel):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network, classroom = network, self.classroom
        self.sign, self.warning = html(), html()
        self.address = lean.Dropdown(description=str(_("Address")))
        self.watch(self.address, self._choose)
        self.door = self.button("", self._flip_door)
        buttons = [self.door, self.button(_("New code"), classroom.change_code)]
        buttons.append(self.button(results.PROJECT, lambda: classroom.project(JOIN)))
        advice = Markup("<details><summary>{}</summary><ol>{}</ol></details>").format(
            _("If phones cannot reach you"), joined("<li>{}</li>", [(line,) for line in HELP])
        )
        parts = self.warning, self.sign, self.address, row(buttons), self.problem, html(advice)
        self.lay_out(*parts)
        self.follow(classroom.steerings, also=now_and_then)

    def _choose(self, address: str) -> None:
        if address and address != address_of(self.classroom, self.network):
            self.classroom.steering = replace(self.classroom.steering, address=address)

    def _flip_door(self) -> None:
        now = self.classroom.steering
        self.classroom.steering = replace(now, is_open=not now.is_open)

    def refresh(self) -> None:
        classroom, found = self.classroom, self.network.addresses()
        address = address_of(classroom, self.network)
        offer(self.address, [(one, one) for one in sorted(found, key=address.__ne__)])
        show(self.address, len(found) > 1)
        self.sign.value = invitation(address, classroom.steering.code)
        is_alone = address == Network("127.0.0.1", self.network.port).here()
        self.warning.value = banner("bad", ONLY_HERE) if is_alone else ""
        show(self.warning, is_alone)
        mark(self.sign, "rx-shut", not classroom.steering.is_open)
        self.door.description = str(
            _("Close the door") if classroom.steering.is_open else _("Open the door")
        )


class Plan(LivePanel):
    def __init__(self) -> None:
        super().__init__()
        self.lay_out(html(plan(self.classroom.lesson), "rx-plan"))


class Dashboard(LivePanel):
    def __init__(self, school: School, network: Network) -> None:
        super().__init__()
        classroom, now = self.classroom, self.classroom.steering
        self.in_view = results.InView(classroom)
        pages: dict[str, tuple[Text, Callable[[], Panel]]] = {
            "answers": (_("Guesses and answers"), partial(results.LiveAnswers, self.in_view)),
            "trials": (_("Trials"), partial(results.LiveTrials, self.in_view)),
            "written": (_("Written answers"), partial(results.LiveWritten, self.in_view)),
            "marks": (_("Marks"), partial(results.LiveMarks, self.in_view)),
            "together": (_("Play together"), Together),
            "test": (_("Test"), Testing),
            "plan": (_("Plan"), Plan),
            "term": (_("Markbook"), TermPage),
            "skills": (_("Skills"), Skills),
            "students": (_("Students"), partial(Students, school)),
            "own": (_("Your own lesson"), OwnLessons),
            "classes": (_("Classes"), partial(Classes, school)),
        }
        self.tabs = Tabs(self, pages)
        self.looking = row()
        self.tab_rows = {
            of_term: row([words(title, "rx-note")], "rx-tabs")
            for of_term, title in ((False, _("This lesson")), (True, _("All term")))
        }
        tabs = column(list(self.tab_rows.values()), "rx-tab-rows")
        self.tabs.widget.children = [tabs, self.looking, self.tabs.widget.children[1]]
        first = "test" if Sittings(classroom, now.lesson).is_test else "answers"
        self.tabs.choice.light(first if now.activity == LESSON else "together")
        self._is_filling = False
        self.lesson = self._list(
            _("Lesson"), self._lessons(), classroom.lesson.number, self._turn_to
        )
        self.looked_at = self._list(
            _("Results of"), self._lessons(), self.in_view.number, self._look_at
        )
        self.looking.children, self.title = [self.looked_at], html()
        titles = [_("The whole lesson"), *(one.title for one in classroom.lesson.sections)]
        sections = [(str(title), number) for number, title in enumerate(titles)]
        hold = self._list(
            _("Open up to"), sections, min(now.open_sections, len(titles) - 1), self._hold
        )
        self.pause = self.button("", self._flip_pause)
        self.names = self.button("", self._flip_names)
        link = Markup('<a class="rx-link rx-leads" href="/projector" target="_blank">{}</a>')
        others = [
            self.button(name, partial(self._speak, code), css="rx-quiet")
            for code, name in languages.others()
        ]
        tools = [
            self.title,
            self.lesson,
            hold,
            self.pause,
            self.names,
            html(link.format(_("Projector view"))),
        ]
        side = column(
            [Knocks().widget, Invitation(network).widget, Roster().widget], "rx-class-side"
        )
        self.widget.add_class("rx-dashboard")
        self.lay_out(
            Troubles(school).widget,
            row([*tools, *others], "rx-steering"),
            self.problem,
            row([side, self.tabs.widget], "rx-class"),
        )
        tables = classroom.steerings, classroom.reveals
        self.follow(*tables, also=lambda: (self.markbook.version, classroom.teacher.changed_at))
        self.start_again_on(lambda: (classroom.lesson_sign, classroom.steering.language))

    def _list(self, label: Text, options: Any, value: int, act: Callable[[int], None]) -> Any:
        """A list that acts only on what the teacher chooses, and not on new options."""
        chooser = lean.Dropdown(options=options, value=value, description=str(label))
        acted = self.act(lambda change: act(change["new"]))
        chooser.observe(lambda change: self._is_filling or acted(change), "value")
        return chooser

    def _lessons(self) -> list[tuple[str, int]]:
        """Ours and hers. One that she has deleted stays, if this class has had it."""
        gone = deleted_numbers(self.store) - {one.number for one in self.markbook.lessons}
        lessons = *all_lessons(), *self.classroom.her_lessons()
        return [(one.listed, one.number) for one in lessons if one.number not in gone]

    def _look_at(self, number: int) -> None:
        self.in_view.number = number

    def _turn_to(self, number: int) -> None:
        draft = self.classroom.in_her_editor(number)
        self.classroom.turn_to(number, draft.text if draft else "")

    def _hold(self, sections: int) -> None:
        self.classroom.steering = replace(self.classroom.steering, open_sections=sections)

    def _speak(self, language: str) -> None:
        self.classroom.steering = replace(self.classroom.steering, language=language)

    def _flip_pause(self) -> None:
        now = self.classroom.steering
        self.classroom.steering = replace(now, is_paused=not now.is_paused)

    def _flip_names(self) -> None:
        now = self.classroom.steering
        self.classroom.steering = replace(now, hides_names=not now.hides_names)

    def refresh(self) -> None:
        now = self.classroom.steering
        self.pause.description = str(_("Carry on") if now.is_paused else _("Pause everyone"))
        self.names.description = str(_("Show names") if now.hides_names else _("Hide names"))
        mark(self.pause, "rx-primary", now.is_paused)
        link = Markup(
            '<a class="rx-link rx-class-name" href="/classes" title="{}"><bdi>{}</bdi></a>'
        )
        self.title.value = link.format(_("Teach another class"), self.markbook.info.title)
        had = {one.number: one for one in (*self.classroom.lessons_had(), self.classroom.lesson)}
        self._is_filling = True
        offer(self.lesson, self._lessons())
        offer(self.looked_at, [(lesson.listed, number) for number, lesson in had.items()])
        self._is_filling = False
        self.tabs.show(self.in_view.lesson)
        choice = self.tabs.choice
        offered = {
            name: tab for name, tab in choice.buttons.items() if tab in choice.widget.children
        }
        for of_term, line in self.tab_rows.items():
            names = (name for name in self.tabs.pages if (name in OF_THE_TERM) == of_term)
            line.children = [line.children[0], *(offered[n] for n in names if n in offered)]
        is_of_results = isinstance(self.tabs.made[self.tabs.choice.value], ResultsPanel)
        show(self.looking, is_of_results and len(had) > 1)
