"""Each kind of question against a count of every case, which uses nothing from the kernel."""

from fractions import Fraction
from functools import cache
from hashlib import sha256
from itertools import combinations, permutations, product
from math import prod, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_explorer.course.bank.generators import GENERATORS, drawn, numbers_for, with_numbers
from rules_explorer.course.lessons import all_lessons
from rules_explorer.course.model.kinds.fill_in import FillIn
from rules_explorer.course.model.numbers import decimal, places_for
from rules_kernel import RulesError
from tests.support.course import answer, fresh
from tests.support.driving import click, labels, read_in, text


def average(values):
    values = list(values)
    return Fraction(sum(values), len(values))


def coals(fifties, twenties, tens, devils):
    return [50] * fifties + [20] * twenties + [10] * tens + [0] * devils


def plain(safe, devils):
    return [1] * safe + [0] * devils


def given_draws(safe, devils, gone):
    orders = permutations(plain(safe, devils), gone + 1)
    return average(not order[-1] for order in orders if all(order[:-1]))


@cache
def best_play(haul, left):
    """The expected haul of a player who looks through every way that the turn can go."""
    return max(haul, one_draw(haul, left))


def one_draw(haul, left):
    return average(
        coal and best_play(haul + coal, left[:n] + left[n + 1 :]) for n, coal in enumerate(left)
    )


def when_to_stop(**oven):
    """Her haul has come out of the oven. It is checked against best play below."""
    worth, devils = sum(coals(**oven)), oven["devils"]
    return next(haul for haul in range(worth) if worth - haul <= devils * haul)


def bet(bet, percent):
    return [2 * bet] * percent + [-bet] * (100 - percent)


def deviation(values):
    return sqrt(average(value**2 for value in values) - average(values) ** 2)


def at_least_one(players, percent):
    ways = (way for way in product([True, False], repeat=players) if any(way))
    return sum(
        prod(Fraction(percent if won else 100 - percent, 100) for won in way) for way in ways
    )


def hidden_red(hand, reds, players):
    deals = combinations(range(hand * players), reds)  # where the reds are; Ben's cards come first
    return average(min(places) < 2 * hand for places in deals if min(places) >= hand)


def bayes(prior, if_so, if_not):
    deals = product(range(100), range(100))
    return average(a < prior for a, b in deals if b < (if_so if a < prior else if_not))


def ranks(card, rivals):
    hands = combinations(set(range(1, 31)) - {card}, rivals)
    return [1 + sum(other > card for other in hand) for hand in hands]


FEW_ANSWERS = "fair", "tries needed"  # which are small whole numbers
OVENS = {"fifties": [1, 2], "twenties": [1, 3], "tens": [2], "devils": [2, 3]}
PLAIN = {"safe": [3, 4], "devils": [2, 3]}
BETS = {"bet": [10, 200], "percent": [24, 72]}
SALES = {"card": [2, 17, 30], "rivals": [2, 3]}
BY_COUNTING = {
    "safe coal": (lambda **oven: average(map(bool, coals(**oven))), OVENS),
    "expected devils": (
        lambda draws, **n: average(way.count(0) for way in product(plain(**n), repeat=draws)),
        PLAIN | {"draws": [2, 3]},
    ),
    "both safe": (lambda **n: average(map(all, permutations(plain(**n), 2))), PLAIN),
    "given draws": (given_draws, PLAIN | {"gone": [2, 3]}),
    "coal value": (lambda **oven: average(coals(**oven)), OVENS),
    "one more": (
        lambda haul, **oven: average(coal and haul + coal for coal in coals(**oven)),
        OVENS | {"haul": [10, 95]},
    ),
    "when to stop": (when_to_stop, OVENS),
    "at least one": (at_least_one, {"players": [2, 5], "percent": [10, 47]}),
    "bet gain": (lambda **n: average(bet(**n)), BETS),
    "spread": (lambda **n: deviation(bet(**n)), BETS),
    "hidden red": (hidden_red, {"hand": [2, 3], "reds": [2, 4], "players": [3, 4]}),
    "bayes": (bayes, {"prior": [5, 40], "if_so": [90], "if_not": [10, 30]}),
    "beats all": (lambda **n: average(rank == 1 for rank in ranks(**n)), SALES),
    "expected rank": (lambda **n: average(ranks(**n)), SALES),
    "by luck": (
        lambda wins, games: average(sum(way) >= wins for way in product([0, 1], repeat=games)),
        {"wins": [1, 4, 6], "games": [6, 9]},
    ),
    "margin": (
        lambda percent, games: 2 * deviation(plain(percent, 100 - percent)) / sqrt(games),
        {"percent": [10, 60], "games": [100, 400]},
    ),
}


def test_there_are_twelve_kinds_or_more_across_all_the_lessons():
    assert len(GENERATORS) >= 12
    assert {kind.lesson for kind in GENERATORS.values()} >= set(range(1, 8))
    liked = {exercise.like for lesson in all_lessons() for exercise in lesson.exercises}
    assert liked - {""} <= set(GENERATORS)


@pytest.mark.parametrize("name", [n for n, one in GENERATORS.items() if "theme" not in one.numbers])
def test_a_kind_agrees_with_counting_every_case(name):
    count, choices = BY_COUNTING[name]
    for values in product(*choices.values()):
        numbers = dict(zip(choices, values, strict=True))
        assert GENERATORS[name].make("q", **numbers).answer == pytest.approx(count(**numbers)), (
            numbers
        )


def test_the_haul_to_stop_at_is_where_best_play_stops():
    oven = {"fifties": 2, "twenties": 3, "tens": 2, "devils": 2}
    every, stop = coals(**oven), GENERATORS["when to stop"].make("q", **oven).answer
    for held in (held for size in range(1, 7) for held in combinations(range(7), size)):
        haul = sum(every[place] for place in held)
        left = tuple(coal for place, coal in enumerate(every) if place not in held)
        assert (one_draw(haul, left) > haul) == (haul < stop)


def assert_fair(exercise):
    if isinstance(exercise, FillIn):
        assert exercise.grade(exercise.answer).right
        return
    places = places_for(exercise.answer, 3) if exercise.places is None else exercise.places
    assert exercise.is_right(decimal(exercise.answer, places))
    assert exercise.mistakes
    for mistake in exercise.mistakes:
        assert not exercise.is_right(mistake)
        assert not exercise.is_right(decimal(mistake, places))


@pytest.mark.parametrize("name", GENERATORS)
def test_a_seed_never_sets_a_question_whose_usual_mistake_is_right(name):
    exercises = [drawn("q", name, str(seed)) for seed in range(30)]
    for exercise in exercises:
        assert_fair(exercise)
    assert len({exercise.answer for exercise in exercises}) >= (6 if name in FEW_ANSWERS else 12)
    with read_in("fa"):
        assert not any(str(words).isascii() for words in (exercise.question, *exercise.hints))


@pytest.mark.parametrize("name", GENERATORS)
@settings(max_examples=15)
@given(data=st.data())
def test_a_teachers_numbers_give_a_fair_question_or_are_refused(name, data):
    numbers = {
        key: data.draw(st.sampled_from(s.allowed)) for key, s in GENERATORS[name].numbers.items()
    }
    try:
        exercise = with_numbers("q", name, numbers)
    except RulesError:
        return
    assert_fair(exercise)


def test_numbers_whose_usual_mistake_is_right_are_refused():
    with pytest.raises(RulesError, match="usual mistake gives the right answer"):
        with_numbers("q", "safe coal", {"fifties": 2, "twenties": 2, "tens": 2, "devils": 2})


def test_no_usual_mistake_is_right_in_our_own_lessons():
    for exercise in (one for lesson in all_lessons() for one in lesson.exercises if one.mistakes):
        assert_fair(exercise)


def test_a_seed_keeps_its_numbers_since_homework_is_marked_from_it():
    assert [list(numbers_for(name, "7/100q1").values()) for name in list(GENERATORS)[:16]] == [
        [5, 5, 7, 8], [7, 9, 120], [8, 3], [16, 4, 2], [9, 9, 8, 8], [160, 2, 2, 2, 3], [2, 9, 6,
        8], [5, 56], [400, 51], [200, 54], [4, 3, 6], [25, 60, 10], [21, 4], [19, 4], [9, 10],
        [64, 300],
    ]  # fmt: skip


def test_the_later_generators_keep_their_numbers_too():
    numbers = repr([dict(numbers_for(name, "7/100q1")) for name in list(GENERATORS)[16:50]])
    assert sha256(numbers.encode()).hexdigest()[:12] == "6572e8b85ecf"


def test_another_like_this_is_checked_and_not_handed_in():
    card = (book := fresh(3)).show("3a")
    assert "Another like this" not in labels(card)
    told = answer(book, "3a", "40")  # which either of two mistakes gives
    assert "plain mean" in told
    assert "devils count too" in told
    answer(book, "3a", "32")
    click(card, "Another like this")
    first = card.practice.question
    card.practice.box.value = decimal(next(iter(first.mistakes)), 1)
    click(card, "Check")
    assert "plain mean" in text(card)
    click(card, "Another like this", "Show the solution")
    assert card.practice.question.question != first.question
    assert decimal(card.practice.question.answer, 2) in text(card)
    assert [row.value for row in book.book.work.rows] == [32]
