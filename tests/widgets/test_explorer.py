import re

import ipywidgets as widgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.drawing import picture
from rules_explorer.explorer.table import Playback, Table
from rules_kernel.match import Match
from tests.support.driving import click, control, controls, labels, moves, press, settle, text

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def all_that_is_shown(view):
    overlay = view.stage.overlay
    return f"{text(view)} {view.stage.scene.labels()} {overlay.board} {overlay.announcement}"


def test_at_first_sight_the_advanced_things_are_folded_away():
    view = rx.explore("fire")
    assert "Ana, tap chips" in text(view)
    assert not {"Save and open", "Branches", "Step ›"} & set(labels(view))
    bundle = view._repr_mimebundle_()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} < set(bundle)
    assert "Round 1: Ana to bet" in bundle["text/plain"]


def test_a_whole_game_against_bots_can_be_played_by_pressing_the_board():
    view = rx.explore(rk.start("fire", goal=400), bots={"Ben": "simple", "cy": "Random"}, seed=2)
    while view.match.state.turn is not None:
        state = view.match.state
        press(view, *(["bet"] if state.phase == "bet" else ["stop" if state.coals[0] else "oven"]))
    assert view.match.state.summary()["winners"][0] + " wins" in text(view)
    click(view, "Play again")
    assert (view.match.state, view.match.size) == (rk.start("fire", goal=400), 0)


def test_an_illegal_move_is_explained_in_place_and_changes_nothing():
    view = rx.explore("fire", show="rule")
    press(view, "chip 200", "chip 10", "bet")
    assert "Not allowed: Ana has only 200" in text(view)
    assert "no more than you own" in text(view)
    assert moves(view) == []


def test_undo_goes_back_to_my_decision_and_does_not_roll_again():
    view = rx.explore("fire")
    press(view, "chip 100", "bet", "draw")
    first = moves(view)
    while view.match.node.parent:
        click(view, "Undo")
        assert view.table.can_move()
    press(view, "chip 20", "bet", "draw")
    assert (moves(view)[0], moves(view)[1:5]) == ("bet 20", first[1:5])

    click(view, "Advanced", "Branches")
    control(view, widgets.Dropdown, "Branches").index = 0
    click(view, "Go to this branch")
    assert moves(view) == first


def test_secrets_stay_covered_while_the_device_changes_hands():
    view = rx.explore(rk.start("fire", ["Ana", "Ben"], setup={"chips": [370, 430]}))
    assert "370" not in all_that_is_shown(view)
    assert not view.stage.scene.targets
    click(view, "I am Ana")
    assert "370" in all_that_is_shown(view)
    press(view, "chip 100", "chip 20", "chip 10", "bet")

    def secrets():
        return {secret for secret in ("130", "370", "430") if secret in all_that_is_shown(view)}

    assert secrets() == set()
    click(view, "I am Ben")
    for panel in "Odds", "Story", "Timeline", "Advanced", "Branches":
        click(view, panel)
        assert secrets() == {"430"}
    assert 370 not in [box.value for box in controls(view, widgets.IntText)]
    click(view, "Undo")
    assert secrets() == set()
    click(view, "Step ›")
    assert not secrets() & {"130", "370"}


def test_in_study_all_is_face_up_and_chance_can_be_chosen():
    view = rx.explore("fire", study=True, show="players", seed=7)
    controls(view, widgets.Checkbox)[0].value = True
    press(view, "chip 50", "bet")
    assert "Ana bets 50 in secret" in text(view)
    press(view, "bet", "bet", "draw", "coal 75", "draw")
    click(view, "Choose")
    press(view, "draw")
    click(view, "At random")
    assert moves(view)[3:8] == ["draw", "coal 75", "draw", "coal 100", "draw"]
    assert moves(view)[8].startswith("coal")


def test_a_press_or_a_tick_meant_for_an_older_board_is_dropped():
    view = rx.explore("fire", study=True)
    twice = {"press": "bet", "stamp": view.stage.stamp}
    view.stage.receive(twice)
    view.stage.receive(twice)
    assert moves(view) == ["bet 0"]

    view = rx.explore("fire")
    view.stage.receive({"press": "bet", "stamp": view.stage.stamp})
    twice = {"tick": view.stage.overlay.alarm[0]}
    view.stage.receive(twice)
    view.stage.receive(twice)
    assert len(moves(view)) == 2


def test_a_failing_bot_is_reported_in_the_widget_and_the_game_is_kept():
    view = rx.explore("fire", bots={"Ben": lambda view, rng: 1 / 0, "Cy": "simple"})
    view.stage.receive({"press": "bet", "stamp": view.stage.stamp})
    view.stage.receive({"tick": view.stage.overlay.alarm[0]})
    assert "ZeroDivisionError" in text(view)
    assert (moves(view), view.table.playback) == (["bet 0"], Playback.PAUSED)
    click(view, "Players")
    control(view, widgets.Dropdown, "Ben").value = "A person"
    assert "Pass the device to Ben" in text(view)


def test_the_hint_is_a_legal_move_and_goes_away_with_the_position():
    view = rx.explore("fire")
    click(view, "Hint")
    assert f"the coach: {view.table.hint()}" in text(view)
    press(view, "bet")
    assert "Hint from the coach" not in text(view)


def test_new_options_show_in_the_rules_and_new_seats_get_bots():
    view = rx.explore("fire", show="options")
    control(view, widgets.Dropdown, "Players").value = 5
    control(view, widgets.IntText, "Chips that end the game").value = 800
    click(view, "Start a new game")
    assert (view.table.people, len(view.table.seats)) == ([0], 5)
    ending = view.game.rule("fire.end").clauses_for(view.match.options)[0]
    assert "800 or more" in str(ending.text)


def test_a_typed_move_is_played_or_explained():
    view = rx.explore("fire", show="branches")
    control(view, widgets.Text, "Type a move").value = "bte 50"
    click(view, "Play this move")
    assert "did you mean “bet 50”" in text(view)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: rx.explore("fier"), "did you mean “fire”"),
        (lambda: rx.explore("fire", show="timelime"), "did you mean “timeline”"),
        (lambda: rx.explore("fire", bots={"Benn": "strong"}), "did you mean “Ben”"),
        (lambda: rx.explore("fire", bots={"Ben": "strng"}), "did you mean “strong”"),
        (lambda: rx.example("fire", "rond"), "did you mean “round”"),
        (lambda: rx.summary("fire", gaol=3), "did you mean “goal”"),
    ],
)
def test_a_misspelt_argument_gets_the_nearest_spelling(call, says):
    with pytest.raises(rk.RulesError, match=says):
        call()


@settings(max_examples=15)
@given(
    st.lists(
        st.sampled_from(["Step ›", "‹ Step", "Move »", "« Move", "Play"]) | st.integers(0, 50),
        max_size=12,
    )
)
def test_however_one_moves_along_the_timeline_the_board_shows_that_event(actions):
    view = rx.example("fire", "round")
    tip = view.match.node.tip()
    events = [event for node in list(tip.ancestry())[::-1] for event in node.events]
    states = [view.match.state, *(event.state for event in events)]
    for action in actions:
        before = view.table.place()
        if isinstance(action, int):
            view.timeline.slider.value = action
            assert view.table.place() == min(action, len(events))
        elif action in labels(view):
            click(view, action)
            if "Step" in action:
                assert view.table.place() - before == (1 if "›" in action else -1)
            if "Move" in action:
                assert view.table.pending == 0
        assert view.table.state == states[view.table.place()]
        assert view.timeline.slider.value == view.table.place()
    settle(view)
    assert view.match.root.tip() is tip


def test_a_scenario_can_be_a_puzzle_whose_moves_stay_hidden():
    match = rk.loads(
        """game = "chaos"
        title = "Red {to} <b>win</b>"
        moves = ["place c3", "place a1", "place b3"]
        options = {pieces = 2}
        setup = {first = "Red"}"""
    )
    view = rx.puzzles(match)
    assert "Red {to} <b>win</b>" in text(view)
    assert "c3" not in text(view) + repr(view)
    press(view, "b2")
    click(view, "Try again")
    press(view, "c3", "b3")
    assert "Well done" in text(view)
    with pytest.raises(rk.RulesError, match="has none"):
        rx.puzzles(rk.loads('game = "chaos"'))


@settings(max_examples=25)
@given(st.sampled_from(["fire", "for_sale", "plague"]), st.lists(st.integers(0, 7), max_size=25))
def test_after_a_handover_no_secret_shows_until_someone_takes_the_device(game, choices):
    table = Table(Match(rk.start(game), seed=1))
    table.skip()
    actions = [
        lambda: table.can_move() and table.play(table.view().moves()[0]),
        *(table.take_device, table.undo, table.carry_on, table.tick, table.skip),
        *(lambda: table.step_event(True), lambda: table.step_move(False)),
    ]
    covered = True
    for action in (actions[choice] for choice in [1, 0, 5, 1, *choices]):
        if action == table.take_device and not table.needs_handover():
            continue
        action()
        covered = table.needs_handover() or (covered and action != table.take_device)
        assert not covered or table.view().position == table.state.view(None).position


def test_an_open_auction_needs_no_handover_and_a_sealed_sale_does():
    assert rx.explore(rk.start("for_sale"), seed=1).table.can_move()
    selling = rk.start(
        "for_sale", setup={"properties": [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]}
    )
    assert rx.explore(selling, seed=1).table.needs_handover()


def test_a_deal_cannot_be_undone_and_a_hint_names_the_card():
    view = rx.explore("plague", seed=3)
    assert "Undo" not in labels(view)
    click(view, "Hint")
    assert re.search(r"the coach: play (red|green|blue|the) ", text(view))


def test_you_see_the_tile_that_you_drew_before_the_device_changes_hands():
    state = rk.start("rummikub", ["Ana", "Ben"], setup={"racks": ["R1", "B2"], "pool": "K9 K9"})
    view = rx.explore(state)
    click(view, "I am Ana")
    view.act(view.table.play)("draw")
    view.stage.receive({"tick": view.stage.overlay.alarm[0]})
    assert "Ana takes black 9" in text(view)
    view.stage.receive({"tick": view.stage.overlay.alarm[0]})
    assert "Pass the device to Ben" in text(view)
    assert "black 9" not in all_that_is_shown(view)
    assert "Ben's rack" in view.stage.scene.labels()


def test_tiles_can_be_typed_in_words():
    state = rk.start("rummikub", ["Ana", "Ben"], setup={"racks": ["Red 10, black10 joker", "B2"]})
    assert state.play("lay red 10 K10 Joker").state.winners == (0,)


def test_a_new_bot_answers_moves_that_are_played_again():
    def replies(view):
        for cell in "b2", "b2", "a1", "c3":
            press(view, cell)
        return moves(view)

    view = rx.explore("chaos", bots={"Red": "random"}, seed=1, show="players")
    random = replies(view)
    click(view, *["Undo"] * 4)
    control(view, widgets.Dropdown, "Red").value = "Strong bot"
    assert replies(view) == replies(rx.explore("chaos", bots={"Red": "strong"}, seed=1)) != random


def test_after_a_position_of_ones_own_both_starts_are_on_offer():
    state = rk.start("fire", goal=800, setup={"chips": [300, 50, 100]})
    view = rx.explore(state, study=True)
    press(view, "bet")
    click(view, "This position again")
    assert view.match.state == state
    click(view, "New game")
    assert view.match.state == rk.start("fire", goal=800)
    assert "This position again" not in labels(view)


def test_a_board_is_shown_even_if_its_picture_fails(monkeypatch):
    monkeypatch.setattr(picture, "png", lambda *_args: 1 / 0)
    assert "application/vnd.jupyter.widget-view+json" in rx.explore("fire")._repr_mimebundle_()
