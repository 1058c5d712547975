from itertools import chain

from rules_kernel.plague.pieces import HAND_SIZES

RULE_NAMES = """deck deal lead follow plague_led priest cure fortress trick top_card score
abilities end"""
RULE_IDS = [f"plague.{name}" for name in RULE_NAMES.split()]
VARIANTS = [
    (2, {}),
    (3, {"win_by": "points"}),
    (4, {}),
    (2, {"win_by": "points", "fortress_any_time": True}),
    (3, {"deck": "example"}),
    (4, {"deck": "example", "fortress_any_time": True}),
]
CANDIDATES = [
    *(
        f"play {card}"
        for card in ["R1", "R7", "G4", "B10", "P1", "P4", "Priest", "Fortress", "R11", "Y2", "4"]
    ),
    *("play", "card", "card R1", "card Priest", "card P9", "play R1 R2"),
]


def check_conserved(before, event):
    state = event.state
    cards = [*chain(*state.hands), *state.trick, *state.fallen]
    assert len(set(cards)) == len(cards)
    assert set(cards) <= set(state.deck.cards)
    assert set(chain(*state.piles)) <= set(state.fallen)
    if state.phase != "deal":
        assert len(cards) == len(state.players) * HAND_SIZES[len(state.players)]
    if state.phase in ("trick", "score"):
        piles = sum(map(len, state.piles)) + bool(state.cured)
        assert piles * len(state.players) == len(state.fallen)
    for hand, lacks in zip(state.hands, state.lacks, strict=True):
        assert lacks.isdisjoint(card.suit for card in hand)


def other_secrets(state, seat, rng):
    others = [other for other in range(len(state.players)) if other != seat]
    cards = [*state.unseen_cards(), *chain(*(state.hands[other] for other in others))]
    rng.shuffle(cards)
    hands = list(state.hands)
    for other in others:
        hands[other] = tuple(cards.pop() for _card in hands[other])
    return state.but(hands=tuple(hands))
