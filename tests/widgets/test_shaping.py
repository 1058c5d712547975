"""Persian for a painter that cannot join or order letters."""

import subprocess
import sys
import zipfile
from unicodedata import normalize

import bidi
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_explorer.drawing.shaping import CLOSES, OPENS, UNSEEN, as_painted
from rules_explorer.serve.site import wheels
from tests.support.driving import read_in


def unjoined(text):
    return normalize("NFKC", text)


@pytest.mark.parametrize(
    ("text", "painted"),
    [
        ("بن", "\ufee6\ufe91"),
        ("ب\N{ZERO WIDTH NON-JOINER}ن", "نب"),
        ("پیک", "\ufb8f\ufbff\ufb58"),
        ("لا", "\ufefb"),
        ("نهٔ", "\ufba5\ufee7"),
        ("(و) «د»", "«د» (و)"),
        (f"و {OPENS}-4{CLOSES}، {OPENS}R3 {OPENS}R4{CLOSES}{CLOSES} 25", "25 R3 R4 ،-4 و"),
        (f"{OPENS}R3 R4{CLOSES}", "R3 R4"),
    ],
)
def test_letters_are_joined_and_set_from_the_left(text, painted):
    with read_in("fa"):
        assert as_painted(text) == painted


def test_a_persian_name_in_an_english_sentence():
    assert unjoined(as_painted("Ana and سارا win")) == "Ana and اراس win"


WORDS = ["زغال", "مهره", "Jo", "12", "،", ":", f"{OPENS}-4{CLOSES}", f"{OPENS}R3 R4{CLOSES}"]


@given(st.lists(st.sampled_from(WORDS), max_size=8))
def test_the_order_is_that_of_an_algorithm_that_knows_isolates(words):
    text = " ".join(["و", *words])
    with read_in("fa"):
        assert unjoined(as_painted(text)) == UNSEEN.sub("", bidi.get_display(text, base_dir="R"))


@given(st.text(st.characters() | st.sampled_from("بنِ\u200d\u202b\u202c\u2066\u2067\u2068\u2069")))
def test_any_name_can_be_painted(name):
    with read_in("fa"):
        painted = as_painted(f"و {name}")
    assert "و" in painted
    assert not UNSEEN.search(painted)


def test_the_sites_wheels_shape_persian_with_nothing_compiled(tmp_path):
    for name in "python-bidi", "arabic-reshaper":
        assert name in wheels.needs()[0]
        with zipfile.ZipFile(wheels.pack(tmp_path, name, "1", wheels.contents(name))) as wheel:
            wheel.extractall(tmp_path)
    shape = (
        "from arabic_reshaper import reshape\n"
        "from bidi.algorithm import get_display\n"
        "assert get_display(reshape('\\u0628\\u0646')) == '\\ufee6\\ufe91'"
    )
    assert subprocess.run([sys.executable, "-S", "-E", "-c", shape], cwd=tmp_path).returncode == 0
