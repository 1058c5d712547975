"""The pages that are plain HTML, so that they cost the server no widgets: joining, and choosing."""

from collections.abc import Sequence

from markupsafe import Markup

from rules_explorer.course.markbook.records import Student
from rules_explorer.live.class_folder import Listing
from rules_explorer.ui import document, markup, preview
from rules_explorer.ui.markup import joined, paragraph
from rules_explorer.ui.page.scripts import asset
from rules_kernel import languages
from rules_kernel.fields import MOST_NAME_LETTERS
from rules_kernel.text import Text, _

NAME = Markup(
    '<label>{}<input name="name" value="{}" maxlength="{}" dir="auto" list="names" '
    'autocomplete="off" enterkeyhint="go" {}></label>'
)
LETTERS = Markup(
    '<label>{}<input name="{}" value="{}" dir="ltr" class="letters" autocomplete="off" '
    'autocapitalize="characters" spellcheck="false" {}></label>'
)
QUIET = Markup('<button class="quiet" name="{}" value="{}" formnovalidate>{}</button>')
CLASS = Markup('<button name="id" value="{}">{}</button>')
BUTTON = Markup("<button>{}</button>")
NEW_CLASS = Markup('<button class="quiet">{}</button>')
# A second tap would drop the reply to the first, and with it the cookie of a student just made.
FORM = Markup(
    '<form method="post" action="{}" onsubmit="if (Date.now() < this.sentAt + 5000) return false; '
    'this.sentAt = Date.now()">{}{}</form>'
)
ASKS_AGAIN = Markup('<meta http-equiv="refresh" content="2">')


def _page(title: Text, body: Markup, problem: Text | None = None, head: str = "") -> str:
    style = Markup("<style>{}</style>").format(Markup(asset("live/host/forms.css")))
    top = joined("<h1>{}</h1>", [(title,)]) + (markup.alert(problem) if problem else "")
    return document.page(title, top + body, "door", preview.ICON + style + head)


def _form(action: str, inside: Markup, **hidden: str) -> Markup:
    fields = joined('<input type="hidden" name="{}" value="{}">', hidden.items())
    return FORM.format(action, inside, fields)


def door(
    code: str, name: str, known: Student | None, problem: Text | None, names: Sequence[str] = ()
) -> str:
    """Asks for a name and the join code. `names` are offered while the student types."""
    body = Markup()
    if known:
        link = Markup('<p><a class="known" href="/student">{}</a></p>')
        body += link.format(_("I am {name}", name=known.name)) + paragraph(
            _("Or join as someone else:")
        )
    inside = NAME.format(_("Your name"), name, MOST_NAME_LETTERS, "autofocus")
    inside += Markup('<datalist id="names">{}</datalist>').format(
        joined('<option value="{}">', zip(names))
    )
    inside += LETTERS.format(_("Join code"), "code", code, "required") + BUTTON.format(_("Join"))
    links = [(code, *pair) for pair in languages.others()]
    others = joined('<a href="/?code={0}&amp;language={1}" lang="{1}">{2}</a> ', links)
    body += _form("/", inside, language=languages.in_use()) + paragraph(others)
    return _page(_("Join the class"), body, problem)


def proof(code: str, name: str, problem: Text | None) -> str:
    """Asks someone who typed a known name to show that it is theirs."""
    inside = paragraph(_("To open your work on this device, type the pass from your page."))
    inside += LETTERS.format(_("Your pass"), "pass", "", "required autofocus") + BUTTON.format(
        _("Join")
    )
    inside += QUIET.format("knock", "yes", _("I have no pass. Ask my teacher."))
    inside += QUIET.format("namesake", "yes", _("I am new, and have the same name."))
    form = _form("/", inside, name=name, code=code, language=languages.in_use())
    return _page(_("Is that you, {name}?", name=name), form + _way_back(code), problem)


def _way_back(code: str) -> Markup:
    link = Markup('<p><a href="/?code={0}&amp;language={1}" lang="{1}">{2}</a></p>')
    return link.format(code, languages.in_use(), _("Type another name"))


def waiting(code: str, name: str) -> str:
    told = _("Tell your teacher that {name} is waiting. Keep this page open.", name=name)
    return _page(_("Waiting for your teacher"), paragraph(told) + _way_back(code), head=ASKS_AGAIN)


def chooser(
    classes: Sequence[Listing], notices: Sequence[Text], problem: Text | None, waits: bool
) -> str:
    """Asks the teacher which class she is teaching. If it `waits`, it goes once one has begun."""
    body = Markup().join(
        map(markup.alert, [*notices, *(one.fault for one in classes if one.fault)])
    )
    buttons = (CLASS.format(one.id, one.text()) for one in classes if not one.fault)
    body += _form("/classes", Markup().join(buttons))
    if waits:  # and so is loaded again and again, which would wipe a name
        body += Markup('<p><a class="known quiet" href="/classes">{}</a></p>').format(
            _("Start a new class")
        )
    else:
        new = NAME.format(_("Name of a new class"), "", MOST_NAME_LETTERS, "required")
        body += _form("/classes", new + NEW_CLASS.format(_("Start a new class")))
    return _page(_("Which class are you teaching?"), body, problem, ASKS_AGAIN * waits)
