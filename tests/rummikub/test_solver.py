from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.rummikub.analysis import search
from rules_kernel.rummikub.pieces import BOX, NUMBER, in_order, penalty, tiles_on, without
from rules_kernel.rummikub.rules import added_tiles, sets_beyond, sets_within
from rules_kernel.rummikub.solver import best_play, most_tiles
from tests.support.rummikub import BEST_PLAYS, position, worth_by_trial

MEASURES = {"tiles": len, "points": penalty}


def shed(state, maximize="tiles"):
    move = best_play(state.view(0), maximize)
    return added_tiles(state.table, state.play(move).state.table) if move else ()


def test_it_sheds_the_most_tiles_in_every_reference_position():
    assert len(BEST_PLAYS) == 105
    for case in BEST_PLAYS:
        assert len(shed(position(case["rack"], *case["table"]))) == case["most_tiles"], case


@cache
def best_split(tiles):
    """By brute force, the most that these tiles are worth as sets; None if they make none."""
    if not tiles:
        return 0
    totals = [
        worth + rest
        for size in range(2, min(len(tiles), 5))  # a longer run splits into shorter ones
        for others in set(combinations(tiles[1:], size))
        if (worth := worth_by_trial((tiles[0], *others)))
        and (rest := best_split(without(tiles[1:], others))) is not None
    ]
    return max(totals, default=None)


def brute_force(state, measure, table):
    best = 0
    for size in range(1, len(state.rack) + 1):
        for laid in set(combinations(state.rack, size)):
            if state.has_opened:
                legal = best_split(in_order(tiles_on(table) + laid)) is not None
            elif state.opening_sets == "one":
                legal = worth_by_trial(laid) >= max(1, state.opening)
            else:
                legal = (best_split(laid) or -1) >= state.opening
            best = max(best, measure(laid) * legal)
    return best


def small_position(rng, opened):
    """Tiles from a few neighbouring numbers, so that they have much to do with one another."""
    low, colours = rng.choice([1, 3, 6, 8, 9, 9]), rng.sample("RBYK", rng.randint(1, 4))
    box = [tile for tile in BOX if tile[0] in colours and low <= NUMBER[tile] < low + 5]
    box += ["J"] * rng.randint(0, 2)
    table = []
    for _set in range(rng.randint(0, 2)):
        if sets := sets_within(tuple(box)):
            table.append(rng.choice(sets))
            box = list(without(box, table[-1]))
    rack = rng.sample(box, min(len(box), rng.randint(1, 5 if opened else 8))) or [
        "K13" if low < 9 else "K1"
    ]
    options = {"opening": rng.choice([0, 12, 30, 30, 33, 60])}
    options["opening_sets"] = rng.choice(["several", "several", "one"])
    return position(" ".join(rack), *map(" ".join, table), opened=opened, **options)


@settings(max_examples=250)
@given(st.integers(), st.booleans(), st.sampled_from(list(MEASURES)))
def test_it_agrees_with_brute_force(seed, opened, maximize):
    state, measure = small_position(Random(seed), opened), MEASURES[maximize]
    best = brute_force(state, measure, state.table)
    assert measure(shed(state, maximize)) == best
    assert most_tiles(state, state.rack) == len(shed(state))
    if best and opened:
        after = state.play(best_play(state.view(0), maximize)).state
        disturbed = Counter(sets_beyond(state.table, after.table))
        for tiles in disturbed:
            assert brute_force(state, measure, (disturbed - Counter([tiles])).elements()) < best


@pytest.mark.parametrize(
    ("rack", "table", "lay"),
    [
        ("B8 K1", ["B6 B7 B8 B9 B10"], "B6 B7 B8 | B8 B9 B10"),
        ("J J K1", [], "K1 J J"),
        ("J J", [], None),
        ("J", ["R5 B5 Y5 K5"], None),
        ("J", ["R5 B5 Y5 K5", "R5 B5 Y5 K5"], ...),
        ("J J", ["R5 B5 Y5 K5"], ...),
        ("K5", ["R5 B5 Y5 J"], None),
        ("J", [" ".join(f"R{number}" for number in range(1, 14))], ...),
        ("R3 R3 R4 R4 R6 R6 R7 R7 J J", ["R5 B5 Y5"], ...),
        ("R1 R2 R3 R4 R4 R5 R5 J J", ["R1 R2 R3"], ...),
        ("K1 K2 K3", ["R1 R2 R3", "B1 B2 B3", "Y1 Y2 Y3"], ...),
    ],
)
def test_awkward_positions(rack, table, lay):
    state = position(rack, *table)
    if lay is ...:
        assert shed(state) == state.rack
    else:
        assert best_play(state.view(0)) == (lay and f"lay {lay}")


def test_it_leaves_alone_the_sets_that_it_does_not_need():
    state = position("K1 K2 K3 Y9", "R1 R2 R3", "B1 B2 B3", "Y1 Y2 Y3", "R4 R5 R6")
    assert best_play(state.view(0)) == "lay R1 R2 R3 | R4 R5 R6 | B1 B2 B3 | Y1 Y2 Y3 | K1 K2 K3"


def test_most_points_can_differ_from_most_tiles():
    state = position("R1 R2 R4 B13 K13 J")
    assert shed(state, "tiles") == ("R1", "R2", "R4", "J")
    assert shed(state, "Points") == ("B13", "K13", "J")


def test_there_is_no_play_out_of_turn():
    state = position("R1 R2 R3")
    assert best_play(state.view(1)) is None
    assert best_play(state.play("draw").state.view(0)) is None
    assert best_play(state.play("lay R1 R2 R3").state.view(0)) is None


def test_bad_questions_are_refused():
    state = position("R1 R2 R3")
    with pytest.raises(rk.RulesError, match="did you mean “points”"):
        best_play(state.view(0), "point")
    with pytest.raises(rk.RulesError, match=r"state.view\(0\)"):
        best_play(state)
    with pytest.raises(rk.RulesError, match="Rummikub"):
        best_play(rk.start("fire").view(0))


def test_the_search_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr(search, "MOST_POSITIONS", 5)
    with pytest.raises(rk.RulesError, match="gave up on this table after 5 positions"):
        best_play(position("R1 R2 R3").view(0))
