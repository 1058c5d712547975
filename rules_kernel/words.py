"""What the words of every game have in common."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from rules_kernel.state import State
from rules_kernel.text import Text, _, isolated, shown_name

S = TypeVar("S", bound=State)


def lay_out(state: S, heading: Callable[[S], Text], *lines: object) -> str:
    """A diagram. Once the game is over, the winners take the place of its heading."""
    over = _("Game over, won by {names}", names=state.names(state.winners))
    return "\n".join(map(str, [over if state.turn is None else heading(state), *lines]))


def seat_lines(state: S, holdings: Callable[[S, int], list[Text]]) -> list[str]:
    """A line for each player, with a mark at the one whose turn it is."""
    names = [isolated(shown_name(name)) for name in state.players]
    width, lines = max(map(len, names)), []
    for seat, name in enumerate(names):
        held = _("{parts}", parts=holdings(state, seat))
        lines.append(f"{'>' if seat == state.turn else ' '} {name:{width}}  {held}")
    return lines


def by_player(state: State, things: Iterable[tuple[int, object]]) -> list[Text]:
    """Each seat's thing after its player's name, as in "Ana 100, Ben 60"."""
    return [_("{name} {what}", name=state.players[seat], what=what) for seat, what in things]
