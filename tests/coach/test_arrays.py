"""The coach restates the rules in NumPy, so here the two are held to the same results."""

import importlib
from itertools import pairwise
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules_kernel as rk
from benchmarks.coach_truth import played
from rules_kernel.chaos.analysis import boards
from rules_kernel.coach.network import Network, fitted, logistic
from rules_kernel.fire.analysis import rounds as fire
from rules_kernel.fire.pieces import COALS, FULL_OVEN
from rules_kernel.game import random_move
from rules_kernel.plague import rounds as plague
from rules_kernel.state import unheard

# The share of a whole refit to run, and the correlation that it reaches with a sound network.
REFITS = {"fire": (0.05, 0.995), "plague": (0.05, 0.993), "for_sale": (0.03, 0.97)}
REFITS |= {"chaos": (0.005, 0.9), "rummikub": (0.03, 0.9)}
few = settings(max_examples=8, derandomize=True, deadline=None)


@few
@given(st.integers())
def test_chaos_boards_explode_as_the_rules_do(seed):
    states = played("chaos", random_move, str(seed))[:60]
    for before, after in pairwise(states):
        cell = before.moves().index(after.history.move)
        found = boards.after_each_move(boards.board_of(before))[[cell]]
        assert (found == boards.board_of(after.but(turn=1 - before.turn))).all()
        assert boards.is_lost(found)[0] == (after.turn is None)


@few
@given(st.integers(), st.integers(2, 4), st.booleans())
def test_plague_rounds_allow_and_score_what_the_rules_do(seed, seats, any_time):
    rng, state = Random(seed), rk.start("plague", list("ABCD")[:seats], fortress_any_time=any_time)
    while state.turn == rk.CHANCE:
        state = state.after(rng.choice(state.moves()), unheard)
    table, places = plague.Rounds.of(state, [state.hands]), state.deck.places
    while state.round_number == 1:
        assert table.legal()[0] == sum(1 << places[card] for card in state.playable())
        assert state.deck.cards[table.by_rule_of_thumb(np.zeros((6, 1)))[0]] in state.playable()
        card = rng.choice(state.playable())
        table.play(np.array([places[card]]))
        state = state.after(f"play {card}", unheard)
    assert tuple(table.points[0]) == state.scores


@few
@given(st.integers())
def test_fire_rounds_pay_what_the_rules_do(seed):
    states = played("fire", rk.bots("fire")["simple"], str(seed))
    starts = [s for s in states if s.phase == "bet" and s.turn == s.first]
    for start, end in pairwise(starts):
        last = states[states.index(end) - 1]
        kept = [last.kept(seat) for seat in range(3)]
        if end.history.move == "coal devil":
            kept[last.drawer] = ()
        elif end.history.move != "stop":
            continue  # the oven ran out
        pacts = fire.pacts_for(np.array([start.chips]), start.track)
        assert tuple(np.flatnonzero(pacts)) == start.pacts
        parts = start.chips, last.bets(), [*map(sum, kept)], [*map(len, kept)]
        chips, *others = (np.array([part]) for part in parts)
        table = fire.Rounds(np.zeros((1, 7)), chips, pacts, *others, np.zeros(1, int))
        for seat in last.order():
            if not kept[seat]:
                table.meet_devil(seat, np.array([0]))
        assert tuple(table.finished(3, np.zeros(0))[0]) == end.chips


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 2**32), st.integers(2, 6))
def test_fire_rounds_draw_what_the_rules_would_from_the_same_luck(seed, seats):
    rng = np.random.default_rng(seed)
    chips, bets = rng.integers(15, 60, (1, seats)) * 10, rng.integers(1, 15, (1, seats)) * 10
    state = rk.start("fire", list("ABCDEF")[:seats], setup={"chips": chips[0].tolist()})
    for bet in bets[0]:
        state = state.play(f"bet {bet}").state
    pacts, luck = fire.pacts_for(chips, state.track), rng.random((1, seats, fire.LONGEST_TURN))
    oven = np.array([FULL_OVEN])
    table = fire.Rounds(oven, chips.copy(), pacts, bets, 0 * bets, 0 * bets, np.zeros(1, int))
    for seat in range(seats):
        left = int(oven.sum())
        table.draw(seat, luck, reaching=False)
        assert int(oven.sum()) < left
        # When to stop is the coach's own choice. Which coals come, and what they do, is not.
        for share in luck[0, seat, : left - int(oven.sum())]:
            coals = np.repeat(COALS, state.oven)
            coal = coals[int(share * len(coals))]
            state = state.play("draw").state.play(f"coal {coal or 'devil'}").state
        if coal:
            assert table.hauls[0, seat] == state.haul(seat)
            assert table.counts[0, seat] == len(state.kept(seat))
            state = state.play("stop").state
    assert tuple(table.finished(seats, luck)[0]) == state.chips


@pytest.mark.slow
@pytest.mark.parametrize("game", rk.games())
def test_the_stored_network_agrees_with_a_short_refit_on_todays_features(game, monkeypatch):
    (effort, least), seen, signals = REFITS[game], [], Network.signals
    monkeypatch.setattr(Network, "signals", lambda it, rows: seen.append(rows) or signals(it, rows))
    fresh = importlib.import_module(f"tools.refit_coach.{game}").refit(effort)
    monkeypatch.undo()
    assert [w.shape for w, _b in fresh.layers] == [w.shape for w, _b in fitted(game).layers]

    def chances(network):
        each = (
            network.shares(r) if r.ndim == 3 else logistic(network.scores(r)) for r in seen[-8:]
        )
        return np.concatenate([part.ravel() for part in each])

    agreement = np.corrcoef(chances(fresh), chances(fitted(game)))[0, 1]
    assert agreement > least
