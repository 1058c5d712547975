"""Work is kept as one goes, and comes back on the next page. tests/browser has the real thing."""

import sqlite3
from contextlib import closing

import ipywidgets as widgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.explorer.kept_games import MOST_GAMES
from rules_explorer.explorer.table import Playback
from rules_explorer.games.rummikub.draft import Draft
from rules_explorer.games.rummikub.turn import Turn
from rules_explorer.ui.page import folder
from rules_explorer.ui.page.visitor import Visitor
from rules_kernel.plague.setup import deck_in, shipped
from tests.support.driving import (
    click,
    control,
    controls,
    decide,
    labels,
    moves,
    press,
    settle,
    text,
)
from tests.support.tab import Browser, file_in

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")
GAMES = "fire", "chaos", "for_sale", "plague", "rummikub"


@pytest.fixture
def chrome():
    return Browser()


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RULES_EXPLORER_FOLDER", str(tmp_path))
    return tmp_path / folder.FILE


def tree(node):
    return {move: tree(child) for move, child in node.children.items()}


def as_it_stands(view):
    table, match = view.table, view.match
    return table.state, table.place(), table.seats, match.seed, tree(match.root), moves(view)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_comes_back_with_its_seats_place_and_branches_and_waits(game, chrome):
    view = chrome.open(rx.explore, game, show="players")
    control(view, widgets.Dropdown, view.match.state.players[1]).value = "Random bot"
    decide(view)
    settle(view)
    click(view, "Undo")
    decide(view, -1)

    back = chrome.open(rx.explore, game)
    assert as_it_stands(back) == as_it_stands(view)
    assert (back.table.playback, back.stage.overlay.alarm[0]) == (Playback.PAUSED, 0)
    assert "Your game is back" in text(back)
    click(back, "Carry on")
    for each in view, back:
        settle(each)
    assert moves(back) == moves(view)


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["Undo", "‹ Step", "Move »"]) | st.integers(0, 8), max_size=12))
def test_whatever_was_done_the_next_page_shows_the_same(actions):
    chrome = Browser()
    view = chrome.open(rx.explore, "chaos", study=True, show="timeline")
    for action in [4, 4, 4, 4, *actions]:
        if action in labels(view):
            click(view, action)
        elif isinstance(action, int) and view.table.can_move():
            decide(view, action)
            settle(view)
    back = chrome.open(rx.explore, "chaos", study=True)
    assert as_it_stands(back) == as_it_stands(view)
    assert back.match.node.tip().state == view.match.node.tip().state


def on_offer(view):
    return [(target.id, str(target.label)) for target in view.stage.scene.targets]


@settings(max_examples=10)
@given(st.lists(st.integers(0, 99), max_size=14))
def test_a_rummikub_turn_comes_back_as_far_as_it_was_made_with_its_steps(taps):
    chrome = Browser()
    settle(view := chrome.open(rx.explore, "rummikub", seed=1))
    press(view, Turn(view.table.moment()).rack[0].id, "new set")
    for tap in taps:
        ids = [t.id for t in view.stage.scene.targets if t.draft is not None and t.id != "hint"]
        press(view, ids[tap % len(ids)])
    back = chrome.open(rx.explore, "rummikub", seed=1)
    assert as_it_stands(back) == as_it_stands(view)
    assert (back.table.draft or Draft()).layouts == view.table.draft.layouts


def test_a_rummikub_turn_that_comes_back_is_covered_until_its_player_has_the_device(chrome):
    view = chrome.open(rx.explore, "rummikub", seed=1, show="players")
    control(view, widgets.Dropdown, view.match.state.players[1]).value = "A person"
    settle(view)
    click(view, f"I am {view.mover()}")
    press(view, Turn(view.table.moment()).rack[0].id, "new set")

    back = chrome.open(rx.explore, "rummikub", seed=1)
    assert Turn(back.table.moment()).table == back.table.state.table
    click(back, f"I am {back.mover()}")
    assert on_offer(back) == on_offer(view)
    press(back, "draw")
    later = chrome.open(rx.explore, "rummikub", seed=1)
    assert (moves(later), later.table.draft) == (moves(back), None)


def test_two_tabs_that_go_on_from_one_game_lose_neither(chrome):
    first = chrome.open(rx.explore, "chaos", study=True)
    press(first, "b2")
    second = chrome.open(rx.explore, "chaos", study=True)
    press(first, "a1")
    press(second, "c3")
    assert moves(first) == ["place b2", "place a1"]

    third = chrome.open(rx.explore, "chaos", study=True, show="branches")
    assert moves(third) == ["place b2", "place c3"]
    assert len(control(third, widgets.Dropdown, "Earlier games").options) == 1
    click(third, "Back to the previous game")
    assert moves(third) == ["place b2", "place a1"]


def test_reloading_makes_no_copies_and_only_the_latest_games_are_kept(chrome):
    for cell in "a1", "b2", "c3":
        press(view := chrome.open(rx.explore, "chaos", study=True), cell)
    assert len(view.store.under("games/")) == 1
    for _game in range(MOST_GAMES + 2):
        click(view, "New game", "New game")
        press(view, "a1")
    assert len(view.store.under("games/")) == MOST_GAMES
    click(view, "New game")
    assert moves(chrome.open(rx.explore, "chaos", study=True)) == []


def test_a_game_returns_only_to_its_own_place_and_an_example_always_starts_afresh(chrome):
    press(chrome.open(rx.explore, "fire", study=True), "bet")
    assert moves(chrome.open(rx.explore, "fire")) == []
    example = chrome.open(rx.example, "fire", "round")
    decide(example)
    assert moves(chrome.open(rx.example, "fire", "round")) == []


def test_a_bot_written_in_python_keeps_its_seat_where_it_is_given_and_is_a_person_elsewhere(chrome):
    def timid(view, _rng):
        return view.moves()[0]

    decide(view := chrome.open(rx.explore, "chaos", bots={"Red": timid}))
    assert chrome.open(rx.explore, "chaos", bots={"Red": timid}).table.seats == [None, timid]
    assert rx.explore(rk.loads(view.match.dumps())).table.seats == [None, None]


def test_ticks_come_back_in_any_language_until_they_are_cleared(chrome):
    tasks = chrome.open(rx.tasks, "chaos")
    tasks.act(tasks.table.play)(tasks.tasks[0].solution)
    settle(tasks)
    with chrome.page():
        rx.language("fa")
        persian = rx.tasks("chaos")
    assert (persian.solved, persian.number) == ({0}, 1)
    told = tasks.store.get("progress/chaos.ipynb")["told"]
    assert told == f"1 of {len(tasks.tasks)} tasks done"
    click(tasks, "Start afresh")
    assert persian.solved == chrome.open(rx.tasks, "chaos").solved == set()
    assert tasks.store.under("progress/") == {}


def test_a_quiz_and_new_puzzles_keep_their_ticks(chrome):
    quiz = chrome.open(rx.quiz, "fire")
    for choice in 0, 1:
        quiz.act(quiz.begin)(0)
        quiz.act(quiz.choose)(choice)
    puzzles = chrome.open(rx.puzzles, "chaos", "predict")
    click(puzzles, "New puzzles")
    press(puzzles, "ABC"[puzzles.offered.index("right")])
    assert chrome.open(rx.quiz, "fire").solved == {0}
    back = chrome.open(rx.puzzles, "chaos", "predict")
    assert (back.round, back.solved) == (1, {0})


def boxed(game):
    box = rx.box(game)
    box.game_in_view = box.follow(rx.explore)
    return box


def test_the_edition_is_remembered_with_the_game_played_in_it(chrome):
    box = chrome.open(boxed, "for_sale")
    click(box, "Published rules")
    decide(played := box.game_in_view.panel)
    back = chrome.open(boxed, "for_sale")
    assert back.game_in_view.panel.match.options["edition"] == "published"
    assert moves(back.game_in_view.panel) == moves(played) != []


def test_a_deck_is_remembered_by_its_title_and_a_correction_takes_its_place(chrome, tmp_path):
    box = chrome.open(boxed, "plague")
    for points in "5", "6":
        click(box, "Enter my own cards")
        box.form.title.value, box.form.priest.value = "Our box", points
        assert chrome.open(rx.box, "plague").form.priest.value == points  # before it is saved
        click(box, "Save and use this deck")

    back = chrome.open(boxed, "plague")
    deck = back.game_in_view.panel.match.options["deck"]
    assert (back.choice.value, len(back.choice.options), back.form) == ("Our box", 3, None)
    assert {"card": "Priest", "points": 6} in deck["cards"]
    assert "invented" not in text(back)
    assert deck_in(*file_in(back.link.value)[::-1]) == deck
    assert list(tmp_path.iterdir()) == []
    plain = chrome.open(rx.explore, "plague", show="options")
    click(plain, "Options", "Options")
    assert "Our box" in control(plain, widgets.Dropdown, "Deck").options


def test_a_deck_never_replaces_another_of_its_title_and_our_own_cards_stay_invented(chrome):
    box = chrome.open(rx.box, "plague")
    for name in "Stand-in deck", "Example deck with bonuses":
        box.choice.value = name
        click(box, "Enter my own cards", "Save and use this deck")
        assert "My deck: its values are invented" in text(box)
    assert box.choice.options[2:] == ("My deck", "My deck (2)")
    assert box.decks["My deck"]["cards"] == shipped("stand_in")["cards"]


def test_the_folder_outlasts_the_browser_and_the_browser_the_folder(own_folder):
    press(Browser().open(rx.explore, "chaos", study=True), "b2")
    cleared = Browser()
    assert moves(cleared.open(rx.explore, "chaos", study=True)) == ["place b2"]
    own_folder.unlink()
    cleared.open(rx.progress)
    assert moves(Browser().open(rx.explore, "chaos", study=True)) == ["place b2"]


@pytest.mark.usefixtures("own_folder")
def test_someone_on_the_network_gets_nothing_from_the_folder_and_leaves_nothing_there():
    press(Browser().open(rx.explore, "chaos", study=True), "b2")
    with Browser().page("http://teachers-laptop:8866/"):
        guest = rx.explore("chaos", study=True)
    press(guest, "a1")
    assert moves(guest) == ["place a1"]
    assert moves(Browser().open(rx.explore, "chaos", study=True)) == ["place b2"]


def test_a_folder_that_cannot_be_written_is_said_and_is_caught_up_later(own_folder, chrome):
    own_folder.mkdir()  # so that no file can have its name
    view = chrome.open(rx.explore, "chaos", study=True)
    press(view, "b2")
    assert "kept in this browser only" in chrome.notice
    view.visitor.receive({"type": "storage", "refuses": True})
    assert chrome.notice.startswith("Neither")
    own_folder.rmdir()
    view.visitor.receive({"type": "storage", "refuses": False})
    view.store.keep({"anything": 1})
    assert chrome.notice == ""
    assert moves(Browser().open(rx.explore, "chaos", study=True)) == ["place b2"]


@pytest.mark.parametrize("value", ["{", b"\xff"])
def test_one_bad_value_in_the_folder_is_set_aside_and_the_rest_opens(own_folder, chrome, value):
    press(chrome.open(rx.explore, "chaos", study=True), "b2")
    with closing(sqlite3.connect(own_folder)) as database, database:
        database.execute("INSERT INTO kept VALUES ('bad', 1, ?)", [value])
    before = own_folder.read_bytes()
    for said in ".kept-work.sqlite was damaged", "":
        fresh = Browser()
        assert moves(fresh.open(rx.explore, "chaos", study=True)) == ["place b2"]
        assert fresh.notice.partition(". ")[0] == said
    assert [copy.read_bytes() for copy in own_folder.parent.glob("damaged/*")] == [before]


def test_a_damaged_game_is_reported_and_left_where_it_is(chrome):
    press(chrome.open(rx.explore, "chaos", study=True), "b2")
    (_at, game), *_others = chrome.storage.values()
    game["file"] = game["file"].replace("format = 2", "format = 9")
    with chrome.page():
        view = rx.explore("chaos", study=True)
    assert "format 9 is newer" in text(view)
    press(view, "a1")
    assert "format = 9" in chrome.holds()


def test_two_visitors_of_one_process_share_no_language_workbook_or_work():
    from rules_explorer import course

    with Visitor().served():
        rx.language("fa")
        persian, her_book = rx.explore("chaos", study=True), course.lesson(1)
    with Visitor().served():
        english = rx.explore("chaos", study=True, show="branches")
        assert course.lesson(1) is not her_book
        press(persian, "b2")
        press(english, "a1")
    assert "Blue places a piece on a1" in text(english)
    assert "places" not in text(persian)
    assert controls(english, widgets.Dropdown)[-1].options == ()
