"""Voilà on the working folder, with the care that a Jupyter server takes and Voilà leaves out."""

import threading
import webbrowser
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jupyter_server.base.handlers import FileFindHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado.web import RedirectHandler
from voila.app import Voila

from rules_explorer.serve import JUPYTER
from rules_explorer.ui.preview import FORWARD
from rules_explorer.ui.ways import START_PAGE


class KeptForGood(FileFindHandler):
    def set_headers(self) -> None:
        super().set_headers()
        self.set_header("Cache-Control", "max-age=31536000, immutable")


class App(Voila):  # type: ignore[misc]
    def initialize(self, argv: list[str] | None = None) -> None:
        self.load_config_file("jupyter_server_config", path=str(JUPYTER))
        super().initialize(argv)

    def init_settings(self) -> dict[str, Any]:
        usual = ServerApp(ip=self.ip)
        usual.init_mime_overrides()  # Windows' registry may call a script plain text
        # On loopback, answer to no other name: a web site could point its own name at this machine.
        return {**super().init_settings(), "allow_remote_access": usual.allow_remote_access}

    def init_handlers(self) -> list[Any]:
        """Open at the start page instead of a list of files."""
        start = url_path_join(self.base_url, "voila/render", START_PAGE)
        front_door = self.server_url, RedirectHandler, {"url": start, "permanent": False}
        # An extension's files are named after their content, so a browser need never ask again.
        scripts = url_path_join(self.server_url, "voila/labextensions/(.*)")
        extensions = scripts, KeptForGood, {"path": self.labextensions_path}
        return [front_door, extensions, *super().init_handlers()]

    def launch_browser(self) -> None:
        address = self.connection_url
        if token := self.identity_provider.token:
            # Through a private file, since other accounts can read a browser's command line.
            page = Path(self.connection_dir, "open.html")
            page.write_text(FORWARD.format(f"{address}?{urlencode({'token': token})}"), "utf-8")
            address = page.as_uri()
        try:
            browser = webbrowser.get(self.browser or None)
        except webbrowser.Error as error:
            self.log.warning("No web browser found: %s.", error)
        else:
            threading.Thread(target=browser.open, args=(address, self.webbrowser_open_new)).start()


if __name__ == "__main__":
    App.launch_instance()
