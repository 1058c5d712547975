"""What the server does for a page of the app, before Voilà runs its notebook."""

from pathlib import PurePosixPath

from nbformat import NotebookNode
from tornado.web import RequestHandler

from rules_explorer.ui.page import lost_server
from rules_explorer.ui.page.line import asset, script
from rules_kernel import languages, text


def prepare(request: RequestHandler, notebook: NotebookNode, cwd: str) -> None:
    """The template takes these from the notebook, so that a page with no widget has them too."""
    # Reading it sets the cookie, without which the page may not end its kernel as it closes.
    request.xsrf_token  # noqa: B018
    with text.read_by(text.Reader()):
        if (folder := PurePosixPath(cwd).name) in languages.codes():
            languages.use(folder)
        notebook.metadata["rules_explorer"] = {
            "script": script(["elements", "lost_server"]) + asset("serve/app_page.js"),
            "style": asset("ui/page/lost_server.css") + ".rx-run-first { display: none; }",
            "words": lost_server.words(),
        }
