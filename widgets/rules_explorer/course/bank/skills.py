"""The skills that questions are tagged with, and the generators that give practice in each."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_kernel.text import Text, _


class Skill(NamedTuple):
    title: Text
    generators: Sequence[str]


# Teachers' lesson files name these, so a name must stay.
SKILLS = {
    "chance": Skill(_("The chance of one event"), ["safe coal"]),
    "frequency": Skill(_("Expected and relative frequency"), ["expected devils"]),
    "together": Skill(_("The chance of several events together"), ["both safe", "beats all"]),
    "conditional": Skill(_("Conditional probability"), ["given draws", "hidden red"]),
    "at least one": Skill(_("The chance of at least one"), ["at least one"]),
    "expectation": Skill(_("Expected value"), ["coal value", "one more", "expected rank"]),
    "deciding": Skill(_("Deciding by expected value"), ["when to stop", "bet gain"]),
    "spread": Skill(_("Standard deviation"), ["spread"]),
    "bayes": Skill(_("Bayes' rule"), ["bayes"]),
    "p-value": Skill(_("Binomial chances and p-values"), ["by luck"]),
    "interval": Skill(_("Margins of error"), ["margin"]),
    # No generator asks about luck itself. These weigh a decision, which is the first step.
    "luck": Skill(_("Telling luck from skill"), ["one more", "when to stop"]),
}


def skill_practised_by(generator: str) -> str:
    return next(name for name, skill in SKILLS.items() if generator in skill.generators)
