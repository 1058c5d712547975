"""The explorer: a table with every control, most of them folded away until they are wanted."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from rules_explorer.explorer import drawers, pages, sharing
from rules_explorer.explorer.comparison import idea_card
from rules_explorer.explorer.driven import DrivenView
from rules_explorer.explorer.editing.edits import Edits
from rules_explorer.explorer.files_drawer import Files
from rules_explorer.explorer.futures import Outlook, can_look_ahead
from rules_explorer.explorer.kept_games import NOWHERE, KeptGames, Place
from rules_explorer.explorer.ladder import Ladder
from rules_explorer.explorer.review import ReviewDrawer, compared, seats_to_review
from rules_explorer.explorer.settings import Settings
from rules_explorer.explorer.table import Playback, Table
from rules_explorer.explorer.table_view import PAGES
from rules_explorer.explorer.timeline import Timeline
from rules_explorer.ui import lean, markup
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, mark, row, show
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.page.progress import in_this_language, progress
from rules_explorer.ui.page.store import fingerprint
from rules_explorer.ui.undo import BRING_BACK, ONCE, KeptUndo, Offer
from rules_kernel import CHANCE, ScenarioError
from rules_kernel.coach.seating import caveat
from rules_kernel.match import PERSON, Match
from rules_kernel.spelling import pick
from rules_kernel.state import Move
from rules_kernel.text import Text, _, ngettext

DRAWERS: dict[str, tuple[Text, type[drawers.Drawer]]] = {
    "players": (_("Players"), drawers.Players),
    "options": (_("Options"), drawers.Options),
    "branches": (_("Branches"), drawers.Branches),
    "files": (_("Save and open"), Files),
}
ALWAYS = ("timeline", "players", "advanced")
ADVANCED = ("options", "branches", "files")
MOVES_IN_A_HINT = 3


class Hint(NamedTuple):
    stamp: object  # of the board that it is for
    move: Move
    banner: Markup
    page: Markup


class Explorer(DrivenView):
    has_detours = True  # offers the editor and the futures

    def __init__(
        self, table: Table, unfolded: Sequence[str] = (), place: Place = NOWHERE, notebook: str = ""
    ) -> None:
        """Its game comes back to the next explorer with this `place`, if it has one.

        The start page's Continue leads to `notebook`, if it has one.
        """
        super().__init__(table)
        self.kept, self.notebook = KeptGames(self.store, table, place), notebook
        self.settings = Settings(self)
        self.aside = KeptUndo(self, f"removed/{self.kept.prefix}{place.start}/", self._offer_for)
        self.edits = Edits(self, self.kept, self.aside, self._open_edited)
        self._visit = -1  # the browser's visit at which the address was last read
        self._back_at: object = None  # the board at which a game was brought back
        self.timeline: Timeline | None = None
        self.drawer: drawers.Drawer | None = None
        self.unfolded: set[str] = set()
        self.review: ReviewDrawer | None = None
        self._with_sums = False  # in the review
        self._hint: Hint | None = None

        self.prompts = {
            "take": self.button("", table.take_device),
            "skip": self.button(_("Skip ahead"), table.skip),
            "retry": self.button(_("Try again"), lambda: table.try_again(self.match.node)),
            "resume": self.button(_("Carry on"), self._carry_on),
            "roll": self.button(_("At random"), lambda: self._for_chance(table.match.seeded)),
            "review": self.button("", self._toggle_review),
            "again": self.button(_("Play again"), self._new_game),
            "edit": self.button(_("Edit this position"), self._edit, css="rx-try"),
            "futures": self.button(_("What could happen?"), self._look_ahead, css="rx-try"),
        }
        for name in "take", "resume", "again":
            self.prompts[name].add_class("rx-primary")
        self.chance = lean.Dropdown(tooltip=str(_("What chance does")))
        self.choose = self.button(_("Choose"), lambda: self._for_chance(lambda: self.chance.value))
        self.ladder = Ladder(self, self._challenge) if notebook else None
        actions = [self.chance, self.choose, *self.prompts.values()]
        if self.ladder:
            at = actions.index(self.prompts["again"])
            actions[at:at] = self.ladder.puzzle, self.ladder.onward
        self.actions.children = actions

        self.undo = self.button(_("Undo"), table.undo)
        self.hint = self.slow_button(
            _("Advice") if self.kit.hints_on_board else _("Hint"), self._give_hint
        )
        labels = {"timeline": _("Timeline"), "advanced": _("Advanced")}
        labels |= {name: label for name, (label, _drawer) in DRAWERS.items()}
        self.always, self.advanced = (
            Choice(self, {name: labels[name] for name in names}, self.toggle, css)
            for names, css in ((ALWAYS, "rx-tabs rx-right"), (ADVANCED, "rx-tabs rx-tools"))
        )
        new_game = self.button(_("New game"), self._new_game, css=ONCE)
        self.same_start = self.button(_("This position again"), self._same_start, css=ONCE)
        self.review_slot, self.timeline_slot, self.drawer_slot = column(), column(), column()
        tools = [self.undo, self.hint, new_game, self.same_start, self.always.widget]
        self.lay_out(
            self.body.add_class("rx-over-tools"),
            self.review_slot,
            self.timeline_slot,
            row(tools, "rx-tools"),
            self.aside.widget,
            self.advanced.widget,
            self.drawer_slot,
            *([self.ladder.widget] if self.ladder else []),
        )
        for name in unfolded:
            self.toggle(pick(name, [*PAGES, *labels, "editor", "sums"], "show"))
        self.refresh()
        if place.start:
            self.store.follow(self.settings.prefix, self._restore_settings)
            self.resume_from(self.kept.prefix)

    def toggle(self, name: str) -> None:
        if name in PAGES:
            self.tabs.choose(name)
            return
        if name == "sums":
            self._with_sums = True
            return
        if name == "editor":
            self.edits.begin()
            return
        self.unfolded ^= {name}
        if name == "timeline":
            self.timeline = self.timeline or Timeline(self)
            self.timeline_slot.children = [self.timeline.widget] if name in self.unfolded else []
            return
        self.unfolded -= DRAWERS.keys() - {name}
        if name in ADVANCED:
            self.unfolded.add("advanced")
        elif name == "players":
            self.unfolded.discard("advanced")
        self._fill_drawer()

    def _edit(self) -> None:
        if not self.detour:
            self.edits.begin()
            self.refresh()
            self.stage.bring_into_view()

    def _look_ahead(self) -> None:
        if not self.detour and can_look_ahead(self.table):
            hint = self._hint_in_force()
            self.turn_to(Outlook(self, [hint.move] if hint else []))

    def _open_edited(self, match: Match) -> None:
        self.open(match, waiting=True)
        self._back_at = None

    def _fill_drawer(self) -> None:
        before, self.drawer = self.drawer_slot.children, None
        for name in self.unfolded & DRAWERS.keys():
            self.drawer = DRAWERS[name][1](self)
        self.drawer_slot.children = [self.drawer.widget] if self.drawer else []
        close(before)

    def _restore_settings(self) -> None:
        if self.store.under(self.settings.prefix):  # or the board would be drawn again for nothing
            self.act(self.settings.restore)()

    def restore(self) -> None:
        """A link opens its position. A kept game comes back only to a board nobody has used."""
        is_arrival, self._visit = self._visit != self.visitor.visits, self.visitor.visits
        if is_arrival or not self.detour:
            self._restore_game(is_arrival)
        if is_arrival:
            self.edits.resume()

    def _restore_game(self, is_arrival: bool) -> None:
        if shared := self.notebook and sharing.packed_in(self.visitor.address):
            if is_arrival:
                self._open_link(shared)
            return
        if self.table.touched:
            return
        left = is_arrival and self.kept.left_under_other_rules()
        if key := self.kept.latest_here():
            self.bring_back(key)
            self.kept.take_as_kept()
        if left:
            said = _("The cards or rules have changed, so your unfinished game was put aside.")
            self.aside.offer(said, partial(self.bring_back, left), BRING_BACK)

    def _open_link(self, shared: str) -> None:
        self.open_file(match := sharing.unpacked(shared))
        self.table.touched = False  # the link holds it, so it is kept only once it is played on
        self.kept.place, self.kept.cell = fingerprint(shared), ""
        if not (later := self.kept.played_on_from(match)):
            return
        if self.visitor.carries_on:  # the server came back, and the same person is playing
            self.bring_back(later)
        else:
            said = _("This is the link's position. A game that went on from it is kept here too.")
            self.aside.offer(said, partial(self.bring_back, later), _("Open that game"))

    def open_file(self, match: Match) -> None:
        if match.game.id != self.game.id:
            reason = _("That file is a game of {other}; open it in that game's lesson.")
            raise ScenarioError(reason.fill(other=match.game.title))
        self.open(match, waiting=bool(match.size))

    def bring_back(self, key: str) -> None:
        self.kept.bring_back(key, self._set_aside)
        self._opened(waiting=True)

    def _set_aside(self) -> None:
        is_missed, key = self.kept.is_under_way(), self.kept.set_aside()
        if is_missed and self.kept.place:
            self.aside.keep(key)

    def _offer_for(self, key: str) -> Offer | None:
        if not self.store.get(self.kept.prefix + key):
            return None
        said = _("Your unfinished game was put aside.")
        return Offer(said, partial(self.bring_back, key), BRING_BACK)

    def open(self, match: Match, waiting: bool = False) -> None:
        """Put another game on the board. The present one can be brought back under Branches."""
        self._set_aside()
        self.table.open(match, waiting)
        self._opened(waiting)

    def _opened(self, waiting: bool) -> None:
        self.table.touched = True
        if self.detour:
            self.turn_to(None)
        self._back_at = waiting and self._board_in_view()
        self._fill_drawer()

    def _yield_to_code(self, plays: bool) -> None:
        if self._back_at == self._board_in_view() and not (self.widget.comm or self._lookout):
            self.act(self.open)(self._given)  # code cannot mean a kept game that nobody has seen
        if plays:  # it must not come back, or its cell would play the same moves on top
            self.kept.place, self.kept.cell, self.table.touched = "", "", True

    def _board_in_view(self) -> object:
        return self.match.node, self.table.pending, self.table.playback

    def _new_game(self) -> None:
        origin = self.match.origin
        self.open(Match(self.game.start(self.match.state.players, origin and origin.options)))

    def _challenge(self, rival: str) -> None:
        """Begin a new game against this bot in every other seat."""
        if rival:  # a late tap may find no next rival
            players, origin = self.match.state.players, self.match.origin
            match = Match(self.game.start(players, origin and origin.options))
            match.seats = (PERSON, *[rival] * (len(players) - 1))
            self.open(match)
            self.stage.bring_into_view()

    def _same_start(self) -> None:
        self.open(Match(self.match.root.state))

    def _keep(self) -> None:
        if self.kept.place:
            self.settings.keep()
        if self.ladder:
            self.ladder.keep_result()
            if self.review:
                self.ladder.learn_from(self.review.review)
            self.ladder.refresh()
        if self.kept.keep() and self.ladder and not sharing.packed_in(self.visitor.address):
            moves = self.match.node.move_count
            told = ngettext("A game, after {n} move", "A game, after {n} moves", moves)
            unfinished = told if moves and self.match.state.turn is not None else None
            told_now = unfinished or self.ladder.standing()
            self.store.keep(progress(in_this_language(self.notebook), self.game.title, told_now))

    def _for_chance(self, choose: Callable[[], str]) -> None:
        if self.match.state.turn == CHANCE:  # a click can come from before chance's last move
            self.table.play(choose())

    def _carry_on(self) -> None:
        self.table.carry_on()
        self.table.tick()

    def _give_hint(self) -> None:
        state, rows = self.match.state, self.table.advice()[:MOVES_IN_A_HINT]
        moves = [(self.kit.spoken(state, row["move"]), row) for row in rows]
        best = _("Hint from the coach: {move}.", move=moves[0][0])
        if rows[1:] and rows[1]["close"] and rows[0]["chance"] < 1:
            best = _("Hint from the coach: {move}. It is a close call.", move=moves[0][0])
        banner = markup.banner("ask", best, rows[0]["reason"])
        page = pages.advice(moves, caveat(state))
        self._hint = Hint(self.stage.stamp, rows[0]["move"], banner, page)
        self.table.refusal = None

    def _hint_in_force(self) -> Hint | None:
        if self._hint and self._hint.stamp == self.stage.stamp and not self.table.refusal:
            return self._hint
        return None

    def _turn_page(self, name: str) -> None:
        self._hint = None
        super()._turn_page(name)

    def page_content(self) -> Markup:
        if blunder := self.table.blunder:
            idea = idea_card(blunder.idea) if blunder.idea else Markup()
            return markup.paragraph(blunder.contrast.why) + idea
        hint = self._hint_in_force()
        return hint.page if hint else super().page_content()

    def _toggle_review(self) -> None:
        before = self.review_slot.children
        self.review = None if self.review else ReviewDrawer(self, self._with_sums)
        self.review_slot.children = [self.review.widget] if self.review else []
        close(before)

    def _refresh_coach(self) -> None:
        table, end = self.table, self.match.node.tip()
        if self.review and not self.review.is_in_place():
            self._toggle_review()
        if self.review:
            self.review.refresh()
        is_over = end.state.turn is None and not table.pending and table.playback is Playback.PAUSED
        looking_back = table.stepping or self._back_at == self._board_in_view()
        offered = (is_over or looking_back) and end.parent and seats_to_review(table, end)
        show(self.prompts["review"], self.review or offered)
        self.prompts["review"].description = str(_("Close review") if self.review else _("Review"))
        mark(self.widget, "rx-unfolded", self._open_page or table.blunder or self._hint_in_force())

    def say(self) -> Markup:
        table = self.table
        if table.blunder:
            return markup.banner("bad", _("The coach has a word."), compared(self, table.blunder))
        if hint := self._hint_in_force():
            return hint.banner
        if self._back_at == self._board_in_view() and table.can_advance() and not table.at_choice():
            return markup.banner("ask", _("Your game is back, and waits for you."), self.happened())
        if table.stepping and table.can_advance() and not table.place() and not table.refusal:
            how = _(
                "Step through it with the timeline, or play a different move to ask “what if?”."
            )
            return markup.banner("ask", self.match.title or _("The start of the game"), how)
        if table.can_move() and not table.refusal and (why := self.game.caution(table.state)):
            return markup.banner("ask", self.prompt(), why)
        return super().say()

    def refresh(self) -> None:
        super().refresh()
        self.edits.keep()
        if not self.detour:
            self._refresh_controls()
            self.tell_observers()

    def _refresh_controls(self) -> None:
        table, state = self.table, self.match.state
        paused = table.playback is Playback.PAUSED
        choosing = table.can_move() and state.turn == CHANCE
        wanted = {
            "take": table.needs_handover(),
            "skip": not paused,
            "resume": paused and table.can_advance() and not table.at_choice(),
            "roll": choosing,
            "again": state.turn is None and not table.pending and not table.blunder,
        }
        wanted["resume"] &= "timeline" not in self.unfolded  # which has Play
        is_free = paused and self.has_detours
        wanted["edit"] = is_free and self.kit.editing is not None and not table.needs_handover()
        wanted["futures"] = is_free and can_look_ahead(table)
        wanted["retry"] = bool(table.blunder)
        wanted["resume"] |= wanted["retry"]
        for name, is_wanted in wanted.items():
            show(self.prompts[name], is_wanted)
        self._refresh_coach()
        if wanted["take"]:
            self.prompts["take"].description = str(_("I am {name}", name=self.mover()))
        show(self.chance, choosing)
        show(self.choose, choosing)
        if choosing and list(state.bag()) != [move for _label, move in self.chance.options]:
            self.chance.options = [(move, move) for move in state.bag()]
            self.chance.index = 0
        show(self.same_start, not self.match.origin or self.match.origin.setup)
        self.undo.disabled = table.last_decision() is None
        self.hint.disabled = not table.can_move() or choosing
        for toggles in self.always, self.advanced:
            toggles.light(*self.unfolded)
        show(self.advanced.widget, "advanced" in self.unfolded)
        if self.timeline and "timeline" in self.unfolded:
            self.timeline.refresh()
        self._keep()
        self.aside.refresh()
        if self.drawer:
            self.drawer.refresh()
