"""The steps that every lesson takes, and the figures of a full oven."""

from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.lesson import Activity, Part
from rules_explorer.course.model.prose import OnScreen, Prose, Words
from rules_kernel.fire.pieces import FULL_OVEN
from rules_kernel.text import _

COAL_COUNT, DEVILS = sum(FULL_OVEN), FULL_OVEN[-1]
SAFE = COAL_COUNT - DEVILS


def trying(play: Words, pool: Words, simulate: Words) -> list[Part]:
    return [
        Prose("play-heading", _("## Play")),
        OnScreen("play-text", play),
        Activity("play"),
        Prose("pool-heading", _("## Pool the class's results")),
        OnScreen(
            "hand-in",
            _("One student's trials are few. Together, the class has enough to see the pattern."),
        ),
        Prose("pool-text", pool),
        Activity("pool"),
        OnScreen("simulate-heading", _("## Simulate")),
        OnScreen("simulate-text", simulate),
        Activity("simulate"),
        Prose("exact-heading", _("## Work it out exactly")),
    ]


def closing(why: Explain, exit_ticket: Exercise, stretch: Exercise) -> list[Part]:
    return [
        Prose("closing-heading", _("## Before you go")),
        why,
        exit_ticket,
        Activity("finish"),
        Prose("stretch-heading", _("## If you have time")),
        stretch,
    ]


def timing(*steps: tuple[int, Words]) -> list[tuple[int, Words]]:
    """The lesson's own steps, between the ones that all share."""
    return [
        (
            5,
            _(
                "Students open the lesson, type their name, read the question and "
                "commit to a guess."
            ),
        ),
        *steps,
        (6, _("Explain why, and the exit ticket. Show one written answer, and talk it over.")),
    ]
