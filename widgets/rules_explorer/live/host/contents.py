"""What is on each kind of page."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby

from markupsafe import Markup

from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.student.whole import pieces
from rules_explorer.live.guest import guest
from rules_explorer.live.host import frame
from rules_explorer.live.network import Network
from rules_explorer.live.school import School
from rules_explorer.live.screens.projector import Projector
from rules_explorer.live.screens.student import LiveWorkbook, Steering
from rules_explorer.live.screens.teacher import Dashboard
from rules_explorer.live.screens.together import Betting, at_a_table
from rules_explorer.ui.panel import direction
from rules_kernel.text import Text, _

BAR = Markup('<nav class="rx-ways" dir="{}"><a href="/leave" title="{}"><bdi>{}</bdi></a></nav>')


def for_student() -> tuple[Text | str, Iterable[Markup]]:
    visitor = guest()
    classroom, name = visitor.classroom, visitor.student.name if visitor.student else ""
    bar = frame.PROSE.format(BAR.format(direction(), _("Someone else's turn"), name))
    top = [bar, frame.shown(Steering())]
    visitor.has_panel = False  # so that the next is sent at once, too
    if classroom.steering.activity == "round":
        return _("Class round"), [*top, frame.shown(Betting())]
    if classroom.steering.activity == "tables":
        return _("Play together"), [*top, frame.shown(at_a_table())]
    return classroom.lesson.heading, [*top, *_cells_of(classroom.lesson)]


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
    return guest().classroom.markbook.info.title, [frame.shown(Dashboard(school, network))]
