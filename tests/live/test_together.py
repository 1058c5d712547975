"""The class round, and tables of phones."""

import json
import re
import time
from contextlib import closing
from os.path import getmtime
from random import Random

import pytest

import rules_kernel as rk
from rules_explorer.course.markbook.database import Database
from rules_explorer.course.markbook.records import Student
from rules_explorer.explorer.puzzle_shelf import today
from rules_explorer.games.rummikub.board import board
from rules_explorer.games.rummikub.turn import Turn
from rules_explorer.live.classroom import Classroom
from rules_explorer.live.records import Deal
from rules_explorer.live.rounds import Leaderboard
from rules_explorer.live.school import School
from rules_explorer.live.tables import Seat, Tables
from rules_kernel.coach.puzzles import of_the_day
from rules_kernel.fire.analysis import turns
from rules_kernel.state import FACE_UP
from tests.support.phone import Phone


@pytest.fixture
def classroom(tmp_path):
    classroom = School(tmp_path).classroom
    for name in "Ana", "ana", "Bot 1", "x" * 60, "x" * 60:
        classroom.present |= {classroom.entrance.join(name, "en", True).id}
    yield classroom
    classroom.database.close()


def test_a_round_pays_each_phones_bet_and_ranks_them(classroom, monkeypatch):
    monkeypatch.setattr(turns, "draws", lambda _rng: iter([100, 50, 0, 0]))
    rounds, ids = Leaderboard(classroom), list(classroom.markbook.names())
    for bets in [50, 100, 100, 300], [50, 150]:
        for id, bet in zip(ids, bets, strict=False):
            rounds.bet(id, bet)
        for step in "begin", "draw", "draw", "stop", "draw", "draw":
            getattr(draws := rounds.latest.draws(), step)()
            rounds.keep(draws)
        with pytest.raises(rk.RulesError, match="The bets are in"):
            rounds.bet(ids[0], 50)
        draws.again(3)
        rounds.keep(draws)
    assert rounds.leaders() == [
        (1, ids[1], 400),
        (2, ids[0], 100),
        (2, ids[2], 100),
        (4, ids[3], -300),
    ]


def test_a_cleared_leaderboard_comes_back_before_the_rounds_since(classroom, monkeypatch):
    monkeypatch.setattr(turns, "draws", lambda _rng: iter([100, 0, 0]))
    rounds, ana = Leaderboard(classroom), next(iter(classroom.markbook.names()))

    def play(bet):
        rounds.bet(ana, bet)
        for step in "begin", "draw", "stop", "draw", "draw", "stop":
            getattr(draws := rounds.latest.draws(), step)()
            rounds.keep(draws)
        draws.again(3)
        rounds.keep(draws)

    play(50)
    key = rounds.clear()
    rounds.clear()
    assert (rounds.leaders(), list(rounds.clearings())) == ([], [key])
    play(100)
    rounds.put_back(key)
    rounds.put_back(key)
    play(150)
    assert [bets[ana] for bets, _best in rounds.history] == [50, 100, 150]
    assert not rounds.clearings()


def test_ended_games_and_a_seat_that_a_bot_took_come_back(server, teacher):
    ana = Phone(server).join("Ana")
    teacher.click("Play together")
    teacher.click("Tables")
    teacher.await_text("Here: 1")
    teacher.choose("Game", "Chaos")
    teacher.click("Deal")
    first = _deal_in(path := max((server.folder / "classes").glob("*.sqlite"), key=getmtime))
    for label in "End these games and deal again", "Give the seat to a bot":
        teacher.click(label)
        assert _deal_in(path) != first
        teacher.click("Undo")
        assert _deal_in(path) == first
    assert "You are Ana" in ana.open().text()


def test_a_starter_puts_todays_puzzle_on_every_phone(server, teacher):
    teacher.click("Play together")
    teacher.click("Today's puzzle")
    teacher.choose("Game", "Chaos")
    ana = Phone(server).join("Ana")
    ana.await_text("Find the best move.")
    ana.click("Show the answer")
    best = of_the_day("chaos", today()).best.removeprefix("place ")
    ana.await_text(f"{best}”.")
    teacher.click("The lesson")
    assert "Find the best move." not in ana.open().text()


def test_a_bet_is_secret_until_the_round_is_over(server, teacher):
    teacher.click("Play together")
    teacher.click("Class round")
    ana, ben = Phone(server).join("Ana"), Phone(server).join("Ben")
    projector = Phone(server).open(server.teacher.replace("teacher", "projector"))
    before = ben.html()
    ana.click("Bet 150")
    projector.await_text("Bets so far: 1 of 2")
    assert "150" not in projector.text()
    assert ben.html() == before
    ana.await_text("You bet 150")
    projector.click("Bets are in")
    for _volunteer in range(3):
        projector.click("Draw")
        projector.click("Stop")
    ana.await_text("Your bet of 150 is lost")  # no coal is worth so much
    ben.await_text("1 Ana -150")


@pytest.mark.parametrize("game", rk.games())
def test_each_phone_follows_the_game_from_its_own_seat_even_after_a_restart(classroom, game):
    size, tables, rng = max(rk.games()[game].player_counts[:2]), Tables(classroom), Random(1)
    tables.deal(game, size, {})
    assert sorted(id for one in tables.games for id in one.deal.seats if id) == sorted(
        classroom.markbook.names()
    )
    shared = tables.games[0]
    phones = [Seat(shared, seat) for seat, id in enumerate(shared.deal.seats) if id]
    for _move in range(12):
        for phone in phones:
            phone.carry_on()
            phone.skip()
            assert phone.state == shared.match.state
            assert phone.viewer == (phone.seat if phone.match.game.has_secrets else FACE_UP)
        if (turn := shared.match.state.turn) is None:
            break
        [mover] = [phone for phone in phones if phone.can_move()]
        assert mover.seat == turn
        with pytest.raises(rk.RulesError, match="not your turn"):
            shared.play((turn + 1) % size, mover.view().moves()[0])
        mover.play(rng.choice(mover.view().moves()))
    assert (
        Tables(Classroom(classroom.database, classroom.teacher)).games[0].match.state
        == shared.match.state
    )


def test_a_turn_in_the_making_waits_for_its_own_phone_and_only_for_that_turn(classroom):
    tables = Tables(classroom)
    tables.deal("rummikub", 2, {})
    shared = next(one for one in tables.games if all(one.deal.seats))
    seat = shared.match.state.turn
    phone = Seat(shared, seat)
    for id in Turn(phone.moment()).rack[0].id, "new set":
        phone.press(next(target for target in board(phone.moment()).targets if target.id == id))
    assert len(Turn(Seat(shared, seat).moment()).table) == 1
    assert Seat(shared, 1 - seat).draft is None
    for mover in seat, 1 - seat:
        shared.play(mover, "draw")
    assert Seat(shared, seat).draft is None


def test_a_bot_takes_over_a_seat_and_a_latecomer_gets_a_table(classroom):
    tables = Tables(classroom)
    tables.deal("chaos", 2, {})
    shared = tables.games[0]
    shared.seat(0, "")
    assert shared.match.state.turn == 1
    late = classroom.entrance.join("Late", "en", True)
    tables.seat_late(late.id)
    assert tables.seat_of(late.id)[0].deal.seats == [late.id, ""]


def test_a_table_follows_a_new_name_and_carries_on_without_whoever_is_removed(server, teacher):
    _rude, ben = (Phone(server).join(name) for name in ("Rude", "Ben"))
    teacher.await_text("Here: 2 of 2")
    teacher.click("Play together")
    teacher.click("Tables")
    teacher.choose("Game", "Escape from the Fire")
    teacher.choose("Seats at a table", "2")
    teacher.click("Deal")

    def sent_after(*clicks):
        ben.open()
        for label in clicks:
            teacher.click(label)
        for _beat in range(400):
            if "<rx-reload" in ben.html():
                return b"".join(ben.open().heard).decode(errors="replace") + ben.page
            time.sleep(0.05)
        raise AssertionError("the phone was not told to load again")

    teacher.set(teacher.find(description="New name"), value="Nadia")
    renamed = sent_after("Rename", "Save")
    assert "Nadia" in renamed
    assert "Rude" not in renamed
    assert "Nadia" not in sent_after("Hide names")
    assert "Nadia" in sent_after("Show names")
    assert "Nadia" not in sent_after("Remove")
    teacher.await_text("Waiting for Ben")


def _deal_in(path):
    with closing(Database(path)) as database:
        return next(iter(database.read(Deal)), None)


def test_nothing_of_a_rivals_rack_is_sent_to_a_phone(server, teacher):
    phones = [Phone(server).join(name) for name in ("Ana", "Ben")]
    teacher.await_text("Here: 2 of 2")
    teacher.click("Play together")
    teacher.click("Tables")
    teacher.choose("Game", "Rummikub")
    teacher.choose("Seats at a table", "2")
    teacher.click("Deal")
    deals = {path: _deal_in(path) for path in (server.folder / "classes").glob("*.sqlite")}
    [(file, deal)] = [pair for pair in deals.items() if pair[1] and pair[1].game == "rummikub"]
    with closing(Database(file)) as database:
        names = {student.id: student.name for student in database.read(Student)}
    state = deal.replayed([names[id] for id in deal.seats]).state
    for phone, name in zip(phones, ("Ana", "Ben"), strict=True):
        sent = b"".join(phone.open().heard) + phone.page.encode()
        own = repr(state.view(state.players.index(name)))
        tiles = rb"\b[RBYK]\d\d?\b"
        texts = [
            json.dumps(model.get("board", model.get("value"))) for model in phone.models.values()
        ]
        assert set(re.findall(tiles, " ".join(texts).encode())) == set(
            re.findall(tiles, own.encode())
        )
        assert str(deal.seed).encode() not in sent
