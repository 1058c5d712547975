"""Orders in which to take the lessons, for three kinds of class."""

from typing import NamedTuple

from rules_kernel.text import Text, _


class Route(NamedTuple):
    name: Text
    core: tuple[int, ...]
    further: tuple[int, ...]  # for a class with time to spare


ROUTES = {
    "GCSE": Route(_("GCSE"), (1, 9, 2, 10, 11), (3, 5, 6, 4, 8, 12, 7)),
    "Common Core": Route(_("Common Core"), (1, 9, 2, 10, 5, 11, 3, 12, 4), (6, 8, 7)),
    "university": Route(_("First-year university"), (9, 11, 2, 10, 5, 3, 12, 4, 6, 7, 8), (1,)),
}
