"""How far a simulated share or mean may be from the true one."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev

Z_95 = NormalDist().inv_cdf(0.975)


def wilson(successes: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sensible for shares near 0 or 1."""
    spread = Z_95 * sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    centre, scale = successes + Z_95**2 / 2, trials + Z_95**2
    share = successes / trials  # rounding must not push the share outside its own interval
    return max(0, min(share, (centre - spread) / scale)), min(
        1, max(share, (centre + spread) / scale)
    )


def mean_and_margin(results: Sequence[float]) -> tuple[float, float]:
    """The true average is within the margin of the mean, with 95% confidence."""
    return fmean(results), Z_95 * stdev(results) / sqrt(len(results))
