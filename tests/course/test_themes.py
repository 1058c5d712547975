"""Each generator with themes, against a listing of every case that uses nothing from the kernel."""

from fractions import Fraction
from itertools import combinations, count, permutations, product
from math import sqrt

import pytest

from rules_explorer.course.bank.generators import GENERATORS, drawn, numbers_for, with_numbers
from rules_explorer.course.bank.skills import SKILLS
from rules_explorer.course.model.kinds.fill_in import FillIn
from tests.course.test_bank import average, deviation
from tests.support.driving import read_in

THEMED = [name for name, one in GENERATORS.items() if "theme" in one.numbers]
VALUES = {1: (0, 10, 20), 2: (1, 3, 5), 3: (0, 1, 2)}


def bag(theme, low, middle, high):
    return [
        v for v, n in zip(VALUES[theme], (low, middle, high), strict=True) for _copy in range(n)
    ]


def gamble(won, lost, percent):
    return [won] * percent + [-lost] * (100 - percent)


def pairs(one, other):
    return list(permutations([0] * one + [1] * other, 2))


def totals(first, second):
    return [a + b + 2 for a, b in product(range(first), range(second))]


def crowd(both, first, second, neither):
    return [(1, 1)] * both + [(1, 0)] * first + [(0, 1)] * second + [(0, 0)] * neither


def cases(prior, if_so, if_not):
    every = product(range(100), range(0, 100, 10))
    return [(a < prior, b < (if_so if a < prior else if_not)) for a, b in every]


def scores(one_in, n):
    return [run.count(0) for run in product(range(one_in), repeat=n)]


def parts(both, first, second, neither):
    return both + first + second + neither


def tree_boxes(one, other):
    every = pairs(one, other)
    seconds = [average(b == y for a, b in every if a == x) for x in (0, 1) for y in (0, 1)]
    paths = [average(pair == path for pair in every) for path in product((0, 1), repeat=2)]
    return [average(a for a, _b in every), *seconds, *paths, average(a != b for a, b in every)]


def frequency_boxes(**rates):
    every = cases(**rates)
    ends = [every.count(end) for end in product((True, False), repeat=2)]
    return [sum(ends[:2]), sum(ends[2:]), *ends, average(a for a, b in every if b)]


def distribution_boxes(theme, **counts):
    sums = list(map(sum, product(bag(theme, **counts), repeat=2)))
    return [*(average(one == value for one in sums) for value in sorted(set(sums))), average(sums)]


def table_boxes(both, first, second, neither):
    given = average(b for a, b in crowd(both, first, second, neither) if a)
    return [first, second, neither, second + neither, first + neither, given]


def tries_needed(one_in, sure):
    never = Fraction(1)
    for tries in count(1):
        never *= average(face != 0 for face in range(one_in))
        if 100 * (1 - never) >= sure:
            return tries


WITH_VALUES = {
    "one event": lambda theme, **n: average(v >= VALUES[theme][1] for v in bag(theme, **n)),
    "mean value": lambda **n: average(bag(**n)),
    "observed mean": lambda **n: average(bag(**n)),
    "deviation": lambda **n: deviation(bag(**n)),
    "distribution": distribution_boxes,
}
BY_COUNTING = {
    "missing chance": lambda first, second: average(n >= first + second for n in range(100)),
    "risky or safe": lambda sure, **n: average(gain - sure for gain in gamble(**n)),
    "luck": lambda **n: average(n["won"] - gain for gain in gamble(**n)),
    "tree": tree_boxes,
    "two draws": lambda **n: average(pair == (0, 0) for pair in pairs(**n)),
    "frequency tree": frequency_boxes,
    "after a clue": lambda **n: average(a for a, b in cases(**n) if b),
    "grid": lambda least, **n: [
        sum(total >= least for total in totals(**n)),
        average(total >= least for total in totals(**n)),
    ],
    "grid chance": lambda least, **n: average(total >= least for total in totals(**n)),
    "fair": lambda least, **n: abs(sum(1 if t >= least else -1 for t in totals(**n))) // 2,
    "venn": lambda **n: [*n.values(), average(map(any, crowd(**n)))],
    "either": lambda **n: average(map(any, crowd(**n))),
    "two-way table": table_boxes,
    "given": lambda **n: average(b for a, b in crowd(**n) if a),
    "if independent": lambda **n: (
        parts(**n) * average(one[0] and other[1] for one, other in product(crowd(**n), repeat=2))
    ),
    "how often": lambda one_in, n: sum(trial % one_in == 0 for trial in range(n)),
    "best estimate": lambda hers, his, n: average(
        [trial < hers for trial in range(10)] + [trial < his for trial in range(n)]
    ),
    "never": lambda **n: average(score == 0 for score in scores(**n)),
    "once or more": lambda **n: average(score > 0 for score in scores(**n)),
    "tries needed": tries_needed,
    "doubt": lambda misses, **n: average(score >= n["n"] - misses for score in scores(**n)),
    "share margin": lambda percent, n: 2 * deviation(gamble(1, 0, percent)) / sqrt(n),
    "sample size": lambda root: next(n for n in count(1) if sqrt(n) >= root),
    "binomial": lambda k, **n: average(score == k for score in scores(**n)),
    "geometric": lambda one_in, k: average(
        run[-1] == 0 and 0 not in run[:-1] for run in product(range(one_in), repeat=k)
    ),
    "product rule": lambda **n: len(list(product(*map(range, n.values())))),
    "in order": lambda n, k: len(list(permutations(range(n), k))),
    "in any order": lambda n, k: len({frozenset(one) for one in permutations(range(n), k)}),
    "whole hand": lambda n, marked, k: average(max(h) < marked for h in combinations(range(n), k)),
}


@pytest.mark.parametrize("name", THEMED)
@pytest.mark.parametrize("theme", VALUES)
def test_a_generator_agrees_with_listing_every_case(name, theme):
    for seed in "ab":
        numbers = dict(numbers_for(name, seed, theme=theme))
        question = with_numbers("q", name, numbers)
        if name not in WITH_VALUES:
            del numbers["theme"]
        counted = (WITH_VALUES | BY_COUNTING)[name](**numbers)
        if isinstance(question, FillIn):
            boxes = [question.diagram.cells[key].value for key in question.boxes]
            assert boxes[-len(counted) :] == counted, numbers
            assert question.grade(question.answer).right
        else:
            assert question.answer == pytest.approx(counted), numbers


@pytest.mark.parametrize("skill", SKILLS)
def test_every_skill_has_three_stories_of_which_two_have_no_game(skill):
    name, games = SKILLS[skill].generators[0], {"oven", "coal", "devil", "tile", "tiles", "chips"}
    questions = [drawn("q", name, "1", theme=theme) for theme in VALUES]
    words = [frozenset(filter(str.isalpha, str(one.question).split())) for one in questions]
    assert len(set(words)) == 3
    assert not games & (words[1] | words[2])
    assert len({one.out_of for one in questions}) == 1
    with read_in("fa"):
        assert not any(str(one.question).isascii() for one in questions)
