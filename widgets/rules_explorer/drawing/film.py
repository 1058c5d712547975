"""A scene whose pieces know when to appear, so that the browser can play it by itself."""

from typing import Literal, NamedTuple

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Area, Label, Piece, Point, Scene, Shape, Target
from rules_explorer.drawing.space import Space
from rules_kernel.text import Text, isolated

Shapes = tuple[Shape, ...]


class Cue(NamedTuple):
    """How a new piece comes in. One that was there before just glides to its new place."""

    delay: float = 0  # seconds
    wipe: float = 0  # seconds in which it is uncovered from the left
    before: tuple[Shapes, ...] = ()  # the looks that it runs through during its delay


AT_ONCE = Cue()


class Film:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.pieces = [art.table(*space)]
        self.cues: dict[str, Cue] = {}
        self.targets: list[Target] = []
        self.told: list[Text] = []  # what it shows, for a reader who cannot see it
        self.caveat: Text | str = ""  # what it assumes, to be written under it
        self.text_size = 13 if space.upright else 15

    @property
    def inside(self) -> Area:
        margin = self.space.margin + 2
        return Area(margin, margin, self.space.width - 2 * margin, self.space.height - 2 * margin)

    def add(self, piece: Piece, cue: Cue = AT_ONCE) -> None:
        self.pieces.append(piece)
        if cue != AT_ONCE:
            self.cues[piece.id] = cue

    def label(
        self,
        text: Text | str,
        width: float,
        ink: str = art.PAPER,
        strong: bool = False,
        align: Literal["left", "center", "right"] = "center",
    ) -> Shapes:
        return (Label(0, 0, str(text), ink, self.text_size + 2 * strong, strong, align, width),)

    def write(self, id: str, at: Point, words: Shapes, cue: Cue = AT_ONCE) -> None:
        self.add(Piece(id, *at, words), cue)

    def split(self, beside: float, above: float) -> tuple[Area, Area]:
        """Make two areas: the first is so wide in a wide space, and so high in an upright one."""
        x, y, width, height = self.inside
        if self.space.upright:
            return Area(x, y, width, above), Area(x, y + above + 6, width, height - above - 6)
        return Area(x, y, beside, height), Area(x + beside + 14, y, width - beside - 14, height)

    def scene(self) -> Scene:
        return Scene(*self.space, self.pieces, self.targets)


def signed(number: float, places: int = 0) -> str:
    """Write a gain or a loss with its sign, and nothing as 0."""
    return isolated(f"{number:+,.{places}f}".replace("-", "−")) if round(number, places) else "0"
