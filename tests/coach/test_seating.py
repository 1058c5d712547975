import json
from random import Random
from statistics import fmean

import pytest

import rules_explorer as rx
import rules_kernel as rk
from benchmarks.coach_truth import chance_in, played_by
from rules_explorer.cli import main
from rules_kernel.coach import verdict
from rules_kernel.coach.advice import weighed
from rules_kernel.coach.judge import EXACT, Estimate, share_of
from rules_kernel.coach.review import Review
from rules_kernel.coach.seating import tilt_for
from rules_kernel.stats.contest import play_out
from tests.support.driving import click, text

ROUND_OF_FIRE = """
game = "fire"
players = ["Ana", "Ben"]
seats = ["person", "{rival}"]
seed = 1
moves = ["bet 590", "bet 60", "draw", "coal 50", "stop", "draw", "coal 75", "stop"]
[setup]
chips = [600, 600]
"""


def against(rival):
    return rk.loads(ROUND_OF_FIRE.format(rival=rival))


def first_choice(game):
    states = played_by(game, ["simple"] * len(rk.start(game).players), "first")
    return next(state for state in states if state.turn != rk.CHANCE)


@pytest.mark.parametrize("game", rk.games())
def test_a_stronger_rival_lowers_the_chances_and_leaves_the_advice(game):
    state = first_choice(game)
    chances, advice = [], []
    for rival in "random", "simple", "strong":
        seats = [rival] * len(state.players)
        seats[state.turn] = "person"
        rows = rk.advise(state.view(state.turn), seats=seats)
        assert all(0 <= row["low"] <= row["chance"] <= row["high"] <= 1 for row in rows)
        chances.append(rows[0]["chance"])
        advice.append([(row["move"], row["close"], row["reason"]) for row in rows])
    assert chances[0] > chances[1] > chances[2]
    assert advice[0] == advice[1] == advice[2]


@pytest.mark.parametrize("game", rk.games())
def test_no_table_reorders_chances_or_doubts_a_proof(game):
    rng, kinds = Random(game), ["person", "own", *rk.bots(game)]
    states = played_by(game, ["simple"] * len(rk.start(game).players), "tilts")[:-1]
    for state in rng.choices(states, k=200):
        tilt = tilt_for(state, 0, rng.choices(kinds, k=len(state.players)))
        chances = [tilt(Estimate([step / 10])).chance for step in range(11)]
        assert chances == sorted(set(chances))
        for proof in Estimate([0.0], EXACT), Estimate([1.0], EXACT):
            assert tilt(proof) == proof


def test_a_simple_bot_among_random_ones_wins_about_as_often_as_it_is_said_to():
    rng, seats, misses = Random(0), ["simple", "random", "random"], []
    for number in range(60):
        states = played_by("plague", seats, f"test {number}")
        misses.append(share_of(states[-1], 0) - chance_in(states[40], 0, rng, seats))
    assert abs(fmean(misses)) < 0.12  # among sound players it would be given one in three


@pytest.mark.parametrize("game", rk.games())
def test_an_even_game_between_equals_stays_even(game):
    state = first_choice(game)
    fair = 1 / len(state.players)
    for kind in "person", *rk.bots(game):
        tilt = tilt_for(state, 0, [kind] * len(state.players))
        assert tilt(Estimate([fair])).chance == pytest.approx(fair)


def test_a_persons_opening_chance_is_not_that_of_the_quick_winners_alone():
    seats, rng = ["person", "simple", "simple"], Random(0)
    games = [played_by("rummikub", seats, f"opening {number}") for number in range(20)]
    firsts = [next(state for state in states if state.turn == 0) for states in games]
    # The mix wins 54% of 1,500 such games. A fit that favours short games says 71%.
    assert fmean(chance_in(state, 0, rng, seats) for state in firsts) == pytest.approx(
        0.54, abs=0.07
    )


def test_the_shrinking_pool_is_not_counted_as_luck():
    seats, drawing = ["person", "simple", "simple"], first_choice("rummikub").play("draw").state
    drawn = drawing.play(next(iter(drawing.bag()))).state
    assert tilt_for(drawing, 0, seats) == tilt_for(drawn, 0, seats)


def test_a_short_rack_is_a_better_chance_for_a_person():
    def chance(own, rivals):
        setup = {"racks": [own, *rivals], "table": ["R3 R4 R5"], "opened": ["Ana", "Ben", "Cy"]}
        state = rk.start("rummikub", setup=setup)
        return chance_in(state, 0, Random(0), ["person", "simple", "simple"])

    short, long, other = "K1 B9", "K2 K5 K8 K11 B1 B4 B7 Y3 Y9 Y13", "K3 K6 K9 K12 B2 B5 Y1 Y7 Y10"
    assert chance(short, [long, other]) > chance(long, [short, other]) + 0.25


def test_an_unknown_seat_and_an_own_bot_count_as_people():
    view = rk.start("fire").view(0)
    people = rk.advise(view, seats=["person"] * 3)
    assert rk.advise(view) == rk.advise(view, seats=["own", "person", "own"]) == people


@pytest.mark.parametrize("seats", [["person"], ["person", "simple", "clever"], "simple"])
def test_wrong_seats_are_refused(seats):
    with pytest.raises(rk.RulesError, match="seats"):
        rk.advise(rk.start("fire").view(0), seats=seats)


def test_house_rules_keep_the_judges_own_chances():
    view = rk.start("fire", goal=100).view(0)
    rows = rk.advise(view, seats=["person", "random", "random"])
    assert [row["chance"] for row in rows] == [e.chance for e in weighed(view, 0).values()]


def test_the_rival_changes_a_reviews_chances_but_not_its_mistakes():
    easy, hard = (Review(against(rival), 0).finish() for rival in ("random", "careful"))
    assert all(a.chance > b.chance for a, b in zip(easy.entries, hard.entries, strict=True))
    assert easy.accuracy == hard.accuracy < 100
    for key in "mistake", "best", "why":
        assert [row[key] for row in easy.rows()] == [row[key] for row in hard.rows()]


def test_the_rank_of_luck_does_not_depend_on_the_table():
    match = rk.Match(play_out(rk.start("rummikub"), [rk.bots("rummikub")["careful"]] * 3, 1))
    reviews = []
    for rival in "random", "strong":
        match.seats = "person", rival, rival
        reviews.append(Review(match, 0).finish())
    assert reviews[0].luck != reviews[1].luck
    assert reviews[0].luck_rank == reviews[1].luck_rank is not None


def test_the_command_reads_the_table_from_the_file(tmp_path, capsys):
    openings = []
    for rival in "random", "careful":
        (file := tmp_path / "game.toml").write_text(against(rival).dumps())
        assert main(["review", str(file), "--json"]) == 0
        openings.append(json.loads(capsys.readouterr().out)["opening"])
    assert openings[0] > 0.5 > openings[1]
    assert main(["review", str(file)]) == 0
    assert "for the players at this table" in capsys.readouterr().out


def test_the_hint_and_the_warning_on_screen_are_for_the_table():
    start, shown = against("simple").root.state, []
    for rival in "random", "careful":
        view = rx.explore(start, bots={"Ben": rival}, seed=1)
        rows = rk.advise(start.view(0), seats=["person", rival])
        click(view, "Hint")
        assert f"{rows[0]['chance']:.0%} ±" in text(view)
        view.table.coached = True
        view.act(view.table.play)("bet 590")
        assert f"Better was “{rows[0]['move']}” ({rows[0]['chance']:.0%})" in text(view)
        shown.append(rows[0]["chance"])
    assert shown[0] > shown[1]


def test_a_win_that_needs_rearranging_is_sure_only_for_a_player_who_rearranges():
    def chances(rack):
        setup = {"racks": [rack, "K1 K9"], "table": ["R3 R4 R5 R6"], "opened": ["Ana", "Ben"]}
        state = rk.start("rummikub", ["Ana", "Ben"], setup=setup)
        assert rk.advise(state.view(0), seats=["simple", "simple"])[0]["chance"] == 1
        tables = ([kind, "simple"] for kind in ("simple", "person", "careful"))
        return [chance_in(state, 0, Random(0), seats) for seats in tables]

    simple, person, careful = chances("B6 Y6")
    assert max(simple, person) < careful == 1
    assert chances("R7") == [1, 1, 1]


def test_a_player_who_never_opens_gets_no_praise():
    simple = rk.bots("rummikub")["simple"]
    end = play_out(rk.start("rummikub"), [lambda view, rng: view.moves()[-1], simple, simple], 1)
    review = Review(rk.Match(end), 0).finish()
    assert (review.accuracy, review.luck_rank) == (None, None)
    assert verdict.summary(review) == [verdict.UNUSUAL]
