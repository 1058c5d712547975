import re
from pathlib import Path

import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.explorer.comparison import open_idea
from rules_kernel.coach.ideas import ideas_of
from rules_kernel.coach.judge import Estimate
from rules_kernel.coach.records import rank_of_luck
from rules_kernel.coach.review import Decision, Review, decision_at
from rules_kernel.coach.verdict import headline, report
from tests.coach.test_review import TIMID, tick
from tests.support.driving import click, labels, settle, text

CASES = Path(__file__).parent.parent / "cases" / "coach"


def reviewed(view):
    click(view, "Review")
    while view.review.graph.alarm:
        tick(view)
    return view


def test_a_move_that_keeps_a_forced_win_is_no_mistake():
    rows = rk.review(rk.load(CASES / "chaos_still_winning.toml"), 0)
    assert {(row["chance"], row["mistake"]) for row in rows if row["by"] == "you"} == {(1, False)}


def test_shedding_high_tiles_before_a_rival_goes_out_is_advised_and_not_blamed():
    match = rk.load(CASES / "rummikub_points.toml")
    assert rk.review(match, 0)[0]["mistake"] is False
    assert "you pay 29 points" in rk.advise(match.root.state.view(0))[0]["reason"]


def test_drawing_is_not_advised_when_a_rival_has_one_tile():
    setup = {"racks": ["R11 R12 R13 K11 K12 K13 B1 Y4", "B9"], "opened": ["Ana", "Ben"]}
    state = rk.start("rummikub", ["Ana", "Ben"], setup=setup | {"table": ["B5 B6 B7"]})
    assert rk.advise(state.view(0))[0]["move"].startswith("lay")
    drawn = decision_at(state, "draw")
    assert (drawn.is_mistake, drawn.contrast.theme) == (True, "shed_in_time")


def test_a_move_that_is_worse_only_in_chance_or_only_in_points_is_not_clearly_worse():
    best = Estimate([0.7], points=[30])
    assert best.clearly_beats(Estimate([0.5], points=[10]))
    assert not best.clearly_beats(Estimate([0.5], points=[30]))
    assert not best.clearly_beats(Estimate([0.7], points=[10]))


@pytest.mark.slow
def test_a_winners_review_has_figures_from_0_to_100_and_teaches_holding_back_once():
    review = Review(rk.load(CASES / "rummikub_beginner.toml"), 0).finish()
    assert 0 <= review.accuracy <= 100
    assert 1 <= review.luck_rank <= 9
    assert [row["theme"] for row in review.rows()].count("hold_back") <= 1
    told = "\n".join(map(str, report(review)))
    assert "|" not in told
    assert "your choices by" not in told


@pytest.mark.parametrize("size", [4, 9])
def test_a_large_chaos_board_gets_advice_without_a_figure(size):
    view = rx.explore(rk.start("chaos", size=size), bots={"Red": "simple"})
    rows = rk.advise(view.match.state.view(0))
    assert {(row["basis"], row["low"], row["high"]) for row in rows} == {("guess", 0, 1)}
    click(view, "Hint")
    assert "%" not in text(view)


def test_a_tie_within_the_noise_has_no_best_move():
    view = rk.start("fire").view(0)
    chances = {"bet 10": 0.031, "bet 20": 0.03, "bet 200": 0.0}
    options = {move: Estimate([chance], doubt=0.015) for move, chance in chances.items()}
    assert not Decision(view, "bet 10", options).was_good
    del options["bet 20"]
    assert Decision(view, "bet 10", options).was_good


def test_accuracy_is_the_share_of_the_stakes_that_was_not_lost():
    match = rk.loads(TIMID)
    review = Review(match, 0).finish()
    decisions = [decision for _entry, decision in review.decisions()]
    lost = sum(row["loss"] for row in review.rows() if row["mistake"])
    assert review.accuracy == round(100 - 100 * lost / sum(d.stake for d in decisions)) < 100
    assert (review.rows()[-1]["theme"], review.luck_rank) == ("keep_drawing", None)


@pytest.mark.parametrize("accuracy", [40, 75])
def test_the_headline_does_not_guess_the_number_or_size_of_the_mistakes(accuracy, monkeypatch):
    monkeypatch.setattr(Review, "accuracy", accuracy)  # one slip can give it, if little is at stake
    assert not re.search("a few|a lot|many", str(headline(Review(rk.loads(TIMID), 0))))


@pytest.mark.parametrize("game", ["fire", "for_sale", "plague", "rummikub"])
def test_more_luck_has_a_higher_rank(game):
    ranks = [rank_of_luck(game, step / 50) for step in range(-150, 151)]
    assert ranks == sorted(ranks)
    assert (ranks[0], ranks[-1]) == (1, 9)


def test_a_game_with_no_chance_shows_no_luck():
    won = rk.start("chaos", pieces=1).play("place a1").state
    assert "Luck" not in reviewed(rx.explore(won)).review.figures.value


def test_the_sums_in_points_are_shown_only_when_they_are_asked_for():
    state, bots = rk.loads(TIMID).state, {"Ben": "simple"}
    assert "your choices by" in text(reviewed(rx.explore(state, bots=bots, show="sums")))
    plain = text(reviewed(rx.explore(state, bots=bots)))
    assert re.search(r"Accuracy \d+ ", plain)
    assert "your choices by" not in plain


def test_the_review_follows_a_new_try_once_that_is_finished():
    view = reviewed(rx.explore(rk.loads(TIMID).state, bots={"Ben": "simple"}))
    lost = view.review.end
    view.review.cards.children[0].children[-1].children[-1].click()
    view.act(view.table.play)("draw")
    assert "This review is of the earlier game" in text(view)
    settle(view)
    while view.match.state.turn is not None:
        view.act(view.table.play)(view.match.state.moves()[-1])
        settle(view)
    assert view.review.review.line[-1] is view.match.node is not lost


@pytest.mark.parametrize("game", rk.games())
def test_every_idea_has_a_page_that_shows_both_moves_on_the_board(game):
    view = rx.explore(game, seed=1)
    node = view.match.node
    for idea in ideas_of(game).values():
        view.act(open_idea)(view, idea.id)
        assert str(idea.advice) in text(view)
        boards = []
        for side in "Worse move", "Better move":
            click(view, side)
            while "Next step" in labels(view):
                click(view, "Next step")
            boards.append((view.stage.scene, view.said()))
        assert boards[0] != boards[1]
        assert not view.problem.value
    click(view, "Back to the game")
    assert (view.detour, view.match.node) == (None, node)
