"""How far a simulated share may be from the true chance."""

from math import sqrt
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


def wilson(successes: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sensible for shares near 0 or 1."""
    spread = Z_95 * sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    centre, scale = successes + Z_95**2 / 2, trials + Z_95**2
    share = successes / trials  # rounding must not push the share outside its own interval
    return max(0, min(share, (centre - spread) / scale)), min(
        1, max(share, (centre + spread) / scale)
    )
