import pytest

import rules_kernel as rk

DEALT = 'return self.but(cards=(self.cards[0], move[-1]), turn=0, phase="bet")'
NEW_FIELD = "    said: tuple", '    last: str = ""\n    said: tuple'


@pytest.mark.parametrize("name", ["pig", "noughts", "kuhn"])
def test_a_sound_game_has_no_faults(cell, name):
    game = cell(name)
    for seed in range(2):
        report = rk.check(game, games=30 if name == "pig" else 200, seed=seed)
        assert report == []
        assert "No fault was found" in repr(report)


@pytest.mark.slow
@pytest.mark.parametrize("game", rk.games())
def test_our_own_games_have_no_faults(game):
    assert rk.check(game, games=3) == []


@pytest.mark.parametrize(
    ("name", "changes", "said"),
    [
        (
            "pig",
            [("goal=goal", "goal=goal, scores=[0, 0]"), ("list(self.scores)", "self.scores")],
            "“scores” was changed in place",
        ),
        ("pig", [("scores[seat] += self.pot", "self.pot = 0")], "changed in place, at line 32"),
        ("pig", [(">= self.goal", "< 0")], "may never end"),
        ("pig", [("int(move[-1])", "__import__('random').randint(2, 6)")], "two different results"),
        ("pig", [("        return self.but(scores", "        self.but(scores")], "not a state"),
        ("pig", [("int(move[-1])", "int(move)")], "line 34, in after, with ValueError"),
        ("pig", [('": 1 for', '": 1 / 6 for')], "as a whole number"),
        ("pig", [('{f"die {face}": 1 for face in range(1, 7)}', '["die 1"]')], "must give a dict"),
        ("pig", [("turn=1 - seat", "turn=1 + seat")], "turn is “2”"),
        ("pig", [('["roll", "hold"]', "[1, 2]")], "Every move must be text"),
        ("noughts", [("state.won_by([]) if all(cells) else state", "state")], "Ben has no move"),
        ("noughts", [("won_by([])", "but(turn=None)")], "without proper winners"),
        ("kuhn", [("self.but(cards=tuple(cards))", "self")], "never hides anything"),
        ("kuhn", [("def filled_in", "def other")], "needs the method filled_in"),
        ("kuhn", [NEW_FIELD, (DEALT, DEALT[:-1] + ", last=move)")], "sees “last” can work out"),
        ("kuhn", [("rest.pop() if card is None else card", "rest[0]")], "A secret shows"),
    ],
)
def test_a_fault_is_named_in_plain_words(cell, name, changes, said):
    report = rk.check(cell(name, *changes))
    assert any(said in fault for fault in report), report
