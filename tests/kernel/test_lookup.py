"""The rule search, on players' questions and on anything else that can be typed."""

import json
import shutil
import subprocess
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_kernel import languages, text
from rules_kernel.game import find
from rules_kernel.lookup import Index
from tests.support.disputes import Asked, is_right, questions
from tests.support.games import KITS, every_game

INDEXES = {game: Index(find(game).rulebook, find(game).all_options({})) for game in KITS}
ODD = ["", "?", "constructor __proto__", "jokr", "explo", "۰۳۰", "كشيش", "1" * 40, "two " * 30]
ODD += ["do I have to play if I can", "what happens if I do", "can I", "آیا باید بازی کنم"]


@every_game
@pytest.mark.parametrize("language", ["en", "fa"])
def test_nine_questions_in_ten_find_their_rule_or_that_there_is_none(game, language):
    asked = [q for name in ("questions", "second") for q in questions(name)]
    verdicts = [is_right(q) for q in asked if (q.language, q.game) == (language, game)]
    assert sum(verdicts) >= 0.9 * len(verdicts) > 0


@pytest.mark.parametrize(
    ("game", "question", "rules"),
    [
        ("rummikub", "time limit", {"rummikub.time_limit"}),
        ("rummikub", "penalty", {"rummikub.time_limit"}),
        ("fire", "time limit", set()),
        ("chaos", "penalty", set()),
        ("fire", "can I look at other players' money", {"fire.pact"}),
        ("for_sale", "can I look at other players' money", set()),
        ("rummikub", "jokr", {"rummikub.joker"}),
        ("chaos", "explo", {"chaos.explode"}),
        ("rummikub", "do I have to play if I can", {"rummikub.draw"}),
        ("plague", "must I play it?", {"plague.follow"}),
        ("fire", "what happens if I do", set()),
    ],
)
def test_a_few_words_get_the_rule_or_a_doubt(game, question, rules):
    assert is_right(Asked("en", game, question, rules))


@every_game
@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_rule_is_found_by_its_title(game, language):
    with text.read_by(text.Reader()):
        languages.use(language)
        titles = {rule.id: str(rule.title) for rule in find(game).rulebook}
    for rule, title in titles.items():
        assert is_right(Asked(language, game, title, {rule})), title


@given(st.sampled_from(list(KITS)), st.text(max_size=60))
def test_anything_can_be_asked_in_any_case(game, question):
    found = INDEXES[game].find(question)
    assert len(set(found.rules)) == len(found.rules) <= len(find(game).rulebook)
    assert found.rules or not found.answers
    assert found == INDEXES[game].find(f" {question.casefold()}?")


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@every_game
@pytest.mark.parametrize("language", ["en", "fa"])
def test_the_plain_pages_script_gives_the_same_answers(game, language):
    sets = (questions(name) for name in ("questions", "second", "held_out"))
    asked = [q.question for each in sets for q in each if q.language == language] + ODD
    with text.read_by(text.Reader()):
        languages.use(language)
        index = Index(find(game).rulebook, find(game).all_options({}))
    script = files("rules_explorer.serve.site").joinpath("search.js").read_text("utf-8")
    script += f"const found = {json.dumps(asked)}.map(searcher({json.dumps(index.as_data())}));"
    script += "console.log(JSON.stringify(found.map(Object.values)));"
    said = subprocess.run(["node"], input=script.encode(), capture_output=True, check=True).stdout
    assert json.loads(said) == [list(index.find(question)) for question in asked]
