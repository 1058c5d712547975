"""Run by the browser's kernel as it starts, to mend what is different there."""


def _make_none_null() -> None:
    """In widgets' messages.

    Pyodide sends None as `undefined`, which JSON drops, so a hidden control would never come back;
    and it receives null as an object of its own.
    """
    from typing import Any

    from pyodide.ffi import jsnull
    from pyodide_kernel.comm import Comm

    def swap(value: Any, old: object, new: object) -> Any:
        if isinstance(value, dict):
            return {key: swap(item, old, new) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [swap(item, old, new) for item in value]
        return new if value is old else value

    publish, handle = Comm.publish_msg, Comm.handle_msg

    def publish_msg(comm: Any, kind: str, data: Any = None, **others: Any) -> None:
        publish(comm, kind, data and swap(data, None, jsnull), **others)

    Comm.publish_msg = publish_msg
    Comm.handle_msg = lambda comm, message: handle(comm, swap(message, jsnull, None))


def _quieten_tqdm() -> None:
    """There are no threads, and it would warn that it cannot start one."""
    from tqdm import tqdm

    tqdm.monitor_interval = 0


if __name__ == "__main__":
    _make_none_null()
    _quieten_tqdm()
