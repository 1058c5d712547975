"""Whatever is typed as a move, a scenario or a deck, only our own errors come out.

The readers of answers and class results are fuzzed in tests/course/test_results.py.
"""

import contextlib
import copy
import tomllib
from random import Random

import tomli_w
from hypothesis import given
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.files.scenario import read_text
from rules_kernel.game import find
from rules_kernel.match import Match
from rules_kernel.plague import load_deck
from tests.support.games import KITS, every_game, positions
from tests.support.moves import CASES, ROOT

DECK = (ROOT / "rules_kernel/plague/decks/example.toml").read_text("utf-8")
WORDS = st.sampled_from(
    [
        *"|J-.,{}²۵½ \n",
        "R4",
        "K13",
        "R0",
        "P99",
        "Priest",
        "Fortress",
        "BRB",
        "b2",
        "Ana",
        "10",
        "-1",
    ]
)
TEXTS = st.text(max_size=8) | st.lists(WORDS, max_size=8).map(" ".join) | WORDS
NUMBERS = st.sampled_from([-1, 0, 1, 2, 3, 4, 10, 30, 100, 10**6, 2**63]) | st.integers(0, 60)
VALUES = st.recursive(
    TEXTS | NUMBERS | st.booleans() | st.floats() | st.dates(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=8,
)


def mutated(data, tree, keys=()):
    """The same tables and lists, with one value somewhere replaced, added or taken out."""
    tree = place = copy.deepcopy(tree)
    while True:
        known = [*place, *keys] if isinstance(place, dict) else range(len(place))
        key = data.draw(st.sampled_from(known))
        inner = place.get(key) if isinstance(place, dict) else place[key]
        if not (isinstance(inner, dict | list) and inner and data.draw(st.integers(0, 4))):
            break
        place = inner
    if inner is not None and not data.draw(st.integers(0, 5)):
        del place[key]
    else:
        like = NUMBERS if type(inner) is int else TEXTS if isinstance(inner, str) else VALUES
        place[key] = data.draw(like | VALUES)
    return tree


def play_on(state):
    """A position that was accepted must be playable, printable and saveable."""
    rng = Random(1)
    for _move in range(12):
        assert str(state.view(0))
        assert bool(state.moves()) == (state.turn is not None)
        if state.moves():
            step = state.play(rng.choice(state.moves()))
            assert all(event.text() for event in step.events)
            state = step.state
    assert rk.loads(Match(state).dumps()).state == state


@every_game
@given(data=st.data())
def test_any_move_is_played_or_refused(game, data):
    state = data.draw(st.sampled_from(positions(game, 0)))
    verbs = st.sampled_from(sorted({move.partition(" ")[0] for move in KITS[game].CANDIDATES}))
    try:
        state.play(data.draw(VALUES | st.builds("{} {}".format, verbs, TEXTS | NUMBERS)))
    except rk.IllegalMove as refusal:
        find(game).rule(refusal.rule)
        str(refusal)


@every_game
@given(data=st.data())
def test_any_scenario_plays_or_is_refused(game, data):
    case = data.draw(st.sampled_from(sorted((CASES / game).glob("*.toml"))))
    tree = {"options": {}, "setup": {}} | tomllib.loads(case.read_text("utf-8"))
    section = data.draw(st.sampled_from(["", "options", "setup", "setup"]))
    if section:
        keys = find(game).options if section == "options" else find(game).setup_fields()
        tree |= {section: mutated(data, tree[section], keys), "moves": [], "expect": {}}
    else:
        tree = mutated(data, tree, ["seed", "title", "format", "deck"])
    try:
        scenario = read_text(tomli_w.dumps(tree))
    except rk.ScenarioError as error:
        assert "\n" not in str(error)  # noqa: PT017  (either outcome is right)
    else:
        scenario.differences()
        play_on(scenario.match.state)


@given(data=st.data())
def test_any_deck_plays_or_is_refused(data, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "deck.toml"
    keys = "card", "points", "name", "per_pile", "title"
    path.write_text(tomli_w.dumps(mutated(data, tomllib.loads(DECK), keys)), "utf-8")
    state = None
    with contextlib.suppress(rk.ScenarioError):
        state = rk.start("plague", deck=load_deck(path))
    if state:
        play_on(state)
