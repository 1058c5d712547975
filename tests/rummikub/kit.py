from collections import Counter

from rules_kernel.rummikub.pieces import BOX, in_order, tiles_on
from rules_kernel.rummikub.rules import reading

RULE_NAMES = "setup set opening lay harvest joker draw time_limit end blocked"
RULE_IDS = [f"rummikub.{name}" for name in RULE_NAMES.split()]
VARIANTS = [
    (2, {}),
    (3, {"rack": 16, "opening_sets": "one", "blocked": "lowest_value"}),
    (4, {"opening": 10, "games": 2}),
]
CANDIDATES = [
    *("draw", "pass", "draw 2", "tile R5", "tile J", "tile R14", "tile", "lay", "lay |"),
    *("lay R1 R2", "lay R12 R13 R1", "lay J J J", "lay R5 R5 R5", "lay G1 G2 G3"),
]


def check_conserved(before, event):
    after = event.state
    everywhere = after.pool + tiles_on(after.racks + after.table + after.shown)
    assert in_order(everywhere) == BOX
    assert sum(after.scores) == 0
    assert all(map(reading, after.table))
    if after.game_number == before.game_number:
        assert Counter(tiles_on(before.table)) <= Counter(tiles_on(after.table))


def other_secrets(state, seat, rng):
    if state.phase == "end":
        return state
    others = [rack for owner, rack in enumerate(state.racks) if owner != seat]
    hidden = list(state.pool + tiles_on(others))
    rng.shuffle(hidden)
    racks = tuple(
        rack if owner == seat else in_order(hidden.pop() for _tile in rack)
        for owner, rack in enumerate(state.racks)
    )
    return state.but(racks=racks, pool=in_order(hidden))
