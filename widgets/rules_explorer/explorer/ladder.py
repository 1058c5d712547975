"""A learner's path through one game: their record against each rival, and what to do next."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from rules_explorer.explorer.puzzle_shelf import PuzzleShelf
from rules_explorer.explorer.rivals import RIVALS
from rules_explorer.explorer.table_view import TableView
from rules_explorer.ui.controls import column, html, mark, row, show
from rules_explorer.ui.page.line import element
from rules_explorer.ui.page.store import fingerprint
from rules_explorer.ui.undo import ONCE
from rules_kernel.coach.ideas import ideas_of
from rules_kernel.coach.review import Review
from rules_kernel.game import bots
from rules_kernel.match import PERSON, Match
from rules_kernel.text import Text, _

CARD = Markup("{}<p><b>{}</b><span>{}</span><span>{}</span></p>")


class Ladder:
    """Each finished game is one entry under record/GAME/, so that none is ever counted twice."""

    def __init__(self, view: TableView, challenge: Callable[[str], None]) -> None:
        self.view, self.table, game = view, view.table, view.game.id
        self.prefix, self.shelf = f"record/{game}/", PuzzleShelf(view.store, game)
        self.rungs = [name for name in RIVALS if name in bots(game)]
        self.cards = {name: html(css="rx-rival") for name in self.rungs}
        play = _("Play {name}")
        self.rivals = {
            name: column(
                [
                    card,
                    view.button(
                        play.fill(name=RIVALS[name].name), partial(challenge, name), css=ONCE
                    ),
                ]
            )
            for name, card in self.cards.items()
        }
        self.widget = row(list(self.rivals.values()), "rx-ladder")
        self.onward = view.button(
            "", lambda: challenge(self.next_rival() or ""), css=f"rx-primary {ONCE}"
        )
        self.puzzle = html(css="rx-way")
        self._in_play: Match | None = None
        self._reviewed: Review | None = None
        self._missed: tuple[object, str | None] = None, None  # a game, and the idea missed in it

    def rival(self) -> str | None:
        """The bot in all the other seats, if one person plays against a single kind."""
        seats = Counter(self.table.match.seats)
        others = [name for name in seats if name != PERSON]
        is_match = seats[PERSON] == len(others) == 1 and others[0] in self.rungs
        return others[0] if is_match else None

    def has_won(self) -> bool | None:
        """None until the board shows the end of a fair game against a rival."""
        return None if self.table.pending else self._result()

    def _result(self) -> bool | None:
        table, match = self.table, self.table.match
        is_fair = self.rival() and match.origin and not match.origin.setup and not table.study
        is_over = match.state.turn is None
        return table.people[0] in match.state.winners if is_fair and is_over else None

    def results(self) -> Counter[tuple[str, bool]]:
        kept = self.view.store.under(self.prefix).values()
        return Counter((rival, bool(won)) for rival, won in kept)

    def next_rival(self) -> str | None:
        above = self.rungs[self.rungs.index(rival) + 1 :] if (rival := self.rival()) else []
        return above[0] if above and self.has_won() else None

    def standing(self) -> Text | None:
        """For the start page."""
        results = self.results()
        beaten = [RIVALS[name].name for name in self.rungs if results[name, True]]
        if beaten:
            return _("The strongest rival that you have beaten is {name}.", name=beaten[-1])
        return _("You have not beaten a rival yet.") if results else None

    def keep_result(self) -> None:
        """Count a game's first ending, unless it was over when it was opened."""
        match, won = self.table.match, self._result()
        key = self.prefix + fingerprint(match.seed)
        if match.node.tip().state.turn is not None:
            self._in_play = match
        elif won is not None and match is self._in_play and not self.view.store.get(key):
            self.view.store.keep({key: [self.rival(), won]})

    def learn_from(self, review: Review) -> None:
        if review.is_done and review is not self._reviewed and review.seat in self.table.people:
            mistakes = [decision for _entry, decision in review.costliest()]
            self._reviewed = review
            self._missed = self.table.match, self.shelf.keep_mistakes(mistakes)

    def refresh(self) -> None:
        results, game = self.results(), self.view.game.id
        for name, card in self.cards.items():
            rival, won, lost = RIVALS[name], results[name, True], results[name, False]
            record = _("Won {won}, lost {lost}", won=won, lost=lost) if won + lost else ""
            card.value = CARD.format(rival.face, rival.name, rival.habit, record)
            mark(self.rivals[name], "rx-present", name == self.rival())
        if following := self.next_rival():
            self.onward.description = str(_("Next rival: {name}", name=RIVALS[following].name))
        show(self.onward, following)
        mark(self.view.widget, "rx-ended", self.has_won() is not None)
        theme = self._missed[1] if self._missed[0] is self.table.match else None
        label = _("A puzzle: {idea}", idea=ideas_of(game)[theme].title) if theme else _("A puzzle")
        self.puzzle.value = element("way", to=f"{game}_puzzles.ipynb", label=label)
        show(self.puzzle, self.has_won() is not None and (theme or not following))
