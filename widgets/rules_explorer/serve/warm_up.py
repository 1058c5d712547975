"""What a spare kernel imports while it waits for a page. It makes no widget and reads no work."""

import gc
import importlib
import pkgutil

for room in map(importlib.import_module, ["rules_explorer.games", "rules_explorer.course"]):
    for module in pkgutil.walk_packages(room.__path__, f"{room.__name__}."):
        importlib.import_module(module.name)
gc.freeze()  # or a collection would search all of this while the page opens
