from dataclasses import dataclass

import rules_kernel as rk

CELLS = [column + row for row in "123" for column in "abc"]
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


@rk.register(players=[2], title="Tic-tac-toe")
@dataclass(frozen=True, kw_only=True, repr=False)
class Noughts(rk.State):
    game_id = "noughts"
    cells: tuple[str, ...] = ("",) * 9

    @classmethod
    def begin(cls, players):
        return cls(players=players, turn=0, phase="place")

    def choices(self):
        return [name for name, mark in zip(CELLS, self.cells, strict=True) if not mark]

    def after(self, move, tell):
        cells, mark = list(self.cells), "XO"[self.mover]
        cells[CELLS.index(move)] = mark
        state = self.but(cells=tuple(cells), turn=1 - self.mover)
        if any(all(cells[int(place)] == mark for place in line) for line in LINES):
            return state.won_by([self.mover])
        return state.won_by([]) if all(cells) else state
