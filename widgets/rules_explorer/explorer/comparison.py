"""Two moves on the board, with what sets them apart: a learner's mistake, or an idea's example."""

from dataclasses import replace

from markupsafe import Markup

from rules_explorer.drawing.scene import Scene, Target
from rules_explorer.explorer.detour import Detour, DetourView
from rules_explorer.explorer.kit import Moment
from rules_explorer.ui import lean, markup
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, html, show
from rules_kernel.coach.ideas import Idea, contrast, ideas_of
from rules_kernel.coach.records import Case, example_of
from rules_kernel.state import Event, Move, State
from rules_kernel.text import Text, _

BEFORE, WORSE, BETTER = "before", "worse", "better"


def idea_card(idea: Idea[State]) -> Markup:
    card = Markup('<div class="rx-idea"><h4>{}</h4><p>{}</p></div>')
    return card.format(_("Idea: {title}", title=idea.title), idea.advice)


def _events(state: State, moves: list[Move], has_secrets: bool) -> list[Event]:
    """With secrets, only the move itself: what it would turn up was not known at the time."""
    events: list[Event] = []
    for move in moves:
        step = state.play(move)
        events, state = [*events, *step.events], step.state
    return events[:1] if has_secrets else events


class Comparison(Detour):
    css = "rx-comparing"

    def __init__(self, view: DetourView, case: Case, example: Idea[State] | None = None) -> None:
        """`example` is the idea whose page this is. Without it, the worse move is the learner's."""
        self.view, self.state, self.seat = view, case.state, case.state.mover
        known, moves = case.state.view(self.seat), {WORSE: case.worse, BETTER: case.better}
        if example:
            idea, findings = example, example.compare(known, case.worse, case.better)
        else:
            found = contrast(known, case.worse, case.better)
            idea, findings = ideas_of(view.game.id)[found.theme or ""], found.findings
        assert findings
        self.findings = dict(zip(moves, findings, strict=True))
        self.events = {
            side: _events(case.state, [move, *self.findings[side].sequel], view.game.has_secrets)
            for side, move in moves.items()
        }
        self.spoken = {side: view.kit.spoken(known.position, move) for side, move in moves.items()}
        self.side, self.place = BEFORE, 0
        worse = _("Worse move") if example else _("Your move")
        self.labels = {BEFORE: _("Before"), WORSE: worse, BETTER: _("Better move")}
        self.heading = _("An example of the idea") if example else _("Compare the two moves")

        sides = Choice(view, self.labels, self._turn_to, "rx-tabs")
        self.onward = view.button(_("Next step"), self._step, css="rx-primary")
        self.buttons = [sides.widget, self.onward, view.button(_("Back to the game"), self._leave)]
        lines = markup.joined(
            '<p class="rx-{}"><b>{}</b> {}</p>',
            [(side, self.labels[side], self.findings[side].told) for side in moves],
        )
        if example:
            titles = [(str(other.title), other.id) for other in ideas_of(view.game.id).values()]
            more = lean.Dropdown(options=titles, value=idea.id, tooltip=str(_("Ideas")))
            view.watch(more, lambda chosen: open_idea(view, chosen))
        else:
            more = view.button(_("Another example"), lambda: open_idea(view, idea.id))
        self.beside = [column([html(lines + idea_card(idea)), more], "rx-contrast")]
        self.refresh()

    def _turn_to(self, side: str) -> None:
        self.side, self.place = side, 0

    def _step(self) -> None:
        self.place += self._has_more()

    def _has_more(self) -> bool:
        return self.place + 1 < len(self.events.get(self.side, ()))

    def _leave(self) -> None:
        if self.view.detour is self:
            self.view.turn_to(None)

    def _event(self) -> Event | None:
        return None if self.side == BEFORE else self.events[self.side][self.place]

    def draw(self) -> Scene:
        event = self._event()
        seen, detail = (event or self.state).view(self.seat), event.detail if event else None
        scene = self.view.kit.board(Moment(seen, detail=detail, space=self.view.space))
        return replace(scene, targets=())

    def press(self, target: Target) -> None:
        """The board has no targets."""

    def describe(self) -> str:
        return str((self._event() or self.state).view(self.seat))

    def say(self) -> Markup:
        if not (event := self._event()):
            how = _("Press each move to see it on the board. Nothing is really played.")
            return markup.banner("ask", self.heading, how)
        title: Text = _(
            "{which}: {move}", which=self.labels[self.side], move=self.spoken[self.side]
        )
        return markup.banner("good" if self.side == BETTER else "bad", title, event.text(self.seat))

    def refresh(self) -> None:
        show(self.onward, self._has_more())


def compare(view: DetourView, case: Case, example: Idea[State] | None = None) -> None:
    view.turn_to(Comparison(view, case, example))
    view.stage.bring_into_view()


def open_idea(view: DetourView, idea: str) -> None:
    """Show an idea's page: its advice, and an example on the board."""
    compare(view, example_of(view.game.id, idea), ideas_of(view.game.id)[idea])
