"""What our servers share: the app, JupyterLab, a hub user's server and Binder's.

`jupyter/` is laid out as Jupyter's own folders of settings and data are, and goes ahead of them.
"""

import os
from pathlib import Path

JUPYTER = Path(__file__).parent / "jupyter"


def search_paths() -> dict[str, str]:
    """The environment variables that make a server find `jupyter/`. binder/start sets them too."""
    return {
        name: os.pathsep.join(filter(None, [str(JUPYTER), os.environ.get(name)]))
        for name in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH")
    }
