from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.match import Match
from rules_kernel.plague.rules import top_card, winner
from rules_kernel.plague.setup import build, cards_named
from rules_kernel.plague.words import why_it_wins
from tests.support.moves import after, events_of

NAMES = ["Ana", "Ben", "Cy", "Dara"]
DECK = build(None, 4)


def plague(*hands, setup=None, **options):
    setup = {"hands": list(hands), **(setup or {})}
    return rk.start("plague", NAMES[: len(hands)], setup=setup, **options)


def plays(cards):
    return ", ".join(f"play {card}" for card in cards.split())


def legal(state):
    return {move.split()[1] for move in state.moves()}


@pytest.mark.parametrize(("count", "size", "fortress"), [(2, 15, 2), (3, 12, 5), (4, 9, 9)])
def test_the_deal_and_the_fortress_follow_the_player_count(count, size, fortress):
    match = Match(rk.start("plague", NAMES[:count], setup={"first": "Ben"}), seed=1)
    assert len(match.state.bag()) == 36
    first_card = match.roll()
    assert [len(hand) for hand in first_card.state.hands][:2] == [0, 1]
    while match.state.turn == rk.CHANCE:
        match.roll()
    assert [len(hand) for hand in match.state.hands] == [size] * count
    assert match.state.summary()["turn"] == "Ben"
    assert match.state.deck.cards[-1].points == fortress


@pytest.mark.parametrize(
    ("trick", "best_card", "top", "says"),
    [
        ("R4 R6 R2", "R6", "R6", "highest red"),
        ("R9 B1", "B1", "B1", "any blue card beats red"),
        ("G9 R1", "R1", "R1", "any red card beats green"),
        ("B9 G1 G3", "G3", "G3", "highest green"),
        ("R6 G8", "R6", "R6", "third colour, green"),
        ("R6 B3 G8", "B3", "B3", "third colour, green"),
        ("R2 P1 P4 R1", "R2", "P4", "highest red"),
        ("P1 P4 P2", "P4", "P4", "highest plague"),
        ("P4 B5 B8 R7", "B8", "P4", "highest blue"),
        ("R9 P3 Priest B1", "Priest", "Priest", "Priest beats"),
        ("Fortress R3 G7", "Fortress", "Fortress", "odd"),
        ("R2 P4 Fortress", "Fortress", "P4", "even"),
        ("R2 P3 Fortress", "R2", "P3", "Fortress falls"),
        ("Fortress P1 P2", "P2", "P2", "Fortress falls"),
        ("R2 P4 Priest Fortress", "Fortress", "P4", "even"),
        ("R2 P3 Priest Fortress", "Priest", "Priest", "Fortress falls"),
        ("Priest Fortress", "Fortress", "Fortress", "No other card has a number"),
    ],
)
def test_who_wins_and_what_goes_on_top(trick, best_card, top, says):
    cards = cards_named(trick, DECK, "trick")
    best = winner(cards)
    assert (str(best), str(top_card(cards, best))) == (best_card, top)
    assert says in str(why_it_wins(cards)[1])


@pytest.mark.parametrize(
    ("first", "hand", "options", "allowed"),
    [
        ("R4", "R6 B2 P1 Priest Fortress", {}, "R6"),
        ("R4", "R6 B2 P1 Priest Fortress", {"fortress_any_time": True}, "R6 Fortress"),
        ("R4", "G6 B2 P1 Priest Fortress", {}, "G6 B2 P1 Fortress"),
        ("Fortress", "R6 B2 P1 Priest G2", {}, "R6 B2 P1 G2"),
        ("P4", "R6 B2 P1 Priest Fortress", {}, "P1 Priest"),
        ("P4", "R6 B2 P1 Priest Fortress", {"fortress_any_time": True}, "P1 Priest Fortress"),
        ("P4", "R6 Priest Fortress", {}, "R6 Priest Fortress"),
        ("R4", "Priest", {}, "Priest"),
    ],
)
def test_what_may_follow(first, hand, options, allowed):
    state = plague("G9", "G10", **options)
    cards = cards_named(hand, state.deck, "hand")
    state = state.but(trick=cards_named(first, state.deck, "trick"), hands=((), cards), turn=1)
    assert legal(state) == set(allowed.split())


@pytest.mark.parametrize(
    ("hand", "played", "allowed"),
    [
        ("R4 P1 Priest", "", "R4"),
        ("Fortress P1 Priest", "", "Fortress"),
        ("P2 P1 Priest", "", "P1 P2"),
        ("P2 P1 Priest", "P3", "Priest"),
        ("R4 P1 Priest", "P3", "R4 Priest"),
    ],
)
def test_what_may_be_led(hand, played, allowed):
    assert legal(plague(hand, "G1 G2 G3", setup={"played": played})) == set(allowed.split())


def test_under_a_led_plague_the_first_colour_binds_only_those_without_a_plague():
    state = after(plague("P4 P3", "B5 R1", "B8 R2", "B7 P1"), plays("P4 B5"))
    assert legal(state) == {"B8"}
    assert legal(after(state, "play B8")) == {"P1"}


@pytest.mark.parametrize(
    ("hands", "cards", "lacks"),
    [
        (("R4 G1", "B2 G2"), "R4 B2", [set(), {"R"}]),
        (("P4 P1", "B2 G2"), "P4 B2", [{"R", "G", "B", "Fortress"}, {"P"}]),
        (("R4 G1", "P2 G2", "Priest R1"), "R4 P2 Priest", [set(), {"R"}, set()]),
        (("Fortress G1", "B2 G2"), "Fortress B2", [set(), set()]),
    ],
)
def test_what_a_card_gives_away(hands, cards, lacks):
    assert list(after(plague(*hands), plays(cards)).lacks) == lacks


def test_the_priest_cures_the_worst_plague_and_only_its_winners():
    state = plague("Priest G1", "R6 G2", setup={"tops": ["P1 R3 P3", "P4"]})
    assert after(state, plays("Priest R6")).summary()["tops"] == [["P1", "Priest", "R3"], ["P4"]]


def test_a_plague_of_the_last_round_does_not_free_the_priest():
    match = Match(after(plague("R4", "P2"), plays("R4 P2")), seed=1)
    while match.state.turn == rk.CHANCE:
        match.roll()
    assert match.state.summary()["scores"] == [-2, 0]
    assert not match.state.plague_fell


def test_a_tied_round_counts_for_both_and_the_deal_stays_nearest_the_last_dealer():
    state = plague("R4", "R6", "R2", setup={"tops": ["G6", "", ""]})
    last = events_of(state, plays("R4 R6 R2"))[-1]
    assert last.state.summary()["rounds_won"] == [1, 1, 0]
    assert last.text() == "Ana has the highest total, and deals round 2."  # Cy dealt the first
    assert last.state.leader == 1


@pytest.mark.parametrize(
    ("win_by", "setup", "winners"),
    [
        ("rounds", {"rounds_won": [0, 2], "scores": [90, 0]}, ["Ben"]),
        ("rounds", {"scores": [90, 90]}, []),
        ("points", {"scores": [0, 45]}, ["Ben"]),
        ("points", {"scores": [0, 44], "rounds_won": [0, 7]}, []),
        ("rounds", {"rounds_won": [2, 2], "scores": [9, 8], "tops": ["G6", ""]}, ["Ana"]),
        ("points", {"scores": [47, 47], "tops": ["G6", ""]}, ["Ana", "Ben"]),
    ],
)
def test_the_end(win_by, setup, winners):
    state = after(plague("R4", "R6", setup=setup, win_by=win_by), plays("R4 R6"))
    assert (state.summary()["winners"], state.summary()["tops"]) == (winners, [[], []])


@pytest.mark.parametrize(
    ("setup", "says"),
    [
        ({"hands": ["R1", "R1"]}, "R1 is in two places"),
        ({"hands": ["R1 R1", "R2 R3"]}, r"hands \(Ana\): R1 is there twice"),
        ({"hands": ["R1", "R11"]}, r"hands \(Ben\): this deck has no R11"),
        ({"hands": ["R1", "Preist"]}, "did you mean “Priest”"),
        ({"hands": ["R1", "R2 R3"]}, "not 1, 2"),
        ({"hands": ["R1", 5]}, "text in quotation marks"),
        ({"tops": ["R1", ""]}, "not 0, 0"),
        ({"hands": ["R1", "R2"], "tops": ["Priest", ""]}, "name the plague"),
        ({"rounds_won": [3, 0]}, "Ana would have won"),
    ],
)
def test_impossible_setups(setup, says):
    with pytest.raises(rk.ScenarioError, match=says):
        rk.start("plague", NAMES[:2], setup=setup)


@given(st.integers(2, 4), st.integers(0, 29), st.booleans(), st.integers())
def test_a_sample_could_have_been_dealt_and_a_setup_repeats_the_trick(count, length, lax, seed):
    rng = Random(seed)
    match = Match(rk.start("plague", NAMES[:count], fortress_any_time=lax), seed)
    while match.state.turn == rk.CHANCE:
        match.roll()
    played = []
    for _card in range(length):
        played.append((match.state.turn, rng.choice(match.state.moves())))
        match.play(played[-1][1])
    state = match.state

    # Give the played cards back to the imagined hands: the same moves must still be legal.
    sample = state.view(0).sample(rng)
    hands = [
        " ".join([*map(str, hand), *(move[5:] for who, move in played if who == seat)])
        for seat, hand in enumerate(sample.hands)
    ]
    moves = ", ".join(move for _seat, move in played)
    assert after(plague(*hands, fortress_any_time=lax), moves).view(0) == state.view(0)

    again = rk.start("plague", NAMES[:count], setup=state.as_setup(), fortress_any_time=lax)
    assert (again.summary(), again.moves()) == (state.summary(), state.moves())


def test_a_card_that_the_deck_lacks_is_quoted_as_cards_are_written():
    with pytest.raises(rk.IllegalMove, match="no card “R11”"):
        plague("R1", "R2").play("play R11")
