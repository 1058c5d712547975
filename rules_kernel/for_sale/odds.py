"""Exact odds for For Sale: what is a property worth?

`rivals` has one list for each rival: the properties they are known to own. `gone` lists cheques
that have already been turned up. Rank 1 is the highest property in a sale. `deck` lists
all the cheques, if a house rule has changed them.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from math import comb

from rules_kernel.errors import ScenarioError
from rules_kernel.fields import Numbers, listed, whole_number, wrong
from rules_kernel.for_sale.pieces import (
    CHEQUES,
    LARGEST_CHEQUE,
    MOST_CHEQUES,
    MOST_ROUNDS,
    PROPERTIES,
    Cards,
    left_after,
)
from rules_kernel.for_sale.setup import check_in_deck
from rules_kernel.stats.chances import mean
from rules_kernel.text import _

__all__ = ["cheque_at_rank", "expected_cheque", "mean", "payoffs", "rank_chances"]

Rivals = Sequence[Sequence[int]]
DECK = Numbers(_("Cheques in the deck"), low=0, high=LARGEST_CHEQUE, most=MOST_CHEQUES)


def rank_chances(
    card: int, rivals: Rivals, each: int = 0, mine: Sequence[int] = ()
) -> dict[int, Fraction]:
    """The chance of each rank in a sale, if every rival lays down a property at random.

    A rival with fewer than `each` first gets more, at random from those that nobody is known to
    own. `mine` are my other properties.
    """
    each = whole_number(each, "each", 0, MOST_ROUNDS)
    unknown = left_after(PROPERTIES, _owned([card, *listed(mine, "mine")], rivals, each))
    above = sum(other > card for other in unknown)

    # How many rivals lay down a known higher property, and how many an unknown one.
    cases: Mapping[tuple[int, int], Fraction] = {(0, 0): Fraction(1)}
    for hand in rivals:
        beats, to_buy = sum(other > card for other in hand), max(0, each - len(hand))
        grown: dict[tuple[int, int], Fraction] = {}
        for (higher, drawn), chance in cases.items():
            outcomes = (higher + 1, drawn), (higher, drawn), (higher, drawn + 1)
            for case, ways in zip(outcomes, (beats, len(hand) - beats, to_buy), strict=True):
                if ways:
                    grown[case] = grown.get(case, 0) + chance * ways / (len(hand) + to_buy)
        cases = grown

    ranks = dict.fromkeys(range(1, len(rivals) + 2), Fraction(0))
    for (higher, drawn), chance in cases.items():
        for more in range(drawn + 1):
            ways = comb(above, more) * comb(len(unknown) - above, drawn - more)
            ranks[1 + higher + more] += chance * ways / comb(len(unknown), drawn)
    return ranks


def cheque_at_rank(
    rank: int, player_count: int, gone: Sequence[int] = (), deck: Sequence[int] = CHEQUES
) -> dict[int, Fraction]:
    """The chance of each value for the cheque that goes to this rank in the next sale."""
    player_count = whole_number(player_count, "player_count", 3, 6)
    rank = whole_number(rank, "rank", 1, player_count)
    gone = _cheques(gone, "gone", deck)
    if len(left := left_after(tuple(deck), gone)) < player_count:
        raise ScenarioError(_("gone: too few cheques are left for another sale."))
    return _cheque_at_rank(rank, player_count, left)


def expected_cheque(
    card: int,
    rivals: Rivals,
    each: int = 0,
    gone: Sequence[int] = (),
    mine: Sequence[int] = (),
    deck: Sequence[int] = CHEQUES,
) -> Fraction:
    """What a property earns on average, if it is sold without a look at the cheques."""
    ranks = rank_chances(card, rivals, each, mine)
    return sum(
        (
            chance * mean(cheque_at_rank(rank, len(ranks), gone, deck))
            for rank, chance in ranks.items()
        ),
        Fraction(0),
    )


def payoffs(
    mine: Sequence[int], rivals: Rivals, cheques: Sequence[int], deck: Sequence[int] = CHEQUES
) -> dict[int, dict[int, Fraction]]:
    """For each of my properties, the chance of each cheque on the table, highest first."""
    _owned(mine, rivals, 0)
    table = sorted(_cheques(cheques, "cheques", deck), reverse=True)
    if len(table) != len(rivals) + 1:
        reason = _("{count} players need {count} cheques, one each, and there are {given}.")
        raise ScenarioError(reason.fill(count=len(rivals) + 1, given=len(cheques)))
    rows = {card: dict.fromkeys(table, Fraction(0)) for card in sorted(mine)}
    for card, row in rows.items():
        for rank, chance in rank_chances(card, rivals).items():
            row[table[rank - 1]] += chance
    return rows


@lru_cache(maxsize=256)
def mean_cheques(player_count: int, deck: Cards) -> tuple[float, ...]:
    """The average cheque at each rank, for bots, which need speed more than fractions."""
    ranks = range(1, player_count + 1)
    return tuple(float(mean(_cheque_at_rank(rank, player_count, deck))) for rank in ranks)


def _cheque_at_rank(rank: int, player_count: int, deck: Cards) -> dict[int, Fraction]:
    # With the deck in order, a cheque has this rank when rank - 1 come from above it.
    ways: Counter[int] = Counter()
    for below, cheque in enumerate(deck):
        ways[cheque] += comb(len(deck) - below - 1, rank - 1) * comb(below, player_count - rank)
    return {cheque: Fraction(n, comb(len(deck), player_count)) for cheque, n in ways.items() if n}


def _cheques(given: object, place: str, deck: Sequence[int]) -> list[int]:
    deck = CHEQUES if deck is CHEQUES else tuple(DECK.read(deck, "deck", ()))
    cheques = [whole_number(cheque, place, 0, max(deck)) for cheque in listed(given, place)]
    check_in_deck(cheques, deck, place)
    return cheques


def _owned(mine: Sequence[int], rivals: Rivals, each: int) -> list[int]:
    """Everyone's properties together, once it is sure that they could be real."""
    if not 2 <= len(listed(rivals, "rivals")) <= 5:
        raise wrong("rivals", _("2 to 5 lists, one for each rival"), rivals)
    hands = [listed(mine, "mine"), *(listed(hand, "rivals") for hand in rivals)]
    owned = [whole_number(card, _("a property"), 1, 30) for card in chain(*hands)]
    check_in_deck(owned, PROPERTIES, "properties")
    if not each and not all(rivals):
        raise ScenarioError(
            _("rivals: each rival needs a property to sell, owned or still to buy.")
        )
    if len(owned) + sum(max(0, each - len(hand)) for hand in rivals) > len(PROPERTIES):
        raise ScenarioError(_("each: the box has too few properties for that many each."))
    return owned
