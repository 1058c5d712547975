"""The teacher's screen: the way in, the class at a glance, and a page for each of her jobs."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from markupsafe import Markup

from rules_explorer.course.lessons import all_lessons
from rules_explorer.course.model.prose import Passage, rendered
from rules_explorer.course.own.deleted import deleted_numbers
from rules_explorer.course.own.draft import kept_drafts
from rules_explorer.live.network import Network
from rules_explorer.live.school import School
from rules_explorer.live.screens import figures, tabs
from rules_explorer.live.screens.base import LivePanel, offer
from rules_explorer.live.screens.classes import Classes
from rules_explorer.live.screens.games import Together
from rules_explorer.live.screens.marks import Marks
from rules_explorer.live.screens.own import OwnLessons
from rules_explorer.live.screens.projector import address_of, now_and_then
from rules_explorer.live.screens.roster import Roster
from rules_explorer.live.screens.troubles import Troubles
from rules_explorer.ui import lean
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, html, mark, row, show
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
        self.door = self.button("", lambda: classroom.set(is_open=not classroom["is_open"]))
        buttons = [self.door, self.button(_("New code"), classroom.change_code)]
        buttons.append(self.button(tabs.PROJECT, lambda: classroom.set(projected=["join"])))
        advice = Markup("<details><summary>{}</summary><ol>{}</ol></details>").format(
            _("If phones cannot reach you"), joined("<li>{}</li>", [(line,) for line in HELP])
        )
        parts = self.warning, self.sign, self.address, row(buttons), self.problem, html(advice)
        self.lay_out(*parts)
        self.follow("steering", also=now_and_then)

    def _choose(self, address: str) -> None:
        if address and address != address_of(self.classroom, self.network):
            self.classroom.set(address=address)

    def refresh(self) -> None:
        classroom, found = self.classroom, self.network.addresses()
        address = address_of(classroom, self.network)
        offer(self.address, [(one, one) for one in sorted(found, key=address.__ne__)])
        show(self.address, len(found) > 1)
        self.sign.value = figures.invitation(address, classroom["code"])
        is_alone = address == Network("127.0.0.1", self.network.port).here()
        self.warning.value = banner("bad", ONLY_HERE) if is_alone else ""
        show(self.warning, is_alone)
        mark(self.sign, "rx-shut", not classroom["is_open"])
        self.door.description = str(
            _("Close the door") if classroom["is_open"] else _("Open the door")
        )


class Dashboard(LivePanel):
    def __init__(self, school: School, network: Network) -> None:
        super().__init__()
        classroom = self.classroom
        self.pages: dict[str, tuple[Text, Callable[[], Panel]]] = {
            "answers": (_("Guesses and answers"), tabs.Answers),
            "trials": (_("Trials"), tabs.Trials),
            "written": (_("Written answers"), tabs.Written),
            "together": (_("Play together"), Together),
            "marks": (_("Marks"), Marks),
            "plan": (_("Plan"), tabs.Plan),
            "own": (_("Your own lesson"), OwnLessons),
            "classes": (_("Classes"), partial(Classes, school)),
        }
        self._made: dict[str, Panel] = {}
        labels = {name: label for name, (label, _make) in self.pages.items()}
        self.tab, self.slot = Choice(self, labels, css="rx-tabs"), column()
        self.tab.light("answers" if classroom["activity"] == "lesson" else "together")
        if not any(one.settled_by for one in classroom.lesson.questions):
            del labels["answers"]
            self.tab.offer(labels)
        # A deleted lesson stays for as long as this class has work on it.
        gone = {n for n in deleted_numbers(self.store) if not classroom.has_work_on(n)}
        drafts = [one for number, one in kept_drafts(self.store).items() if number not in gone]
        known = *all_lessons(), classroom.lesson, *(one.lesson for one in drafts)
        titles = {one.number: one.heading for one in known}
        lessons = [(title, number) for number, title in titles.items()]
        lesson = self._list(_("Lesson"), lessons, classroom["lesson"], self._turn_to)
        parts = [(str(_("The whole lesson")), 0), *self._parts()]
        hold = self._list(
            _("Open up to"), parts, classroom["held"], lambda n: classroom.set(held=n)
        )
        self.pause = self.button("", partial(self._flip, "is_paused"))
        self.names = self.button("", partial(self._flip, "hides_names"))
        link = Markup('<a class="rx-link rx-leads" href="/projector" target="_blank">{}</a>')
        others = [
            self.button(name, partial(classroom.set, language=code), css="rx-quiet")
            for code, name in languages.others()
        ]
        tools = [lesson, hold, self.pause, self.names, html(link.format(_("Projector view")))]
        side = column([Invitation(network).widget, Roster().widget], "rx-class-side")
        self.widget.add_class("rx-dashboard")
        self.lay_out(
            Troubles(school).widget,
            row([*tools, *others], "rx-steering"),
            self.problem,
            row([side, column([self.tab.widget, self.slot], "rx-class-main")], "rx-class"),
        )
        self.follow("steering")
        self.guest.watch(lambda: classroom.keys_sign, self._follow_the_keys)
        self.start_again_on(lambda: (classroom.lesson_sign, classroom["language"]))

    def _list(self, label: Text, options: Any, value: int, act: Callable[[int], None]) -> Any:
        return self.watch(lean.Dropdown(options=options, value=value, description=str(label)), act)

    def _turn_to(self, number: int) -> None:
        draft = kept_drafts(self.store).get(number)
        self.classroom.turn_to(number, draft.text if draft else "")

    def _parts(self) -> list[tuple[str, int]]:
        """Its headings, which live.js counts too."""
        read = (part for part in self.classroom.lesson.parts if isinstance(part, Passage))
        titles = re.findall("<h2>(.*?)</h2>", "".join(rendered(part.text) for part in read))
        return [(Markup(title).striptags(), number) for number, title in enumerate(titles, 1)]

    def _follow_the_keys(self) -> None:
        """Have every page made afresh but the editor, in which she is correcting them."""
        self._made = {name: page for name, page in self._made.items() if name == "own"}
        self.refresh()

    def _flip(self, setting: str) -> None:
        self.classroom.set(**{setting: not self.classroom[setting]})

    def refresh(self) -> None:
        is_paused, hides = self.classroom["is_paused"], self.classroom["hides_names"]
        self.pause.description = str(_("Carry on") if is_paused else _("Pause everyone"))
        self.names.description = str(_("Show names") if hides else _("Hide names"))
        mark(self.pause, "rx-primary", is_paused)
        if (name := self.tab.value) not in self._made:
            self._made[name] = self.pages[name][1]()
        self.slot.children = [self._made[name].widget]
