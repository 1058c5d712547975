from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.match import Match
from rules_kernel.plague import load_deck, odds
from rules_kernel.plague.rules import score
from rules_kernel.plague.setup import FOLDER, build, cards_named, shipped
from tests.support.moves import after
from tests.support.plague import changed

TEXT = (FOLDER / "stand_in.toml").read_text(encoding="utf-8")
R4 = '{ card = "R4", points = 7 },'


def test_the_stand_in_is_as_the_rulebook_describes_it():
    points = {str(card): card.points for card in build(None, 3).cards}
    assert points == {
        **{f"{colour}{power}": 11 - power for colour in "RGB" for power in range(1, 11)},
        **{f"P{power}": -power for power in range(1, 5)},
        **{"Priest": 0, "Fortress": 5},
    }


@pytest.mark.parametrize("deck", ["stand_in", "example"])
def test_invented_decks_say_so(deck):
    assert "invented" in str(rk.start("plague", deck=deck))
    assert "invented" not in str(rk.start("plague", deck=changed()))


@pytest.mark.parametrize(
    ("piles", "points"),
    [
        ("B7 G10 P2", 0 + 2 * 3 + 1 - 2),
        ("G7 P1 P4 R10", 1 + 3 * 2 - 1 - 4 + 1),
        ("R7 R10 G10", 1 + 2 * 2 + 1 + 1),
    ],
    ids=["Princess", "Alchemist", "Mercenary"],
)
def test_the_example_decks_bonuses(piles, points):
    assert score(cards_named(piles, build(shipped("example"), 3), "piles")) == points


def test_a_cured_pile_is_one_pile_and_is_not_plagued():
    setup = {"hands": ["Priest", "R1"], "tops": ["B7 G7 P4", ""]}
    state = rk.start("plague", ["Ana", "Ben"], setup=setup, deck="example")
    assert after(state, "play Priest, play R1").summary()["scores"] == [2 * 3 + 1, 0]


def test_play_odds_and_bots_follow_the_deck():
    setup = {"hands": ["R1 G1", "R5 R9"]}
    for deck, move in (changed(), "play R5"), (changed(R9={"points": 40}), "play R9"):
        state = after(rk.start("plague", ["Ana", "Ben"], setup=setup, deck=deck), "play R1")
        assert rk.bots("plague")["simple"](state.view(1), Random(0)) == move
    state = after(state, "play R9")
    assert after(state, "play R5, play G1").summary()["scores"] == [0, 46]

    more_blue = changed(G9={"card": "B11"}, G10={"card": "B12"})
    chances = [
        odds.holds(rk.start("plague", ["Ana", "Ben"], setup=setup, deck=deck).view(0), 1, "blue")
        for deck in (changed(), more_blue)
    ]
    assert chances[0] < chances[1]


@given(st.text(min_size=1, max_size=20).filter(str.strip), st.integers(-99, 99))
def test_a_saved_game_carries_its_deck(name, bonus):
    deck = changed(R4={"name": name, "per_green": bonus}) | {"title": name}
    state = after(rk.start("plague", deck=deck), "card R4")
    text = Match(state).dumps()
    assert "[deck]" in text
    assert rk.loads(text).state == state
    assert rk.loads(text).state.hands[0][0].name == " ".join(name.split())


def test_a_deck_is_read_from_a_saved_game_too(tmp_path):
    (tmp_path / "game.toml").write_text(Match(rk.start("plague", deck="example")).dumps(), "utf-8")
    assert load_deck(tmp_path / "game.toml") == shipped("example")


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.upper().replace("STAND-IN DECK", "Stand-in deck"),
        lambda text: text.replace('"R4"', '" r ۴"'),
        lambda text: text.replace(", points = [2, 5, 9]", "").replace(", points = 0", ""),
    ],
)
def test_the_way_it_is_typed_changes_nothing(retyped, tmp_path):
    (tmp_path / "deck.toml").write_bytes(retyped(TEXT).encode())
    assert load_deck(tmp_path / "deck.toml") == shipped("stand_in")


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('"R5"', '"r4"', "entry 5: R4 is in the deck twice"),
        ('"R4"', '"Y4"', "entry 4: there is no card “Y4”"),
        ('"R4"', '"R0"', "no card “R0”"),
        ('"Priest"', '"Preist"', "did you mean “Priest”"),
        (R4, '{ card = "R4" },', "R4 has no points"),
        (R4, "{ points = 7 },", "entry 4 does not say which card"),
        (R4, '"R4",', "entry 4 must be a table"),
        (R4, '{ card = "R4", points = 1.5 },', "the points of R4 must be a whole number"),
        (R4, '{ card = "R4", points = 1, per_pil = 1 },', "did you mean “per_pile”"),
        (R4, '{ card = "R4", points = 1, name = 3 },', "the name of R4 must be text"),
        (R4, R4 * 6, "at most 40 cards"),
        ("[2, 5, 9]", "5", "points of Fortress must be three numbers"),
        ("[deck]", "", r"starts with the line \[deck\]"),
        (R4, R4[:-1], "not valid TOML"),
    ],
)
def test_a_bad_deck_is_refused_with_the_card_named(old, new, says, tmp_path):
    (tmp_path / "deck.toml").write_text(TEXT.replace(old, new), encoding="utf-8")
    with pytest.raises(rk.ScenarioError, match=rf"deck\.toml: .*{says}"):
        load_deck(tmp_path / "deck.toml")


def test_a_deck_must_be_enough_for_the_players():
    text = f'game = "plague"\nplayers = PLAYERS\n{TEXT.replace(R4, "")}'
    assert len(rk.loads(text.replace("PLAYERS", '["A", "B"]')).state.bag()) == 35
    with pytest.raises(rk.ScenarioError, match="need 36 cards, but this deck has 35; it has no R4"):
        rk.loads(text.replace("PLAYERS", '["A", "B", "C"]'))


def test_only_plague_has_a_deck():
    with pytest.raises(rk.ScenarioError, match=r"leave \[deck\] out"):
        rk.loads(f'game = "for_sale"\n{TEXT}')
