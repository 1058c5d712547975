"""Experiments of a common shape, which lessons and the bank tell in their own words."""

from collections.abc import Sequence

import rules_kernel as rk
from rules_explorer.course.model.diagrams.story import Event, Story
from rules_kernel.text import Text, _

FIRST, SECOND = _("First"), _("Second")


def two_draws(
    counts: Sequence[int],
    kinds: Sequence[Text],
    stages: Sequence[Text] = (FIRST, SECOND),
    replace: bool = False,
) -> Story:
    """Two draws from a bag. Its results are the places of the `kinds`: 0, 1 and so on."""
    experiment = rk.draws(dict(enumerate(counts)), 2, replace)
    return Story(experiment, stages, names=dict(enumerate(kinds)))


def two_traits(counts: Sequence[int], names: Sequence[Text]) -> Story:
    """A crowd that two events sort into four: both, only the first, only the second, neither.

    `names` are those of the first event, its opposite, the second event, and its opposite.
    """
    both, first, second, neither = counts
    experiment = rk.experiment(
        {"A": both + first, "not A": second + neither},
        lambda one: {"B": both, "not B": first} if one == "A" else {"B": second, "not B": neither},
    )
    events = (
        Event(names[0], lambda one, _other: one == "A", names[1]),
        Event(names[2], lambda _one, other: other == "B", names[3]),
    )
    words = dict(zip(("A", "not A", "B", "not B"), names, strict=True))
    return Story(experiment, ("", ""), events, words, total=sum(counts))
