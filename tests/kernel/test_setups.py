"""A setup reaches any position of a game, and an impossible one is refused where it is wrong."""

import pytest

import rules_kernel as rk
from tests.support.games import KITS, every_variant, walk

pytestmark = pytest.mark.filterwarnings("ignore:.*may never end")

# What a state remembers of earlier moves, which no rule looks at again and no setup says.
BYGONES = {
    "fire": lambda state: state.but(round_number=1),
    "plague": lambda state: state.but(fallen=frozenset(state.fallen)),
    "for_sale": lambda state: state.but(
        pairings=(), property_deck=state.property_deck if state.phase == "buy" else ()
    ),
}


@every_variant
def test_any_position_reached_in_play_is_its_own_setup(game, number):
    options, bare = KITS[game].VARIANTS[number][1], BYGONES.get(game, lambda state: state)
    states = [node.state for node in walk(game, number).node.ancestry()]
    decisions = [state for state in states if state.turn not in (None, rk.CHANCE)]
    assert decisions
    for count, state in enumerate(decisions):
        again = rk.start(game, state.players, setup=state.as_setup(), **options)
        assert bare(again) == bare(state)
        if count % 10 == 0:
            assert again.moves() == state.moves()
            assert rk.loads(rk.Match(again).dumps()).state == again


@every_variant
def test_a_position_at_chances_turn_gives_a_setup_that_can_be_played(game, number):
    options = KITS[game].VARIANTS[number][1]
    states = [node.state for node in walk(game, number).node.ancestry()]
    for state in [state for state in states if state.turn == rk.CHANCE][::7]:
        again = rk.start(game, state.players, setup=state.as_setup(), **options)
        assert again.moves()
        assert again.points() == state.points()


def test_i_hold_125():
    setup = {"bets": [100, 150, 0], "coals": [["100", 25], [], []]}
    state = rk.start("fire", setup=setup)
    assert state == rk.start("fire", setup=setup | {"drawer": "ana"})
    assert (state.summary()["turn"], state.haul(0), state.moves()) == ("Ana", 125, ("draw", "stop"))
    assert state.view(0).summary()["oven"]["100"] == 1
    assert state.summary()["coals_left"] == 46
    assert rk.start("fire", setup=setup | {"oven": {"devil": 2}}).summary()["coals_left"] == 2


def test_chips_are_those_of_the_rounds_start_so_a_devil_drawn_is_paid_for():
    setup = {"chips": [200, 190, 200], "bets": [0, 0, 0], "coals": [["devil"], [], []]}
    summary = rk.start("fire", setup=setup).summary()
    assert (summary["chips"], summary["pacts"], summary["turn"]) == (
        [150, 240, 200],
        ["Ben"],
        "Ben",
    )


def test_a_bet_not_yet_made_is_none_or_empty_text():
    state = rk.start("fire", setup={"bets": [120, None, ""]})
    assert state == rk.start("fire").play("bet 120").state
    assert rk.loads(rk.Match(state).dumps()).state == state


BETS, TABLE = {"bets": [0, 0, 0]}, {"table": [3, 14, 28]}
LOT = TABLE | {"lot": 28}
SALE = {"properties": [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]], "table": [0, 5, 9]}
HANDS = {"hands": ["R1", "R2 G2", "R3 G3"], "trick": "R9"}
RACKS = {"racks": ["R1", "R2", "R3"]}
IMPOSSIBLE = [
    ("fire", {"bets": [210, 0, 0]}, "bets (Ana)", "cannot bet 210"),
    ("fire", {"bets": ["", 10, ""]}, "bets (Ana)", "bets before Ben"),
    ("fire", {"bets": [5, 0, 0]}, "bets (Ana)", "multiple of 10"),
    ("fire", {"coals": [["50"], [], []]}, "bets (Ana)", "until all have bet"),
    ("fire", BETS | {"coals": [["55"], [], []]}, "coals (Ana)", "no “55”"),
    ("fire", BETS | {"coals": [["devil", "50"], [], []]}, "coals (Ana)", "no coal after it"),
    ("fire", BETS | {"coals": [[], ["50"], []]}, "coals (Ana)", "at least one coal"),
    ("fire", BETS | {"drawer": "Cy"}, "coals (Ana)", "at least one coal"),
    (
        "fire",
        BETS | {"coals": [["10"], ["50"], []], "drawer": "Ana"},
        "coals (Ben)",
        "no coals yet",
    ),
    ("fire", BETS | {"coals": [["devil"]] * 3}, "coals (Cy)", "has met a devil"),
    ("fire", BETS | {"coals": [["100"]] * 3}, "coals (Cy)", "has only 2"),
    ("fire", BETS | {"coals": [["100"], [], []], "oven": {"100": 2}}, "oven.100", "has only 2"),
    ("for_sale", {"table": [1, 2, 3, 4]}, "table", "this one has 4"),
    ("for_sale", {"table": [1, 1, 3]}, "table", "no 1 left"),
    ("for_sale", TABLE | {"lot": 4}, "lot", "not on the table"),
    ("for_sale", TABLE | {"bids": [0, 1, 0]}, "lot", "up for auction"),
    ("for_sale", LOT | {"bids": [0, 21, 0]}, "bids (Ben)", "only 20 coins"),
    ("for_sale", LOT | {"bids": [0, 0, 2]}, "bids (Ben)", "before Cy"),
    ("for_sale", LOT | {"bids": [0, 2, 2]}, "bids (Cy)", "more than 2"),
    ("for_sale", LOT | {"bids": [0, 2, 0], "passed": ["Ben"]}, "bids (Ben)", "out of this"),
    ("for_sale", LOT | {"passed": ["Ben", "Cy"]}, "passed", "would be over"),
    ("for_sale", {"table": [1, 2], "bought": [3, "", ""]}, "seller", "cannot be the seller"),
    ("for_sale", TABLE | {"paid": [1, 0, 0]}, "paid (Ana)", "bought nothing"),
    ("for_sale", TABLE | {"sealed": [3, "", ""]}, "sealed", "Nothing is sold"),
    ("for_sale", SALE | {"lot": 5}, "lot", "no auction"),
    ("for_sale", SALE | {"sealed": [5, "", ""]}, "sealed (Ana)", "does not own"),
    ("for_sale", SALE | {"sealed": ["", 5, ""]}, "sealed (Ana)", "before Ben"),
    ("for_sale", SALE | {"sealed": [1, 5, 9]}, "sealed (Cy)", "would be over"),
    ("for_sale", {"properties": [[1], [], [3]]}, "properties (Ben)", "1, 0, 1"),
    ("plague", HANDS | {"trick": "R9 R8 R7"}, "trick", "would be over"),
    ("plague", HANDS | {"trick": "R1"}, "trick", "two places"),
    ("plague", HANDS | {"trick": ""}, "hands (Ana)", "1, 2, 2"),
    ("plague", {"hands": ["R1", "R2", "R3 G3"], "trick": "R9 G9"}, "trick", "Ben has a red card"),
    ("plague", HANDS | {"lacks": [[], ["G"], []]}, "lacks (Ben)", "holds green 2"),
    ("plague", HANDS | {"cured": "P1"}, "cured", "by a Priest"),
    ("plague", {"dealer": "Ana"}, "dealer", "left of the dealer"),
    ("rummikub", RACKS | {"table": ["R4 R5 R6", "R4 R5"]}, "table (2)", "three"),
    ("rummikub", {"racks": ["R1", "R1 R1", "R3"]}, "racks (Ben)", "only two"),
    ("rummikub", RACKS | {"passes": 1}, "passes", "pool is empty"),
    ("rummikub", RACKS | {"passes": 3, "pool": ""}, "passes", "would be over"),
    ("rummikub", RACKS | {"game_number": 2}, "game_number", "ends with game 1"),
    ("chaos", {"stacks": [["", "BBBB", ""], [""] * 3, [""] * 3]}, "stacks (b1)", "up to three"),
]


@pytest.mark.parametrize(("game", "setup", "place", "cause"), IMPOSSIBLE)
def test_an_impossible_setup_is_refused_with_its_place_and_cause(game, setup, place, cause):
    with pytest.raises(rk.ScenarioError) as refused:
        rk.start(game, setup=setup)
    assert refused.value.place == f"setup.{place}"
    assert cause in str(refused.value.cause)


def test_the_place_outlasts_being_read_from_a_file(tmp_path):
    (path := tmp_path / "mine.toml").write_text('game = "fire"\n[setup]\nbets = [0, 300, 0]')
    with pytest.raises(rk.ScenarioError, match="mine") as refused:
        rk.load(path)
    assert refused.value.place.key_and_part() == ("bets", "Ben")
    assert str(refused.value.cause) == "Ben cannot bet 300 with only 200 chips."
