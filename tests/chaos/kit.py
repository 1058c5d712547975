RULE_NAMES = "setup place explode fall_off chain overfull last_piece end"
RULE_IDS = [f"chaos.{name}" for name in RULE_NAMES.split()]
VARIANTS = [
    (2, {}),
    (2, {"size": 2, "up": "mover"}),
    (2, {"size": 4, "pieces": 30, "chain_order": "newest"}),
    (2, {"size": 9}),
]
CANDIDATES = ["place a1", "place d4", "place j1", "place a0", "place a10", "place", "b2", "pass"]


def check_conserved(before, event):
    assert owned(event.state) == owned(before)


def owned(state):
    on_board = "".join(state.stacks)
    return on_board.count("B") + state.hands[0], on_board.count("R") + state.hands[1]
