"""What JupyterHub starts for a user, in their home and as them: their own lessons and server."""

import sys

from rules_explorer.serve import launch

if __name__ == "__main__":
    sys.exit(launch.serve("hub", launch.FOLDER, sys.argv[1:]))
