"""Mathematics between dollar signs, typeset as MathML. Browsers draw that with no internet."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import tostring

from markupsafe import Markup, escape

from rules_kernel import RulesError
from rules_kernel.spelling import quoted
from rules_kernel.text import _

LONGEST_FORMULA = 500
# As in Pandoc, "$5 and $10" is no formula: a closing sign has no space before it or digit after.
FORMULA = r"\$\$[^$]+\$\$|(?<![\\\d])\$[^\s$](?:[^$\n]*[^\s$\\])?\$(?!\d)"
# A macro could grow without bound, and a link or a style could load from another host.
REFUSED = re.compile(
    r"\\(?:(?:re)?new[a-z]+|def|let|Declare[A-Za-z]+|href|style|class)(?![a-zA-Z])"
)
LOOKS = {"display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "linethickness"}
LOOKS |= {"accent", "columnalign", "movablelimits", "minsize", "maxsize"}


@lru_cache(maxsize=512)
def typeset(formula: str) -> Markup:
    """Typeset LaTeX with its dollar signs. Raises RulesError if it cannot be read."""
    from latex2mathml.converter import convert_to_element  # slow to load, and seldom needed

    if len(formula) > LONGEST_FORMULA:
        raise RulesError(_("a formula can have at most {most} characters.", most=LONGEST_FORMULA))
    unreadable = _("the formula {formula} cannot be read. Check its braces and its commands.")
    refusal = RulesError(unreadable.fill(formula=quoted(formula)))
    if REFUSED.search(formula) or formula.count("{") != formula.count("}"):
        raise refusal
    try:
        tree = convert_to_element(
            formula.strip("$"), display="block" if "$$" in formula else "inline"
        )
    except Exception:  # the library's errors share no base class
        raise refusal from None
    for part in tree.iter():
        if (part.text or "").startswith("\\") and part.tag == "mi":  # a command that it lacks
            raise refusal
        # Its own `convert` would leave what is in \text{…} as live HTML.
        part.text = part.text and html.unescape(part.text)
        part.attrib = {name: value for name, value in part.attrib.items() if name in LOOKS}
    tree.set("dir", "ltr")
    return Markup(tostring(tree, encoding="unicode", method="html"))


def typeset_or_plain(formula: str) -> Markup:
    try:
        return typeset(formula)
    except RulesError:
        return escape(formula)


def with_maths(words: object) -> Markup:
    """Plain text, in which only the formulas are typeset."""
    pieces = re.split(f"({FORMULA})", str(words))
    return Markup().join(typeset_or_plain(one) if n % 2 else one for n, one in enumerate(pieces))


def check_formulas(text: str) -> None:
    """Raises RulesError for the first formula that cannot be typeset."""
    for formula in re.findall(FORMULA, text):
        typeset(formula)
