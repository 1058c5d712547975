"""What must hold for every game."""

import json
import pickle
from dataclasses import FrozenInstanceError
from random import Random

import pytest

import rules_kernel as rk
from rules_kernel.files.scenario import read_file
from rules_kernel.game import find, games
from rules_kernel.lookup import search
from rules_kernel.match import Match
from rules_kernel.rulebook import split_moves
from rules_kernel.state import FACE_UP
from tests.support.games import (
    KITS,
    NAMES,
    every_game,
    every_variant,
    other_secrets,
    positions,
    walk,
)
from tests.support.moves import CASES

RULES = [(game, rule) for game in games().values() for rule in game.rulebook]


def rule_ids(game):
    return {rule.id for rule in find(game).rulebook}


@every_game
def test_the_rulebook_has_every_rule(game):
    assert [rule.id for rule in find(game).rulebook] == KITS[game].RULE_IDS


@every_game
def test_the_variants_cover_every_player_count_and_option(game):
    variants = KITS[game].VARIANTS
    assert {count for count, _options in variants} == set(find(game).player_counts)
    assert {key for _count, options in variants for key in options} >= set(find(game).options)


@every_game
def test_some_walk_reaches_the_end(game):
    ends = [walk(game, number).state for number in range(len(KITS[game].VARIANTS))]
    assert any(end.turn is None for end in ends)
    for end in ends:
        assert bool(end.winners) == (end.turn is None) == (not end.moves())


@every_variant
def test_every_listed_move_plays_and_changes_nothing_in_place(game, number):
    for state in positions(game, number):
        copy = pickle.loads(pickle.dumps(state))
        assert len(set(state.moves())) == len(state.moves())
        for move in state.moves():
            step = state.play(move)
            assert step.move == move
            assert step.state != state
            assert state.play(f"  {move.upper().replace(' ', '  ')} ").state == step.state
        assert (state, hash(state)) == (copy, hash(copy))
        with pytest.raises(FrozenInstanceError):
            state.turn = 0


@every_game
def test_a_listing_of_moves_is_not_spoilt_by_its_reader(game):
    for state in positions(game, 0):
        if isinstance(moves := state.moves(), list):
            moves.append("dance")
        state.bag()["dance"] = 1
        with pytest.raises(rk.IllegalMove):
            state.play("dance")


@every_variant
def test_other_moves_are_refused_under_a_rule(game, number):
    for state in positions(game, number):
        for move in {*KITS[game].CANDIDATES, "", "{dance}", None} - set(state.moves()):
            with pytest.raises(rk.IllegalMove) as refusal:
                state.play(move)
            assert refusal.value.rule in rule_ids(game)
            assert str(refusal.value)[-1] in ".?!"


@every_variant
def test_pieces_are_conserved_and_every_event_can_be_told(game, number):
    for node in walk(game, number).line():
        before = node.parent.state
        for event in node.events:
            KITS[game].check_conserved(before, event)
            before = event.state
            assert event.rule in rule_ids(game)
            assert event.state.rule_in_force() in rule_ids(game)
            assert event.text(None)[-1] in ".!”"
            assert event.text(FACE_UP)[-1] in ".!”"
            assert str(event.view(0))
        assert before == node.state


@every_variant
def test_odds_sum_to_one_on_chances_turn_alone(game, number):
    for state in positions(game, number):
        if state.turn == rk.CHANCE:
            assert sum(state.odds().values()) == 1
            assert set(state.odds()) == set(state.bag()) == set(state.moves())
            assert min(state.bag().values()) > 0
        else:
            assert state.odds() == state.bag() == {}
        assert sum(state.view(0).odds().values()) in (0, 1)


@every_variant
def test_a_view_does_not_change_when_only_secrets_do(game, number):
    rng, changed = Random(1), 0
    for state in positions(game, number):
        for seat in (None, *range(len(state.players))):
            twin = other_secrets(game, state, seat, rng)
            changed += twin != state
            view, other = state.view(seat), twin.view(seat)
            assert (view, view.odds(), view.moves()) == (other, other.odds(), other.moves())
            assert (str(view), view.summary()) == (str(other), other.summary())
            assert view.position.history is None
    assert bool(changed) == find(game).has_secrets


@every_variant
def test_a_views_summary_is_plain_data_with_the_states_own_keys(game, number):
    for state in positions(game, number):
        for seat in (None, FACE_UP, *range(len(state.players))):
            known = state.view(seat).summary()
            assert json.loads(json.dumps(known)) == known
            assert known.keys() >= {*state.summary(), "phase"}
        assert state.view(FACE_UP).summary().items() >= state.summary().items()


def test_a_misspelt_field_and_a_mover_on_nobodys_turn_both_fail():
    state = rk.start("fire")
    with pytest.raises(TypeError, match="no field 'chip'"):
        state.but(chip=())
    for turn in None, rk.CHANCE:
        with pytest.raises(LookupError):
            state.but(turn=turn).mover  # noqa: B018


@every_variant
def test_a_sample_fits_its_view_and_can_be_played(game, number):
    rng = Random(2)
    for state in positions(game, number):
        for seat in range(len(state.players)):
            view = state.view(seat)
            sample = view.sample(rng)
            assert sample.view(seat) == view
            assert list(view.moves()) == (list(state.moves()) if state.turn == seat else [])
            if sample.moves():
                assert sample.play(rng.choice(sample.moves())).events


@every_variant
def test_save_and_load_give_the_same_state(game, number):
    for state in positions(game, number)[:4]:
        text = Match(state).dumps()
        assert rk.loads(text).state == state
        assert rk.loads(text).dumps() == text


@every_variant
def test_the_opening_position_is_its_own_setup(game, number):
    count, options = KITS[game].VARIANTS[number]
    state = rk.start(game, NAMES[:count], **options)
    again = rk.start(game, NAMES[:count], setup=state.as_setup(), **options)
    assert again.summary() == state.summary()


@every_game
def test_every_bot_plays_legally_and_repeats_itself_from_a_seed(game):
    assert {"random", "simple", "strong"} <= set(rk.bots(game))
    turns = [state for state in positions(game, 0) if state.turn not in (None, rk.CHANCE)]
    for bot in rk.bots(game).values():
        for state in turns[:3]:
            move = bot(state.view(state.turn), Random(3))
            assert state.play(move).events
            assert bot(state.view(state.turn), Random(3)) == move


@pytest.mark.parametrize(("game", "rule"), RULES, ids=[rule.id for _game, rule in RULES])
def test_each_rule_is_reached_by_its_example_and_found_by_its_title(game, rule):
    options = game.all_options(rule.example.options)
    assert rule in search(game.rulebook, str(rule.title), options)[:2]
    assert all(str(clause.text) for clause in rule.clauses_for(options))

    state, moves = game.set_scene(rule.example), split_moves(rule.example.moves)
    reached = set()
    if rule.id.endswith(".setup") and not rule.example.before:
        reached.add(rule.id)  # no move makes a setup, so its example is the opening position
    for number, move in enumerate(moves, 1):
        try:
            step = state.play(move)
            state = step.state
            reached |= {event.rule for event in step.events}
        except rk.IllegalMove as refusal:
            reached.add(refusal.rule)
            assert number == len(moves), "only an example's last move may be refused"
    assert (rule.id in reached) != rule.table_only


NOT_WORKED = "answers", "lessons", "coach"  # lessons, and games with nothing expected of them
SCENARIOS = sorted(one for one in CASES.glob("*/*.toml") if one.parent.name not in NOT_WORKED)


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_worked_cases_replay(path):
    scenario = read_file(path)
    assert scenario.expect
    assert scenario.differences() == []
