"""python -m tools.refit_coach [GAME...]    (all five if none is named)"""

import importlib
import sys
import time

from rules_kernel.game import find, games
from tools.refit_coach.fitting import store

for game in [find(name).id for name in sys.argv[1:]] or games():
    began, recipe = time.process_time(), importlib.import_module(f"tools.refit_coach.{game}")
    store(game, recipe.refit(effort=1))
    if game == "rummikub":
        store(game, recipe.refit_points(effort=1), "points")
    print(f"{game}: {time.process_time() - began:.0f} s", flush=True)
