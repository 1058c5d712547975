"""What the server does for a page of the app, before Voilà runs its notebook."""

from nbformat import NotebookNode
from tornado.web import RequestHandler


def prepare(request: RequestHandler, notebook: NotebookNode, cwd: str) -> None:
    # Reading it sets the cookie, without which the page may not end its kernel as it closes.
    request.xsrf_token  # noqa: B018
