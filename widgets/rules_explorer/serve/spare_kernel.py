"""Keeps one kernel ready for the next page, so that a page does not wait for Python to start."""

import asyncio
import json
import os
from contextlib import suppress
from queue import Empty
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

KERNEL = "python3"
HEAD_START = 1.0  # seconds for which a page that is opening has the processor to itself
WARM_UP = "__import__('rules_explorer.serve.warm_up')"
MOVE_IN = (
    "__import__('os').chdir({!r}); __import__('os').environ.update(__import__('json').loads({!r}))"
)


class PromptClient(AsyncKernelClient):
    """A client of a kernel that is known to be running."""

    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """Wait until its output reaches us. Jupyter's own client then waits 0.2 seconds more."""
        while not await self.iopub_channel.msg_ready():
            await self.kernel_info(reply=True, timeout=timeout)


class KernelsWithSpare(AsyncMappingKernelManager):
    """Gives a page of Voilà the spare kernel, and starts another."""

    spare: str | None = None  # its id, from the moment that it starts
    _warming: asyncio.Task[None] | None = None

    async def start_kernel(self, *, path: Any = None, **given: Any) -> str:  # type: ignore[override]
        env = given.get("env", {})
        if "VOILA_REQUEST_URL" not in env or given["kernel_name"] != KERNEL:
            return await super().start_kernel(path=path, **given)
        spare, warming, self.spare = self.spare, self._warming, None
        if spare or not warming or warming.done():
            self._warming = asyncio.create_task(self._renew())
        if spare and warming:
            await warming
            own = {name: value for name, value in env.items() if os.environ.get(name) != value}
            folder = self.cwd_for_path(path)  # type: ignore[no-untyped-call]
            if await self._run(spare, MOVE_IN.format(folder, json.dumps(own))):
                self.get_kernel(spare).client_factory = PromptClient
                return spare
        return await super().start_kernel(path=path, **given)

    async def _renew(self) -> None:
        await asyncio.sleep(HEAD_START)
        self.spare = await super().start_kernel(kernel_name=KERNEL)
        await self._run(self.spare, WARM_UP)

    async def _run(self, kernel_id: str, code: str) -> bool:
        """Run code in a kernel. Gives False if that fails, or if the kernel ends."""
        if kernel_id not in self:
            return False
        kernel: Any = self.get_kernel(kernel_id)
        client = kernel.client()
        client.execute(code, silent=True, allow_stdin=False)
        try:
            while await kernel.is_alive():
                with suppress(Empty):
                    reply = await client.get_shell_msg(timeout=1)
                    return bool(reply["content"]["status"] == "ok")
            return False
        finally:
            client.stop_channels()

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        """Keep the spare while any page is open. After that it is ended like any idle kernel."""
        if kernel_id != self.spare or len(self) == 1:
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]
