"""How our modules reach a browser, and what they say to the kernel."""

import json
import re
import shutil
import subprocess
from itertools import product
from typing import get_args, get_type_hints

import pytest

from rules_explorer.ui.page import messages
from rules_explorer.ui.page.scripts import asset, script, sources
from tests.support.moves import ROOT

PACKAGE = ROOT / "widgets" / "rules_explorer"
ENTRIES = "ui/page/widgets.js", "live/host/views.js", "serve/site/opening.js"
PLAIN = {
    *(f"ui/page/{n}.js" for n in ("leaving", "loader", "old_browsers")),
    "serve/site/search.js",
}


@pytest.mark.parametrize("entry", ENTRIES)
def test_a_module_comes_after_all_that_it_imports(entry):
    before = []
    for name, text in sources(entry).items():
        linked = re.findall('"rx:(.+?)"', text)
        assert set(linked) <= set(before)
        assert len(linked) == len(re.findall(r"(?m)^import |^export [{*].* from ", text)), name
        before.append(name)
    assert before[-1] == entry


def test_no_module_is_left_out():
    every = {path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.js")}
    assert every - PLAIN == {name for entry in ENTRIES for name in sources(entry)}


def test_data_cannot_end_its_script_element():
    assert script("ui/page/progress.js", "</script><!--").count("</") == 1


@pytest.mark.parametrize("way", ["FromBrowser", "ToBrowser"])
def test_both_sides_declare_the_same_messages(way):
    types = asset("ui/page/types.d.ts")
    written = "".join(re.search(rf"(?s)type {n} = (.*?);\n(?!  )", types)[1] for n in ("Kept", way))
    theirs = {
        tag: {"type", *re.findall(r"(\w+):", rest)}
        for tag, rest in re.findall(r'type: "(\w+)"(.*?)}', written)
    }
    hints = map(get_type_hints, get_args(getattr(messages, way)))
    assert theirs == {get_args(each["type"])[0]: set(each) for each in hints}


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_a_page_carries_on_only_when_the_server_was_lost_or_somebody_asks(tmp_path):
    for name, text in sources("ui/page/lost_server.js").items():
        (tmp_path / name.rpartition("/")[2]).write_text(text.replace("rx:ui/page", "."), "utf-8")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    states = "connecting", "well", "doubtful", "resting", "wanted", "lost", "returning"
    answers = "well", "cut off", "ended", "awaited", "shut out", "lost"
    cases = list(product(states, answers, range(1, 6), (False, True)))
    code = f"""import("./lost_server.js").then(({{ after }}) =>
        console.log(JSON.stringify({json.dumps(cases)}.map((each) => after(...each)))))"""
    said = subprocess.run(["node"], input=code, cwd=tmp_path, capture_output=True, text=True)
    for (state, answer, failures, is_back), then in zip(
        cases, json.loads(said.stdout), strict=True
    ):
        is_asked = (
            state == "lost"
            or is_back
            or answer == "awaited"
            or (state == "wanted" and failures > 3)
        )
        assert (then == "well") == (answer == "well")
        assert (then == "lost") == (answer == "lost" and (failures > 1 or state == "lost"))
        assert (then == "returning") == (answer not in ("well", "lost") and is_asked)
