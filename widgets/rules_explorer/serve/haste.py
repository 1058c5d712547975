"""Takes out waits that Voilà and Jupyter's server have on every page."""

from types import SimpleNamespace
from typing import Any, cast

import jinja2
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from nbconvert.preprocessors import Preprocessor

_code: dict[str, bytes] = {}
COMPILED = jinja2.MemcachedBytecodeCache(SimpleNamespace(get=_code.get, set=_code.__setitem__))


class CompileOnce(Preprocessor):
    """Gives Voilà's templates a cache. It has no setting for one, and compiles them each time."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        cast(Any, self.parent).environment.bytecode_cache = COMPILED
        return nb, resources


class PromptSocket(ZMQChannelsWebsocketConnection):
    """Sends each message at once. TCP would hold a small one back for up to 40 ms."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
