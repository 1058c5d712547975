"""Which puzzles a learner has met, and their own mistakes, which come back as puzzles."""

from dataclasses import asdict
from datetime import UTC, date, datetime, timedelta
from random import Random

from rules_explorer.ui.page.progress import in_this_language, progress
from rules_explorer.ui.page.store import Store, fingerprint
from rules_kernel import RulesError
from rules_kernel.coach.puzzles import IN_THE_SERIES, Puzzle, puzzles_of
from rules_kernel.coach.review import Decision
from rules_kernel.game import find
from rules_kernel.text import _

DAYS_UNTIL_AGAIN, MOST_WAITING = 3, 30


def today() -> date:
    """In UTC, so that everyone has the same puzzle of the day at the same time."""
    return datetime.now(UTC).date()


def name_of(puzzle: Puzzle) -> str:
    """What a puzzle is kept under. It does not depend on its place in the series."""
    return fingerprint(puzzle.setup, puzzle.options)


class PuzzleShelf:
    """Under puzzles/GAME/ are `met/…`, `again/…`, `missed` and `day`. progress.js reads some."""

    def __init__(self, store: Store, game: str) -> None:
        self.store, self.game, self.prefix = store, game, f"puzzles/{game}/"

    def met(self) -> dict[str, str]:
        """How each puzzle's first try went: "right" or "wrong"."""
        return self.store.under(f"{self.prefix}met/")

    def next_in_series(self) -> Puzzle:
        """The first new one, on a missed idea if possible. After the last, the oldest returns."""
        met, every = self.met(), puzzles_of(self.game)
        new = [one for one in every if name_of(one) not in met]
        in_series = (one for one in every[:IN_THE_SERIES] if name_of(one) not in met)
        if missed := self.store.get(f"{self.prefix}missed"):
            # If the series has none on that idea, the learner's own mistake serves.
            for one in (*in_series, *self.due(date.max)):
                if one.theme == missed:
                    return one
        oldest_first = list(met)
        return new[0] if new else min(every, key=lambda one: oldest_first.index(name_of(one)))

    def due(self, day: date) -> list[Puzzle]:
        found = []
        for name, kept in self.store.under(f"{self.prefix}again/").items():
            try:
                if kept["due"] <= day.isoformat() and (puzzle := Puzzle(**kept["puzzle"])).state:
                    found.append(puzzle)
            except (RulesError, KeyError, TypeError):
                self.store.set_aside(f"{self.prefix}again/{name}")
        return found

    def note(self, puzzle: Puzzle, is_right: bool, is_daily: bool) -> None:
        """Keep a first try. A puzzle that was missed comes back some days later."""
        name, met = name_of(puzzle), self.met()
        result = "right" if is_right or met.get(name) == "right" else "wrong"
        changes: dict[str, object] = {f"met/{name}": result}
        changes[f"again/{name}"] = None if is_right else _waiting(puzzle)
        if puzzle.theme == self.store.get(f"{self.prefix}missed"):
            changes["missed"] = None
        if is_daily:
            changes["day"] = today().isoformat()
        self._keep(changes)
        results = list(self.met().values())
        told = _("Puzzles solved: {n} of {tried}", n=results.count("right"), tried=len(results))
        notebook = in_this_language(f"{self.game}_puzzles.ipynb")
        self.store.keep(progress(notebook, find(self.game).title, told))

    def keep_mistakes(self, decisions: list[Decision]) -> str | None:
        """Put a review's mistakes by for later, and give the idea of the costliest that has one."""
        puzzles, met = list(map(_as_puzzle, decisions)), self.met()
        waiting = self.store.under(f"{self.prefix}again/")
        new = {name_of(one): one for one in puzzles if name_of(one) not in {*met, *waiting}}
        changes: dict[str, object] = {f"again/{name}": _waiting(one) for name, one in new.items()}
        too_many = max(0, len(waiting) + len(new) - MOST_WAITING)
        changes |= {f"again/{name}": None for name in list(waiting)[:too_many]}
        theme = next((one.theme for one in puzzles if one.theme), None)
        self._keep(changes | {"missed": theme})
        return theme

    def _keep(self, changes: dict[str, object]) -> None:
        self.store.keep({self.prefix + key: value for key, value in changes.items()})


def _waiting(puzzle: Puzzle) -> dict[str, object]:
    return {"due": (today() + timedelta(DAYS_UNTIL_AGAIN)).isoformat(), "puzzle": asdict(puzzle)}


def _as_puzzle(decision: Decision) -> Puzzle:
    """A choice between the two moves. Secrets are made up afresh, so that none is kept."""
    view, played, best = decision.view, decision.played, decision.best
    state, choices = view.sample(Random(0)), sorted([played, best])
    theme, options = decision.contrast.theme, dict(state.chosen_options)
    return Puzzle(
        state.game_id, state.players, state.as_setup(), best, played, theme, 1, choices, options
    )
