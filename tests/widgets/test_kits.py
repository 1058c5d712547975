"""What must hold for every game's board and lesson."""

import io
import re
from random import Random

import pytest
from PIL import Image

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.drawing import picture
from rules_explorer.explorer.explorer import DRAWERS
from rules_explorer.explorer.kit import Moment, kit_for
from rules_explorer.learn.quiz import right_choice
from rules_kernel.game import find, games
from rules_kernel.rulebook import split_moves
from rules_kernel.state import FACE_UP
from tests.support.driving import click, labels, markup, settle, text
from tests.support.games import every_game, every_variant, other_secrets, positions, walk
from tests.support.scenes import check_scene

TASKS = [(game, number) for game in games() for number in range(len(kit_for(game).tasks))]


@every_variant
def test_the_board_draws_every_kind_of_moment(game, number):
    kit, line = kit_for(game), walk(game, number).line()
    for event in {event.rule: event for node in line for event in node.events}.values():
        for seat in None, 0, FACE_UP:
            moment = Moment(event.view(seat), detail=event.detail)
            check_scene(kit.board(moment))
            assert not kit.board(moment).targets
    for state in positions(game, number):
        if state.turn not in (None, rk.CHANCE):
            scene = kit.board(Moment(state.view(state.turn), can_move=True))
            check_scene(scene)
            assert scene.targets
            assert str(scene.prompt)


@every_game
def test_the_odds_panel_gives_chances_for_any_viewer(game):
    for state in positions(game, 0)[:4]:
        for seat in None, 0, FACE_UP:
            for label, chance in kit_for(game).odds(Moment(state.view(seat))):
                assert str(label)
                assert chance is None or 0 <= chance <= 1


@every_game
def test_the_odds_panel_has_figures_for_the_mover_which_follow_the_game(game):
    choices = [s for s in positions(game, 0) if s.turn not in (None, rk.CHANCE)][:8]
    panels = [kit_for(game).odds(Moment(s.view(s.turn), can_move=True)) for s in choices]
    figures = [tuple(chance for _label, chance in panel if chance is not None) for panel in panels]
    assert len(figures) == 8
    assert all(figures)
    assert len(set(figures)) > 1
    assert any(0 < chance < 1 for panel in figures for chance in panel)


@every_game
def test_a_board_does_not_change_when_only_secrets_do(game):
    for state in positions(game, 0):
        twin = other_secrets(game, state, 0, Random(0))
        ours, theirs = (kit_for(game).board(Moment(s.view(0))) for s in (state, twin))
        assert ours.pieces == theirs.pieces


@every_game
def test_the_still_picture_is_the_boards_size_and_not_blank(game):
    scene = kit_for(game).board(Moment(positions(game, 0)[1].view(0)))
    image = Image.open(io.BytesIO(picture.png(scene)))
    assert image.size == (scene.width, scene.height)
    assert len(image.getcolors()) > 20


@every_game
def test_a_lesson_has_at_most_eight_tasks_of_one_sentence(game):
    tasks = kit_for(game).tasks
    assert 1 <= len(tasks) <= 8
    assert not any(re.search(r"[.!?] ", str(task.scene.caption)) for task in tasks)


@pytest.mark.parametrize(("game", "number"), TASKS)
def test_each_task_is_solved_by_its_solution_and_not_before(game, number):
    view = rx.tasks(game)
    view.act(view.begin)(number)
    for move in split_moves(kit_for(game).tasks[number].solution):
        settle(view)
        assert view.verdict() is None
        view.act(view.table.play)(move)
    settle(view)
    assert view.verdict() is True
    assert "Well done" in text(view)
    if rule := kit_for(game).tasks[number].rule:
        assert f"Rule: {find(game).rule(rule).title}" in text(view)


@every_game
def test_each_question_takes_its_right_answer_and_no_other(game):
    view = rx.quiz(game)
    for number, question in enumerate(kit_for(game).questions):
        for choice in range(len(question.choices) or 2):
            view.act(view.begin)(number)
            click(view, str(view.labels()[choice]))
            settle(view)
            assert ("Not quite" not in text(view)) == (choice == right_choice(find(game), question))
            assert str(question.why) in text(view)
    assert len(view.solved) == len(kit_for(game).questions)


@every_game
def test_every_rule_can_be_looked_up_and_watched(game):
    view = rx.rules(game)
    for rule in find(game).rulebook:
        click(view, str(rule.title))
        assert str(rule.example.caption) in text(view)
        if rule.example.moves:
            click(view, "Watch it")
            settle(view)
            assert view.table.refusal or len(view.table.played()) == len(view.table.script)


@every_game
def test_every_example_plays_to_its_end(game):
    for name in kit_for(game).examples:
        view = rx.example(game, name)
        end = view.match.node.tip()
        click(view, "Play")
        settle(view)
        assert view.match.node.move_count >= end.move_count > 0


@every_game
def test_the_summary_on_paper_marks_every_reading_of_ours(game):
    view = rx.summary(game)
    clauses = [clause for rule in find(game).rulebook for clause in rule.clauses_for(view.options)]
    page = view.printable.striptags()
    for clause in clauses:
        assert (f"{clause.text} our reading" in page) == (clause.kind.value == "assumed")
        assert str(clause.text) in page


@every_game
def test_every_drawer_opens_and_its_untouched_form_starts_a_game(game):
    for name in DRAWERS:
        view = rx.explore(game, study=True, show=name)
        before = view.match
        for start in {"Start a new game"} & set(labels(view)):
            click(view, start)
            assert view.match is not before
        assert not view.problem.value


@every_game
def test_names_stay_text(game):
    count = len(find(game).usual_players)
    state = rk.start(game, [f"<img src={seat}>{{x}}" for seat in range(count)])
    view = rx.explore(state, study=True, seed=1)
    view.act(view.table.play)(view.table.hint())
    settle(view)
    for name in "odds", "log", *DRAWERS:
        view.act(view.toggle)(name)
        assert "&lt;img" in markup(view) or name == "odds"
        assert "<img" not in markup(view)
        assert not view.problem.value


@every_game
def test_a_game_has_one_default_edition(game):
    usual = rk.Match(rk.start(game)).options
    assert rx.explore(game).match.options == usual
    for edition in kit_for(game).editions[:1]:
        assert edition.options.items() <= usual.items()
