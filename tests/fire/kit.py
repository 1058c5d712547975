from rules_kernel.fire.pieces import COALS, Payment

RULE_NAMES = """setup oven phases bet draw devil empty_oven bet_result double bonus_value
bonus_pieces track pact pact_payment refill end"""
RULE_IDS = [f"fire.{name}" for name in RULE_NAMES.split()]
VARIANTS = [
    (2, {}),
    (3, {"goal": 500}),
    (4, {"refill_at": 0, "goal": 800}),
    (5, {"shared_lowest_pact": False, "refill_at": 48}),
    (6, {"track": [100, 110, 400], "goal": 700}),
    (3, {"oven": {"100": 10, "25": 70, "devil": 20}, "double_pay": False, "goal": 900}),
    (2, {"oven": {"50": 3, "devil": 1}, "haul_bonus": 0, "coals_bonus": 120, "pact_price": 200}),
]
CANDIDATES = [
    *("bet 0", "bet 15", "bet -10", "bet 210", "bet 99990", "bet", "bet ten", "bet 10 20"),
    *("draw", "stop", "draw 2", "coal 100", "coal devil", "coal 30", "coal"),
]


def check_conserved(before, event):
    after = event.state
    chips = list(before.chips)
    if isinstance(event.detail, Payment):
        payer, payee, amount = event.detail
        for seat, change in (payer, -amount), (payee, amount):
            if seat is not None:
                chips[seat] += change
    assert list(after.chips) == chips
    for owned, (low, high) in zip(after.chips, after.ranges, strict=True):
        assert 0 <= low <= owned <= (owned if high is None else high)

    if event.rule == "fire.refill":
        assert after.oven == after.full_oven
    elif after.round_number != before.round_number:
        assert after.oven == before.oven
    else:
        assert _in_play(after) == _in_play(before)


def _in_play(state):
    drawn = [coal for coals in state.coals for coal in coals]
    return [left + drawn.count(coal) for coal, left in zip(COALS, state.oven, strict=True)]


def other_secrets(state, seat, rng):
    chips, stakes = list(state.chips), list(state.stakes)
    for other in range(len(chips)):
        if other == seat or state.turn is None:
            continue
        if other not in state.pacts:
            chips[other] += 10
        if state.phase == "bet" and stakes[other] is not None:
            stakes[other] = rng.randrange(0, chips[other] + 1, 10)
    return state.but(chips=tuple(chips), stakes=tuple(stakes))
