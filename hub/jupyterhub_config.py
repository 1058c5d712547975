"""JupyterHub for a class on one Linux machine. docs/school.md is the guide.

Everyone signs in with their account on the machine, and works as that account, in its home.
"""

import sys
from pathlib import Path

c = get_config()  # type: ignore[name-defined]  # noqa: F821
HERE = Path(__file__).parent


def names(file: str) -> set[str]:
    """One account to a line. A # begins a comment."""
    lines = (HERE / file).read_text(encoding="utf-8-sig").splitlines()
    return {line.partition("#")[0].strip() for line in lines} - {""}


teachers = names("teachers.txt")
everyone = names("students.txt") | teachers
c.Authenticator.allowed_users = everyone
c.Authenticator.allow_existing_users = False  # so that taking a name off the list shuts it out

# Passwords must not cross the network in the clear: the school's HTTPS proxy goes in front.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# With -P, a file in a student's home, such as random.py, is not taken for a library.
c.Spawner.cmd = [sys.executable, "-P", "-m", "rules_explorer.hub"]
c.Spawner.default_url = "/voila/render/start.ipynb"
c.Spawner.http_timeout = 120  # a whole class signs in at the bell

# A server that has been idle for two hours is stopped. Its files stay, and opening one of its pages
# starts it again.
c.JupyterHub.implicit_spawn_seconds = 1
c.JupyterHub.services = [
    {
        "name": "culler",
        "command": [sys.executable, "-m", "jupyterhub_idle_culler", "--timeout=7200"],
    }
]
c.JupyterHub.load_roles = [
    # A role has exactly the members listed here. Whoever is taken off a list loses its rights at
    # the next start, even with a browser that is still signed in.
    {"name": "admin", "users": sorted(teachers)},
    {"name": "user", "users": sorted(everyone)},
    {
        "name": "culler",
        "services": ["culler"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    },
]
