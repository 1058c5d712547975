from itertools import combinations

import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.drawing.space import WIDE, Space
from rules_explorer.explorer.kit import Moment, kit_for
from rules_explorer.ui.page.visitor import Visitor
from tests.support.driving import click, markup, press, settle, text


def test_pig_is_played_to_the_end_with_hints_odds_a_review_and_a_file(cell, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    view = rx.explore(cell("pig"), seed=1, goal=10, show=["files", "odds"])
    assert "(1/6)" in text(view)
    click(view, "Hint")
    assert "These chances are exact" in text(view)
    while view.match.state.turn is not None:
        press(view, "roll")
    assert " wins." in text(view)
    click(view, "Review", "Save")
    assert rk.load("pig-1.toml").state == view.match.state


def test_pig_has_futures(cell):
    view = rx.explore(cell("pig"), seed=1, goal=10)
    click(view, "What could happen?")
    while tick := view.detour.line.alarm:
        view.detour.receive({"tick": tick})
    assert [len(pile["cells"]) for pile in view.detour.line.piles] == [100, 100]


def test_a_board_shows_only_what_the_seat_knows(cell):
    cell("kuhn")
    view = rx.explore(rk.start("kuhn").play("deal J").play("deal K"), bots={"Ben": "strong"})
    settle(view)
    assert {"J", "?"} <= set(view.stage.scene.labels())
    assert "K" not in view.stage.scene.labels()
    assert "deal K" not in text(view)


def test_the_authors_words_stay_text_and_are_not_credited_to_our_rulebook(cell):
    words = 'title="<i>{P}", labels={"roll": "<i>", "goal": "<i>"}, rulebook={"turn": "<i> {goal}"}'
    cell("pig", ("players=[2]", words))
    for view in rx.explore("pig", show=["rule", "options"]), rx.rules("pig"), rx.summary("pig"):
        assert "&lt;i&gt; 100" in markup(view)
        assert "<i>" not in markup(view)
        assert "Persian account" not in text(view) + getattr(view, "printable", "")
        assert repr(view)


@pytest.mark.parametrize("widget", [rx.tasks, rx.quiz, rx.puzzles, rx.lab, rx.table])
def test_what_only_our_games_have_is_refused_plainly(cell, widget):
    cell("pig")
    with pytest.raises(rk.RulesError, match="has none"):
        widget("pig")


@pytest.mark.parametrize("space", [WIDE, Space(336, 370)])
@pytest.mark.parametrize("count", [1, 9, 40, 300])
def test_every_move_has_a_button_that_is_on_the_board_and_covers_no_other(cell, space, count):
    cell("pig", ('["roll", "hold"]', f'[f"take {{n}}" for n in range({count})]'))
    view, offered = rk.start("pig").view(0), set()
    for page in range(count):
        scene = kit_for("pig").board(Moment(view, True, page, space=space))
        offered |= {target.move for target in scene.targets} - {None}
        for one in scene.targets:
            assert min(one.width, one.height) >= 44
            assert one.x + one.width <= scene.width
            assert one.y + one.height <= scene.height
        for one, other in combinations(scene.targets, 2):
            assert abs(one.x - other.x) >= one.width or abs(one.y - other.y) >= one.height
    assert offered == set(view.moves())


def test_a_drawn_board_takes_its_moves_from_the_buttons_and_outlasts_new_rules(cell):
    @rx.board(cell("pig"))
    def draw(view, pen):
        pen.circle(50, 50, 30, "gold", move="roll")
        pen.text(50, 50, f"pot {view.position.pot}", colour=0)

    cell("pig", ("range(1, 7)", "[4]"))
    view = rx.explore("pig")
    roll, hold = view.stage.scene.targets
    assert (roll.move, roll.width, hold.move) == ("roll", roll.height, "hold")
    press(view, "roll")
    assert "pot 4" in view.stage.scene.labels()


def test_a_kept_game_comes_back_until_the_rules_change(cell):
    someone = Visitor()
    someone.store.open({}, None)
    with someone.served():
        cell("pig", ("range(1, 7)", "[4]"))
        press(rx.explore("pig"), "roll")
        cell("pig", ("range(1, 7)", "[4]"))
        assert rx.explore("pig").match.state.pot == 4
        cell("pig", ("range(1, 7)", "[5]"))
        view = rx.explore("pig")
        assert view.match.state.pot == 0
        assert "rules have changed" in text(view)


def test_a_move_that_fills_a_cell_is_made_on_that_cell(cell):
    view = rx.explore(cell("noughts"), bots={})
    a1, b1, _c1, a2, *_rest = view.stage.scene.targets
    assert (b1.x - a1.x, a2.y - a1.y, a2.x) == pytest.approx((a1.width, a1.height, a1.x))
    press(view, "b2")
    assert "X" in view.stage.scene.labels()
    assert len(view.stage.scene.targets) == 8


def test_the_futures_of_a_solved_game_agree_with_its_hints(cell):
    cell("noughts")
    view = rk.start("noughts").play("a1").state.view(1)
    endings = {(row["move"], row["ending"]) for row in rk.futures(view, "b1", "b2", count=5)}
    assert endings == {("b1", "lost"), ("b2", "shared")}


def test_rules_are_never_compared_by_a_bot_that_moves_at_random(cell):
    cell("pig", ("range(1, 7)", "range(1, 10)"), ("goal=100", "goal=900"))
    view = rx.what_if("pig")
    click(view, "Compare")
    assert "needs a sensible bot" in text(view)


def test_an_own_game_offers_no_link_and_its_old_board_asks_to_be_run_again(cell):
    view = rx.explore(cell("pig"))
    view.visitor.address = "http://127.0.0.1/voila/render/mine.ipynb"
    click(view, "Advanced", "Save and open")
    assert "Download a copy" in markup(view)
    assert "position=" not in markup(view)
    cell("pig")
    view.act(view.table.play)("roll")
    assert "Run this board's cell again" in text(view)
