"""Futures: what they may know, how they are counted, and the page that shows them."""

from fractions import Fraction
from random import Random

import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_kernel.coach import futures as module
from rules_kernel.coach.futures import Futures, horizons
from rules_kernel.state import FACE_UP
from tests.support.driving import click, labels, moves, press, settle, text
from tests.support.games import every_game, other_secrets, positions
from tests.support.rummikub import position

HOLDING_125 = {"bets": [120, 0, 0], "coals": [["100", "25"], [], []]}
LOOK = "What could happen?"


def decisions(game):
    return [state for state in positions(game, 0) if state.turn not in (None, rk.CHANCE)]


@every_game
def test_futures_use_only_what_the_seat_knows(game):
    for state in decisions(game)[:3]:
        twin, move = other_secrets(game, state, state.turn, Random(1)), state.moves()[0]
        views = state.view(state.turn), twin.view(state.turn), twin.view(FACE_UP)
        lines = [Futures(view, [move]).replay(move, 1) for view in views]
        assert len({(line.root.state, line.state) for line in lines}) == 1
        assert lines[0].root.state.view(state.turn) == views[0]


@every_game
def test_a_future_that_is_opened_ends_as_it_was_counted(game):
    state = decisions(game)[0]
    seat, move = state.turn, state.moves()[-1]
    work = Futures(state.view(seat), [move], count=3)
    while not work.is_done:
        work.advance()
    for future in work.found[move]:
        match = work.replay(move, future.number)
        assert match.line()[0].move == move
        assert (future.ending in ("won", "shared")) == (seat in match.state.winners)


def test_the_futures_of_the_last_coal_match_its_exact_odds():
    setup = {"bets": [0, 0, 120], "coals": [["10"], ["10"], ["100", "25"]], "drawer": "Cy"}
    view = rk.start("fire", setup=setup).view(2)
    rows = rk.futures(view, "stop", "draw", until="round", count=2000)
    assert {row["points"] for row in rows if row["move"] == "stop"} == {2 * 120 + 50 + 50}
    drawn = [row["points"] for row in rows if row["move"] == "draw"]
    assert drawn == sorted(drawn, reverse=True)
    assert drawn.count(-120) / 2000 == pytest.approx(Fraction(9, 44), abs=0.025)


def test_a_round_of_plague_is_won_by_its_best_score():
    view = rk.start("plague", setup={"hands": ["R10", "R2", "R3"], "trick": ""}).view(FACE_UP)
    assert horizons(view.position) == ("round", "game")
    endings = {row["ending"] for row in rk.futures(view, "play R10", until="round")}
    assert {"won", "lost"} <= endings <= {"won", "shared", "lost"}


def test_a_game_that_does_not_end_is_stopped_and_worked_on_a_little_at_a_time(monkeypatch):
    monkeypatch.setattr(module, "LONGEST_PLAYOUT", 40)
    work = Futures(rk.start("chaos", size=9).view(0), ["place a1"], count=1)
    work.advance()
    assert not work.is_done
    for _step in range(4):
        work.advance()
    assert [future.ending for future in work.found["place a1"]] == ["unfinished"]


@pytest.mark.parametrize(
    ("seat", "move", "keywords", "says"),
    [
        (1, "bet 0", {}, "that player's own"),
        (None, "bet 0", {}, "for one player"),
        (0, "bet 900", {}, "200"),
        (0, "bet 0", {"until": "tuesday"}, "until"),
        (0, "bet 0", {"count": 10**6}, "10,000"),
        (0, "bet 0", {"bot": lambda view, rng: "fly"}, "not a move"),
    ],
)
def test_what_cannot_be_played_is_refused(seat, move, keywords, says):
    with pytest.raises(rk.RulesError, match=says):
        rk.futures(rk.start("fire").view(seat), move, **keywords)


def finish(view):
    line = view.detour.line
    while line.alarm:
        view.detour.receive({"tick": line.alarm})
        assert not view.problem.value


def test_the_page_compares_two_moves_and_opens_a_future_without_touching_the_game():
    view = rx.explore("fire", setup=HOLDING_125, seed=1)
    click(view, LOOK)
    assert [pile["cells"] for pile in view.detour.line.piles] == [[], []]
    finish(view)
    stop, draw = view.detour.line.piles
    assert (len(stop["cells"]), len(draw["cells"])) == (100, 100)
    said = text(view)
    assert "100 with a gain" in said
    assert "“stop” does better here" in said
    assert "everyone plays as the simple bot does" in said

    number = draw["cells"][-1][0]
    view.detour.receive({"pile": 1, "number": number})
    assert f"Future {number}: Ana loses 120." in text(view)
    click(view, "Step through it", "Move »", "Move »")
    opened = view.detour.opened
    assert moves(opened.table) == ["draw", "coal devil"]
    opened.act(opened.table.seek)(10_000)
    assert opened.table.state.chips[0] == 80
    assert "Move »" not in labels(view)
    click(view, "Back to the futures", "Back to the game")
    assert (view.match.size, view.table.can_move()) == (0, True)


def test_the_move_that_was_just_hinted_is_one_of_the_two(monkeypatch):
    view = rx.explore("plague", seed=1)
    settle(view)
    click(view, LOOK)
    usual = view.detour.moves
    click(view, "Back to the game")
    other = next(row for row in view.table.advice() if row["move"] not in usual)
    monkeypatch.setattr(view.table, "advice", lambda: [other])
    click(view, "Hint", LOOK)
    assert view.detour.moves == [other["move"], usual[0]]


def test_moves_that_a_list_would_cut_off_are_written_out_above_their_futures():
    view = rx.explore(position("Y8 Y9 Y10 Y11 K1", "R3 R4 R5"), bots={"Ben": "simple"})
    click(view, LOOK)
    for listed, lay in zip(view.detour.lists, view.match.state.moves()[:2], strict=True):
        listed.value = lay
    first, second = (view.kit.spoken(view.match.state, move) for move in view.detour.moves)
    assert f"{first} {second}" in text(view)
    short = rx.explore("fire", setup=HOLDING_125, seed=1)
    click(short, LOOK)
    assert "stop draw" not in text(short)


def test_a_move_on_the_board_is_picked_and_not_played():
    view = rx.explore("fire", seed=1)
    click(view, LOOK)
    press(view, "chip 200", "bet", "chip 10", "bet")
    assert "200" in view.said()  # 210 is refused
    press(view, "clear", "bet")
    assert view.detour.moves == ["bet 200", "bet 0"]
    view.detour.lists[1].value = ""
    assert view.detour.moves == ["bet 200"]
    click(view, "Stop")
    assert not view.detour.line.alarm
    click(view, "Carry on", "The whole game")
    assert (view.detour.futures.until, view.match.size) == ("game", 0)


@every_game
def test_every_board_looks_ahead_from_a_rivals_turn_too(game):
    state = next(state for state in decisions(game) if state.turn == 1)
    view = rx.explore(state, bots=dict.fromkeys(state.players[1:], "simple"))
    view.act(view.table.go_to)(view.match.node)
    click(view, LOOK)
    view.detour.receive({"tick": view.detour.line.alarm})
    assert not view.problem.value
    assert view.detour.futures.view.seat == (0 if view.game.has_secrets else 1)


def test_nobody_looks_ahead_while_the_device_is_passed():
    assert LOOK not in labels(rx.explore("plague", bots={}, seed=1))
