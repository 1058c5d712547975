"""Seeded games to test with. Each game describes itself in tests/<game>/kit.py:

RULE_IDS                   the rules it must have
VARIANTS                   (player count, options) pairs, covering every count and option
CANDIDATES                 moves to try everywhere, legal or not
check_conserved(a, event)  asserts that no piece appeared or vanished between state a and the event
other_secrets(state, seat, rng)  the same state with different secrets, as far as seat knows;
                           left out if the game has none
"""

import importlib
from functools import cache
from random import Random

import pytest

import rules_kernel as rk
from rules_kernel.game import find, games
from rules_kernel.match import Match

NAMES = ["Ana", "Ben", "Cy", "Dara", "Eli", "Fay"]
LONGEST_WALK = 400
POSITIONS_CHECKED = 25
KITS = {game: importlib.import_module(f"tests.{game}.kit") for game in games()}
VARIANTS = [(game, number) for game, kit in KITS.items() for number in range(len(kit.VARIANTS))]
every_game = pytest.mark.parametrize("game", KITS)
every_variant = pytest.mark.parametrize(("game", "number"), VARIANTS)


@cache
def walk(game, number):
    """A seeded game of random and sensible moves mixed, so that it wanders but also ends."""
    count, options = KITS[game].VARIANTS[number]
    match = Match(rk.start(game, NAMES[:count], **options), seed=number)
    rng, bots = Random(number), rk.bots(game)
    while match.state.turn is not None and match.node.move_count < LONGEST_WALK:
        if match.state.turn == rk.CHANCE:
            match.roll()
        else:
            bot = bots[rng.choice(["random", "simple", "simple"])]
            match.play(bot(match.state.view(match.state.turn), rng))
    return match


def positions(game, number):
    states = [node.state for node in walk(game, number).node.ancestry()]
    return [states[0], *Random(0).sample(states, min(len(states), POSITIONS_CHECKED))]


def other_secrets(game, state, seat, rng):
    return KITS[game].other_secrets(state, seat, rng) if find(game).has_secrets else state
