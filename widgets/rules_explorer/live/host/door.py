"""The form by which a student joins. It is plain HTML, so a stranger costs the server no page."""

from markupsafe import Markup

from rules_explorer.course.markbook.records import Student
from rules_explorer.live.classroom import CODE_LETTERS
from rules_explorer.ui import document, markup, preview
from rules_explorer.ui.page.scripts import asset
from rules_kernel import languages
from rules_kernel.fields import MOST_NAME_LETTERS
from rules_kernel.text import Text, _

FORM = Markup(
    '<h1>{title}</h1>{known}<form method="post" action="/">{problem}'
    '<label>{name_label}<input name="name" value="{name}" maxlength="{most}" dir="auto" '
    'autocomplete="off" enterkeyhint="go" autofocus></label>'
    '<label>{code_label}<input name="code" value="{code}" size="{letters}" dir="ltr" required '
    'autocomplete="off" autocapitalize="characters" spellcheck="false"></label>'
    '<input type="hidden" name="language" value="{language}"><button>{join}</button></form>'
    "<p>{others}</p>"
)
KNOWN = Markup('<p><a class="known" href="/student">{}</a></p><p>{}</p>')


def form(code: str, name: str, known: Student | None, problem: Text | None) -> str:
    links = [(code, *pair) for pair in languages.others()]
    body = FORM.format(
        title=_("Join the class"),
        known=KNOWN.format(_("I am {name}", name=known.name), _("Or join as someone else:"))
        if known
        else "",
        problem=markup.alert(problem) if problem else "",
        name_label=_("Your name"),
        name=name,
        most=MOST_NAME_LETTERS,
        code_label=_("Join code"),
        code=code,
        letters=CODE_LETTERS,
        language=languages.in_use(),
        join=_("Join"),
        others=markup.joined(
            '<a href="/?code={0}&amp;language={1}" lang="{1}">{2}</a> ',
            links,
        ),
    )
    style = Markup("<style>{}</style>").format(Markup(asset("live/host/door.css")))
    return document.page(_("Join the class"), body, "door", preview.ICON + style)
