RULE_IDS = ["pig.turn", "pig.end"]
VARIANTS = [(2, {}), (2, {"goal": 20})]
CANDIDATES = ["roll", "hold", "die 3", "die 7"]


def check_conserved(before, event):
    assert sum(event.state.scores) - sum(before.scores) in (0, before.pot)
