"""The rounds on a pad, scored from the first on, so that a correction carries through."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from rules_explorer.at_table.guide import Pad, Round
from rules_explorer.explorer import pages
from rules_explorer.ui import markup
from rules_kernel.game import find
from rules_kernel.match import Match
from rules_kernel.pad import EntryError, Scored
from rules_kernel.state import State
from rules_kernel.text import Text, _, shown_name

STORY = Markup("<details{}><summary>{}</summary>{}</details>")


def deck_of(state: State) -> Any:
    """The state's deck, or None in a game that has no choice of decks."""
    return getattr(state, "deck", None)


class Sheet:
    def __init__(self, pad: Pad, opening: State, rounds: Sequence[Round]) -> None:
        self.pad, self.opening, self.rounds = pad, opening, rounds
        self.scored: list[Scored[State]] = []
        # A correction, or another edition, can make a later round impossible. Scoring stops there.
        self.obstacle: Text | None = None
        for number, entries in enumerate(rounds):
            state = self.ready_for(number, entries)
            if state.turn is None:
                self.obstacle = _("The game was over before this round.")
                break
            try:
                self.scored.append(pad.score(state, entries))
            except EntryError as fault:
                name = state.players[fault.seat]
                self.obstacle = _("{place}: {reason}", place=name, reason=fault.reason)
                break

    def before(self, number: int) -> State:
        """Or the latest that could be reached."""
        return [self.opening, *(each.state for each in self.scored)][: number + 1][-1]

    def ready_for(self, number: int, entries: Round) -> State:
        """The state before a round, with the round's own deck or else the one in use."""
        state, opening = self.before(number), self.opening
        if "deck" in entries:
            options = {"deck": entries["deck"]} if entries["deck"] else {}
            opening = find(state.game_id).start(state.players, options)
        return state.but(deck=deck_of(opening)) if deck_of(opening) else state

    def about_deck(self, state: State) -> Text | None:
        """A word for a round whose deck is not the one in use."""
        if deck_of(state) == deck_of(self.opening):
            return None
        said = _("This round keeps the cards that it was scored with: “{title}”, as it was then.")
        return said.fill(title=deck_of(state).title)

    def goes_on(self) -> bool:
        return not self.obstacle and self.before(len(self.rounds)).turn is not None

    def _table(self) -> tuple[list[object], list[tuple[object, ...]]]:
        count = len(self.scored)
        columns = self.pad.standing(self.before(max(0, count - 1)), self.before(count))
        names = map(shown_name, self.opening.players)
        return [_("Player"), *columns], list(zip(names, *columns.values(), strict=True))

    def standing(self) -> Markup:
        headline = Markup()
        if self.obstacle:
            stuck = self.pad.heading.fill(number=len(self.scored) + 1)
            headline = markup.banner(
                "bad", _("{round} needs correcting.", round=stuck), self.obstacle
            )
        elif not self.goes_on():
            headline = markup.banner("good", self.scored[-1].events[-1].text())
        return headline + markup.grid(*self._table())

    def story(self, number: int) -> Markup:
        """Each payment, beside the rule that it is made under."""
        heading = self.pad.heading.fill(number=number + 1)
        if number >= len(self.scored):
            return STORY.format(" open", heading, markup.paragraph(_("Not counted yet.")))
        game, events = find(self.opening.game_id), self.scored[number].events
        lines = markup.joined("<li>{}</li>", [(event.text(),) for event in events])
        options = Match(self.opening).options
        used = [game.rule(rule) for rule in dict.fromkeys(event.rule for event in events)]
        rules = Markup().join(pages.rule_card(rule, options) for rule in used)
        rules += pages.sources([clause for rule in used for clause in rule.clauses_for(options)])
        state = self.ready_for(number, self.rounds[number])
        remarks = self.pad.doubt(state, self.rounds[number]), self.about_deck(state)
        body = markup.joined('<p class="rx-remark">{}</p>', [(said,) for said in remarks if said])
        body += Markup("<ul>{}</ul>").format(lines) + STORY.format("", _("The rules used"), rules)
        return STORY.format(" open" * (number == len(self.rounds) - 1), heading, body)

    def __repr__(self) -> str:
        headings, rows = self._table()
        return "\n".join(" | ".join(map(str, cells)) for cells in (headings, *rows))
