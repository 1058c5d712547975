"""The top of a lesson: who is there. Nobody's work is shown until they say that it is theirs."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from markupsafe import Markup

from rules_explorer.course.markbook.pool import Pool
from rules_explorer.course.markbook.sheets import MOST_BYTES
from rules_explorer.course.student.base import CoursePanel
from rules_explorer.course.student.book import Book, PartPanel
from rules_explorer.course.student.hand_in import download
from rules_explorer.course.student.work import Work, works_in
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, html, row, show
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import paragraph
from rules_explorer.ui.page import folder
from rules_explorer.ui.page.files import FilePicker
from rules_kernel import RulesError
from rules_kernel.fields import MOST_NAME_LETTERS
from rules_kernel.spelling import plain
from rules_kernel.text import Text, _, ngettext


class Desk(CoursePanel):
    def __init__(self, book: Book) -> None:
        super().__init__()
        self.book = book
        self.step = ""  # "more", "renaming" or "removing", while one of those is unfolded
        self.claimable: Work | None = None  # that may be the same student's as the open work
        self.greeting, self.question = html(css="rx-asks"), html(css="rx-asks")
        self.status, self.link = html(css="rx-note"), html(css="rx-hand-in")
        self.name = lean.Text(description=str(_("Your name")), continuous_update=False)
        self.watch(self.name.add_class(f"rx-name-for-lesson-{book.lesson.number}"), self._named)
        self.known = row(css="rx-known")
        self.picker = FilePicker(
            _("Open a file that you downloaded"), MOST_BYTES, self.act(self._open_file)
        )
        self.more = self.button(_("More…"), partial(self._turn_to, "more"), css="rx-quiet")
        self.leave = self.button(_("Someone else's turn"), self.ask)
        self.rename = self.button(_("Correct my name"), partial(self._turn_to, "renaming"))
        self.take_off = self.button(_("Take my work off this computer"), self._take_off)
        self.rows = {
            "more": row([self.rename, self.take_off, self.picker.widget]),
            "claiming": row(
                [
                    self.button(_("Yes, it is mine"), self._claim),
                    self.button(_("No, start my own"), self._disclaim),
                ]
            ),
            "removing": row(
                [
                    self.link,
                    self.button(_("Remove it for good"), self._remove),
                    self.button(_("Keep it"), partial(self._turn_to, "")),
                ]
            ),
        }
        self.widget.add_class("rx-boxed")
        self.lay_out(
            column([self.greeting, self.known]),
            row([self.name, self.more, self.leave], "rx-desk"),
            self.problem,
            self.question,
            *self.rows.values(),
            self.status,
        )

    def _new_work(self, id: str = "") -> Work:
        return Work(self.store, self.book.lesson.number, id)

    def works(self) -> list[Work]:
        return works_in(self.store, self.book.lesson.number)

    def open(self, work: Work, others: Iterable[Work] = ()) -> None:
        """Put a work on the page. If there are `others` to choose from, ask who is there."""
        before, self.known.children = self.known.children, [self._offer(one) for one in others]
        close(before)
        work.read()
        work.bring_up_to_date()
        book, self.step, self.claimable = self.book, "", None
        book.work, book.is_asking = work, bool(self.known.children)
        self.name.value = work.name
        self.visitor.remember(f"lesson {book.lesson.number}", work.id)
        self.show_work()

    def show_work(self) -> None:
        for panel in list(self.book.panels):
            if isinstance(panel, PartPanel):
                panel.begin()
        self.book.refresh()

    def ask(self) -> None:
        self.open(self._new_work(), self.works())

    def _offer(self, work: Work) -> Any:
        count = sum(row.trial is None for row in work.rows)
        label = ngettext("I am {name} ({n} answer)", "I am {name} ({n} answers)", count)
        if not work.name:
            label = ngettext(
                "Work with no name ({n} answer)", "Work with no name ({n} answers)", count
            )
        return self.button(label.fill(name=work.name), partial(self._choose, work))

    def _choose(self, work: Work) -> None:
        nameless = self.book.work
        self.open(work)
        if work.name and not nameless.name and not nameless.is_blank():
            self.claimable = nameless

    def _turn_to(self, step: str) -> None:
        self.step = "" if step == self.step else step

    def _named(self, typed: str) -> None:
        name, here = typed.strip(), self.book.work
        if len(name) > MOST_NAME_LETTERS:
            raise RulesError(_("A name can have at most {most} letters.", most=MOST_NAME_LETTERS))
        if not name or name == here.name:
            return
        if self.step == "renaming":
            here.sign(name)
            return self.open(here)
        # Until she says whether a namesake's work is hers, no second work gets the name.
        self.claimable = next((w for w in self.works() if plain(w.name) == plain(name)), None)
        if not self.claimable:
            self._start_as(name)

    def _start_as(self, name: str) -> None:
        here = self.book.work
        work = here if here.is_blank() else self._new_work()
        work.sign(name)
        self.open(work)
        self.claimable = None if work is here else here

    def _claim(self) -> None:
        if not (other := self.claimable):
            return
        here = self.book.work
        other.read()
        # The work that stays keeps its id, and with it its own numbers and trials.
        stays, joins = (other, here) if other.name or here.is_blank() else (here, other)
        stays.sign(stays.name or here.name)
        personal = {one.id for one in self.book.lesson.marked if one.is_personal}
        stays.take_over(joins, but_not=personal)
        self.open(stays)

    def _disclaim(self) -> None:
        other, self.claimable = self.claimable, None
        if other and other.name:
            self._start_as(self.name.value.strip() or other.name)

    def _take_off(self) -> None:
        if folder.account():  # on a hub it stays in the student's own account
            self.visitor.tell({"type": "leave"})
            self.open(self._new_work())
            self.step = "left"
        else:
            self.step = "removing"

    def _remove(self) -> None:
        if self.step == "removing":
            self.book.work.remove()
            self.ask()
            self.book.report_progress()

    def _open_file(self, name: str, content: bytes) -> None:
        pool = Pool()
        pool.add(name, content)
        rows = [row for row in pool.rows if row.work and row.question in self.book.lesson.ids]
        if len({row.work for row in rows}) > 1:
            raise RulesError(_("{file} holds the work of several students.", file=name))
        if rows:
            work = self._new_work(rows[0].work)
            work.take(rows)
            if rows[0].student != work.id:
                work.sign(work.name or rows[0].student)
            self.open(work)
        if pool.problems:
            raise RulesError(pool.problems[0].text())
        if not rows:
            raise RulesError(_("{file} holds no downloaded work for this lesson.", file=name))

    def _question(self) -> Text | str:
        if self.step == "removing":
            return _("This removes your work from this computer. Download it first, to keep it.")
        if self.step == "left":
            return _("Your work is off this computer, and stays in your account. Now sign out.")
        if not self.claimable:
            return ""
        if self.claimable.name:
            told = _("Someone called {name} has work here. Is it yours?")
            if not self.book.work.is_blank():
                told = _(
                    "Someone called {name} has work here. Is it yours? "
                    "If it is, your new answers are added to it."
                )
            return told.fill(name=self.claimable.name)
        return _("There are answers here from before you typed your name. Is that your work?")

    def refresh(self) -> None:
        book, work = self.book, self.book.work
        greeting = paragraph(_("This is {name}'s work.", name=work.name))
        if book.is_asking:
            more = _("Choose your work, or type your name to start your own.")
            greeting = Markup("<p><b>{}</b> {}</p>").format(_("Who are you?"), more)
        self.greeting.value, self.question.value = greeting, paragraph(self._question())
        self.link.value = download(book, _("Download my work"))
        has_work = work.name or not work.is_blank()
        wanted = {
            self.greeting: work.name or book.is_asking,
            self.known: book.is_asking,
            self.name: not work.name or self.step == "renaming",
            self.leave: has_work,
            self.rename: work.name,
            self.take_off: has_work,
            self.question: self._question(),
            self.rows["more"]: self.step == "more",
            self.rows["removing"]: self.step == "removing",
            self.rows["claiming"]: self.claimable and not self.step,
        }
        for widget, is_wanted in wanted.items():
            show(widget, is_wanted)
        told = [_("Your work is kept on this computer as you go.")]
        if folder.account():
            told = [_("Your work is kept in your account as you go.")]
        if not book.feedback:
            told.append(_("Homework: answers are kept, but not marked."))
        if book.shared_seed:
            told.append(_("Everyone with this link plays the same trials."))
        self.status.value = paragraph(*told)
