"""Playing together: the class round, and tables of phones."""

from collections.abc import Callable

from markupsafe import Markup

from rules_explorer.course.teacher.class_round import BETS, PAYING, Draws, Oven, worth_of_bets
from rules_explorer.explorer.table import Playback
from rules_explorer.explorer.table_view import TableView
from rules_explorer.live.attendee import at_this_page
from rules_explorer.live.rounds import Leaderboard
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.live.tables import Seat, SharedGame
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, html, note, row, show
from rules_explorer.ui.markup import banner, grid, paragraph
from rules_explorer.ui.panel import Panel
from rules_kernel import RulesError
from rules_kernel.fire.rules import gain
from rules_kernel.text import Text, _, pgettext

SHOWN_LEADERS = 8


def leaderboard(rounds: Leaderboard, also: str = "") -> Markup:
    names = rounds.classroom.shown_names()
    rows = [
        [place, pgettext("the reader", "You") if id == also else names.get(id, ""), f"{won:+}"]
        for number, (place, id, won) in enumerate(rounds.leaders())
        if number < SHOWN_LEADERS or id == also
    ]
    headings = pgettext("in a ranking", "Place"), _("Student"), _("Chips won")
    return grid(headings, rows) if rows else Markup()


class LiveOven(Oven):
    """On the teacher's page and on the projector. Either can work it."""

    def __init__(self) -> None:
        self.classroom = at_this_page().classroom
        self.rounds = Leaderboard(self.classroom)
        super().__init__(self.rounds.latest.draws())
        self.leaders = html()
        tables = column([self.leaders, self.results, row([self.volunteers]), note(PAYING)])
        self.lay_out(row([self.board, tables], "rx-oven"))

    def change(self, step: Callable[[Draws], None]) -> None:
        with self.classroom.lock:
            step(draws := self.rounds.latest.draws())
            self.rounds.keep(draws)

    def check_bets(self) -> None:
        if not self.rounds.bets:
            raise RulesError(_("Nobody has bet yet."))

    def how_to_bet(self) -> Text:
        here = len(self.classroom.present)
        count = len(self.rounds.bets)
        return _("Bet on your phone. Bets so far: {count} of {here}.", count=count, here=here)

    def refresh(self) -> None:
        self.draws, self.history = self.rounds.latest.draws(), self.rounds.settled()
        self.leaders.value = leaderboard(self.rounds)
        super().refresh()


class Betting(LivePanel):
    def __init__(self) -> None:
        super().__init__()
        self.rounds, self.me = Leaderboard(self.classroom), self.attendee.locker.owner
        bets = {bet: _("Bet {bet}", bet=bet) for bet in BETS}
        self.bet = Choice(self, bets, lambda bet: self.rounds.bet(self.me, bet), "rx-bets")
        self.banner, self.leaders, self.worth = html(), html(), html()
        parts = self.banner, self.problem, self.bet.widget, note(PAYING), self.leaders, self.worth
        self.lay_out(*parts)
        self.follow(self.classroom.rounds, self.classroom.bets, self.classroom.steerings)

    def _say(self) -> tuple[str, Text, Text | str]:
        draws, bets = self.rounds.latest.draws(), self.rounds.bets
        mine = bets.get(self.me)
        told = _("You bet {bet}.", bet=mine) if mine else _("You have no bet in this round.")
        if draws.drawer is None:
            how = _(
                "Choose a bet. Nobody else sees it, and you can change it until the bets are in."
            )
            return "ask", _("How high will the best haul be?"), told if mine else how
        if not draws.is_over:
            return "wait", told, _("The best haul kept so far is {haul}.", haul=draws.best)
        best = _("The best haul is {haul}.", haul=draws.best)
        if not mine:
            return "wait", best, told
        won = gain(mine, draws.best, max(bets.values()))
        if won > 0:
            return "good", best, _("Your bet of {bet} wins {chips}.", bet=mine, chips=won)
        return "bad", best, _("Your bet of {bet} is lost.", bet=mine)

    def refresh(self) -> None:
        mine, is_open = self.rounds.bets.get(self.me), self.rounds.latest.draws().drawer is None
        self.banner.value = Markup('<div role="status">{}</div>').format(banner(*self._say()))
        self.bet.light(*[mine] if mine else [])
        for button in self.bet.buttons.values():
            button.disabled = not is_open
        self.leaders.value = leaderboard(self.rounds, self.me)
        self.worth.value = worth_of_bets(self.rounds.settled())


class Phone(TableView):
    def __init__(self, shared: SharedGame, seat: int) -> None:
        super().__init__(Seat(shared, seat))
        self.seat, attendee = seat, at_this_page()
        self.again = self.button(_("Play again"), lambda: attendee.tables.again(shared))
        self.skip = self.button(_("Skip ahead"), self.table.skip)
        self.actions.children = [self.again.add_class("rx-primary"), self.skip]
        who = _("You are {name}.", name=self.table.state.players[seat])
        self.lay_out(self.body, html(paragraph(who), "rx-note"))
        self.refresh()
        attendee.watch(lambda: len(shared.deal.moves), self.act(self.table.carry_on))

    def say(self) -> Markup:
        table = self.table
        if table.match.state.turn not in (None, self.seat) and not table.can_advance():
            return banner("wait", _("Waiting for {name}.", name=self.mover()), self.happened())
        return super().say()

    def refresh(self) -> None:
        super().refresh()
        table = self.table
        show(self.again, table.state.turn is None and not table.pending)
        show(self.skip, table.playback is not Playback.PAUSED)


def at_a_table() -> Panel:
    attendee = at_this_page()
    attendee.tables.seat_late(attendee.locker.owner)
    if seated := attendee.tables.seat_of(attendee.locker.owner):
        return Phone(*seated)
    return LivePanel()
