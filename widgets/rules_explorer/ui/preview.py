"""What a page says of itself to a browser's tab, and to a chat that previews its link."""

from urllib.parse import quote

from markupsafe import Markup

from rules_kernel.text import Text, _

PICTURE = "pictures/fire.png"  # in the lessons folder
DIE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">'
    '<rect width="32" height="32" rx="7" fill="#21565c"/><g fill="#ffc83d">'
    + "".join(f'<circle cx="{at}" cy="{32 - at}" r="3.6"/>' for at in (8.5, 16, 23.5))
    + "</g></svg>"
)
ICON = Markup('<link rel="icon" href="data:image/svg+xml,{}">').format(quote(DIE))
FORWARD = Markup('<meta http-equiv="refresh" content="0;url={0}"><a href="{0}">Rules Explorer</a>')
TAGS = Markup(
    '{icon}<meta name="theme-color" content="#21565c">'
    '<meta name="description" content="{about}"><meta property="og:description" content="{about}">'
    '<meta property="og:title" content="{title}"><meta property="og:type" content="website">'
    '<meta property="og:image" content="{picture}">'
    '<meta name="twitter:card" content="summary_large_image">'
)


def tags(title: Text | str, lessons: str) -> Markup:
    """`lessons` is the address of the lessons' files. Most chats need it whole."""
    about = _(
        "Learn a tabletop game in ten minutes by playing it, and see what its moves are worth."
    )
    return TAGS.format(icon=ICON, title=title, about=about, picture=lessons + PICTURE)
