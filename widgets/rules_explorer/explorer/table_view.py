"""A table on screen: the board, what to do now, and what just happened."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from rules_explorer.drawing.scene import Scene, Target
from rules_explorer.explorer import pages
from rules_explorer.explorer.board_panel import BoardPanel
from rules_explorer.explorer.kit import kit_for
from rules_explorer.explorer.table import Playback, Table
from rules_explorer.ui import markup
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import mark
from rules_kernel.text import Text, _

PAGES = {"log": _("Story"), "rule": _("Rule"), "odds": _("Odds")}
STORY_LENGTH = 40
FLIGHT_SECONDS = 0.4
LONGEST_FLIGHT_SECONDS = 0.8
READING_SECONDS_A_LETTER = 0.022


class TableView(BoardPanel):
    """The explorer, the tasks, the quiz and the rulebook each add their controls to this."""

    def __init__(self, table: Table, pages_offered: Sequence[str] = tuple(PAGES)) -> None:
        super().__init__()
        self.table = table
        self.game = table.match.game
        self.kit = kit_for(self.game.id)
        self.speed = 1.0
        offered = {name: PAGES[name] for name in pages_offered}
        self.tabs = Choice(self, offered, self._turn_page, "rx-tabs")
        self.set_stage(self.game.title, self.tabs.widget, on_tick=self.act(self._beat))
        self._open_page: str | None = None
        mark(self.widget, "rx-folds", len(offered) > 1)
        self._shown: tuple[Any, ...] = (None, 0)

    def draw(self) -> Scene:
        return self.kit.board(self.table.moment(self.space))

    def _turn_page(self, name: str) -> None:
        """On a phone the page is folded away until its tab is pressed, and by a second press."""
        self._open_page = None if name == self._open_page else name
        mark(self.widget, "rx-unfolded", self._open_page)

    def _beat(self) -> None:
        """Show the next event; or a round of routine ones, if the board has no use for each."""
        for _seat in self.table.seats:
            self.table.tick()
            if self.stage.scene.hold != 0 or not (self.table.event and self.table.event.routine):
                break

    def press(self, target: Target) -> None:
        self.table.press(target)

    def refresh(self) -> None:
        with self.stage.overlay.hold_sync():  # each message costs the browser a few milliseconds
            self._refresh_board()
            self._refresh_words()

    def _refresh_words(self) -> None:
        table = self.table
        rule = self.game.rule(table.rule())
        self.banner.value = self.say()
        self.strip.value = pages.strip(
            self.game.phases, table.state.phase, rule, table.match.options
        )
        self.page_text.value = self.page_content()
        mark(self.widget, "rx-pictured", "<svg" in self.page_text.value)
        self.stage.overlay.listener = table.viewer
        self.stage.overlay.announcement = self.banner_and_event()

    def page_content(self) -> Markup:
        table = self.table
        if self.tabs.value == "odds":
            moment = table.moment()
            return pages.preview(self.kit.preview(moment)) + pages.odds(self.kit.odds(moment))
        if self.tabs.value == "rule":
            rule = self.game.rule(table.rule())
            return pages.rule_card(rule, table.match.options) + pages.key(rule, table.match.options)
        refused = [str(pages.NOT_ALLOWED.fill(why=table.refusal.reason))] if table.refusal else []
        return pages.story(refused + [e.text(table.viewer) for e in table.story(STORY_LENGTH)])

    def _refresh_board(self) -> None:
        table = self.table
        shown = table.match, table.place(), table.match.node, table.viewer, table.playback
        steps = table.place() - self._shown[1] if table.match is self._shown[0] else None
        is_new = shown != self._shown
        self.stage.stamp += is_new  # a press on the old board no longer counts

        scene = self.draw()
        flight = min(FLIGHT_SECONDS / self.speed, LONGEST_FLIGHT_SECONDS)
        seconds = {1: flight, -1: flight, 0: flight / 3}.get(steps, 0) if steps is not None else 0
        if seconds and scene.glide is not None:
            seconds = scene.glide / self.speed
        taken = self.stage.show(scene, str(table.view()), seconds, backward=steps == -1)
        paused = table.playback is Playback.PAUSED
        # An interrupt can use up a tick before it has shown anything new.
        if is_new or not (paused or self.stage.awaits_tick):
            hold = scene.hold
            if hold is None:
                hold = 0.3 + READING_SECONDS_A_LETTER * len(self.happened())
            self.stage.wake_after(None if paused else max(taken + 0.05, hold / self.speed))
        self._shown = shown  # last, so that after an interrupt the clock is still set

    def happened(self) -> str:
        return self.table.event.text(self.table.viewer) if self.table.event else ""

    def say(self) -> Markup:
        """The banner: why a move was refused, else what to do now, else what is happening."""
        table = self.table
        if table.refusal:
            return pages.refusal_banner(self.game, table.refusal)
        if table.needs_handover():
            ask = _("Pass the device to {name}.", name=self.mover())
            return markup.banner("ask", ask, _("Secrets stay covered until they have it."))
        if table.state.turn is None and not table.pending:
            return self._ending()
        if table.can_move() and not (table.stepping and table.event and table.can_advance()):
            return markup.banner("ask", self.prompt(), self.happened())
        return markup.banner("wait", self.happened() or _("The game is about to begin."))

    def _ending(self) -> Markup:
        """Against bots, a loss must not look like a win."""
        people, winners = self.table.people, self.table.state.winners
        if not 0 < len(people) < len(self.table.seats):
            return markup.banner("good", self.happened())
        if set(people).isdisjoint(winners):
            return markup.banner("bad", _("You lost this time."), self.happened())
        return markup.banner("good", _("Well played!"), self.happened())

    def prompt(self) -> Text:
        return self.stage.scene.prompt or _("{name} to move.", name=self.mover())

    def mover(self) -> str:
        return str(self.table.match.state.summary()["turn"] or _("Chance"))

    def banner_and_event(self) -> str:
        said = self.said()
        return said if self.happened() in said else f"{self.happened()} {said}"

    def __repr__(self) -> str:
        return f"{self.said()}\n{self.table.view()}"
