"""The words of a game that has none of its own: its narration, and its diagram."""

import re
from collections import UserString
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from rules_kernel.state import CHANCE, FACE_UP, Event, Fact, Move, State, Step, unheard
from rules_kernel.text import Text, _
from rules_kernel.words import lay_out

WORLDS_TRIED = 12  # made-up secrets, to find out whether a seat can tell which move was made
MOVES_TRIED = 200


def literal(words: Text | str, fields: Iterable[str] = ()) -> Text:
    """Make a `Text` of somebody's own words. Only the named `fields` in braces are filled in."""
    if isinstance(words, Text):
        return words
    if not (known := {f"{{{name}}}" for name in fields}):
        return Text("{words}", {"words": UserString(words)})
    parts = re.split(r"(\{\w+\})", words)
    return Text("".join(p if p in known else re.sub(r"[{}]", r"\g<0>\g<0>", p) for p in parts), {})


def titled(name: str) -> str:
    """Write a name from the code as a heading."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def in_words(value: object, blank: str = "-") -> str:
    """Write a value of a summary on one line."""
    if isinstance(value, bool):
        return str(_("yes") if value else _("no"))
    if isinstance(value, list):
        parts = [
            f"({in_words(v, blank)})" if isinstance(v, list) else in_words(v, blank) for v in value
        ]
        return " ".join(parts) or "-"
    if isinstance(value, float):
        return f"{value:.4g}"
    return blank if value is None else " ".join(str(value).split()) or "-"


@dataclass(frozen=True)
class PlainWords:
    labels: Mapping[str, str]
    has_secrets: bool

    def narrate(self, facts: Sequence[Fact]) -> Iterator[Event]:
        """Tell the sentences that the rules told, or else name the move. Then tell any ending."""
        *told, played = facts
        step: Step[State] = played.detail
        rule, end = step.before.rule_in_force(), step.state
        for fact in told:
            yield Event(rule, fact.state or end, literal(str(fact.what)))
        if not told:
            yield self._named(step)
        if end.turn is None:
            yield Event(f"{end.game_id}.end", end, _ending(end))

    def _named(self, step: Step[State]) -> Event:
        before, move = step.before, literal(self.labels.get(step.move, step.move))
        if before.turn == CHANCE:
            full, vague = _("By chance: {move}.", move=move), _("Chance makes a secret move.")
        else:
            name = before.players[before.mover]
            full = _("{name} chooses “{move}”.", name=name, move=move)
            vague = _("{name} makes a secret move.", name=name)
        seats = range(len(before.players))
        knowing = [s for s in seats if not self.has_secrets or _can_tell(s, before, step.move)]
        if len(knowing) == len(seats):
            return Event(before.rule_in_force(), step.state, full)
        listener = before.turn if before.turn in knowing else next(iter(knowing), FACE_UP)
        return Event(before.rule_in_force(), step.state, vague, secret=(listener or 0, full))

    def objection(self, state: State, verb: str, rest: str) -> None:
        return None

    def diagram(self, state: State) -> str:
        blank = "?" if self.has_secrets else "-"
        lines = [
            f"{self.labels.get(name, titled(name))}: {in_words(value, blank)}"
            for name, value in state.standing().items()
        ]
        return lay_out(state, _heading, *lines)


def _heading(state: State) -> Text:
    name = _("Chance") if state.turn == CHANCE else state.players[state.mover]
    return _("{name} to move.", name=name)


def _ending(end: State) -> Text:
    names = end.names(end.winners)
    if len(names) == 1:
        return _("{name} wins.", name=names[0])
    if 1 < len(names) < len(end.players):
        return _("The win is shared by {names}.", names=names)
    return _("The game is a draw.")


def _can_tell(seat: int, before: State, move: Move) -> bool:
    """Whether the seat's view shows which move was made, since no other could have led to it."""
    if seat == before.turn:
        return True
    seen, view = before.after(move, unheard).view(seat), before.view(seat)
    worlds = [before]
    if type(before).filled_in is not State.filled_in:
        worlds += [view.sample(Random(number)) for number in range(WORLDS_TRIED)]
    return not any(
        other != move and world.after(other, unheard).view(seat) == seen
        for world in worlds
        for other in islice(world.moves(), MOVES_TRIED)
    )
