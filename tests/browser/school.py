"""The hub of hub/jupyterhub_config.py on loopback, and signing in to it."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page

from tests.browser.programs import free_port, from_npm

CONFIG = Path(__file__).parents[2] / "hub"
# A test may not make accounts on the machine, so one account and one password serve everybody.
WITHOUT_ACCOUNTS = """
load_subconfig("jupyterhub_config.py")
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = False
c.DummyAuthenticator.password = {password!r}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args.append("--allow-root")
c.Spawner.env_keep.append("PYTHONPATH")
c.JupyterHub.bind_url = {url!r}
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy_port}"
c.ConfigurableHTTPProxy.command = [{proxy!r}]
"""


def _heed_interrupts() -> None:
    """A background job ignores them, and the hub would wait half a minute for its culler."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Hub:
    """After `stop`, `start` brings it back with the same database, port and homes."""

    def __init__(self, home: Path) -> None:
        self.folder: Path = shutil.copytree(CONFIG, home / "hub")
        self.url, self.password = f"http://127.0.0.1:{free_port()}", secrets.token_hex()
        self.homes, self.log = home / "homes", home / "hub.log"
        proxy = from_npm("configurable-http-proxy@5", home) / ".bin" / "configurable-http-proxy"
        changes = WITHOUT_ACCOUNTS.format(
            password=self.password,
            homes=str(self.homes / "{username}"),
            url=self.url,
            hub_port=free_port(),
            proxy_port=free_port(),
            proxy=str(proxy),
        )
        (self.folder / "without_accounts.py").write_text(changes)

    @property
    def pid(self) -> int:
        return self.process.pid

    def start(self, students: Sequence[str], teachers: Sequence[str]) -> None:
        for file, names in ("students.txt", students), ("teachers.txt", teachers):
            (self.folder / file).write_text((CONFIG / file).read_text() + "\n".join(names))
        path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
        with self.log.open("w") as output:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "jupyterhub", "-f", "without_accounts.py"],
                cwd=self.folder,
                env=os.environ | {"PATH": path},
                stdout=output,
                stderr=output,
                preexec_fn=_heed_interrupts,
            )
        for _attempt in range(900):
            if "JupyterHub is now running" in self.log.read_text():
                return
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.1)
        self.stop()
        raise TimeoutError(self.log.read_text())

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait(120)

    def sign_in(self, page: Page, name: str, link: str = "") -> None:
        page.goto(link or self.url)
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill(self.password)
        page.get_by_role("button", name="Sign in").click()


@contextmanager
def running_hub(home: Path, students: Sequence[str], teachers: Sequence[str] = ()) -> Iterator[Hub]:
    hub = Hub(home)
    hub.start(students, teachers)
    try:
        yield hub
    finally:
        hub.stop()
