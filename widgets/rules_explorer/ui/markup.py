"""Pieces of HTML. Markup escapes whatever is formatted into it, so people's text stays text."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from markupsafe import Markup, escape

from rules_kernel.text import Text


def paragraph(*texts: Text | str) -> Markup:
    return Markup("<p>{}</p>").format(Markup(" ").join(map(escape, texts)))


def joined(template: str, rows: Iterable[Sequence[object]]) -> Markup:
    """The template once for each row of values, all of them escaped."""
    return Markup().join(Markup(template).format(*values) for values in rows)


def grid(headings: Sequence[object], rows: Sequence[Sequence[object]]) -> Markup:
    head = joined('<th scope="col">{}</th>', [(heading,) for heading in headings])
    body = [(joined("<td><bdi>{}</bdi></td>", [(cell,) for cell in cells]),) for cells in rows]
    table = Markup('<table class="rx-table"><tr>{}</tr>{}</table>')
    return table.format(head, joined("<tr>{}</tr>", body))


def banner(mood: str, headline: Text | str, more: Text | str = "") -> Markup:
    """`mood` is "ask", "wait", "good" or "bad"."""
    text = Markup('<div class="rx-say rx-{}"><strong>{}</strong> <span>{}</span></div>')
    return text.format(mood, headline, more)


def percent(chance: Fraction | float, places: int = 1) -> str:
    """Never rounded to 0% or 100% unless it is exactly that."""
    least = 10**-places / 100
    if 0 < chance < least:
        return f"<{least:.{places}%}"
    if 1 - least < chance < 1:
        return f">{1 - least:.{places}%}"
    return f"{float(chance):.{places}%}"


def alert(text: Text) -> Markup:
    return Markup('<p role="alert">{}</p>').format(text)
