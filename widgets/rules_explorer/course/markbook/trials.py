"""A class's trials by rule, from rows and from numbers that were pasted."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules_explorer.course.markbook.headings import experiment_of, folded, question_in
from rules_explorer.course.markbook.records import PastedTrials
from rules_explorer.course.markbook.rows import Problem
from rules_explorer.course.markbook.sheets import MOST_LINES, TOO_LONG
from rules_explorer.course.model.experiment import Experiment
from rules_explorer.course.model.numbers import (
    Ambiguous,
    as_plain,
    decimal_mark,
    denoised,
    read_number,
)
from rules_explorer.course.model.row import Row
from rules_kernel import RulesError
from rules_kernel.spelling import plain, quoted
from rules_kernel.text import Text, _, ngettext

TALLY = re.compile(r"(.{1,40}?) ?(?:[xX×*]|: |\t) ?(\d{1,9})")
DEVIL_WORDS = ("devil", "devils", "شیطان")
NAMED_IN_A_WARNING = 5


class PooledTrials(NamedTuple):
    values: dict[str, list[int]]  # by rule
    warnings: list[Text]  # which may name students
    unread: list[Text]  # what is wrong with the pasted numbers


def pooled_trials(
    experiment: Experiment,
    rows: Sequence[Row],
    usual_rule: str,
    pasted: Iterable[PastedTrials] = (),
) -> PooledTrials:
    typed, unread = list[Row](), list[Text]()
    for one in (one for one in pasted if one.question == experiment.question):
        try:
            numbers, problems = read_column(one.text)
        except RulesError as error:
            unread.append(error.reason)
            continue
        typed += [Row(str(_("pasted")), one.question, number, rule=one.rule) for number in numbers]
        unread += [problem.text() for problem in problems]
    # First trials come first, so that the start of a running average stays as more come in.
    in_order = sorted([*rows, *typed], key=lambda row: row.trial or MOST_LINES)
    values, warnings = _by_rule(experiment, in_order, usual_rule)
    return PooledTrials(values, warnings, unread + _by_rule(experiment, typed, usual_rule)[1])


def _by_rule(
    experiment: Experiment, rows: Sequence[Row], usual_rule: str
) -> tuple[dict[str, list[int]], list[Text]]:
    """The values under each rule, and warnings. A trial that names no rule has the usual one."""
    values: dict[str, list[int]] = {rule: [] for rule in experiment.rules}
    outcomes = cache(lambda rule: experiment.outcomes(rule) if experiment.allows(rule) else ())
    number = cache(lambda value: experiment.recorded(denoised(Fraction(value))))
    ours = [row for row in rows if plain(row.question) == experiment.question]
    strays = []
    for row in ours:
        rule, value = row.rule or usual_rule, 0 if is_a_devil(row.value) else row.value
        if not isinstance(value, str) and number(value) in outcomes(rule):
            values.setdefault(rule, []).append(int(number(value)))
        else:
            strays.append(
                _("{value} ({student}, rule {rule})", **row._replace(rule=rule)._asdict())
            )
    warnings = []
    if strays:
        left_out = ngettext(
            "{n} value cannot happen under its rule, and is left out: {values}",
            "{n} values cannot happen under their rules, and are left out: {values}",
            len(strays),
        )
        warnings.append(left_out.fill(values=strays[:NAMED_IN_A_WARNING]))
    if len(experiment.rules) > 1 and any(not row.rule for row in ours):
        warnings.append(_("Some trials name no rule, so they count under the one that is lit."))
    seeded = [(row.seed, row.key()) for row in ours if row.seed]
    if len(set(seeded)) < len(seeded):
        warnings.append(_("Some students shared a seed, so these are copies of the same trials."))
    return values, warnings


def read_column(text: str) -> tuple[list[float], list[Problem]]:
    """Numbers pasted one to a line, or tallies such as "50 x 12". Our heading may come first."""
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    marks = "".join(sorted({decimal_mark(line) for _n, line in lines})) or "."
    numbers: list[float] = []
    problems: list[Problem] = []
    place = str(_("Pasted numbers"))
    for position, (n, line) in enumerate(lines):
        tally = TALLY.fullmatch(line.strip())
        typed, times = (tally[1], int(tally[2])) if tally else (line, 1)
        if len(numbers) + len(problems) + times > MOST_LINES:
            raise RulesError(TOO_LONG)
        try:
            number = Fraction(0) if is_a_devil(typed) else read_number(typed, marks)
        except Ambiguous as error:
            problems.append(Problem(place, n, error.reason))
            continue
        if number is not None:
            numbers += [as_plain(number)] * times
        elif position or not experiment_of(question_in(line)):
            reason = _("{value} is not one number; put each on a line of its own.")
            problems.append(Problem(place, n, reason.fill(value=quoted(line))))
    return numbers, problems


def is_a_devil(value: object) -> bool:
    """People write the word, where a student's file has 0."""
    return isinstance(value, str) and folded(value) in DEVIL_WORDS
