"""Put Binder links for a GitHub repository into the README.

python tools/binder_links.py OWNER/REPOSITORY
"""

import re
import sys
from pathlib import Path
from urllib.parse import quote

README = Path(__file__).resolve().parent.parent / "README.md"


def with_links(readme: str, repository: str) -> str:
    app, lab = (
        f"https://mybinder.org/v2/gh/{repository}/HEAD?urlpath="
        + quote(f"{route}/notebooks/start.ipynb", safe="")
        for route in ("voila/render", "lab/tree")
    )
    links = f"With nothing to install: **[play on Binder]({app})**, or [in JupyterLab]({lab})."
    return re.sub(r"(?s)(<!-- binder -->\n).*?(\n<!-- /binder -->)", rf"\g<1>{links}\2", readme)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not re.fullmatch(r"[\w.-]+/[\w.-]+", sys.argv[1]):
        sys.exit(__doc__)
    README.write_text(with_links(README.read_text("utf-8"), sys.argv[1]), "utf-8")
