"""A score pad pays what the same round pays when it is played move by move."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.fire import pad as fire
from rules_kernel.fire.pieces import DEVIL
from rules_kernel.for_sale import pad as for_sale
from rules_kernel.pad import EntryError
from rules_kernel.plague import pad as plague
from rules_kernel.rummikub import pad as rummikub
from rules_kernel.rummikub.pieces import BOX, JOKER, NUMBER
from tests.support.games import NAMES

SEEDS = st.integers(0, 10**6)


def steps(state, seed):
    """Of a game of random moves."""
    rng = Random(seed)
    while state.turn is not None:
        if state.turn == rk.CHANCE:
            (move,) = rng.choices(list(state.bag()), state.bag().values())
        else:
            move = rng.choice(state.moves())
        step = state.play(move)
        state = step.state
        yield step


def first_of(step, phase):
    return next((event.state for event in step.events if event.state.phase == phase), None)


@given(st.integers(2, 6), SEEDS)
def test_fire_round_after_round(count, seed):
    pad = start = rk.start("fire", NAMES[:count])
    for _number, step in zip(range(120), steps(start, seed), strict=False):
        if drawn := first_of(step, "bet_result"):
            coals = [[DEVIL] if DEVIL in own else own for own in drawn.coals]
            pad, game = fire.score(pad, drawn.bets(), coals).state, step.state
            assert (pad.chips, pad.pacts, pad.pawns) == (game.chips, game.pacts, game.pawns)
            assert (pad.first, pad.winners) == (game.first, game.winners)


@given(st.integers(3, 6), st.sampled_from(["auctioneer", "published"]), SEEDS)
def test_for_sales_final_count(count, edition, seed):
    start = rk.start("for_sale", NAMES[:count], edition=edition)
    end = list(steps(start, seed))[-1].state
    pad = for_sale.score(start, end.coins, end.cheques).state
    assert (pad.totals(), pad.winners) == (end.totals(), end.winners)


@given(st.integers(2, 4), st.booleans(), SEEDS)
def test_plague_by_cards_or_by_their_points(count, by_points, seed):
    start = rk.start("plague", NAMES[:count])
    step = next(step for step in steps(start, seed) if first_of(step, "score"))
    piles = first_of(step, "score").piles
    tops = [[card.points if by_points else str(card) for card in own] for own in piles]
    pad, game = plague.score(start, tops).state, step.state
    assert plague.doubt(tops) is None
    assert (pad.scores, pad.rounds_won, pad.dealer) == (game.scores, game.rounds_won, game.dealer)


@given(
    st.lists(st.integers(1, 9), min_size=2, max_size=4),
    st.sampled_from(["fewest_tiles", "lowest_value"]),
    SEEDS,
)
def test_a_blocked_game_of_rummikub(sizes, blocked, seed):
    box, names = Random(seed).sample(BOX, sum(sizes)), NAMES[: len(sizes)]
    racks = [[box.pop() for _tile in range(size)] for size in sizes]
    setup = {"racks": list(map(" ".join, racks)), "pool": ""}
    game = rk.start("rummikub", names, setup=setup, blocked=blocked)
    for _name in names:
        game = game.play("pass").state
    faces = [[NUMBER.get(tile, JOKER) for tile in rack] for rack in racks]
    pad = rummikub.score(rk.start("rummikub", names, blocked=blocked), faces).state
    assert pad.scores == game.scores
    assert pad.turn is not None  # the players may go on to another game


@pytest.mark.parametrize(
    ("game", "entries", "column", "seat"),
    [
        (fire, ([100, 210, 0], [[10], [10], [10]]), "bets", 1),
        (fire, ([0, 0, 0], [[100], [100], [100]]), "coals", 2),
        (fire, ([0, 0, 0], [[10], [], [10]]), "coals", 2),
        (fire, ([0, 0, 0], [[11], [10], [10]]), "coals", 0),
        (for_sale, ([40, 21, 0], [[0, 2, 3, 4]] * 3), "coins", 1),
        (for_sale, ([0, 0, 0], [[0, 2, 3, 4]] * 3), "cheques", 2),
        (for_sale, ([0, 0, 0], [[0, 2, 3], [], []]), "cheques", 0),
        (plague, ([["P4"], ["P4"], []],), "tops", 1),
        (plague, ([[], [], ["R11"]],), "tops", 2),
        (plague, ([[], [], []],), "tops", 0),
        (plague, ([[1] * 5, [2] * 10, [3] * 5],), "tops", 1),
        (rummikub, ([[], [], [3]],), "racks", 1),
        (rummikub, ([[], ["J", "J"], ["J"]],), "racks", 2),
    ],
)
def test_what_cannot_have_happened_is_refused_at_its_entry(game, entries, column, seat):
    with pytest.raises(EntryError) as refusal:
        game.score(rk.start(game.__name__.split(".")[1]), *entries)
    assert (refusal.value.column, refusal.value.seat) == (column, seat)
