import json
import re
from types import SimpleNamespace

import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.cli import main
from rules_kernel.coach.review import Review
from rules_kernel.coach.verdict import verdict
from rules_kernel.stats.contest import play_out
from tests.support.driving import click, labels, press, text
from tests.support.moves import after

# Ana stops one coal short, although only drawing could win.
TIMID = """
game = "fire"
players = ["Ana", "Ben"]
seed = 1
moves = ["bet 10", "bet 100", "draw", "coal 50", "stop", "draw", "coal 75", "stop"]
[setup]
first = "Ben"
chips = [1550, 1600]
"""
ENDINGS = {
    "fire": {"chips": [1550, 1500, 1450]},
    "chaos": {"stacks": [["BB", "BB", "BB"], ["BB", "R", "BB"], ["R", "R", "R"]]},
    "for_sale": {"properties": [[3, 28], [6, 20], [12, 30]], "cheques": [[0, 7], [4, 5], [2, 8]]},
    "plague": {"hands": ["R4 G1 P2", "R6 G2 B3", "R9 R1 B8"], "rounds_won": [2, 2, 2]},
    "rummikub": {
        "racks": ["R6 K1", "B2 Y9", "R2 K9"],
        "table": ["R3 R4 R5"],
        "opened": ["Ana", "Ben", "Cy"],
        "pool": "K2 K3",
    },
}


@pytest.mark.parametrize("game", ENDINGS)
def test_a_review_has_every_move_and_adds_up_to_the_result(game):
    start = rk.start(game, setup=ENDINGS[game])
    end = play_out(start, [rk.bots(game)["simple"]] * len(start.players), 1)
    review = Review(rk.Match(end), 0).finish()
    rows, result = review.rows(), (0 in end.winners) / len(end.winners)
    assert [row["move"] for row in rows] == end.history.moves()
    assert rows[-1]["chance"] == result
    assert review.opening + sum(row["change"] for row in rows) == pytest.approx(result)
    assert review.luck == pytest.approx(sum(r["change"] for r in rows if r["by"] == "chance"))
    for row, node in zip(rows, review.line, strict=True):
        assert row["by"] == {0: "you", rk.CHANCE: "chance"}.get(node.mover, "rival")
        assert row["loss"] >= 0 if node.mover == 0 else row["loss"] is row["best"] is None


def test_later_moves_never_change_what_a_decision_lost():
    begun = after(rk.start("fire"), "bet 200, bet 60, bet 70, draw, coal 50")
    lucky, unlucky = (
        rk.review(rk.Match(after(begun, f"draw, coal {coal}")), 0) for coal in (100, "devil")
    )
    assert lucky[:-1] == unlucky[:-1]
    assert lucky[-1]["change"] > 0 > unlucky[-1]["change"]


def test_a_review_refuses_what_is_no_game_or_no_seat():
    with pytest.raises(rk.RulesError, match="match"):
        rk.review(rk.start("fire"), 0)
    with pytest.raises(rk.RulesError, match="seat"):
        rk.review(rk.loads(TIMID), 2)


def test_the_command_prints_the_mistake(tmp_path, capsys):
    (file := tmp_path / "game.toml").write_text(TIMID)
    assert main(["review", str(file)]) == 0
    assert "Move 8: You chose “stop” (0%). Better was “draw”" in capsys.readouterr().out
    assert main(["review", str(file), "--player", "ben", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert sum(report[part] for part in ("opening", "luck", "skill", "rivals")) == pytest.approx(1)
    assert main(["review", str(file), "--player", "Zed"]) == 2


@pytest.mark.parametrize(
    ("luck", "skill", "last", "ending"),
    [
        (0.14, -0.71, 1, "What helped you most was your rivals' play."),
        (-0.01, -0.09, 0, "What cost you most was your rivals' play."),
        (0.5, 0.07, 1, "You were lucky, and you played well too."),
    ],
)
def test_a_verdict_names_the_rivals_when_their_part_is_the_largest(luck, skill, last, ending):
    review = SimpleNamespace(opening=0.4, luck=luck, skill=skill, chance=last, is_rough=False)
    assert str(verdict(review)).endswith(ending)


def tick(view):
    view.act(view.review.receive)({"tick": view.review.graph.alarm})


def test_a_review_on_screen_can_be_stopped_moves_the_board_and_offers_another_try():
    view = rx.explore(rk.loads(TIMID).state, bots={"Ben": "simple"})
    click(view, "Review", "Stop")
    tick(view)
    assert "0 of 8 moves reviewed" in text(view)
    click(view, "Go on")
    while view.review.graph.alarm:
        tick(view)
    cost, chosen, better = re.search(
        r"Move 8 cost you (\d+) .*?\((\d+)%\). Better was “draw” \((\d+)%\)", text(view)
    ).groups()
    assert int(cost) == int(better) - int(chosen)
    assert "Round 1, with a bet of 100 and a haul of 75" in text(view)
    assert "If you stop at 75, your bet of 100 is won in 0% of rounds" in text(view)
    view.act(view.review.receive)({"move": 4})
    assert view.match.node.move == "coal 50"
    view.review.cards.children[0].children[-1].children[-1].click()
    assert view.table.can_move()
    assert view.match.node.move == "coal 75"
    click(view, "New game")
    assert view.review is None


def test_an_unfinished_game_is_reviewed_only_for_whoever_holds_the_device():
    view = rx.explore(after(rk.start("fire"), "bet 70"))
    view.act(view.table.go_to)(view.match.node)
    assert "Review" not in labels(view)
    click(view, "I am Ben", "Review")
    assert view.review.review.seat == 1
    press(view, "bet")
    assert view.review is None


def test_the_coach_stops_play_after_a_blunder_and_only_then():
    match = rk.loads(TIMID)
    view = rx.explore(match.node.parent.state, bots={"Ben": "simple"}, seed=1)
    view.table.coached = True
    view.act(view.table.play)("stop")
    assert "Better was “draw”" in text(view)
    assert re.search("If you stop at 75.* If you draw.* Idea: Draw while", text(view))
    click(view, "Try again")
    view.act(view.table.play)("draw")
    assert "Better was" not in text(view)


def test_a_hint_gives_moves_with_chances_and_reasons():
    view = rx.explore(rk.loads(TIMID).node.parent.state, bots={"Ben": "simple"})
    click(view, "Hint")
    assert "Hint from the coach: draw." in text(view)
    assert "If you draw, with 9 devils among 46 coals, your bet of 100 is won in" in text(view)
    rough = rx.explore(rk.start("fire", goal=300), bots={"Ben": "simple", "Cy": "simple"})
    click(rough, "Hint")
    assert "its advice is rough" in text(rough)
