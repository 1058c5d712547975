"""The diagrams of an experiment, for a notebook. Those of one experiment light up together.

Each takes an experiment from `rk.experiment` or `rk.draws`, and its `events` by name. `stages`
gives the stages' titles, `total` the number of trials or people that are counted, and `value` a
number for each outcome. Each raises RulesError if the experiment does not suit it.
"""

from collections.abc import Mapping
from typing import Any

from rules_explorer.ui.panel import Panel
from rules_kernel.stats.experiment import Experiment, OfOutcome

Events = Mapping[str, OfOutcome] | None


def tree(experiment: Experiment, events: Events = None, **settings: Any) -> Panel:
    """A tree with a chance on each branch, and at the end of each path."""
    return _shown("tree", experiment, events, settings)


def frequency_tree(experiment: Experiment, events: Events = None, **settings: Any) -> Panel:
    """A tree that shows how many of the `total` take each branch."""
    return _shown("frequency tree", experiment, events, settings)


def grid(experiment: Experiment, events: Events = None, **settings: Any) -> Panel:
    """The sample space of two stages. With a `value`, each square shows it."""
    return _shown("grid", experiment, events, settings)


def venn(experiment: Experiment, events: Events = None, **settings: Any) -> Panel:
    """A Venn diagram of the first two events."""
    return _shown("venn", experiment, events, settings)


def two_way_table(experiment: Experiment, events: Events = None, **settings: Any) -> Panel:
    """A table of the first two events, or with no events, of the first two stages."""
    return _shown("two-way table", experiment, events, settings)


def diagrams(experiment: Experiment, events: Events = None, **settings: Any) -> Panel:
    """Every diagram that suits the experiment, and a simulation of it."""
    return _shown(None, experiment, events, settings)


def _shown(name: str | None, experiment: Experiment, events: Events, settings: Any) -> Panel:
    from rules_explorer.course.student.diagrams import Pictures, story_of  # few pages need it

    return Pictures(story_of(experiment, events, **settings), name)
