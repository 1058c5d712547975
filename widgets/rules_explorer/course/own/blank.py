"""What a lesson is built on when it copies none of ours."""

from rules_explorer.course.bank.generator import sentences
from rules_explorer.course.content.experiments import FirstCoal
from rules_explorer.course.lessons.common import trying
from rules_explorer.course.model.diagrams.story import Story
from rules_explorer.course.model.file_form import Data
from rules_explorer.course.model.lesson import Activity, Lesson, Part, Plan
from rules_explorer.course.model.prose import Prose
from rules_explorer.course.own.experiment import described, trials_of
from rules_kernel.text import _


def blank_lesson(data: Data, story: Story | None, number: int) -> Lesson:
    """With an experiment, it has the steps in which a class plays, pools and simulates that."""
    trials = trials_of(story, number) if story else None
    steps: list[Part] = []
    if trials:
        steps = [Prose("experiment", sentences(*described(data)))]
        steps += trying(
            _("Play {trials} trials.", trials=trials.wanted),
            _("How do your own trials compare with the class's?"),
            _("A computer can play thousands of trials. Where does the share settle?"),
        )
    how = _("Play {trials} trials.", trials=trials.wanted) if trials else None
    return Lesson(
        number=number,
        title="",
        aims=[],
        experiment=trials or FirstCoal(),  # which is then never played
        on_paper=sentences(how, trials.codes) if how and trials else "",
        parts=[*steps, Activity("finish")],
        plan=Plan(needs="", timing=[], misconceptions=[], discussion=[]),
    )
