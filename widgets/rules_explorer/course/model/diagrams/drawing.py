"""Diagrams as HTML, for a screen and for paper. diagram.js makes them answer to a touch."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from markupsafe import Markup

from rules_explorer.course.model.diagrams.diagram import Cell, Diagram, Slot
from rules_explorer.course.model.diagrams.distribution import Distribution
from rules_explorer.course.model.diagrams.grid import Grid
from rules_explorer.course.model.diagrams.story import Event, Story
from rules_explorer.course.model.diagrams.trees import FrequencyTree, Tree
from rules_explorer.course.model.diagrams.two_events import TwoWayTable, Venn
from rules_explorer.ui.markup import joined
from rules_kernel import RulesError
from rules_kernel.text import Text, _

# Teachers' lesson files name these.
DIAGRAMS: dict[str, type[Diagram]] = {
    "tree": Tree,
    "frequency tree": FrequencyTree,
    "grid": Grid,
    "venn": Venn,
    "two-way table": TwoWayTable,
    "distribution": Distribution,
}


def all_that_suit(story: Story) -> list[Diagram]:
    """Every diagram that can be drawn. If there is none, RulesError says why not a tree."""
    found = []
    for kind in DIAGRAMS.values():
        with suppress(RulesError):
            found.append(kind(story))
    return found or [Tree(story)]


def figure(diagram: Diagram, slot: Slot) -> Markup:
    """The diagram with the cells below it. A wide one scrolls inside its own box."""
    below = [(diagram.cells[key].name, slot(key)) for key in diagram.below]
    return Markup(
        '<div class="rx-diagram" role="group" aria-label="{}">'
        '<div class="rx-wide-part" tabindex="0">{}</div>{}</div>'
    ).format(
        diagram.title,
        diagram.drawn(slot),
        joined('<div class="rx-asked"><span>{}</span>{}</div>', below),
    )


def shown(cell: Cell, css: str = "", attributes: Markup | str = "") -> Markup:
    """A cell with its value. A screen reader hears its name first."""
    return Markup(
        '<span class="rx-cell {}" style="--value: {:.4f}" {}><span class="rx-spoken">{}: </span>'
        '<bdi dir="ltr">{}</bdi></span>'
    ).format(css, float(cell.value), attributes, cell.name, cell.text)


def finished(diagram: Diagram) -> Markup:
    return figure(diagram, lambda key: shown(diagram.cells[key]))


def linked(story: Story, diagrams: Sequence[Diagram], offers_given: bool = True) -> Markup:
    """Finished diagrams under buttons for the events. A touch lights all of one experiment's."""
    choices = _buttons(story, "event", _("Light up"), _with_combinations(story.events))
    if offers_given:
        choices += _buttons(story, "given", _("Given"), story.events)
    drawn = [
        (one.title if len(diagrams) > 1 else "", figure(one, partial(_lit, one)))
        for one in diagrams
    ]
    chances = story.experiment.outcomes.values()
    return Markup(
        '<rx-linked data-story="{}" data-counts="{}" data-plain="{}" data-given="{}">{}'
        '<p class="rx-readout" role="status">{}</p><div class="rx-abreast-diagrams">{}</div>'
        "</rx-linked>"
    ).format(
        story.fingerprint,
        " ".join(str(chance * _whole_count(story)) for chance in chances),
        _("Chance of “{event}”", event="{event}"),
        _("Chance of “{event}”, given “{given}”", event="{event}", given="{given}"),
        choices,
        _("Touch any number in a diagram, to see which outcomes it stands for."),
        joined("<figure><figcaption>{}</figcaption>{}</figure>", drawn),
    )


def _with_combinations(events: Sequence[Event]) -> list[Event]:
    """One or two events come with their “and”, “or” and “not”. More would make too many buttons."""
    joins = [events[0].both(events[1]), events[0].either(events[1])] if len(events) == 2 else []
    return [*events, *joins, *(event.complement for event in events if len(events) <= 2)]


def _buttons(story: Story, role: str, label: Text, events: Sequence[Event]) -> Markup:
    button = '<button type="button" aria-pressed="false" data-picks="{}" {}>{}</button>'
    buttons = joined(button, [(role, _about(story, event), event.name) for event in events])
    group = Markup('<div class="rx-events" role="group" aria-label="{0}"><b>{0}</b>{1}</div>')
    return buttons and group.format(label, buttons)


def _whole_count(story: Story) -> int:
    """The story's total, unless that leaves an outcome with a part of a trial."""
    chances = story.experiment.outcomes.values()
    return story.ways if any(chance * story.counted % 1 for chance in chances) else story.counted


def _about(story: Story, event: Event, prefix: str = "") -> Markup:
    attributes = Markup('data-{0}outcomes="{1}" data-{0}name="{2}" ')
    return attributes.format(prefix, story.mask(story.outcomes(event)), event.name)


def _lit(diagram: Diagram, key: str) -> Markup:
    story, cell = diagram.story, diagram.cells[key]
    given = _about(story, cell.given, "given-") if cell.given else ""
    return shown(cell, "", Markup('data-key="{}" ').format(key) + _about(story, cell.event) + given)


def as_text(diagram: Diagram) -> str:
    """The diagram for a reader with no browser."""
    cells = (cell for cell in diagram.cells.values() if cell.text)
    return "\n".join([str(diagram.title), *(f"  {cell.name}: {cell.text}" for cell in cells)])
