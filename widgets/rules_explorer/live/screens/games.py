"""The page of the teacher's screen that starts the class round or a game."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

from rules_explorer.explorer.kit import kit_for
from rules_explorer.learn.puzzles import Puzzles
from rules_explorer.live.records import BOT, JOIN, LESSON, PUZZLE, ROUND, TABLES
from rules_explorer.live.rounds import Leaderboard
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.live.screens.removals import ClassUndo, Offers
from rules_explorer.live.screens.together import LiveOven
from rules_explorer.ui import lean
from rules_explorer.ui.choice import Choice, offer
from rules_explorer.ui.controls import column, html, note, row, show, words
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import grid
from rules_explorer.ui.undo import ONCE, Offer, Undo
from rules_kernel.coach.puzzles import puzzles_of
from rules_kernel.game import shipped_games
from rules_kernel.text import _


class Together(LivePanel):
    def __init__(self) -> None:
        super().__init__()
        self.rounds = Leaderboard(self.classroom)
        offered = {LESSON: _("The lesson"), ROUND: _("Class round"), TABLES: _("Tables")}
        offered[PUZZLE] = _("Today's puzzle")
        self.activity = Choice(self, offered, self._turn_to)
        self.is_setting_tables = False
        every_game = [(str(game.title), id) for id, game in shipped_games().items()]
        self.game = self.watch(lean.Dropdown(options=every_game, description=str(_("Game"))))
        self.puzzle_game = lean.Dropdown(
            options=[pair for pair in every_game if puzzles_of(pair[1])],
            value=self.classroom.steering.puzzle,
            description=str(_("Game")),
        )
        self.watch(self.puzzle_game, self._set_puzzle)
        self.starter: Puzzles | None = None
        self.edition = lean.Dropdown(description=str(_("Edition")))
        self.size = lean.Dropdown(description=str(_("Seats at a table")))
        self.deal = self.button("", self._deal, css=f"rx-primary {ONCE}")
        self.seating, self.leaver = html(), lean.Dropdown(description=str(_("Student")))
        to_a_bot = self.button(_("Give the seat to a bot"), self._replace, css=ONCE)
        self.replace, self.undo_at_tables = row([self.leaver, to_a_bot]), Undo(self)
        about = _("Everyone here gets a seat at random, and bots fill the rest.")
        self.resume = self.button(_("Carry on with these games"), self._resume)
        form = row([self.game, self.edition, self.size, self.deal, self.resume])
        self.tables = column(
            [note(about), form, self.undo_at_tables.widget, self.seating, self.replace]
        )
        self.undo = ClassUndo(self, self._cleared)
        self.clear = self.button(_("Clear the leaderboard"), self._clear, css=ONCE)
        self.reset = column([row([self.clear]), self.undo.widget])
        self.slot = column()
        self.lay_out(row([words(_("Phones show:")), self.activity.widget]), self.problem, self.slot)
        classroom = self.classroom
        tables = classroom.steerings, classroom.rounds, classroom.bets, classroom.deals
        self.follow(*tables, self.markbook.students, also=lambda: classroom.present)

    @cached_property
    def oven(self) -> LiveOven:
        return LiveOven()

    def _turn_to(self, activity: str) -> None:
        self.is_setting_tables = activity == TABLES != self.classroom.steering.activity
        if not self.is_setting_tables:
            now, projected = self.classroom.steering, ROUND if activity == ROUND else JOIN
            self.classroom.steering = replace(now, activity=activity, projected=projected)

    def _set_puzzle(self, game: str) -> None:
        self.classroom.steering = replace(self.classroom.steering, puzzle=game)

    def _show_starter(self) -> None:
        """She has the same puzzle as the phones, to try or to talk through."""
        before, game = self.starter, self.classroom.steering.puzzle
        if not before or before.game.id != game:
            self.starter = Puzzles(game, only_todays=True)
            close([before])
        assert self.starter
        self.slot.children = [self.puzzle_game, self.starter.widget]

    def _resume(self) -> None:
        self.attendee.tables.put_back(self.attendee.tables.games)
        self.is_setting_tables = False

    def _clear(self) -> None:
        self.undo.announce(str(self.rounds.clear()))

    def _cleared(self) -> Offers:
        told = _("The leaderboard was cleared.")
        clearings = self.rounds.clearings()
        return {str(at): (at, Offer(told, partial(self.rounds.put_back, at))) for at in clearings}

    def _deal(self) -> None:
        editions = kit_for(self.game.value).editions
        options = dict(editions[self.edition.value].options) if editions else {}
        self._replace_games(
            partial(self.attendee.tables.deal, self.game.value, self.size.value, options)
        )
        self.is_setting_tables = False

    def _replace_games(self, deal: Callable[[], None]) -> None:
        tables, before = self.attendee.tables, self.attendee.tables.games
        deal()
        if any(shared.match.state.turn is not None for shared in before):
            back = partial(self._replace_games, partial(tables.put_back, before))
            self.undo_at_tables.offer(_("The games at the tables were ended."), back)

    def _replace(self) -> None:
        tables, id = self.attendee.tables, self.leaver.value
        if seated := tables.seat_of(id):
            tables.give_to_bot(id)
            back = partial(tables.give_back, id, *seated)
            self.undo_at_tables.offer(_("A bot has taken the seat."), back)

    def refresh(self) -> None:
        activity = TABLES if self.is_setting_tables else self.classroom.steering.activity
        self.activity.light(activity)
        if activity == ROUND:
            self.oven.refresh()
            self.undo.refresh()
            self.clear.disabled = not self.rounds.history
            self.slot.children = [self.oven.widget, self.reset]
        elif activity == TABLES:
            self._refresh_tables()
            self.slot.children = [self.tables]
        elif activity == PUZZLE:
            self._show_starter()
        else:
            self.slot.children = []

    def _refresh_tables(self) -> None:
        game, playing = shipped_games()[self.game.value], self.attendee.tables.games
        editions = kit_for(game.id).editions
        offer(self.edition, [(str(edition.name), n) for n, edition in enumerate(editions)])
        show(self.edition, editions)
        show(self.resume, playing and self.is_setting_tables)
        counts = sorted(game.player_counts, key=lambda count: (count != 4, count))
        offer(self.size, [(str(count), count) for count in counts])
        self.deal.description = str(_("End these games and deal again") if playing else _("Deal"))
        names, rows, seated = self.classroom.shown_names(), [], []
        for shared in (one for one in playing if any(one.deal.seats)):
            state, ids = shared.match.state, shared.deal.seats
            who = [str(_("a bot") if id == BOT else names.get(id, "?")) for id in ids]
            seated += [pair for pair in zip(who, ids, strict=True) if pair[1] != BOT]
            if state.turn is None:
                now = _("Won by {names}", names=[who[seat] for seat in state.winners])
            else:
                now = _("Waiting for {name}.", name=who[state.turn])
            rows.append([shared.number + 1, str(_(", ")).join(who), now])
        self.seating.value = grid([_("Table"), _("Players"), _("Now")], rows) if rows else ""
        offer(self.leaver, seated)
        show(self.replace, seated)
