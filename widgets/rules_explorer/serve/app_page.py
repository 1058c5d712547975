"""What the server does for a page of the app, before Voilà runs its notebook."""

from markupsafe import Markup
from nbformat import NotebookNode
from tornado.web import RequestHandler

from rules_explorer.course.model.lesson import IN_CODE
from rules_explorer.ui import preview, ways
from rules_explorer.ui.page import lost_server, old_browsers
from rules_explorer.ui.page.scripts import asset, script
from rules_kernel import languages
from rules_kernel.text import _


def prepare(request: RequestHandler, notebook: NotebookNode, cwd: str) -> None:
    """The template takes these from the notebook, so that a page with no widget has them too."""
    # Reading it sets the cookie, without which the page may not end its kernel as it closes.
    request.xsrf_token  # noqa: B018
    language = ways.language_of(f"{cwd}/notebook")
    folder = request.request.full_url().partition("?")[0].rpartition("/")[0]
    top = f"{folder.removesuffix('/course')}/".replace("/voila/render/", "/voila/files/")
    with languages.using(language):
        _leave_out_code(notebook, request.request.path)
        start = script("serve/app_page.js", lost_server.words(), ways.words())
        notebook.metadata["rules_explorer"] = {
            "scripts": str(old_browsers.greeting() + start),
            "style": "".join(asset(f"ui/page/{n}.css") for n in ("lost_server", "ways", "parts")),
            "head": str(preview.tags(notebook.metadata.get("title", "Rules Explorer"), top)),
            "language": language,
        }


def _leave_out_code(notebook: NotebookNode, path: str) -> None:
    """A lesson's part in code is neither run nor shown. On Binder, a link leads to it."""
    tagged = [cell for cell in notebook.cells if IN_CODE in cell.metadata.get("tags", ())]
    if tagged and lost_server.binder_link():
        link = Markup('<p dir="auto"><a href="{}" target="_blank">{}</a></p>')
        words = _("This lesson also has a part in Python. Open it in JupyterLab.")
        source = link.format(path.replace("/voila/render/", "/lab/tree/", 1), words)
        tagged.pop(0).update(cell_type="markdown", source=str(source))
    notebook.cells = [cell for cell in notebook.cells if cell not in tagged]
