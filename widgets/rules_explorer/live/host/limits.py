"""How often anyone may do something."""

import time
from collections.abc import Hashable
from dataclasses import dataclass, field


@dataclass
class Allowance:
    """`most` at once, growing back over `seconds`. Each key has its own."""

    most: int
    seconds: float
    _whole_at: dict[Hashable, float] = field(default_factory=dict)

    def is_spent(self, key: Hashable = None) -> bool:
        wait = self._whole_at.get(key, 0) - time.monotonic()
        return wait > self.seconds * (1 - 1 / self.most)

    def take(self, key: Hashable = None) -> bool:
        if self.is_spent(key):
            return False
        now = time.monotonic()
        self._whole_at = {other: at for other, at in self._whole_at.items() if at > now}
        self._whole_at[key] = self._whole_at.get(key, now) + self.seconds / self.most
        return True
