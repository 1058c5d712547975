"""The skills that questions are tagged with, and the generators that give practice in each."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_kernel.text import Text, _


class Skill(NamedTuple):
    title: Text
    generators: Sequence[str]  # the first has three themes


# Teachers' lesson files name these, so a name must stay.
SKILLS = {
    "chance": Skill(_("The chance of one event"), ["one event", "safe coal"]),
    "complement": Skill(_("Chances that add up to 1"), ["missing chance"]),
    "frequency": Skill(_("Expected frequency"), ["how often", "expected devils"]),
    "estimate": Skill(_("Relative frequency"), ["best estimate"]),
    "sample space": Skill(_("Sample spaces and grids"), ["grid", "grid chance"]),
    "fair": Skill(_("Fair decisions"), ["fair"]),
    "venn": Skill(_("Venn diagrams"), ["venn"]),
    "either": Skill(_("The addition rule"), ["either"]),
    "tree": Skill(_("Tree diagrams"), ["tree"]),
    "together": Skill(
        _("The chance of several events together"), ["two draws", "both safe", "beats all", "never"]
    ),
    "two-way table": Skill(_("Two-way tables"), ["two-way table"]),
    "conditional": Skill(_("Conditional probability"), ["given", "given draws", "hidden red"]),
    "independence": Skill(_("Independence"), ["if independent"]),
    "frequency tree": Skill(_("Frequency trees"), ["frequency tree"]),
    "bayes": Skill(_("Bayes' rule"), ["after a clue", "bayes"]),
    "at least one": Skill(
        _("The chance of at least one"), ["once or more", "at least one", "tries needed"]
    ),
    "product rule": Skill(_("The product rule for counting"), ["product rule"]),
    "permutations": Skill(_("Permutations"), ["in order"]),
    "combinations": Skill(_("Combinations"), ["whole hand", "in any order"]),
    "expectation": Skill(
        _("Expected value"), ["mean value", "coal value", "one more", "expected rank"]
    ),
    "deciding": Skill(
        _("Deciding by expected value"), ["risky or safe", "when to stop", "bet gain"]
    ),
    "distribution": Skill(_("Probability distributions"), ["distribution"]),
    "observed": Skill(_("Expected value from results"), ["observed mean"]),
    "binomial": Skill(_("The binomial distribution"), ["binomial"]),
    "geometric": Skill(_("The geometric distribution"), ["geometric"]),
    "spread": Skill(_("Standard deviation"), ["deviation", "spread"]),
    "p-value": Skill(_("P-values"), ["doubt", "by luck"]),
    "interval": Skill(_("Margins of error"), ["share margin", "margin", "sample size"]),
    "luck": Skill(_("Telling luck from skill"), ["luck"]),
}


def skill_practised_by(generator: str) -> str:
    return next(name for name, skill in SKILLS.items() if generator in skill.generators)
