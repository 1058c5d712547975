"""What the server does for a page of the app, before Voilà runs its notebook."""

from nbformat import NotebookNode
from tornado.web import RequestHandler

from rules_explorer.ui import preview, ways
from rules_explorer.ui.page import lost_server, old_browsers
from rules_explorer.ui.page.scripts import asset, script
from rules_kernel import languages


def prepare(request: RequestHandler, notebook: NotebookNode, cwd: str) -> None:
    """The template takes these from the notebook, so that a page with no widget has them too."""
    # Reading it sets the cookie, without which the page may not end its kernel as it closes.
    request.xsrf_token  # noqa: B018
    language = ways.language_of(f"{cwd}/notebook")
    folder = request.request.full_url().partition("?")[0].rpartition("/")[0]
    top = f"{folder.removesuffix('/course')}/".replace("/voila/render/", "/voila/files/")
    with languages.using(language):
        start = script("serve/app_page.js", lost_server.words(), ways.words())
        notebook.metadata["rules_explorer"] = {
            "scripts": str(old_browsers.greeting() + start),
            "style": "".join(asset(f"ui/page/{n}.css") for n in ("lost_server", "ways", "parts")),
            "head": str(preview.tags(notebook.metadata.get("title", "Rules Explorer"), top)),
            "language": language,
        }
