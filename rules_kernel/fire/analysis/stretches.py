"""The chance that several players in a row all miss one target.

Lay the shuffled coals in a line. The devils cut it into stretches, and a player who goes for the
target fails exactly when their stretch is worth less than it. So we count the ways in which the
first stretches all fall short. Arrays have one axis for each kind of coal, and are indexed by how
many of it have been drawn; joining two stretches is then a convolution, done by FFT.
"""

from functools import lru_cache, reduce
from math import factorial, perm, prod
from operator import iadd, sub

import numpy as np
from numpy.typing import NDArray

from rules_kernel.errors import RulesError
from rules_kernel.fire.pieces import COALS, Oven, worth_of
from rules_kernel.text import _

MOST_HANDFULS = 300_000  # a full oven has 96,000; this keeps the FFT under a gigabyte

Table = NDArray[np.float64]
Spectrum = NDArray[np.complex128]


@lru_cache(maxsize=256)
def all_fall_short(oven: Oven, target: int, player_count: int) -> float:
    if target == 0 or target > worth_of(oven):
        return float(target > 0)
    counts, coals = zip(*sorted(zip(oven[:-1], COALS, strict=False)), strict=True)  # rarest first
    devils, total = oven[-1], sum(oven)
    shape = tuple(count + 1 for count in counts)
    if prod(shape) > MOST_HANDFULS:
        reason = _("oven: it allows {count:,} different handfuls, and the limit is {most:,}.")
        raise RulesError(reason.fill(count=prod(shape), most=MOST_HANDFULS))
    drawn = np.indices(shape, sparse=True)
    size = sum(drawn)
    worth = sum(coal * taken for coal, taken in zip(coals, drawn, strict=True))

    # Each coal is weighted by its share of the oven, and the weight is taken out again below.
    # That keeps all entries of a like size, which the FFT needs to be accurate.
    orders = np.array([float(factorial(n)) for n in range(total + 1)])[size]
    picks = np.ones(shape)
    for count, taken in zip(counts, drawn, strict=True):
        share = count / total
        orders = orders * np.array([share**n / factorial(n) for n in range(count + 1)])[taken]
        picks = picks * np.array([perm(count, n) / share**n for n in range(count + 1)])[taken]

    stretches = min(player_count, devils + 1)
    joined = _repeated(np.where(worth < target, orders, 0.0), stretches)
    if player_count > devils:  # the last stretch ends with the oven, not with a devil
        chance = joined.flat[-1] * picks.flat[-1] / perm(total, total - devils)
    else:
        sizes = range(sum(counts) + 1)
        ends = np.array([perm(devils, stretches) / perm(total, n + stretches) for n in sizes])
        chance = np.sum(joined * picks * ends[size])
    return float(np.clip(chance, 0, 1))


def _repeated(stretch: Table, times: int) -> Table:
    if times == 1:
        return stretch
    half = _repeated(stretch, times // 2)
    doubled = _joined(half, half)
    return _joined(doubled, stretch) if times % 2 else doubled


def _joined(first: Table, second: Table) -> Table:
    """The convolution, without the handfuls that need more coals than there are."""
    # The rare coals' axes are short and mostly empty, so only the other axes are transformed.
    # Padding those keeps the FFT's wrap-around out of the part that is kept.
    rare, common = first.shape[: first.ndim // 2], first.shape[first.ndim // 2 :]
    padded, axes = [2 * length for length in common], range(-len(common), 0)

    def spectra(table: Table) -> dict[tuple[int, ...], Spectrum]:
        held = (taken for taken in np.ndindex(rare) if table[taken].any())
        return {taken: np.fft.rfftn(table[taken], padded, axes) for taken in held}

    ones = spectra(first)
    others = ones if second is first else spectra(second)
    joined = np.zeros_like(first)
    for both in np.ndindex(rare):
        splits = ((taken, tuple(map(sub, both, taken))) for taken in ones)
        if pairs := [(ones[taken], others[rest]) for taken, rest in splits if rest in others]:
            spectrum = reduce(iadd, (one * other for one, other in pairs))
            # Cutting after each axis leaves less to transform along the next.
            for axis in axes[:-1]:
                spectrum = np.fft.ifft(spectrum, axis=axis).take(range(common[axis]), axis)
            joined[both] = np.fft.irfft(spectrum, padded[-1])[..., : common[-1]]
    return joined
