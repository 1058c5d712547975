"""What if? Bots play a game under two sets of rules, and the two are compared."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from time import monotonic
from typing import Any, NamedTuple

from markupsafe import Markup

from rules_explorer.explorer.drawers import SPARE_NAMES
from rules_explorer.explorer.forms import Form, filled_in, form_for
from rules_explorer.explorer.kit import kit_for
from rules_explorer.explorer.mistakes import ANYWHERE, Mistakes, Told, reworded
from rules_explorer.ui import lean, markup
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, html, line, note, row, show
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.panel import Panel
from rules_kernel import RulesError
from rules_kernel.coach import own_games
from rules_kernel.coach.futures import usual_bot
from rules_kernel.game import Game, bots, games
from rules_kernel.state import State
from rules_kernel.stats.comparison import SLIP_ONE_IN, Estimate, Trial
from rules_kernel.text import Text, _

SECONDS_A_PRESS = 4
FEWEST_GAMES, MOST_GAMES = 4, 20_000
# In 95% margins, so about three standard errors: three figures are looked at, again and again.
CLEAR = 1.5
SIDES = {"a": _("Rules A"), "b": _("Rules B")}


class Measure(NamedTuple):
    title: Text
    meaning: Text
    of: Callable[[Trial], Estimate]
    is_share: bool
    more: Text  # under B
    less: Text


MEASURES = (
    Measure(
        _("Length of a game"),
        _("Decisions made by all the players together, on average."),
        Trial.length,
        False,
        _("B makes the game longer."),
        _("B makes the game shorter."),
    ),
    Measure(
        _("The first seat's edge"),
        _("Games won by whoever starts, when all play alike. The dashed line is a fair share."),
        Trial.first_seat,
        True,
        _("B is better for whoever starts."),
        _("B is worse for whoever starts."),
    ),
    Measure(
        _("How much skill matters"),
        _(
            "Games won by a careful player whose rivals make one move in {count} at random.",
            count=SLIP_ONE_IN,
        ),
        Trial.skill,
        True,
        _("Under B, skill matters more."),
        _("Under B, skill matters less."),
    ),
)


def _bot_for(opening: State) -> str:
    """A bot that mostly moves at random would make any game look like pure luck."""
    bot = usual_bot(opening)
    if bots(opening.game_id)[bot] is own_games.simple:
        reason = _(
            "This game could not be solved, so it needs a sensible bot to compare rules. "
            'Give rk.register one, as bots={{"simple": my_bot}}.'
        )
        raise RulesError(reason)
    return bot


class Rules:
    """The form for one set of rules."""

    def __init__(self, game: Game) -> None:
        self.game, self.mistakes, special = game, Mistakes(), kit_for(game.id).forms
        values, state = game.all_options({}), game.start()
        self.forms: dict[str, Form] = {
            key: special[key](values[key], state)
            if key in special
            else form_for(field, values[key], state.players)
            for key, field in game.options.items()
        }
        lines = [
            self.mistakes.under(key, line(game.options[key].label, form.widget))
            for key, form in self.forms.items()
        ]
        self.widget = column([*lines, self.mistakes.place()], "rx-drawer")

    def trial(self, count: int) -> Trial:
        self.mistakes.clear()
        players = SPARE_NAMES[:count]
        try:
            options = filled_in(self.forms)
            return Trial(
                self.game.id, players, options, _bot_for(self.game.start(players, options))
            )
        except RulesError as error:
            labels = {key: field.label for key, field in self.game.options.items()}
            keys, said = reworded(error.reason, labels)
            raise self.mistakes.tell(next(iter(keys), ANYWHERE), said) from None


class WhatIf(Panel):
    def __init__(self, game: Game | None) -> None:
        super().__init__()
        titles = {str(each.title): each for each in games().values()}
        self.games = lean.Dropdown(options=titles, description=str(_("Game")))
        self.games.value = game or games()["fire"]
        show(self.watch(self.games, lambda _game: self._set_out()), game is None)
        self.count = lean.Dropdown(description=str(_("Players")))
        self.tabs = Choice(self, SIDES, lambda side: None, "rx-tabs")
        self.tabs.choose("b")
        self.compare = self.button(_("Compare"), self._compare, css="rx-primary")
        self.forms, self.status, self.results = column(), html(css="rx-note"), html()
        self.lay_out(
            row([self.games, self.count], "rx-spaced"),
            note(_("Both sets of rules start as the game's own. Change B, then press Compare.")),
            self.tabs.widget,
            self.forms,
            row([self.compare, self.status]),
            self.problem,
            self.results,
        )
        self._set_out()
        self.refresh()

    def _set_out(self) -> None:
        game, before = self.games.value, self.forms.children
        self.count.options = game.player_counts
        self.count.value = len(game.usual_players)
        self.rules = {side: Rules(game) for side in SIDES}
        self.forms.children = [rules.widget for rules in self.rules.values()]
        close(before)
        self.trials: list[Trial] = []
        self.results.value = self.status.value = ""

    def _compare(self) -> None:
        trials = []
        for side, rules in self.rules.items():
            with suppress(Told):
                trials.append(rules.trial(self.count.value))
                continue
            return self.tabs.choose(side)
        if [trial.opening for trial in trials] != [trial.opening for trial in self.trials]:
            self.trials = trials
        self.status.value = markup.paragraph(_("The bots are playing…"))
        ends = monotonic() + SECONDS_A_PRESS
        while self.played < FEWEST_GAMES or (monotonic() < ends and self.played < MOST_GAMES):
            for trial in self.trials:
                trial.play_one_more()
        self.results.value = self._report()
        said = _("{count:,} games for each figure. Press again for more.", count=self.played)
        self.status.value = markup.paragraph(said)

    @property
    def played(self) -> int:
        return min(len(trial.lengths) for trial in self.trials)

    def _report(self) -> Markup:
        a, b = self.trials
        cards = Markup().join(_card(measure, a, b) for measure in MEASURES)
        notes = [_("The players are simple bots. Each bar is a 95% interval.")]
        if any(own_games.is_solved(trial.opening) for trial in self.trials):
            notes = [
                _("Where the game is solved, the bots play perfectly. Each bar is a 95% interval.")
            ]
        if unfinished := a.unfinished + b.unfinished:
            notes.append(_("Games that did not end, won by nobody: {count:,}.", count=unfinished))
        changes = markup.paragraph(_changes(self.games.value, a.even.options, b.even.options))
        page = Markup('<div role="status">{}</div><div class="rx-what-if">{}</div>{}')
        return page.format(changes, cards, markup.paragraph(*notes))

    def refresh(self) -> None:
        for side, rules in self.rules.items():
            show(rules.widget, side == self.tabs.value)

    def __repr__(self) -> str:
        return str(_("For the live lab, open it in JupyterLab and choose Run > Run All Cells."))


def _changes(game: Game, a: Mapping[str, Any], b: Mapping[str, Any]) -> Text:
    changed = [field.label for key, field in game.options.items() if a.get(key) != b.get(key)]
    if not changed:
        return _("A and B are the same rules, so they gave the same games.")
    return _("Changed: {options}.", options=changed)


def _card(measure: Measure, a: Trial, b: Trial) -> Markup:
    estimates = measure.of(a), measure.of(b)
    top = 1 if measure.is_share else 1.05 * max(estimate.high for estimate in estimates)
    fair = f"--fair:{1 / len(a.opening.players):.1%}" if measure.is_share else ""
    bars = Markup()
    for side, estimate in zip(SIDES.values(), estimates, strict=True):
        value, low, high = (format(n, ".1%" if measure.is_share else ".1f") for n in estimate)
        bars += Markup(
            "<p><span>{}</span> <span>{}</span></p>"
            '<div class="rx-interval" style="--at:{:.1%};--low:{:.1%};--high:{:.1%};{}"></div>'
        ).format(
            side,
            _("{value} ({low} to {high})", value=value, low=low, high=high),
            *(n / top for n in estimate),
            fair,
        )
    change = estimates[1].less(estimates[0])
    margin = change.value - change.low if change.value > 0 else change.high - change.value
    verdict = _("No clear difference: it could be luck.")
    if abs(change.value) > CLEAR * margin:
        verdict = measure.more if change.value > 0 else measure.less
    elif abs(change.value) > margin:
        verdict = _("There may be a difference. Press Compare for more games.")
    card = Markup('<section><h4>{}</h4><b>{}</b>{}<div class="rx-note">{}</div></section>')
    return card.format(measure.title, verdict, bars, measure.meaning)
