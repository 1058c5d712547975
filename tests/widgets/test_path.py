"""Puzzles and the ladder of rivals, on the first day and on later ones."""

from datetime import timedelta
from random import Random

import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.explorer import puzzle_shelf
from rules_explorer.explorer.kit import kit_for
from rules_explorer.explorer.puzzle_shelf import DAYS_UNTIL_AGAIN, name_of, today
from rules_explorer.learn import puzzles as puzzles_page
from rules_kernel.coach.puzzles import IN_THE_SERIES, of_the_day, puzzles_of
from rules_kernel.coach.review import decision_at
from tests.support.buttons import presses
from tests.support.driving import click, labels, markup, press, settle, text
from tests.support.tab import Browser

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")
GAMES = "fire", "chaos", "for_sale", "plague", "rummikub"


@pytest.fixture
def chrome():
    return Browser()


@pytest.fixture
def wait(monkeypatch):
    def days_pass(days):
        later = today() + timedelta(days)
        for module in puzzle_shelf, puzzles_page:
            monkeypatch.setattr(module, "today", lambda: later)

    return days_pass


def answer(view, move):
    if view.puzzle.choices:
        view.choices[view.puzzle.choices.index(move)].click()
        settle(view)
    else:
        press(view, *presses(view, move))


@pytest.mark.parametrize("game", GAMES)
def test_a_wrong_move_is_explained_and_the_right_one_leads_on(game, chrome):
    view = chrome.open(rx.puzzles, game)
    first = view.puzzle
    assert "Next puzzle" not in labels(view)
    answer(view, first.tempting)
    assert "There is a better move." in text(view)
    click(view, "Try again")
    answer(view, first.best)
    assert "Right!" in text(view)
    assert "The idea:" in text(view)
    view.onward.click()
    second = view.puzzle
    view.onward.click()  # a second tap skips nothing
    assert first != second == view.puzzle
    assert view.shelf.met() == {name_of(first): "wrong"}


def test_none_repeats_in_the_first_hundred_whatever_the_visits(chrome):
    met = set()
    for _visit in range(4):
        view = chrome.open(rx.puzzles, "chaos")
        click(view, "More puzzles")
        for _puzzle in range(IN_THE_SERIES // 4):
            met.add(name_of(view.puzzle))
            view.act(view.table.play)(view.puzzle.best)
            click(view, "Next puzzle")
    assert len(met) == IN_THE_SERIES
    assert "Puzzles solved: 100 of 100" in chrome.holds()


def test_a_missed_puzzle_comes_back_some_days_later_until_it_is_solved(chrome, wait):
    view = chrome.open(rx.puzzles, "fire")
    missed = view.puzzle
    answer(view, missed.tempting)
    assert chrome.open(rx.puzzles, "fire").puzzle == of_the_day("fire", today())
    wait(DAYS_UNTIL_AGAIN)
    view = chrome.open(rx.puzzles, "fire")
    assert view.puzzle == missed
    assert "some days ago" in text(view)
    answer(view, missed.best)
    wait(30)
    assert "My mistakes" not in labels(chrome.open(rx.puzzles, "fire"))


@pytest.mark.parametrize("game", ["for_sale", "rummikub"])
def test_a_puzzle_says_so_if_it_does_not_use_the_chosen_edition(chrome, game):
    usual, other = kit_for(game).editions
    warning = f"You chose “{other.name}”, but this puzzle uses “{usual.name}”."
    assert "You chose" not in text(chrome.open(rx.puzzles, game))
    click(chrome.open(rx.box, game), str(other.name))
    assert warning in text(chrome.open(rx.puzzles, game))
    click(chrome.open(rx.box, game), str(usual.name))
    assert "You chose" not in text(chrome.open(rx.puzzles, game))


def played_out(view, rival, like):
    click(view, f"Play {rival}")
    settle(view)
    while view.match.state.turn is not None:
        view.act(view.table.play)(rk.bots("chaos")[like](view.table.view(), Random(0)))
        settle(view)
    return view.ladder.has_won()


def test_a_win_counts_once_and_leads_up_the_ladder(chrome):
    view = chrome.open(rx.explore, "chaos")
    assert any(played_out(view, "Chick", like="careful") for _game in range(20))
    results = view.ladder.results()
    assert results["random", True] == 1
    assert "The strongest rival that you have beaten is Chick." in chrome.holds()
    view = chrome.open(rx.explore, "chaos")
    winning = view.match.node.move
    click(view, "Undo")
    view.act(view.table.play)(winning)
    settle(view)
    assert view.ladder.results() == results
    click(view, "Next rival: Rabbit")
    assert view.match.seats[1] == "simple"
    assert "Next rival: Rabbit" not in labels(view)


def test_somebody_elses_finished_game_is_no_result_of_mine(chrome):
    theirs = Browser().open(rx.explore, "chaos")
    played_out(theirs, "Chick", like="careful")
    view = chrome.open(rx.explore, "chaos")
    view.act(view.open)(rk.loads(theirs.match.dumps()))
    assert view.ladder.has_won() is not None
    assert not view.ladder.results()


def test_a_reviewed_loss_leads_to_its_idea_and_its_mistakes_come_back(chrome, wait):
    view = chrome.open(rx.explore, "chaos")
    for _game in range(10):
        played_out(view, "Fox", like="random")
        view.prompts["review"].click()
        view.review.review.finish()
        view.act(lambda: None)()
        if theme := view.store.get("puzzles/chaos/missed"):
            break
    assert "A puzzle: " in markup(view)
    assert chrome.open(rx.puzzles, "chaos").puzzle.theme == theme
    wait(DAYS_UNTIL_AGAIN)
    later = chrome.open(rx.puzzles, "chaos")
    click(later, "My mistakes")
    assert later.puzzle.choices == sorted([later.puzzle.best, later.puzzle.tempting])


@pytest.mark.parametrize("game", GAMES)
def test_a_mistake_in_any_game_comes_back_as_a_choice_that_can_be_solved(game, chrome, wait):
    source = puzzles_of(game)[-1]
    decision = decision_at(source.state, source.tempting)
    chrome.open(rx.puzzles, game).shelf.keep_mistakes([decision])
    wait(DAYS_UNTIL_AGAIN)
    view = chrome.open(rx.puzzles, game)
    click(view, "My mistakes")
    answer(view, decision.best)
    assert "Right!" in text(view)
    assert not view.shelf.due(today() + timedelta(30))
