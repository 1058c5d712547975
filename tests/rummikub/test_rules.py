import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.rummikub.pieces import KINDS, NUMBER, in_order, read_table
from rules_kernel.rummikub.rules import reading, stand_ins, worth
from rules_kernel.rummikub.words import fault, set_named
from tests.support.moves import after, events_of
from tests.support.rummikub import position, worth_by_trial

FULL_RUN = " ".join(f"R{number}" for number in range(1, 14))


def refusal(state, move):
    with pytest.raises(rk.IllegalMove) as caught:
        state.play(move)
    return caught.value.rule.removeprefix("rummikub."), str(caught.value)


@pytest.mark.parametrize(
    ("tiles", "label", "says"),
    [
        ("B1 B2 B4", "gap", "the run needs blue 3"),
        ("B1 J B5", "gap", "too few jokers"),
        ("B1 B2 R3", "mixed colours", "a run is all one colour"),
        ("B5 R5 Y6", "mixed numbers", "a group is all one number"),
        ("B1 R1 B1", "repeated colour", "blue 1 twice"),
        ("B7 B8 B8 B9", "repeated number", "blue 8 twice"),
        ("B1 B2", "too short", "at least three"),
        ("J J", "too short", "at least three"),
        ("R12 R13 R1", "13 to 1", "stops at 13"),
        ("R13 J R2", "13 to 1", "stops at 13"),
        ("R5 B5 Y5 K5 J", "too long", "at most four"),
        (f"{FULL_RUN} J", "too long", "stops at 1 and at 13"),
    ],
)
def test_a_bad_set_is_named_with_its_fault(tiles, label, says):
    rule, reason = refusal(position(f"{tiles} K9 K10 K11"), f"lay K9 K10 K11 | {tiles}")
    assert (rule, str(fault(tuple(tiles.split())).label)) == ("set", label)
    assert reason.startswith(str(set_named(tuple(tiles.split()))))
    assert not re.search(r"[RBYK]\d|\bJ\b", reason)  # tiles carry no letters
    assert says in reason


@settings(max_examples=300)
@given(
    st.sampled_from([("R", range(1, 7)), ("B", range(9, 14)), ("RBYK", [13]), ("RK", [1, 2, 3])]),
    st.integers(),
    st.integers(0, 2),
)
def test_a_set_reads_as_trying_every_tile_for_its_jokers_says(source, seed, jokers):
    rng, near = Random(seed), [f"{colour}{n}" for colour in source[0] for n in source[1]]
    tiles = (*rng.sample([*near, near[0]], rng.randint(1, 4)), *["J"] * jokers)
    assert worth(tiles) == worth_by_trial(tiles)
    assert (fault(tiles) is None) == bool(worth(tiles))
    assert reading(tiles[::-1]) == reading(tiles)


@pytest.mark.parametrize(
    ("tiles", "total", "could_be"),
    [
        ("J R9 R10", 30, [("R11",)]),
        ("R12 R13 J", 36, [("R11",)]),
        ("R9 J J", 30, [("R10",), ("R11",)]),
        ("R13 J J", 39, [("B13", "Y13", "K13")] * 2),
        ("R7 B7 J", 21, [("Y7", "K7")]),
    ],
)
def test_a_joker_counts_as_high_as_it_can(tiles, total, could_be):
    assert (worth(tuple(tiles.split())), list(stand_ins(tuple(tiles.split())))) == (total, could_be)


@pytest.mark.parametrize(
    ("lay", "rule", "says"),
    [
        ("R4 R5 R6 | K1 K2", "harvest", "leaves out red 3"),
        ("R3 R4 R5 | R9 K1 K2", "lay", "“red 9, black 1, 2” needs red 9, which Ana does not have"),
        ("R3 R4 R5 | R3 B3 Y3", "lay", "“red 3, blue 3, yellow 3” needs red 3"),
        ("R3 R4 | R5", "lay", "at least one tile"),
        ("R3 R4 R5 R6 | B9 Y9", "set", "too short"),
        ("R3 R4 R5 R6 | B9 Y9 K9 | B3 Y3 K3", "opening", "must leave “red 3, 4, 5” as it is"),
        ("R3 R4 R5 | B9 Y9 K9", "opening", "“blue 9, yellow 9, black 9” is worth only 27"),
        ("R3 R4 R5 | G9", "lay", "“G9” is not a tile"),
        ("R3 " * 1000, "lay", "at most 2,000 characters"),
    ],
)
def test_a_lay_is_refused_under_the_first_rule_that_it_breaks(lay, rule, says):
    state = position("R6 B3 Y3 K3 B9 Y9 K9 K1 K2", "R3 R4 R5", opened=False)
    assert refusal(state, f"lay {lay}")[0] == rule
    assert says in refusal(state, f"lay {lay}")[1]


def test_several_sets_may_open_unless_the_option_says_one():
    rack, lay = "B3 Y3 K3 B9 Y9 K9 K1", "lay B9 Y9 K9 | B3 Y3 K3"
    assert position(rack, opened=False).play(lay).state.summary()["opened"] == ["Ana", "Ben"]
    assert "single set" in refusal(position(rack, opened=False, opening_sets="one"), lay)[1]


def test_an_opening_may_repeat_a_set_of_the_table_but_not_free_its_joker():
    state = position("R10 R11 R12 K7 Y11 Y12", "R10 R11 R12", "R7 B7 J", opened=False)
    assert state.play("lay R10 R11 R12 | R10 R11 R12 | R7 B7 J").state.opened == (0, 1)
    assert refusal(state, "lay R10 R11 R12 | R7 B7 K7 | Y11 Y12 J")[0] == "opening"


def test_a_twin_on_the_table_cannot_be_lost():
    state = position("B11 K1", "B6 B7 B8", "B8 B9 B10")
    assert refusal(state, "lay B6 B7 B8 B9 B10 B11") == (
        "harvest",
        "Every tile from the table must go back on it, and this leaves out blue 8.",
    )


def test_two_jokers_can_share_a_set():
    assert position("R9 J J K1", opened=False).play("lay J J R9").move == "lay R9 J J"


def test_order_case_and_digits_do_not_matter():
    state = position("R6 B7 Y7 J K1", "R3 R4 R5")
    tidy = state.play("lay R3 R4 R5 R6 | B7 Y7 J")
    untidy = state.play("LAY\tj y۷ b7|r6,  r4,r5 r3 |")
    assert (untidy.move, untidy.state) == (tidy.move, tidy.state)


def test_sets_keep_their_places_on_the_table():
    state = position("R1 R2 R3 Y4 K1", "K7 K8 K9", "Y1 Y2 Y3", "B5 B6 B7")
    table = after(state, "lay R1 R2 R3 | B5 B6 B7 | Y1 Y2 Y3 Y4 | K7 K8 K9").table
    assert [tiles[0] for tiles in table] == ["K7", "Y1", "B5", "R1"]


def test_a_joker_is_said_to_be_freed_only_when_it_changes():
    state = position("K7 Y10 Y11 K1", "R7 B7 J")
    assert [event.rule for event in events_of(state, "lay R7 B7 K7 J")] == ["rummikub.lay"]
    assert events_of(state, "lay R7 B7 K7 | Y10 Y11 J")[-1].rule == "rummikub.joker"


def test_a_drawn_tile_is_secret_and_ends_the_turn():
    taken = events_of(position("K1"), "draw, tile R5")[-1]
    assert (taken.state.racks[0], taken.state.turn) == (("R5", "K1"), 1)
    assert "red 5" in taken.text(0)
    assert "red" not in taken.text(1)
    assert "R5" not in str(taken.view(1))


def test_draw_while_there_is_a_pool_and_pass_after():
    state = position("K1", pool="R5")
    assert refusal(state, "pass")[0] == refusal(after(state, "draw"), "tile R6")[0] == "draw"
    assert after(state, "draw, tile R5").moves() == ("pass",)


def test_only_those_tied_highest_draw_again_and_the_deal_begins_with_the_starter():
    state = after(rk.start("rummikub"), "tile R4, tile J, tile B9, tile K9, tile Y2, tile Y3")
    assert sum(state.bag().values()) == 106
    assert after(state, "tile J").racks == ((), (), ("J",))
    while state.turn == rk.CHANCE:
        state = state.play(state.moves()[0]).state
    assert (state.summary()["turn"], state.summary()["rack_sizes"]) == ("Cy", [14, 14, 14])


def test_ties_cannot_exhaust_the_pool():
    ties = ", ".join(f"tile {tile}, tile {tile}" for tile in NUMBER)
    assert sum(after(rk.start("rummikub", ["Ana", "Ben"]), ties).bag().values()) == 106


def test_naming_the_first_player_skips_the_draw():
    state = after(rk.start("rummikub", setup={"first": "Ben"}, rack=16), "tile R1")
    assert state.racks == ((), ("R1",), ())


@pytest.mark.parametrize(
    ("racks", "blocked", "winner", "scores"),
    [
        (["R1 R3 B5", "K13 J"], "fewest_tiles", "Ben", [-9, 9]),
        (["R1 R3 B5", "K13 J"], "lowest_value", "Ana", [34, -34]),
        (["R9", "K2"], "fewest_tiles", "Ben", [-9, 9]),
        (["R1 R3", "K4"], "lowest_value", "Ben", [0, 0]),
        (["R4", "K4"], "fewest_tiles", "Ana", [4, -4]),
    ],
)
def test_a_blocked_game(racks, blocked, winner, scores):
    end = after(position(racks[0], rival=racks[1], pool="", blocked=blocked), "pass, pass")
    assert (end.summary()["winners"], end.summary()["scores"]) == ([winner], scores)


def test_a_lay_starts_the_count_of_passes_again():
    state = position("K1", "R3 R4 R5", rival="R6 K9", pool="")
    assert after(state, "pass, lay R3 R4 R5 R6, pass").turn == 1


def test_scores_add_up_over_a_match_and_the_highest_total_wins():
    second = after(position("R1 R2 R3", rival="J K5", games=2), "lay R1 R2 R3")
    assert (second.turn, second.scores, second.opened) == (rk.CHANCE, (35, -35), ())
    assert sum(second.bag().values()) == 106
    for rack, winners in (("K4",), (0,)), (("K5", "J"), (0, 1)), (("K6", "J"), (1,)):
        nearly = second.but(racks=(rack, ("R10", "R11", "R12")), contenders=()).to_move(1)
        assert after(nearly, "lay R10 R11 R12").winners == winners


@pytest.mark.parametrize(
    ("setup", "says"),
    [
        ({"racks": ["J J", "J"]}, "setup.racks .* a joker cannot be here 3 times"),
        ({"racks": ["R1", "R1"], "table": ["R1 R2 R3"]}, "red 1 cannot be here 3 times"),
        ({"racks": ["R1", "R1"], "pool": "R1"}, "red 1 cannot be here 3 times"),
        ({"racks": ["R1"]}, "2 racks, one for each player"),
        ({"racks": ["R1", ""]}, r"setup.racks \(Ben\): A rack needs"),
        ({"racks": ["R1", "R14"]}, r"setup.racks \(Ben\): “R14” is not a tile"),
        ({"racks": ["R1", 5]}, "tiles in quotation marks"),
        ({"table": ["R1 R2 R3", "B1 B2 B4"]}, r"setup.table \(2\): “blue 1, 2, 4” has a gap"),
        ({"table": ["R1 R2 R3"] * 36}, "at most 35 sets"),
        ({"opened": ["Anna"]}, "did you mean “Ana”"),
        ({"pool": "R1 R2"}, "too few tiles to deal 14"),
    ],
)
def test_an_impossible_setup_is_refused(setup, says):
    with pytest.raises(rk.ScenarioError, match=says):
        rk.start("rummikub", ["Ana", "Ben"], setup=setup)


def test_a_position_is_its_own_setup():
    for pool in None, "K2 J":
        state = after(position("R6 K1", "R3 R4 R5", pool=pool), "lay R3 R4 R5 R6")
        assert rk.start("rummikub", state.players, setup=state.as_setup()) == state


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*KINDS[:8], "B5", "Y5", "J", "|", "|", "x", "{"]), max_size=12))
def test_any_lay_is_refused_or_keeps_every_tile(words):
    state = position("R1 R2 R6 R7 B5 Y5 J K1", "R3 R4 R5")
    for lay in words, ["R3", "R4", "R5", *words]:
        try:
            now = state.play(" ".join(["lay", *lay])).state
        except rk.IllegalMove as error:
            reason = str(error)
        else:
            reason = "."
            assert in_order(sum(now.table, now.racks[0])) == in_order(sum(state.table, state.rack))
        assert reason.endswith(".")


@given(
    st.lists(
        st.tuples(st.sampled_from("RBYK"), st.integers(1, 9), st.integers(2, 4)),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from([" | ", ", ", ",", "; ", "، "]),
    st.sampled_from(["{0}{1}-{2}", "{0}{1} – {0}{2}", "{0} {1}-{2}"]),
    st.sampled_from(["Y", "O", "o", "orange", "Yellow"]),
)
def test_runs_are_read_however_they_are_written(runs, between, form, yellow):
    typed = [form.format(c.replace("Y", yellow), low, low + more) for c, low, more in runs]
    meant = [tuple(f"{c}{low + n}" for n in range(more + 1)) for c, low, more in runs]
    assert list(read_table(between.join(typed))) == meant


def test_commas_between_single_tiles_leave_one_set():
    assert read_table("R3, R4, R5") == (("R3", "R4", "R5"),)
