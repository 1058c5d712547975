"""Fitting words into a width. Fonts differ from device to device, so lengths are estimates."""

from collections.abc import Iterable
from unicodedata import category

from rules_explorer.drawing.scene import Label
from rules_kernel.text import Text, right_to_left

LETTER, BOLD_LETTER = 0.49, 0.55  # averages, as shares of the size


def length(text: str, size: float, bold: bool = False) -> float:
    letters = sum(category(letter) not in ("Cf", "Mn") for letter in text)
    return letters * size * (BOLD_LETTER if bold else LETTER)


def wrapped(text: Text | str, width: float, size: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in str(text).split():
        # A line is painted on its own, so it must close whatever direction it opens.
        if lines and (_is_open(lines[-1]) or length(f"{lines[-1]} {word}", size, bold) <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _is_open(line: str) -> bool:
    return line.count("\N{LEFT-TO-RIGHT ISOLATE}") > line.count("\N{POP DIRECTIONAL ISOLATE}")


def centred(
    x: float, y: float, text: Text | str, ink: str, width: float, size: float, bold: bool = False
) -> tuple[Label, ...]:
    """Around a point: on one line if it fits, and else on two that are as even as can be."""
    words = wrapped(text, 0, size)
    lines = [" ".join(words)]
    if len(words) > 1 and length(lines[0], size, bold) > width:
        cuts = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words)))
        lines = min(cuts, key=lambda halves: max(length(half, size) for half in halves))
    top = y - (size + 2) * (len(lines) - 1) / 2
    return tuple(
        Label(x, top + (size + 2) * number, line, ink, size, bold, width=width)
        for number, line in enumerate(lines)
    )


def line_height(size: float) -> float:
    return size + 3


def paragraph(
    texts: Iterable[tuple[Text, str, bool]], width: float, size: float = 14
) -> tuple[Label, ...]:
    """Lines from (0, 0) down. Each text comes with its ink and whether it is bold."""
    lines = [
        (line, ink, bold) for text, ink, bold in texts for line in wrapped(text, width, size, bold)
    ]
    x = width * right_to_left()
    return tuple(
        Label(x, line_height(size) * number, line, ink, size, bold, "right" if x else "left", width)
        for number, (line, ink, bold) in enumerate(lines)
    )
