"""Put Binder links for a GitHub repository into the README, and into the teacher's kit.

python tools/binder_links.py OWNER/REPOSITORY    (or its address)
"""

import re
import sys
from pathlib import Path
from urllib.parse import quote

from rules_explorer.course.paper.links import ON_GITHUB

ROOT = Path(__file__).resolve().parent.parent
README, LINKS = ROOT / "README.md", ROOT / "widgets/rules_explorer/course/paper/links.py"


def with_links(readme: str, repository: str) -> str:
    app, lab = (
        f"https://mybinder.org/v2/gh/{repository}/HEAD?urlpath="
        + quote(f"{route}/notebooks/start.ipynb", safe="")
        for route in ("voila/render", "lab/tree")
    )
    links = f"With nothing to install: **[play on Binder]({app})**, or [in JupyterLab]({lab})."
    return re.sub(r"(?s)(<!-- binder -->\n).*?(\n<!-- /binder -->)", rf"\g<1>{links}\2", readme)


def with_home(source: str, repository: str) -> str:
    return re.sub(r'(?m)^PUBLISHED_AT = ".*"', f'PUBLISHED_AT = "{repository}"', source)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not (found := ON_GITHUB.fullmatch(sys.argv[1])):
        sys.exit(__doc__)
    for path, filled_in in (README, with_links), (LINKS, with_home):
        path.write_text(filled_in(path.read_text("utf-8"), found["name"]), "utf-8")
