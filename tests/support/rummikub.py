import json
from functools import cache
from itertools import product

import rules_kernel as rk
from rules_kernel.rummikub.pieces import BOX, NUMBER, without
from tests.support.moves import CASES


def position(rack, *table, opened=True, rival=None, pool=None, **options):
    """Ana to move, against Ben."""
    rival = rival or without(BOX, " ".join([rack, *table]).split())[0]
    setup = {"racks": [rack, rival], "table": table, "opened": ["Ana", "Ben"][not opened :]}
    setup |= {} if pool is None else {"pool": pool}
    return rk.start("rummikub", ["Ana", "Ben"], setup=setup, **options)


@cache
def worth_by_trial(tiles):
    """A set's worth, or 0, found without the kernel: try every tile for each joker."""
    real = [tile for tile in tiles if tile != "J"]
    if len(tiles) < 3 or (len({t[0] for t in real}) > 1 and len({t[1:] for t in real}) > 1):
        return 0
    related = [tile for tile in NUMBER if tile[0] == real[0][0] or tile[1:] == real[0][1:]]
    best = 0
    for stand_ins in product(related, repeat=len(tiles) - len(real)):
        whole = [*real, *stand_ins]
        colours, numbers = {tile[0] for tile in whole}, sorted(NUMBER[tile] for tile in whole)
        is_run = len(colours) == 1 and numbers == list(range(numbers[0], numbers[0] + len(whole)))
        is_group = len(colours) == len(whole) and len(set(numbers)) == 1
        best = max(best, sum(numbers) * (is_run or is_group))
    return best


BEST_PLAYS = json.loads((CASES / "rummikub_best_plays.json").read_text())
