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
from dataclasses import dataclass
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


@dataclass
class Hub:
    url: str
    password: str
    homes: Path
    pid: int

    def sign_in(self, page: Page, name: str) -> None:
        page.goto(self.url)
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill(self.password)
        page.get_by_role("button", name="Sign in").click()


def _heed_interrupts() -> None:
    """A background job ignores them, and the hub would wait half a minute for its culler."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def running_hub(home: Path, students: Sequence[str], teachers: Sequence[str] = ()) -> Iterator[Hub]:
    folder = shutil.copytree(CONFIG, home / "hub")
    for file, names in ("students.txt", students), ("teachers.txt", teachers):
        with (folder / file).open("a") as listed:
            listed.write("\n".join(names))
    url, password = f"http://127.0.0.1:{free_port()}", secrets.token_hex()
    proxy = from_npm("configurable-http-proxy@5", home) / ".bin" / "configurable-http-proxy"
    changes = WITHOUT_ACCOUNTS.format(
        password=password,
        homes=str(home / "homes" / "{username}"),
        url=url,
        hub_port=free_port(),
        proxy_port=free_port(),
        proxy=str(proxy),
    )
    (folder / "without_accounts.py").write_text(changes)
    env = os.environ | {"PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]}
    command = [sys.executable, "-m", "jupyterhub", "-f", "without_accounts.py"]
    log = home / "hub.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=env, stdout=output, stderr=output, preexec_fn=_heed_interrupts
        )
    try:
        for _attempt in range(900):
            if "JupyterHub is now running" in log.read_text():
                break
            assert process.poll() is None, log.read_text()
            time.sleep(0.1)
        else:
            raise TimeoutError(log.read_text())
        yield Hub(url, password, home / "homes", process.pid)
    finally:
        process.terminate()
        process.wait(120)
