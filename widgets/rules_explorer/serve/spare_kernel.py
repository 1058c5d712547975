"""Keeps one kernel ready for the next page, so that a page does not wait for Python to start."""

import asyncio
import os
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

KERNEL = "python3"
HEAD_START = 1.0  # seconds for which a page that is opening has the processor to itself
WARM_UP = "__import__('rules_explorer.serve.warm_up')"
MOVE_IN = "__import__('os').chdir({!r}); __import__('os').environ.update({!r})"


class PromptClient(AsyncKernelClient):
    """A client of a kernel that is known to be running."""

    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """Wait until its output reaches us. Jupyter's own client then waits 0.2 seconds more."""
        while not await ensure_async(self.iopub_channel.msg_ready()):
            await self.kernel_info(reply=True, timeout=timeout)


class KernelsWithSpare(AsyncMappingKernelManager):
    """Gives a page of Voilà the spare kernel, and starts another."""

    spare: str | None = None
    _renewal: asyncio.Task[None] | None = None

    async def start_kernel(self, *, path: Any = None, **given: Any) -> str:  # type: ignore[override]
        env = given.get("env", {})
        if "VOILA_REQUEST_URL" not in env or given["kernel_name"] != KERNEL:
            return await super().start_kernel(path=path, **given)
        spare, self.spare = self.spare, None
        if not self._renewal or self._renewal.done():
            self._renewal = asyncio.create_task(self._renew())
        if spare and spare in self and await self.get_kernel(spare).is_alive():
            own = {name: value for name, value in env.items() if os.environ.get(name) != value}
            await self._run(spare, MOVE_IN.format(self.cwd_for_path(path), own))
            return spare
        return await super().start_kernel(path=path, **given)

    async def _renew(self) -> None:
        await asyncio.sleep(HEAD_START)
        kernel_id = await super().start_kernel(kernel_name=KERNEL, path="")
        await self._run(kernel_id, WARM_UP)
        self.get_kernel(kernel_id).client_factory = PromptClient
        self.spare = kernel_id

    async def _run(self, kernel_id: str, code: str) -> None:
        client = self.get_kernel(kernel_id).client()
        try:
            await client.execute(code, silent=True, reply=True, timeout=self.kernel_info_timeout)
        finally:
            client.stop_channels()

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        """Spare the spare while any page is open."""
        if kernel_id != self.spare or len(self) == 1:
            await super().cull_kernel_if_idle(kernel_id)
