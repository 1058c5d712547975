"""Every speed mark, beside its peer in the same run. docs/performance.md has the figures.

pip install -e ".[test,benchmarks]"
python -m benchmarks [PART...]    (all the parts if none is named)
"""

import importlib
import sys

from benchmarks.marks import Mark

PARTS = ["playouts", "odds", "scaling", "latency", "arrival", "lessons", "endurance", "live_class"]
PARTS += ["busy_room", "term", "cluster", "own_games"]
VERDICTS = {True: "yes", False: "**no**", None: ""}


def main(parts: list[str]) -> int:
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()}; the parts are {', '.join(PARTS)}.")
    print("|", " | ".join(Mark._fields), "|\n" + "|---" * len(Mark._fields) + "|")
    missed = 0
    for part in parts or PARTS:
        for *cells, met in importlib.import_module(f"benchmarks.{part}").marks():
            print("|", " | ".join([*cells, VERDICTS[met]]), "|", flush=True)
            missed += met is False
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
