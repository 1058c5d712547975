import contextlib
import pickle
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.files.scenario import read_text
from rules_kernel.files.toml_files import MOST_BYTES
from rules_kernel.game import games
from rules_kernel.match import FORMAT, Match
from rules_kernel.plague.setup import FOLDER, deck_in, shipped
from rules_kernel.spelling import plain
from tests.support.moves import CASES

HEAD = 'game = "fire"\nplayers = ["Ana", "Ben"]\n'
CASE = CASES / "fire" / "pact_bank_pays.toml"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "does not name its game"),
        ('game = "fyre"', "game: there is no “fyre”; did you mean “fire”?"),
        ("game = 3", "game: there is no “3”; the choices are"),
        (HEAD + "movs = []", "did you mean “moves”?"),
        (HEAD + 'Game = "fire"', "“game” is given twice"),
        (HEAD + "format = 3\nnovelty = 1", "format 3 is newer than format 2"),
        (HEAD + 'format = "one"', "format must be a whole number"),
        (HEAD + 'format = "1"', "format must be a number without quotation marks"),
        (f"```toml\n{HEAD}seed = \n```", "line 4"),
        (HEAD + 'seats = ["person"]', "seats must be"),
        ('game = "chaos"\nseats = ["person", "strnog"]', "did you mean “strong”?"),
        (HEAD + "steps_left = 1", "steps_left must be a whole number from 0 to 0"),
        (HEAD + "branches = [{after = 1}]", "branch 1: after must be a whole number from 0 to 0"),
        (HEAD + "branches = [{from = 1, after = 0}]", "branch 1: from must be"),
        (HEAD + 'branches = [{after = 0, moves = ["stop"]}]', "branch 1: move 1, “stop”, breaks"),
        (HEAD + "branches = [3]", "branch 1: branches must be a table"),
        (HEAD + "title = 4", "title must be text"),
        (HEAD + "seed = 1.5", "seed must be"),
        (HEAD + 'moves = "bet 10"', "moves must be a list"),
        (HEAD + 'moves = ["bet 10", "bet 999"]', "move 2, “bet 999”, breaks rule fire.bet: Ben"),
        (HEAD + 'moves = ["bat 10"]', "did you mean “bet 10”?"),
        (HEAD + "moves = [\n'bet 10'\n'bet 20']", "line 5"),
        (HEAD + "moves = " + "[" * 5000, "nested too deeply"),
        (HEAD + "moves = [" + "1," * 20_001 + "]", "at most 20,000 moves"),
        (HEAD + "#" * MOST_BYTES, "at most 1,000,000 bytes"),
        ('game = "fire"\nplayers = ["Ana"]', "for 2 to 6 players, not 1"),
        ('game = "fire"\nplayers = ["Ana", " ana"]', "“ana” is there twice"),
        ('game = "fire"\nplayers = ["Ana", ""]', "name 2 must be text"),
        ('game = "fire"\nplayers = "Ana, Ben"', "players must be a list"),
        (HEAD + "[options]\ngaol = 800", "options: there is no “gaol”; did you mean “goal”?"),
        (HEAD + "[options]\ngoal = 0", "options.goal must be a whole number from 1"),
        (HEAD + "[options]\ngoal = true", "options.goal must be"),
        (HEAD + "[options]\ntrack = [300, 200]", "each larger than the last"),
        (HEAD + '[options]\nshared_lowest_pact = "no"', "true or false"),
        (HEAD + "[options]\nmoves = []", "“moves” belongs at the top of the file"),
        (HEAD + "goal = 800", "“goal” belongs under [options]"),
        (HEAD + "chips = [1, 2]", "“chips” belongs under [setup]"),
        (HEAD + "setup = 3", "setup must be a table"),
        (HEAD + "[setup]\nchips = [200]", "setup.chips must be 2 numbers"),
        (HEAD + "[setup]\nchips = [200, 15]", "setup.chips (Ben) must be a multiple of 10"),
        (HEAD + "[setup]\noven = {100 = 3}", "setup.oven.100 must be a whole number from 0 to 2"),
        (HEAD + "[setup]\noven = {}", "setup.oven is empty"),
        (HEAD + '[setup]\nfirst = "Benn"', "setup.first: there is no “Benn”; did you mean “Ben”?"),
        (HEAD + "[expect]\nchip = 1", "expect: there is no “chip”; did you mean “chips”?"),
        (HEAD + '[expect]\nrefused = "fire.bet"', "no move to refuse"),
        (HEAD + 'moves = ["x"]\n[expect]\nrefused = "fire.bett"', "did you mean “fire.bet”?"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_scenario_gets_one_line_with_the_cause_and_the_place(text, says):
    with pytest.raises(rk.ScenarioError) as error:
        rk.loads(text)
    assert says in str(error.value)
    assert "\n" not in str(error.value)
    assert str(pickle.loads(pickle.dumps(error.value))) == str(error.value)


def test_keywords_are_checked_like_a_file():
    with pytest.raises(rk.ScenarioError, match="did you mean “goal”"):
        rk.start("fire", gaol=800)
    assert rk.start("FIRE", Goal=800) == rk.start("fire", goal=800)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.upper().encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: f"```toml\n{text}```\n".encode(),
        lambda text: text.replace(" = ", "\u00a0=\u00a0\u200f").encode(),
        lambda text: text.replace("300, ", "۳۰۰، ").encode(),
    ],
    ids=["byte-order mark", "CRLF", "capitals", "CR", "fenced", "web spaces", "Persian keys"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, tmp_path):
    text = CASE.read_text() + "[options]\nshared_lowest_pact = false\n"
    (tmp_path / "game.toml").write_bytes(saved(text))
    assert str(rk.load(tmp_path / "game.toml").state).lower() == str(rk.loads(text).state).lower()
    assert read_text(saved(text).decode()).differences() == []


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_another_encoding_is_told_to_be_saved_as_utf8(encoding, tmp_path):
    (tmp_path / "game.toml").write_text(HEAD.replace("Ana", "Zoe\u00e9"), encoding=encoding)
    with pytest.raises(rk.ScenarioError, match=r"game\.toml: .* choose UTF-8"):
        rk.load(tmp_path / "game.toml")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(rk.ScenarioError, match=r"nowhere\.toml: this file cannot be opened"):
        rk.load(tmp_path / "nowhere.toml")


def test_expectations_that_fail_are_listed():
    wrong = read_text(HEAD + 'moves = ["bet 10"]\n[expect]\nrefused = "fire.bet"\ncoals_left = 4')
    assert wrong.differences() == [("refused", "fire.bet", ""), ("coals_left", 4, 48)]


names = st.text(min_size=1, max_size=20).filter(str.strip)


@given(st.lists(names, min_size=2, max_size=4, unique_by=plain), st.text())
def test_any_names_and_title_come_back_whole(players, title):
    state = rk.start("fire", players, setup={"first": players[1]})
    match = rk.loads(Match(state, title=title).dumps())
    assert (match.state, match.title) == (state, title)


def test_a_deck_takes_a_word_processors_minus_and_leaves_its_title_as_typed():
    text = (FOLDER / "stand_in.toml").read_text("utf-8").replace("Stand-in", "۱ – ۲")
    deck = deck_in(text.replace("= -1", "= −1").replace("= -2", "= –2").encode(), "mine.toml")
    assert deck == shipped("stand_in") | {"title": "۱ – ۲ deck"}


def test_a_title_that_looks_like_a_setting_is_left_alone():
    assert rk.loads(HEAD + 'title = """\nx = TRUE"""').title == "x = TRUE"


@given(st.data())
def test_a_damaged_file_raises_only_our_own_error(data):
    text = CASE.read_text()
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text("[]{}=\"',.\n 019abc", max_size=4))
    with contextlib.suppress(rk.ScenarioError):
        match = rk.loads(text[:start] + patch + text[start + data.draw(st.integers(0, 9)) :])
        assert rk.loads(match.dumps()).state == match.state


RELEASED = [f"{game}-format-{number}" for game in games() for number in range(1, FORMAT + 1)]
RELEASED += [f"{game}-mid-round" for game in games()]


@pytest.mark.parametrize("name", [*RELEASED, "fire-house-rules", "for_sale-house-rules"])
def test_what_a_release_saved_opens_whole_for_ever(name):
    """Never change these files: a new format adds its own."""
    text = (CASES / "released" / f"{name}.toml").read_text("utf-8")
    scenario, saved = read_text(text), tomllib.loads(text)
    assert saved.pop("expect") == scenario.match.state.summary()
    if saved["game"] == "rummikub":
        saved["options"].setdefault("blocked", "fewest_tiles")
    assert tomllib.loads(scenario.match.dumps()) == saved | {"format": FORMAT}


def test_a_blocked_rummikub_game_keeps_the_rule_that_it_was_played_by():
    old = rk.load(CASES / "released" / "rummikub-blocked.toml")
    start = rk.start("rummikub", old.state.players, setup=old.origin.setup)
    new = rk.Match(start.play("pass").play("pass"))
    for match, scores in (old, [-9, 9]), (new, [34, -34]):
        assert match.state.summary()["scores"] == scores
        assert rk.loads(match.dumps()).state == match.state


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 8)), max_size=30), st.integers(0, 30))
def test_every_branch_comes_back_and_the_state_is_the_one_in_view(plays, in_view):
    def tree(node):
        return {move: tree(child) for move, child in node.children.items()}

    match = rk.loads('game = "chaos"')
    nodes = [match.root]
    for start, cell in plays:
        match.go_to(nodes[start % len(nodes)])
        if moves := match.state.moves():
            nodes.append(match.play(moves[cell]))
    match.go_to(nodes[in_view % len(nodes)])
    back = rk.loads(text := match.dumps())
    assert (tree(back.root), back.state, back.dumps()) == (tree(match.root), match.state, text)
    assert back.node.tip().state == match.node.tip().state
    assert text.startswith(f"format = {FORMAT}")
