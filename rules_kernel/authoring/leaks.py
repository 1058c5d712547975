"""Watching the views of many games, to find a secret that shows in them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from rules_kernel.errors import RulesError
from rules_kernel.spelling import quoted
from rules_kernel.state import State
from rules_kernel.text import Text, _

MOMENTS_WATCHED = 40  # at the start of each game, where the same views come up again and again
LATER_ONE_IN = 10  # of the later moments is looked at
MOST_ITEMS = 6
ENOUGH_GAMES = 12  # in which a clue gave the secret away, and a fair guess would have been wrong


def contents_of(state: State) -> dict[str, str]:
    """Write out each field, so that even a list can be compared with what it held before."""
    names = "players", "turn", "phase", "winners", *state.own_fields()
    return {name: repr(getattr(state, name)) for name in names}


def _parts_of(state: State) -> dict[str, str]:
    """Add each item of a short tuple to the fields, since often only one item is secret."""
    parts = defaultdict(str, contents_of(state))
    for name in state.own_fields():
        if isinstance(items := getattr(state, name), tuple) and len(items) <= MOST_ITEMS:
            parts |= {f"{name}[{place}]": repr(item) for place, item in enumerate(items)}
    return parts


@dataclass
class Clue:
    """What one secret really was, whenever one visible field had one value."""

    secrets: set[str] = field(default_factory=set)
    wrong_guesses: set[int] = field(default_factory=set)  # by the game's number


class Witness:
    def __init__(self, rng: Random) -> None:
        self.rng, self.game, self.moment = rng, 0, 0
        self.has_looked = self.has_seen_a_secret = False
        # By the seat, the moment, the visible field and its value, and the secret field.
        self.clues: dict[tuple[int, int, str, str, str], Clue] = defaultdict(Clue)

    def begin_game(self) -> None:
        self.game, self.moment = self.game + 1, 0

    def look_at(self, state: State) -> None:
        """Check each seat's view of a position. It raises `RulesError` at a plain fault."""
        self.has_looked, self.moment = True, self.moment + 1
        if self.moment > MOMENTS_WATCHED and self.rng.randrange(LATER_ONE_IN):
            return
        state.view(None)  # what a screen shows while it is passed on
        for seat in range(len(state.players)):
            view = state.view(seat)
            view.odds()  # which the Odds tab shows
            if seat == state.turn and list(view.moves()) != list(state.moves()):
                raise RulesError(
                    _("A player's moves depend on something that hidden_from hides from them.")
                )
            true, seen = _parts_of(state), _parts_of(view.position)
            if secrets := [name for name in true if true[name] != seen[name]]:
                self.has_seen_a_secret = True
                self._compare(seat, true, seen, secrets, view.sample(self.rng))

    def _compare(
        self,
        seat: int,
        true: dict[str, str],
        seen: dict[str, str],
        secrets: list[str],
        guess: State,
    ) -> None:
        if type(guess).filled_in is State.filled_in:
            reason = _(
                "The game has secrets, so it needs the method filled_in(self, rng). "
                "That puts a possible value in every blank."
            )
            raise RulesError(reason)
        guessed = _parts_of(guess)
        for name, value in _parts_of(guess.hidden_from(seat)).items():
            if value != seen[name]:
                reason = _(
                    "A secret shows in a view. filled_in changes the field {name}, but hidden_from "
                    "lets the player see it. Hide it, or leave it as it is in filled_in."
                )
                raise RulesError(reason.fill(name=quoted(name)))
        if self.moment <= MOMENTS_WATCHED:
            for secret in secrets:
                for name, value in list(seen.items()):
                    clue = self.clues[seat, self.moment, name, value, secret]
                    clue.secrets.add(true[secret])
                    if guessed[secret] != true[secret]:
                        clue.wrong_guesses.add(self.game)

    def leaks(self) -> Iterator[Text]:
        if self.has_looked and not self.has_seen_a_secret:
            yield _("hidden_from never hides anything, so every secret shows in every view.")
        telling = {
            secret.partition("[")[0]: (name, secret)
            for (_seat, _moment, name, _value, secret), clue in self.clues.items()
            if len(clue.secrets) == 1 and len(clue.wrong_guesses) >= ENOUGH_GAMES
        }
        for name, secret in telling.values():
            reason = _(
                "A secret shows in a view. A player who sees {name} can work out {secret}. "
                "Hide more in hidden_from, or make filled_in give only values that are possible."
            )
            yield reason.fill(name=quoted(name), secret=quoted(secret))
