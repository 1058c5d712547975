from pathlib import Path

from rules_kernel.rulebook import split_moves

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"


def after(state, moves):
    """The state after some moves, separated by commas."""
    for move in split_moves(moves):
        state = state.play(move).state
    return state


def events_of(state, moves):
    events = []
    for move in split_moves(moves):
        step = state.play(move)
        state = step.state
        events += step.events
    return events
