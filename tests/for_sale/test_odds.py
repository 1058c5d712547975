from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.for_sale import odds
from rules_kernel.for_sale.analysis.overbidding import leads
from rules_kernel.for_sale.pieces import CHEQUES, left_after
from rules_kernel.match import Match
from rules_kernel.stats.intervals import mean_and_margin

OWNED = [[3, 9, 17, 28], [6, 11, 20, 24], [2, 12, 15, 30]]
TRIALS = 2500


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(n, counts.total()) for outcome, n in counts.items()}


def possible(chances):
    return {outcome: chance for outcome, chance in chances.items() if chance}


def assert_close(outcomes, exact):
    seen = shares(outcomes)
    assert set(seen) <= set(possible(exact))
    for outcome, chance in exact.items():
        assert abs(seen.get(outcome, 0) - chance) <= 4 * (chance * (1 - chance) / TRIALS) ** 0.5


def test_ranks_and_worth_against_enumeration():
    rivals, gone = [[4, 25], [13]], CHEQUES[1:-5]
    unknown = [card for card in range(1, 31) if card not in (12, 4, 25, 13, 30)]
    ranks = [
        1 + sum(card > 12 for card in sale)
        for ben, *cy in permutations(unknown, 3)
        for sale in product([*rivals[0], ben], [*rivals[1], *cy])
    ]
    assert odds.rank_chances(12, rivals, each=3, mine=[30]) == shares(ranks)
    tables = list(combinations(left_after(CHEQUES, gone), 3))
    total = sum(n * table[-rank] for rank, n in Counter(ranks).items() for table in tables)
    worth = odds.expected_cheque(12, rivals, 3, gone, [30])
    assert worth == Fraction(total, len(ranks) * len(tables))


@given(st.permutations(CHEQUES), st.integers(3, 6), st.integers(6, 11))
def test_the_cheque_at_each_rank_against_enumeration(shuffled, count, left):
    tables = list(combinations(sorted(shuffled[:left]), count))
    for rank in range(1, count + 1):
        exact = odds.cheque_at_rank(rank, count, shuffled[left:])
        assert exact == shares(table[-rank] for table in tables)


def test_payoffs_against_every_sale_that_the_rules_allow():
    state = rk.start("for_sale", setup={"properties": OWNED})
    for move in "cheque 8", "cheque 0", "cheque 8":
        state = state.play(move).state
    table = odds.payoffs(OWNED[0], OWNED[1:], [8, 0, 8])
    for mine in OWNED[0]:
        cheques = []
        for choices in product([mine], *OWNED[1:]):
            sale = state
            for card in choices:
                sale = sale.play(f"sell {card}").state
            cheques += sale.summary()["cheques"][0]
        assert possible(table[mine]) == shares(cheques)


def test_every_figure_against_simulated_sales():
    rng, sales = Random(1), []
    for trial in range(TRIALS):
        more = rng.sample([card for card in range(1, 31) if card not in (17, 6, 24, 2, 30)], 7)
        owned = [[17, *more[:3]], [6, 24, *more[3:5]], [2, 30, *more[5:]]]
        match = Match(rk.start("for_sale", setup={"properties": owned}), seed=trial)
        while match.state.turn == rk.CHANCE:
            match.roll()
        match.play("sell 17")
        for _rival in range(2):
            match.play(rng.choice(match.state.moves()))
        sales.append(match.state.pairings)

    rivals = [[6, 24], [2, 30]]
    ranks = [1 + [pair.seat for pair in sale].index(0) for sale in sales]
    assert_close(ranks, odds.rank_chances(17, rivals, each=4))
    assert_close([sale[0].cheque for sale in sales], odds.cheque_at_rank(1, 3))
    assert_close([sale[-1].cheque for sale in sales], odds.cheque_at_rank(3, 3))
    earned = fmean(sale[rank - 1].cheque for sale, rank in zip(sales, ranks, strict=True))
    assert earned == pytest.approx(odds.expected_cheque(17, rivals, each=4), abs=0.3)


def test_payoffs_against_simulation():
    rng, cheques = Random(2), [15, 4, 0]
    won = [cheques[sum(rng.choice(hand) > 17 for hand in OWNED[1:])] for _trial in range(TRIALS)]
    assert_close(won, odds.payoffs(OWNED[0], OWNED[1:], cheques)[17])


@given(st.integers(1, 29), st.integers(2, 5))
def test_a_higher_property_is_worth_more(card, rival_count):
    unknown = [[]] * rival_count
    assert odds.expected_cheque(card, unknown, 4) < odds.expected_cheque(card + 1, unknown, 4)


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda: odds.rank_chances(31, [[1], [2]]), "a property must be"),
        (lambda: odds.rank_chances(5, [[5], [2]]), "5 is used 2 times"),
        (lambda: odds.rank_chances(5, [[1]]), "2 to 5 lists"),
        (lambda: odds.rank_chances(5, [1, 2]), "rivals must be a list"),
        (lambda: odds.rank_chances(5, [[1], []]), "needs a property"),
        (lambda: odds.rank_chances(5, [[]] * 5, 8), "too few properties"),
        (lambda: odds.cheque_at_rank(4, 3), "rank must be"),
        (lambda: odds.cheque_at_rank(1, 3, [1]), "The box has no 1"),
        (lambda: odds.cheque_at_rank(1, 3, CHEQUES[2:]), "too few cheques"),
        (lambda: odds.payoffs([5], [[1], [2]], [0, 2]), "3 cheques"),
        (lambda: leads(1, games=10**6), "games must be"),
    ],
)
def test_bad_questions(ask, says):
    with pytest.raises(rk.ScenarioError, match=says):
        ask()


@pytest.mark.parametrize(("edition", "extra"), [("auctioneer", 8), ("published", -4)])
def test_bidding_far_past_or_short_of_the_simple_bots_limit_costs(edition, extra):
    lead, margin = mean_and_margin(leads(extra, 4, edition, games=60))
    assert lead + margin < 0


def test_keeping_to_the_limit_like_everyone_else_gives_no_lead():
    lead, margin = mean_and_margin(leads(0, games=60))
    assert abs(lead) < margin < 3
