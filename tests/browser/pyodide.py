"""A Pyodide release put together from npm and PyPI, so that no test needs the public CDN.

The runtime and its list of packages are the real ones. Pillow and pandas have no build for the
browser on PyPI, so stand-ins let ipycanvas and bqplot import them. A live board uses neither.
"""

import hashlib
import json
import shutil
import sys
from importlib import metadata

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from packaging.utils import canonicalize_name, parse_wheel_filename

from rules_explorer.serve.site import wheels
from tests.browser.programs import from_npm, run

NUMPY = "numpy>=2.6.0rc1"  # the first with a build for Pyodide on PyPI
PILLOW = b"""
class Blank(float):
    "Takes any call and draws nothing. As a number it is 1."
    __path__ = ()
    __getattr__ = __call__ = __getitem__ = lambda self, *args, **keywords: self
    __iter__ = lambda self: iter([1] * 4)

def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return Blank(1)
"""
PANDAS = b"class DataFrame: ...\nclass Series: ...\nclass Timestamp: ...\n"


def assemble(home):
    folder = from_npm(f"pyodide@{PYODIDE_VERSION}", home) / "pyodide"
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    listed = lock["packages"]
    made = {
        "pillow": {"PIL/__init__.py": PILLOW},
        "pandas": {"pandas/__init__.py": PANDAS},
        "markupsafe": wheels.contents("markupsafe"),  # it works without its compiled part
    }
    for name, files in made.items():
        version = metadata.version(name) if name == "markupsafe" else listed[name]["version"]
        shutil.copy(wheels.pack(home, name, version, files), folder)
    compiled = {canonicalize_name(needed.name) for needed in wheels.needs()[1]}
    names = ["micropip", "ipython", "jedi", *(compiled - {"numpy"})]
    for name in names:
        names += {canonicalize_name(other) for other in listed[name]["depends"]} - {*names, "numpy"}
    pure = [f"{name}=={listed[name]['version']}" for name in names if name not in made]
    platform = f"pyemscripten_{lock['info']['abi_version']}_wasm32"
    download = ["download", "--no-deps", "--only-binary=:all:", "--dest", folder]
    download += ["--platform", platform, "--python-version", PYODIDE_PYTHON_VERSION]
    run(sys.executable, "-m", "pip", *download, NUMPY, *pure)
    for wheel in folder.glob("*.whl"):
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        listed[parse_wheel_filename(wheel.name)[0]] |= {"file_name": wheel.name, "sha256": digest}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return folder
