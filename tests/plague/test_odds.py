from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.plague import odds
from rules_kernel.plague.pieces import BEATEN_BY, FORTRESS
from tests.support.moves import after
from tests.support.plague import random_game

NAMES = ["Ana", "Ben", "Cy", "Dara"]
TRIALS = 1200


def replayed(dealt, played, hands):
    """The game again, had it left these hands; None if its moves would not have been legal."""
    state = dealt.but(
        hands=tuple(
            (*hand, *(card for who, card in played if who == seat))
            for seat, hand in enumerate(hands)
        )
    )
    for _seat, card in played:
        if card not in state.playable():
            return None
        state = state.play(f"play {card}").state
    return state


def every_deal(unseen, hands, seat=1):
    if seat == len(hands):
        yield hands
        return
    for hand in combinations(unseen, len(hands[seat])):
        rest = [card for card in unseen if card not in hand]
        yield from every_deal(rest, (*hands[:seat], hand, *hands[seat + 1 :]), seat + 1)


def fortress_chance(state, rng=None):
    """Play the trick out by the rules: every way, or with `rng` one way at random."""
    cards = state.playable()
    if state.turn == 0:
        cards = [card for card in cards if card.suit == FORTRESS] or cards
    cards, won = [rng.choice(cards)] if rng else cards, Fraction(0)
    for card in cards:
        step = state.play(f"play {card}")
        if len(step.events) == 1:
            won += fortress_chance(step.state, rng)
        else:
            won += "wins the trick with the Fortress" in step.events[1].text()
    return won / len(cards)


def figures(view):
    rivals = range(1, len(view.position.players))
    asks = odds.out_of, odds.holds, odds.can_overtake
    return [ask(view, seat, suit) for seat in rivals for suit in "RGB" for ask in asks]


def facts(state):
    found = []
    for hand in state.hands[1:]:
        held = {card.suit for card in hand}
        for suit in "RGB":
            found += [suit not in held, suit in held, suit not in held and BEATEN_BY[suit] in held]
    return found


@pytest.mark.parametrize(("count", "length"), [(2, 27), (3, 28), (3, 30), (4, 28), (4, 30)])
def test_against_every_deal_of_an_endgame(count, length):
    # Among the first games with the Fortress still to come, the first where it is in doubt.
    for seed in range(200):
        dealt, played, state = random_game(count, length, seed, fortress_any_time=length == 30)
        view = state.view(0)
        if 0 < odds.fortress_wins(view) < 1:
            break
    worlds = every_deal(view.position.unseen_cards(), state.hands)
    worlds = list(filter(None, (replayed(dealt, played, hands) for hands in worlds)))
    columns = zip(*map(facts, worlds), strict=True)
    assert figures(view) == [Fraction(sum(column), len(worlds)) for column in columns]
    assert 0 < odds.fortress_wins(view) == sum(map(fortress_chance, worlds)) / len(worlds)


@pytest.mark.parametrize(("count", "length"), [(2, 0), (3, 12), (4, 16)])
def test_against_simulation_in_mid_game(count, length):
    for seed in range(200):
        state = random_game(count, length, seed)[2]
        view = state.view(0)
        if (
            state.turn == 0
            and "play Fortress" in state.moves()
            and (any(state.lacks) or not length)
        ):
            break
    rng, unseen, rows = Random(1), list(view.position.unseen_cards()), []
    while len(rows) < TRIALS:
        rng.shuffle(unseen)
        cards = iter(unseen)
        hands = (state.hands[0], *(tuple(next(cards) for _ in hand) for hand in state.hands[1:]))
        if all(
            lacks.isdisjoint(c.suit for c in h) for lacks, h in zip(state.lacks, hands, strict=True)
        ):
            world = state.but(hands=hands)
            rows.append([*facts(world), fortress_chance(world, rng)])
    exact = [*figures(view), odds.fortress_wins(view)]
    assert exact[-1] > 0
    for chance, column in zip(exact, zip(*rows, strict=True), strict=True):
        assert abs(sum(column) / TRIALS - chance) <= 4 * (chance * (1 - chance) / TRIALS) ** 0.5


def test_samples_are_spread_evenly_over_the_deals_that_fit():
    dealt, played, state = next(
        game
        for game in (random_game(4, 28, seed) for seed in range(200))
        if len({len(lacks) for lacks in game[2].lacks[1:]}) > 1
        and len({str(game[2].view(0).sample(Random(n))) for n in range(12)}) > 5
    )
    view, rng = state.view(0), Random(1)
    deals = every_deal(view.position.unseen_cards(), state.hands)
    fitting = [hands for hands in deals if replayed(dealt, played, hands)]
    seen = Counter(view.sample(rng).hands for _trial in range(100 * len(fitting)))
    assert set(seen) == set(fitting)
    assert 60 < min(seen.values()) <= max(seen.values()) < 140


def test_a_failure_to_follow_changes_the_odds_for_the_others_too():
    hands = ["R1 R2 R3", "G1 G2 B3", "R8 R9 G9"]
    state = rk.start("plague", setup={"hands": hands})
    assert odds.out_of(state.view(0), 2, "red") == Fraction(comb(26, 3), comb(33, 3))
    view = after(state, "play R1, play G1").view(0)
    assert odds.out_of(view, 1, "red") == 1
    assert odds.out_of(view, 2, "red") == Fraction(comb(23, 3), comb(30, 3))


@given(st.integers(2, 4), st.integers(8, 28), st.integers())
def test_what_is_true_is_never_called_impossible(count, length, seed):
    state = random_game(count, length, seed)[2]
    assume(state.phase == "trick")
    for chance, fact in zip(figures(state.view(0)), facts(state), strict=True):
        assert chance > 0 if fact else chance < 1


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda state: odds.holds(state, 1, "red"), r"as in state.view\(0\)"),
        (lambda state: odds.holds(state.view(0), 3, "red"), "seat must be"),
        (lambda state: odds.holds(state.view(0), 1, "gren"), "did you mean “green”"),
        (lambda state: odds.can_overtake(state.view(0), 1, "plague"), "there is no “plague”"),
        (lambda state: odds.fortress_wins(rk.start("plague").view(0)), "none is being played"),
    ],
)
def test_bad_questions(ask, says):
    with pytest.raises(rk.RulesError, match=says):
        ask(rk.start("plague", setup={"hands": ["R1", "R2", "R3"]}))
