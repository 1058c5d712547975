"""A game in progress: its history, its branches and its seeded chance."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, zip_longest
from numbers import Integral
from random import Random
from typing import Any

from rules_kernel import fields
from rules_kernel.errors import RulesError, ScenarioError
from rules_kernel.game import find
from rules_kernel.state import CHANCE, Event, Move, State, Step
from rules_kernel.text import _

FORMAT = 2
PERSON, OWN_BOT = "person", "own"  # in a seat, besides the game's bots by name
MOST_MOVES = 20_000
LONGEST_SEED = 1_000

Seed = int | str


def read_seed(seed: object) -> Seed:
    if isinstance(seed, bool) or not isinstance(seed, Integral | str):
        raise fields.wrong("seed", _("a whole number or text"), seed)
    if len(seed) > LONGEST_SEED if isinstance(seed, str) else abs(int(seed)) >= 10**LONGEST_SEED:
        raise ScenarioError(_("seed: it can have at most {most:,} characters.", most=LONGEST_SEED))
    return seed if isinstance(seed, str) else int(seed)


def seeded_move(bag: Mapping[Move, int], seed: Seed, number: int) -> Move:
    """Chance's move with this number, counted from 0. Saved files rely on this never changing."""
    moves = sorted(bag)
    totals = list(accumulate(bag[move] for move in moves))
    return moves[bisect_right(totals, Random(f"{seed}:{number}").random() * totals[-1])]


@dataclass(eq=False, repr=False)
class Node:
    """A position in the tree of everything that was played."""

    state: State
    parent: "Node | None" = None
    move: Move = ""
    move_count: int = 0
    event_count: int = 0
    chance_count: int = 0
    number: int = 0  # in the order in which they were first played
    children: dict[Move, "Node"] = field(default_factory=dict)
    onward: "Node | None" = None  # the child on the branch in view

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """Each holds a position, so they are kept only for the moves that someone looks at."""
        return Step(self.parent.state, self.move, self.state).events if self.parent else ()

    @property
    def mover(self) -> int | None:
        """Who made the move that led here."""
        return self.parent.state.turn if self.parent else None

    def ancestry(self) -> Iterator["Node"]:
        """This node, then its parent, and so on back to the start."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def followers(self) -> list["Node"]:
        """The children, with the one on the branch in view first."""
        return sorted(self.children.values(), key=lambda child: child is not self.onward)

    def tip(self) -> "Node":
        node = self
        while node.onward:
            node = node.onward
        return node


class Match:
    """A game with all that was played in it. A different move in the past starts a branch.

    >>> import rules_kernel as rk
    >>> match = rk.Match(rk.start("fire", ["Ana", "Ben"]), seed=1)
    >>> for move in "bet 100", "bet 60", "draw":
    ...     node = match.play(move)
    >>> match.roll().move
    'coal 50'
    >>> rk.loads(match.dumps()).state == match.state
    True
    """

    def __init__(self, state: State | Step[Any], seed: Seed | None = None, title: str = "") -> None:
        state = state.state if isinstance(state, Step) else state
        if not isinstance(state, State):
            raise fields.wrong("state", _('a position, such as rk.start("fire")'), state)
        self.game = find(state.game_id)
        self.seed = None if seed is None else read_seed(seed)
        self.title = title
        self.origin = state.history.origin if state.history else None
        self.options = self.game.all_options(self.origin.options if self.origin else {})
        self.seats: tuple[str, ...] = ()  # who plays each, if that is known
        self.steps_left = 0  # events of the last move that a saved board had yet to show
        self.size = 0  # moves in all branches together
        earlier = state.history.moves() if state.history else []
        if self.origin and earlier:
            state = self.game.start(state.players, self.origin.options, self.origin.setup)
        self.root = self.node = Node(state)
        for move in earlier:
            self.play(move)

    @property
    def state(self) -> State:
        """The position in view."""
        return self.node.state

    def play(self, move: Move) -> Node:
        """Make a move from the position in view, or raise IllegalMove."""
        here = self.node
        step = here.state.play(move)
        if step.move not in here.children:
            if here.move_count == MOST_MOVES:
                raise RulesError(_("A game can have at most {most:,} moves.", most=MOST_MOVES))
            here.children[step.move] = Node(
                step.state,
                here,
                step.move,
                move_count=here.move_count + 1,
                event_count=here.event_count + len(step.events),
                chance_count=here.chance_count + (here.state.turn == CHANCE),
                number=self.size + 1,
            )
            self.size += 1
        self.node = here.onward = here.children[step.move]
        self.steps_left = 0
        return self.node

    def roll(self) -> Node:
        """Play chance's move from the seed."""
        return self.play(self.seeded())

    def seeded(self) -> Move:
        if self.seed is None:
            raise RulesError(_("It is chance's turn, and there is no seed to decide its move."))
        return seeded_move(self.state.bag(), self.seed, self.node.chance_count)

    def go_to(self, node: Node) -> None:
        """Look at another position, on this branch or any other."""
        self.node = node
        for step in node.ancestry():
            if step.parent:
                step.parent.onward = step

    def line(self) -> list[Node]:
        """The moves that led to the position in view."""
        return list(self.node.ancestry())[-2::-1]

    def _branches(self) -> Iterator[dict[str, Any]]:
        """Every move that does not lead to the position in view, in the form that files have."""
        lines = [[self.root, *self.line()]]
        for number, line in enumerate(lines):
            for place, (node, following) in enumerate(zip_longest(line, line[1:])):
                for child in node.followers():
                    if child is not following and (place or not number):
                        branch = [node, child]
                        while onward := branch[-1].followers():
                            branch.append(onward[0])
                        lines.append(branch)
                        yield {"from": number, "after": place, "moves": _moves(branch[1:])}

    def dumps(self) -> str:
        """The text of a scenario file."""
        import tomli_w  # here, so that playing needs only the standard library

        if self.origin is None:
            raise ScenarioError(_("This position was imagined, not played, so it cannot be saved."))
        fits = self.size <= MOST_MOVES
        branches = list(self._branches()) if fits else []
        options = dict(self.origin.options)
        options |= {key: self.options[key] for key in self.game.unsaid_in_files}
        deck = options.pop("deck", None)
        scenario = {
            "format": FORMAT,
            "game": self.game.id,
            "title": self.title or None,
            "players": self.state.players,
            "seed": self.seed,
            "moves": _moves(self.line()),
        }
        sections = {"seats": self.seats, "steps_left": self.steps_left, "branches": branches}
        sections |= {"options": options, "setup": self.origin.setup, "deck": deck}
        scenario |= {key: part for key, part in sections.items() if part}
        text = tomli_w.dumps({key: part for key, part in scenario.items() if part is not None})
        # In English, so that a saved file does not depend on the language.
        return text if fits else f"# Too many moves for one file: branches are left out.\n{text}"

    def __repr__(self) -> str:
        return f"{self.title}\n{self.state}".lstrip("\n")


def _moves(nodes: list[Node]) -> list[Move]:
    return [node.move for node in nodes]
