"""Voilà on the working folder, opening at the start page instead of a list of files."""

from typing import Any

from jupyter_server.utils import url_path_join
from tornado.web import RedirectHandler
from voila.app import Voila

from rules_explorer.launch import START_PAGE


class App(Voila):  # type: ignore[misc]
    def init_handlers(self) -> list[Any]:
        start = url_path_join(self.base_url, "voila/render", START_PAGE)
        front_door = self.server_url, RedirectHandler, {"url": start, "permanent": False}
        return [front_door, *super().init_handlers()]


if __name__ == "__main__":
    App.launch_instance()
