"""The parts of a lesson that are only read. Their words are Markdown."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import mistune
from markupsafe import Markup

from rules_explorer.course.model.formulas import FORMULA, typeset_or_plain
from rules_explorer.drawing.scene import Scene
from rules_kernel.languages import ENGLISH, in_use
from rules_kernel.text import Text, _, isolated

Words = Text | str  # ours are translated when they are shown; a teacher's are as she wrote them
# Markdown would take the stars of 2*3*4 for italics. In `code` and formulas it leaves them alone.
SUM_OR_CODE = re.compile(rf"(`+[^`]*`+|{FORMULA})|(?<=[\w)%])\*(?=[\w(])|(?<=[\d)])\*\*(?=[\d(])")
FOLD = Markup('<details class="rx-further"><summary><b>{}</b></summary>{}</details>')


class _Renderer(mistune.HTMLRenderer):
    def table(self, text: str) -> str:
        return f'<table class="rx-table">{text}</table>'

    def formula(self, text: str) -> str:
        return str(typeset_or_plain(text))

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return text  # it would tell another host who is reading


def _formula(_parser: object, found: re.Match[str], state: mistune.InlineState) -> int:
    state.append_token({"type": "formula", "raw": found[0]})
    return found.end()


_to_html = mistune.create_markdown(renderer=_Renderer(escape=True), plugins=["table"])
_to_html.inline.register("formula", FORMULA, _formula, before="link")


def rendered(markdown: Words) -> Markup:
    text = SUM_OR_CODE.sub(lambda found: found[1] or r"\*" * len(found[0]), str(markdown))
    return Markup(_to_html(text))


def headings_in(markdown: Words) -> list[str]:
    """The headings that begin sections, as plain text."""
    return [Markup(one).striptags() for one in re.findall("(?s)<h2>(.*?)</h2>", rendered(markdown))]


def maths(formula: str) -> Text:
    """A formula as a sentence. As one field, it runs from left to right in any language."""
    return _("{formula}.", formula=formula)


def bullets(items: Iterable[Words]) -> str:
    return "\n".join(f"- {item}" for item in items)


def translation_note() -> list[str]:
    told = _("A language model translated this page, and no native speaker has reviewed it.")
    return [] if in_use() == ENGLISH else [f"*{told}*"]


def table(*rows: Sequence[object]) -> str:
    lines = [" | ".join(isolated(str(cell)) for cell in cells) for cells in rows]
    lines.insert(1, " | ".join([":--", *["--:"] * (len(rows[0]) - 1)]))
    return "\n".join(f"| {line} |" for line in lines)


class Prose(NamedTuple):
    id: str  # teachers' lesson files name it
    text: Words


class OnScreen(NamedTuple):
    """Prose that a worksheet leaves out."""

    id: str
    text: Words


class Further(NamedTuple):
    """Prose for older students, which is folded until it is asked for."""

    id: str
    text: Words

    def folded(self) -> Markup:
        return FOLD.format(_("Going further"), rendered(self.text))


class Figure(NamedTuple):
    id: str
    description: Words
    draw: Callable[[], Scene]


class DataTable(NamedTuple):
    id: str
    rows: Sequence[Sequence[object]]

    @property
    def text(self) -> str:
        return table(*self.rows)


class Photo(NamedTuple):
    """A teacher's own picture."""

    id: str
    description: str
    address: str  # which holds the picture itself

    @property
    def html(self) -> Markup:
        return Markup('<p><img src="{}" alt="{}"></p>').format(self.address, self.description)


Passage = Prose | OnScreen | Further | DataTable
