"""The ways in which unseen cards can lie, given the suits that each hand is known to lack.

Cards that the same hands may hold are alike for counting, so they are counted as one heap.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import comb
from random import Random
from typing import NamedTuple

from rules_kernel.plague.pieces import Card, Cards, in_order

Counts = tuple[int, ...]
Holders = tuple[bool, ...]  # for each hand, whether it may hold a heap's cards


class Hand(NamedTuple):
    size: int
    lacks: frozenset[str] = frozenset()


def count(unseen: Sequence[Card], hands: Sequence[Hand]) -> int:
    """How many different ways there are to fill these hands. Any cards left over are not dealt."""
    heaps, room = _heaps(unseen, hands)
    return _ways(_shape(heaps), room)


def sample(unseen: Sequence[Card], hands: Sequence[Hand], rng: Random) -> list[Cards]:
    """One of those ways, each as likely as any other."""
    heaps, room = _heaps(unseen, hands)
    shape = _shape(heaps)
    dealt: list[list[Card]] = [[] for _hand in room]
    for place, heap in enumerate(heaps.values()):
        options, weights = zip(*_first_heap_shared(shape[place:], room), strict=True)
        room_left = rng.choices(options, weights)[0]
        rng.shuffle(heap)
        for hand, before, after in zip(dealt, room, room_left, strict=True):
            hand += [heap.pop() for _card in range(before - after)]
        room = room_left
    return [in_order(hand) for hand in dealt[: len(hands)]]


def _heaps(
    unseen: Sequence[Card], hands: Sequence[Hand]
) -> tuple[dict[Holders, list[Card]], Counts]:
    hands = [*hands, Hand(len(unseen) - sum(hand.size for hand in hands))]  # the undealt cards
    heaps: dict[Holders, list[Card]] = {}
    for card in unseen:
        heaps.setdefault(tuple(card.suit not in hand.lacks for hand in hands), []).append(card)
    return heaps, tuple(hand.size for hand in hands)


def _shape(heaps: dict[Holders, list[Card]]) -> tuple[tuple[int, Holders], ...]:
    return tuple((len(heap), holders) for holders, heap in heaps.items())


def _ways(heaps: tuple[tuple[int, Holders], ...], room: Counts) -> int:
    return sum(ways for _room, ways in _first_heap_shared(heaps, room)) if heaps else 1


@lru_cache(maxsize=20_000)
def _first_heap_shared(
    heaps: tuple[tuple[int, Holders], ...], room: Counts
) -> tuple[tuple[Counts, int], ...]:
    """Each way to share out the first heap: the room left, and how many whole deals begin so."""
    size, holders = heaps[0]
    options = []
    for shares in splits(size, tuple(n * may for n, may in zip(room, holders, strict=True))):
        room_left = tuple(n - share for n, share in zip(room, shares, strict=True))
        ways, left = _ways(heaps[1:], room_left), size
        for share in shares:
            ways, left = ways * comb(left, share), left - share
        options.append((room_left, ways))
    return tuple(options)


def splits(total: int, most: Counts) -> Iterator[Counts]:
    """Every way to write `total` as a sum with each part no larger than its limit."""
    if not most:
        if not total:
            yield ()
        return
    for part in range(max(0, total - sum(most[1:])), min(total, most[0]) + 1):
        for rest in splits(total - part, most[1:]):
            yield part, *rest
