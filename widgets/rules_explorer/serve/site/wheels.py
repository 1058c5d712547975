"""The Python packages that a browser needs, worked out from the project's own dependencies.

They are packed from this environment, so each widget's Python matches the JavaScript that
JupyterLite takes from the same place.
"""

import io
import tomllib
import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import rules_explorer
import rules_kernel
from rules_explorer.serve.launch import files_in, fingerprint, packaged_lessons

PROJECT = "rules-explorer"
# JupyterLite stands in for the servers and the kernel, and brings IPython.
REPLACED = {"ipykernel", "ipython", "jupyterlab", "voila"}
REPLACED |= {"jinja2", "jupyter-client", "jupyter-server", "nbconvert", "nbformat", "tornado"}
# A browser has no second process and serves no class. Only the projects plot.
UNUSED = {"cloudpickle", "filelock", "matplotlib", "psutil", "segno"}
# We use only its algorithm in Python. Its __init__.py would import the compiled one.
BIDI, BIDI_START = "python-bidi", "bidi/__init__.py"
BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "os_name": "posix"}
BINARY = {".so", ".pyd", ".dll", ".dylib"}
WHEEL = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def needs() -> tuple[list[str], list[Requirement]]:
    """The packages to bring along, and the compiled ones that must come from Pyodide."""
    brought, compiled = [PROJECT], []
    for name in brought:  # it grows on the way
        for requirement in _requirements(name):
            needed = canonicalize_name(requirement.name)
            if needed in REPLACED | UNUSED or needed in brought:
                continue
            if needed != BIDI and _is_compiled(needed):
                compiled.append(requirement)
            else:
                brought.append(needed)
    return brought, compiled


def _requirements(name: str) -> Iterator[Requirement]:
    declared = metadata.requires(name) or ()
    checkout = packaged_lessons().with_name("pyproject.toml")
    if name == PROJECT and checkout.exists():  # an editable install's record of them goes stale
        declared = tomllib.loads(checkout.read_text("utf-8"))["project"]["dependencies"]
    for requirement in map(Requirement, declared):
        if not requirement.marker or requirement.marker.evaluate(BROWSER):
            yield requirement


def _is_compiled(name: str) -> bool:
    binaries = [file.name for file in metadata.files(name) or () if file.suffix in BINARY]
    # What mypyc compiled for speed still has its Python source.
    return bool(binaries) and not any("__mypyc" in binary for binary in binaries)


def contents(name: str) -> dict[str, bytes]:
    """An installed package's files, without the compiled ones."""
    if name == PROJECT:  # an editable install does not list them
        folders = (Path(package.__path__[0]) for package in (rules_kernel, rules_explorer))
        return {
            f"{folder.name}/{file.as_posix()}": (folder / file).read_bytes()
            for folder in folders
            for file in files_in(folder)
            if file.parts[0] != "notebooks"
        }
    return {
        file.as_posix(): file.read_binary()
        for file in metadata.files(name) or ()
        if file.parts[0] != ".."
        and file.as_posix() != BIDI_START
        and file.suffix not in {*BINARY, ".pyc", ".map"}
        and file.name not in {"RECORD", "direct_url.json"}  # they tell of this machine
    }


def pack(folder: Path, name: str, version: str, files: Mapping[str, bytes]) -> Path:
    """A wheel, in a subfolder named after its content so that no browser keeps a stale one."""
    stem = f"{name.replace('-', '_')}-{version}"
    info = next((f.split("/")[0] for f in files if ".dist-info/" in f), f"{stem}.dist-info")
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode()
    files = {f"{info}/METADATA": about, **files, f"{info}/WHEEL": WHEEL, f"{info}/RECORD": b""}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for file, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(file), content, zipfile.ZIP_DEFLATED)
    wheel = folder / fingerprint(data.getvalue())[:12] / f"{stem}-py3-none-any.whl"
    wheel.parent.mkdir(parents=True, exist_ok=True)
    wheel.write_bytes(data.getvalue())
    return wheel
