"""The numbers and claims in the lesson's words, checked against the kernel."""

from fractions import Fraction

import ipywidgets as widgets
import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.games.fire.lesson import QUESTIONS, TASKS
from rules_explorer.learn.quiz import right_choice
from rules_kernel.fire import GAME, odds
from rules_kernel.fire.pieces import CHIPS, FULL_OVEN
from rules_kernel.rulebook import split_moves
from tests.support.driving import click, controls, press, settle, text
from tests.support.moves import CASES, after


def attempt(title, moves=None):
    view = rx.tasks("fire")
    number = [str(task.title) for task in TASKS].index(title)
    click(view, f"{number + 1} {title}")
    for move in split_moves(moves or TASKS[number].solution):
        view.act(view.table.play)(move)
        settle(view)
    return view


@pytest.mark.parametrize(
    ("title", "told"),
    [
        ("Bet", ["The bets are shown: Ana 100"]),
        ("Draw", ["for a haul of 100"]),
        ("Stop", ["Ana stops and keeps 100"]),
        ("Devil", ["A devil! Ana", "The best haul is 110", "Ana wins the bet"]),
        ("Double", ["Ana wins with the highest bet, 140, and is paid double: 280"]),
        ("Bonus", ["Ana gets 50 for the most coals (3)", "Ben gets 50 for the best haul"]),
        ("Pact", ["Ben pays 50 to Ana", "Cy pays 50 to Ana", "Ben is at the back and has a pact"]),
        ("Win", ["Ana wins with 1700"]),
    ],
)
def test_what_a_task_says_happened_did_happen(title, told):
    story = attempt(title).page_text.value
    for line in told:
        assert line in story


@pytest.mark.parametrize(
    ("title", "moves"),
    [
        *[("Bet", "bet 90"), ("Draw", "draw, stop"), ("Stop", "draw"), ("Devil", "stop")],
        *[("Double", "draw, stop"), ("Double", "draw, draw, draw"), ("Bonus", "stop")],
        *[("Bonus", "draw, draw"), ("Pact", "draw"), ("Win", "stop"), ("Win", "draw, draw")],
    ],
)
def test_a_wrong_attempt_gets_advice_and_another_try(title, moves):
    view = attempt(title, moves)
    assert "Not quite" in text(view)
    assert not view.stage.scene.targets
    click(view, "Try again")
    assert view.table.can_move()


def test_the_tasks_end_by_saying_that_you_are_ready():
    view = rx.tasks("fire")
    press(view, "draw", "draw", "draw")
    for task in TASKS[1:]:
        assert "ready to play" not in text(view)
        click(view, "Next")
        press(view, *split_moves(task.solution.replace("bet 100", "chip 100, bet")))
    assert "you are ready to play" in text(view)


def test_the_answers_fit_their_explanations():
    answers = [right_choice(GAME, question) for question in QUESTIONS]
    assert answers == [1, 0, 1, 1, 1, 1, 1, 0, 1, 0, 0]


def test_the_worked_round_is_the_sources():
    played = rx.example("fire", "round").match.root.tip().state
    assert played == rk.load(CASES / "fire" / "source_round.toml").state


@pytest.mark.parametrize(
    ("rule", "chips"),
    [
        ("bet_result", [400, 260, 80]),
        ("double", [300, 260, 540]),
        ("bonus_value", [400, 260, 130]),
        ("bonus_pieces", [350, 260, 130]),
        ("track", [400, 260, 80]),
        ("pact_payment", [300, 250, 200]),
        ("end", [1650, 960, 780]),
    ],
)
def test_the_rulebooks_examples_pay_what_their_captions_say(rule, chips):
    example = GAME.rule(f"fire.{rule}").example
    assert after(GAME.set_scene(example), example.moves).summary()["chips"] == chips


def test_the_box_is_as_the_rulebook_describes_it():
    assert (sum(FULL_OVEN), FULL_OVEN) == (48, (2, 3, 7, 9, 9, 9, 9))
    assert sorted(CHIPS) == [10, 20, 50, 100, 200, 500, 1000]
    assert rk.start("fire").goal == 1600


def test_the_odds_panel_follows_the_bet_and_says_what_it_assumes():
    view = rx.explore(rk.start("fire", ["A", "B", "C", "D"]), study=True, show="odds")
    press(view, "chip 200")
    assert "If one player goes for it 23.9%" in text(view)
    assert "If all 4 go for it, one after another 71.6%" in text(view)
    press(view, "bet", "bet", "bet", "bet")
    assert "Devil: 9 of 48 18.8%" in text(view)


def test_the_lab_says_which_figures_are_exact():
    lab = rx.lab("fire")
    assert len({cells[3] for cells in lab._rows[1:]}) == 4  # each bet has a chance of its own
    lab.plan.value = "highest"
    assert "Cy 140 280 (double) 87.0% +225.6 exact" in text(lab)
    assert "All bets have one chance" in text(lab)
    assert lab.settling.exact.visible
    assert lab.settling.running.y[-1] == pytest.approx(lab.settling.exact.y.max(), abs=0.005)
    assert [xs[0] for xs in lab.markers.x] == [100, 120, 140, 60]
    assert sum(lab.bars.y) == pytest.approx(1)

    lab.plan.value = "own"
    assert (text(lab).count("% ±"), lab.settling.exact.visible) == (4, False)
    lab.followed.index = 3
    lab.count.value = 2
    assert (text(lab).count("% ±"), lab.problem.value) == (2, "")


def test_the_lab_refuses_an_empty_oven_and_recovers():
    lab = rx.lab("fire")
    for box in controls(lab, widgets.BoundedIntText):
        box.value = 0
    assert "The oven is empty" in text(lab)
    lab.coals[0].value, lab.plan.value = 2, "highest"
    assert "Cy 140 280 (double) 100.0%" in text(lab)


def test_the_working_that_the_lab_prints_is_right():
    assert odds.next_coal()["devil"] == Fraction(9, 48)
    assert odds.survive(5) == Fraction(39 * 38 * 37 * 36 * 35, 48 * 47 * 46 * 45 * 44)


def test_the_labs_axes_hold_all_the_bars_and_seldom_move():
    lab, spans = rx.lab("fire"), []
    for bet in range(140, 250, 10):
        lab.bets[2].value = bet
        across, up = lab.hauls_axis.scale.max, lab.shares_axis.scale.max
        assert lab.bars.x.max() <= across == lab.hauls_axis.tick_values[-1]
        assert lab.bars.y.max() < lab.names.y.min() < up
        spans.append(across)
    assert len(set(spans)) < len(spans) / 2


def test_the_lab_prices_only_legal_bets_and_keeps_the_bet_that_is_followed():
    lab = rx.lab("fire")
    lab.bets[0].value = 205
    assert lab.bets[0].value == 200
    assert "205" not in repr(lab)
    lab.followed.value = "Cy"
    for count, followed in (5, "Cy"), (3, "Cy"), (2, "Ben"):
        lab.count.value = count
        assert (lab.followed.value, lab.problem.value) == (followed, "")
