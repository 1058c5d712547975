"""What is on each kind of page."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby

from markupsafe import Markup

from rules_explorer.course.markbook.records import Student
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.prose import FOLD
from rules_explorer.course.student.whole import pieces
from rules_explorer.learn.puzzles import Puzzles
from rules_explorer.live.attendee import at_this_page
from rules_explorer.live.classroom import Classroom
from rules_explorer.live.host import frame
from rules_explorer.live.network import Network
from rules_explorer.live.records import LESSON, PUZZLE, ROUND, TABLES
from rules_explorer.live.school import School
from rules_explorer.live.screens.projector import Projector
from rules_explorer.live.screens.student import LiveWorkbook, News, Orders
from rules_explorer.live.screens.teacher import Dashboard
from rules_explorer.live.screens.together import Betting, at_a_table
from rules_explorer.live.sittings import Sittings
from rules_explorer.ui.markup import joined, paragraph
from rules_explorer.ui.panel import direction
from rules_kernel import languages
from rules_kernel.text import Text, _

BAR = Markup(
    '<nav class="rx-ways" dir="{}"><b class="rx-who"><bdi>{}</bdi> · <bdi>{}</bdi></b></nav>'
)
LINK = '<li><a href="{}" lang="{}">{}</a></li>'


def for_student(student: Student, lesson: Lesson) -> tuple[Text | str, Iterable[Markup]]:
    attendee = at_this_page()
    classroom = attendee.classroom
    bar = BAR.format(direction(), student.name, classroom.markbook.info.title)
    top = [frame.shown(bar), frame.shown(Orders(lesson)), frame.shown(_menu(student, lesson))]
    attendee.has_panel = False  # so that the next is sent at once, too
    if classroom.steering.activity == ROUND:
        return _("Class round"), [*top, frame.shown(Betting())]
    if classroom.steering.activity == PUZZLE:
        starter = Puzzles(classroom.steering.puzzle, only_todays=True)
        return _("Today's puzzle"), [*top, frame.shown(starter)]
    if classroom.steering.activity == TABLES:
        return _("Play together"), [*top, frame.shown(at_a_table())]
    classroom.markbook.note_had(lesson.number)
    top.append(frame.shown(News(lambda: _lesson_links(student, lesson))))
    return lesson.heading, [*top, *_cells_of(lesson)]


def _lesson_links(student: Student, shown: Lesson) -> list[Markup]:
    classroom, links = at_this_page().classroom, []
    for lesson in other_lessons(classroom, student):
        given, title = classroom.markbook.lessons.get(lesson.number), lesson.heading
        if given and given.is_returned:
            title = str(_("{title} (marks returned)", title=title))
        if lesson.number != shown.number:
            address = f"/student?lesson={lesson.number}&during={classroom.steering.lesson}"
            links.append(Markup(LINK).format(address, languages.in_use(), title))
    return links


def _menu(student: Student, shown: Lesson) -> Markup:
    """It is folded, since a neighbour must not read the pass."""
    now, here = at_this_page().classroom.steering.lesson, languages.in_use()
    stay = f"&lesson={shown.number}&during={now}" * (shown.number != now)
    links = [(f"/student?language={code}{stay}", code, name) for code, name in languages.others()]
    links.append(("/leave", here, str(_("Someone else's turn"))))
    told = _("Write it down. With your name, it opens your work on any device.")
    inside = Markup('<p>{}: <b class="rx-pass" dir="ltr">{}</b></p>').format(
        _("Your pass"), student.pass_code
    )
    listed = joined(LINK, links) + Markup().join(_lesson_links(student, shown))
    inside += paragraph(told) + Markup('<ul class="rx-menu">{}</ul>').format(listed)
    back = Markup('<p><a class="rx-back" href="/student">{}</a></p>').format(
        _("Back to today's lesson")
    )
    return FOLD.format(_("Your pass, lessons and language"), inside) + back * (shown.number != now)


def other_lessons(classroom: Classroom, student: Student) -> list[Lesson]:
    """Those that a student may turn to. During a test there are none, as they have hints."""
    sittings = Sittings(classroom, classroom.steering.lesson)
    is_free = classroom.steering.activity == LESSON and (
        sittings.is_returned or not sittings.is_test
    )
    return classroom.lessons_open_to(student.id) if is_free else []


def _cells_of(lesson: Lesson) -> Iterator[Markup]:
    """Prose that runs on shares a cell. Each heading gets an id, for the contents to lead to."""
    ids = (f'<h2 id="part-{number}">' for number in count(1))
    for kind, run in groupby(pieces(LiveWorkbook(lesson)), type):
        if kind is Markup:
            yield frame.shown(Markup(re.sub("<h2>", lambda _h2: next(ids), "".join(map(str, run)))))
        else:
            yield from map(frame.shown, run)


def for_teacher(view: str, school: School, network: Network) -> tuple[Text | str, Iterable[Markup]]:
    if view == "projector":
        return _("Projector"), [frame.shown(Projector(network))]
    teacher = at_this_page()
    teacher.work_through("marking", teacher.classroom.mark_ahead(), wait=lambda: None)
    return teacher.classroom.markbook.info.title, [frame.shown(Dashboard(school, network))]
