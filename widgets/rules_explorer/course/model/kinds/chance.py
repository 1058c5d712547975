"""A question about the chance of an event. The experiment gives its answer and its mistakes."""

from collections.abc import Sequence
from dataclasses import replace

from rules_explorer.course.model.diagrams.story import Event, Story
from rules_explorer.course.model.diagrams.usual import usual_mistakes, working_for
from rules_explorer.course.model.file_form import ASK, Data, FileForm, in_key, needed, text_at
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.prose import Words
from rules_kernel import RulesError
from rules_kernel.spelling import pick
from rules_kernel.text import _


def chance_of(
    id: str,
    question: Words,
    story: Story,
    event: Event,
    given: Event | None = None,
    hints: Sequence[Words] = (),
) -> Exercise:
    exercise = Exercise(
        id,
        question,
        answer=story.experiment.chance(event.happens, given.happens if given else None),
        working=working_for(story, event, given),
        hints=hints or _hints(story, given),
        mistakes={**usual_mistakes(story, event, given)},
    )
    return without_unfair_mistakes(exercise)


def without_unfair_mistakes(exercise: Exercise) -> Exercise:
    """Drop the usual mistakes that happen to give the right answer."""
    mistakes = exercise.mistakes.items()
    fair = {n: told for n, told in mistakes if replace(exercise, mistakes={n: told}).is_fair()}
    return replace(exercise, mistakes=fair)


def _hints(story: Story, given: Event | None) -> list[Words]:
    if given:
        return [
            _("Only the cases with “{given}” are left. How many are there?", given=given.name),
            _("Count the ones that fit among those, and divide."),
        ]
    if story.depth > 1 and not story.total:
        return [
            _("List the ways that it can happen."),
            _("Multiply the chances along each way, and then add the ways."),
        ]
    return [_("Count the cases that fit, each only once."), _("Divide by all the cases.")]


def story_at(data: Data) -> Story:
    """The lesson's experiment, which the reader of a file adds to each part."""
    if not isinstance(story := data.get("story"), Story):
        raise RulesError(
            _("this part needs the lesson to have an experiment: a stage and an event.")
        )
    return story


def events_at(data: Data) -> tuple[Event | None, Event | None]:
    """The event that a part asks about, and the one that is given."""
    named = {str(event.name): event for event in story_at(data).events}
    found = {}
    for key in data.keys() & set(EVENT_KEYS):
        with in_key(key):
            needed(data, "event")
            found[key] = named[pick(data[key], named, key)]
    if (event := found.get("event")) and found.keys() >= {"and", "or"}:
        raise RulesError(_("use the key and, or the key or, but not both."))
    if event and (other := found.get("and") or found.get("or")):
        event = event.both(other) if "and" in found else event.either(other)
    return event, found.get("given")


def _read(id: str, data: Data) -> Exercise:
    needed(data, "event")
    event, given = events_at(data)
    assert event
    return chance_of(id, text_at(data, "ask"), story_at(data), event, given)


EVENT_KEYS = "event", "and", "or", "given"
FILE_FORM = FileForm("chance", _("A chance in my experiment"), 7, _read, [ASK], EVENT_KEYS)
