import base64
import zlib
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules_kernel as rk
from rules_explorer.explorer.sharing import link_to, packed_in, unpacked

PAGE = "http://127.0.0.1:8866/voila/render/fire.ipynb?token=secret"


@pytest.mark.parametrize("game", rk.games())
@settings(max_examples=8, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6), moves=st.integers(0, 50))
def test_a_link_opens_the_position_that_it_was_made_from(game, seed, moves):
    match, rng = rk.Match(rk.start(game), seed), Random(seed)
    for _move in range(moves):
        if match.state.turn is not None:
            match.play(rng.choice(match.state.moves()))
    link = link_to(match, PAGE)
    assert f"/voila/render/{game}_play.ipynb?" in link
    assert "secret" not in link
    assert unpacked(packed_in(link)).state == match.state


@pytest.mark.parametrize("damaged", ["", "é", "not packed", "eNrLSM3JyQcABiwC"[:9]])
def test_a_damaged_link_says_so(damaged):
    with pytest.raises(rk.ScenarioError, match="damaged or cut short"):
        unpacked(damaged)


def test_a_link_that_unpacks_to_too_much_is_refused():
    with pytest.raises(rk.ScenarioError, match="This link"):
        unpacked(base64.urlsafe_b64encode(zlib.compress(b" " * 20_000_000)).decode())
