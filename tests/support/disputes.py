"""Players' questions, and how the rule search does on them: python -m tests.support.disputes"""

from collections import Counter
from typing import NamedTuple

from rules_kernel import languages, text
from rules_kernel.game import find
from rules_kernel.lookup import MOST_OFFERED, Index
from tests.support.moves import CASES


class Asked(NamedTuple):
    language: str
    game: str
    question: str
    rules: set[str]  # any of which answers it; empty if no rule does


def questions(name):
    for line in (CASES / "disputes" / f"{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            language, game = line.strip("[]").split()
        elif line and not line.startswith("#"):
            question, rules = line.split(" | ")
            yield Asked(
                language, game, question, {f"{game}.{r}" for r in rules.split() if r != "-"}
            )


def look_up(asked):
    game = find(asked.game)
    with text.read_by(text.Reader()):
        languages.use(asked.language)
        return Index(game.rulebook, game.all_options({})).find(asked.question)


def is_right(asked):
    """A right rule under "no rule seems to say" counts as a miss."""
    found = look_up(asked)
    if not asked.rules:
        return not found.answers
    return found.answers and not asked.rules.isdisjoint(found.rules[:MOST_OFFERED])


if __name__ == "__main__":
    for name in sorted(path.stem for path in (CASES / "disputes").glob("*.txt")):
        right, count = Counter(), Counter()
        for asked in questions(name):
            kind = asked.language, "a rule answers" if asked.rules else "none does"
            count[kind] += 1
            right[kind] += is_right(asked)
            if not is_right(asked):
                found = look_up(asked)
                print("  missed:", asked.question, found.rules[:MOST_OFFERED], found.answers)
        for kind in count:
            print(name, *kind, f"{right[kind]}/{count[kind]}", sep=" | ")
