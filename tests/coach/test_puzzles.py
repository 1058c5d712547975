"""The puzzles that come with each game."""

from datetime import date, timedelta
from random import Random

import pytest

import rules_kernel as rk
from rules_kernel.coach.ideas import contrast
from rules_kernel.coach.judges import judge_for
from rules_kernel.coach.puzzles import IN_THE_SERIES, LEVELS, of_the_day, puzzles_of

each_game = pytest.mark.parametrize("game", ["fire", "chaos", "for_sale", "plague", "rummikub"])


@each_game
def test_none_repeats_and_each_has_legal_moves_and_a_level(game):
    puzzles = puzzles_of(game)
    sights = {str(one.state.view(one.state.mover)) for one in puzzles}
    assert len(sights) == len(puzzles) > IN_THE_SERIES
    assert {one.level for one in puzzles} == set(LEVELS)
    for one in puzzles:
        offered = one.choices or [one.best, one.tempting]
        assert [move for move in offered if one.is_solved_by(move)] == [one.best]


@each_game
def test_a_new_look_at_some_agrees_on_the_move_and_its_theme(game):
    for one in Random(1).sample(puzzles_of(game), 8):
        view, moves = one.state.view(one.state.mover), one.choices or [one.best, one.tempting]
        found = judge_for(one.state).weigh(view, moves, Random("a third look"), 0.5)
        assert max(found, key=lambda move: found[move].worth) == one.best
        assert contrast(view, one.tempting, one.best).theme == one.theme


@each_game
def test_a_month_of_daily_puzzles_are_all_different_and_outside_the_series(game):
    month = [of_the_day(game, date(2027, 1, 1) + timedelta(n)) for n in range(31)]
    places = {puzzles_of(game).index(one) for one in month}
    assert len(places) == 31
    assert min(places) >= IN_THE_SERIES


def test_an_unknown_game_is_refused_by_name():
    with pytest.raises(rk.RulesError, match="chess"):
        puzzles_of("chess")
