"""The bots as a ladder of rivals, each with a name and a face."""

from typing import NamedTuple

from markupsafe import Markup

from rules_kernel.text import Text, _

EYES = '<circle cx="19" cy="27" r="2.2"/><circle cx="29" cy="27" r="2.2"/>'


class Rival(NamedTuple):
    name: Text
    habit: Text
    shapes: str  # of its face, as SVG in a square of 48

    @property
    def face(self) -> Markup:
        picture = Markup('<svg viewBox="0 0 48 48" fill="#1f1a17" aria-hidden="true">{}</svg>')
        return picture.format(Markup(self.shapes))


# By the bot's name, from the weakest up.
RIVALS = {
    "random": Rival(
        _("Chick"),
        _("plays at random"),
        '<path d="M24 13l-5-8 5 3 2-6 2 7 4-3z" fill="#e0a400"/>'
        '<circle cx="24" cy="28" r="17" fill="#ffc83d"/>'
        f'{EYES}<path d="M20 32h8l-4 6z" fill="#d55e00"/>',
    ),
    "simple": Rival(
        _("Rabbit"),
        _("follows a simple rule"),
        '<g fill="#b9b2c4"><ellipse cx="17" cy="12" rx="4.5" ry="11"/>'
        '<ellipse cx="31" cy="12" rx="4.5" ry="11"/><circle cx="24" cy="31" r="15"/></g>'
        f'{EYES}<path d="M21 32h6l-3 4z" fill="#b5476b"/><path d="M21.5 38h5v4h-5z" fill="#fff"/>',
    ),
    "careful": Rival(
        _("Fox"),
        _("plays with care"),
        '<path d="M5 5l13 9h12l13-9v22L24 45 5 27z" fill="#ee6a2c"/>'
        '<path d="M5 27l15 4 4 14zM43 27l-15 4-4 14z" fill="#fbf3e2"/>'
        f'{EYES}<circle cx="24" cy="42" r="3"/>',
    ),
    "strong": Rival(
        _("Owl"),
        _("plays the coach's moves"),
        '<path d="M6 5l10 6h16l10-6v23a18 18 0 0 1-36 0z" fill="#7a5638"/>'
        '<g fill="#fbf3e2"><circle cx="16.5" cy="26" r="8"/><circle cx="31.5" cy="26" r="8"/></g>'
        f'{EYES}<path d="M21 32h6l-3 7z" fill="#ffc83d"/>',
    ),
}
