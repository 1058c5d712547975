"""The ends of a match's branches, kept up to date without walking the whole tree at each move."""

from itertools import takewhile

from rules_kernel.match import Match, Node


class Tips:
    def __init__(self, match: Match) -> None:
        self.match = match
        self._walk()

    def _walk(self) -> None:
        self.nodes: list[Node] = []
        self._seen: set[Node] = set()
        waiting = [self.match.root]
        while waiting:
            node = waiting.pop()
            self._seen.add(node)
            waiting += reversed(node.children.values())
            self.nodes += [] if node.children else [node]
        self.numbers = {node: number for number, node in enumerate(self.nodes)}

    def catch_up(self) -> None:
        tip = self.match.node.tip()
        new = list(takewhile(lambda node: node not in self._seen, tip.ancestry()))
        self._seen.update(new)
        if len(self._seen) != self.match.size + 1:  # it grew out of view too
            self._walk()
        elif new:
            # A branch that has grown keeps its number.
            number = self.numbers.pop(new[-1].parent or tip, len(self.nodes))
            self.nodes[number : number + 1], self.numbers[tip] = [tip], number
