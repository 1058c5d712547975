"""The system's limit on open files, which counts every socket too."""

import sys

WANTED = 10_240  # the most that macOS grants. It begins at 256.


def allow_more_open_files() -> int:
    """Raise the limit for this process and its children, and return what it then is."""
    if sys.platform == "win32":  # it has no such limit
        return WANTED
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = max(soft, WANTED if hard == resource.RLIM_INFINITY else min(WANTED, hard))
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
