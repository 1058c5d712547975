"""A game in progress: its history, its branches and its seeded chance."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random
from typing import Any

from rules_kernel.errors import RulesError, ScenarioError
from rules_kernel.game import find
from rules_kernel.state import CHANCE, Event, Move, State
from rules_kernel.text import _

FORMAT = 1
MOST_MOVES = 20_000

Seed = int | str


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
    events: tuple[Event, ...] = ()
    move_count: int = 0
    event_count: int = 0
    chance_count: int = 0
    children: dict[Move, "Node"] = field(default_factory=dict)
    onward: "Node | None" = None  # the child on the branch in view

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

    def tip(self) -> "Node":
        node = self
        while node.onward:
            node = node.onward
        return node


class Match:
    """A different move in the past starts a branch, so nothing played is ever lost."""

    def __init__(self, state: State, seed: Seed | None = None, title: str = "") -> None:
        self.game = find(state.game_id)
        self.seed = seed
        self.title = title
        self.origin = state.history.origin if state.history else None
        self.options = self.game.all_options(self.origin.options if self.origin else {})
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
        here = self.node
        step = here.state.play(move)
        if step.move not in here.children:
            if here.move_count == MOST_MOVES:
                raise RulesError(_("A game can have at most {most:,} moves.", most=MOST_MOVES))
            here.children[step.move] = Node(
                step.state,
                here,
                step.move,
                step.events,
                move_count=here.move_count + 1,
                event_count=here.event_count + len(step.events),
                chance_count=here.chance_count + (here.state.turn == CHANCE),
            )
            self.size += 1
        self.node = here.onward = here.children[step.move]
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

    def dumps(self) -> str:
        """The branch in view, up to the position in view, as the text of a scenario file."""
        import tomli_w  # here, so that playing needs only the standard library

        if self.origin is None:
            raise ScenarioError(_("This position was imagined, not played, so it cannot be saved."))
        scenario: dict[str, Any] = {"format": FORMAT, "game": self.game.id}
        if self.title:
            scenario["title"] = self.title
        scenario["players"] = self.state.players
        if self.seed is not None:
            scenario["seed"] = self.seed
        scenario["moves"] = [node.move for node in self.line()]
        options = dict(self.origin.options)
        deck = options.pop("deck", None)
        sections = {"options": options, "setup": self.origin.setup, "deck": deck}
        text = tomli_w.dumps(scenario | {name: part for name, part in sections.items() if part})
        if self.size > self.node.move_count:
            # In English, so that a saved file does not depend on the language.
            return f"# Only the branch in view is saved, up to the position in view.\n{text}"
        return text

    def __repr__(self) -> str:
        return f"{self.title}\n{self.state}".lstrip("\n")
