"""What we import is declared, and each use of a library's insides holds. See docs/libraries.md."""

import ast
import asyncio
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from posixpath import normpath

import ipywidgets as widgets
import jinja2
import nbformat
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from voila.exporter import VoilaExporter

from rules_explorer.live.host import frame, page
from rules_explorer.serve import haste, spare_kernel
from tests.support.moves import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
SOURCES = [*ROOT.glob("rules_kernel/**/*.py"), *ROOT.glob("widgets/rules_explorer/**/*.py")]
NOT_FROM_PYPI = {"rules_kernel", "rules_explorer", "pyodide", "pyodide_kernel"}
# The only files that may use what an extra brings.
EXTRAS = {"site": "serve/site/", "pettingzoo": "rules_kernel/pettingzoo.py"}
MANUAL = (ROOT / "docs" / "libraries.md").read_text("utf-8")
INSIDES = re.findall(r"(?m)^\| ([\w-]+) \| (`.*?) \| .* \| (`.*`) \|$", MANUAL)


def imported(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def declared(*extras):
    lists = PROJECT["dependencies"], *(PROJECT["optional-dependencies"][name] for name in extras)
    wanted = (Requirement(line) for lines in lists for line in lines)
    return {canonicalize_name(each.name): each.specifier for each in wanted}


def undeclared(source, extras=(), owners=packages_distributions()):  # noqa: B008
    names = set(imported(source)) - NOT_FROM_PYPI - sys.stdlib_module_names
    known = declared(*extras).keys()
    return {
        name for name in names if not known & {*map(canonicalize_name, owners.get(name, [name]))}
    }


def test_every_library_that_we_import_is_declared():
    for path in SOURCES:
        extras = [name for name, place in EXTRAS.items() if place in path.as_posix()]
        assert undeclared(path.read_text("utf-8"), extras) == set(), path


def test_a_library_that_only_comes_with_another_is_found():
    assert undeclared("import PIL, json\ndef f():\n from zmq.asyncio import Context") == {"zmq"}


def test_the_manual_names_every_library_and_gives_each_cap_its_file_and_test():
    libraries = declared(*EXTRAS)
    assert {name for name in libraries if name not in MANUAL} == set()
    capped = {name for name, versions in libraries.items() if "<" in str(versions)}
    assert {name for name, _files, _tests in INSIDES} == capped
    for _name, files, tests in INSIDES:
        for file in re.findall("`(.*?)`", files):
            assert (ROOT / "widgets" / "rules_explorer" / file).exists(), file
        for file in re.findall("`(.*?)`", tests):
            assert (ROOT / "tests" / file).exists(), file


def test_a_message_crosses_the_socket_in_jupyters_published_form():
    sent = page.serialize([b"{}", b"x"], "shell")
    offsets = b"".join(number.to_bytes(8, "little") for number in (4, 40, 45, 47, 48))
    assert sent == offsets + b"shell{}x"
    assert page.deserialize(sent) == ("shell", [b"{}", b"x"])


def test_a_widget_opens_on_the_channel_that_comm_is_given(monkeypatch):
    class Recording(list):
        channels = page.CommManager()

        def send(self, kind, content, *_rest):
            self.append((kind, content["data"].get("state", {}).get("value")))

    for name in "create_comm", "get_comm_manager":
        monkeypatch.setattr(page.comm, name, getattr(page.comm, name))
    monkeypatch.setattr(widgets.Widget, "_widget_construction_callback", None)
    sent = Recording()
    sent.widgets, outer = set(), page._current.set(sent)
    page.take_over_widgets()
    box = widgets.Text("hello")
    assert ("comm_open", "hello") in sent
    assert (box in sent.widgets, sent.channels.comms[box.model_id]) == (True, box.comm)
    for widget in sent.widgets:
        widget.close()
    page._current.reset(outer)


def test_the_class_serves_every_script_that_voilas_settings_name():
    extensions = frame._settings()["federated_extensions"]
    assert {each["name"] for each in extensions} == set(frame.EXTENSIONS)
    wanted = {normpath(f"labextensions/{each['name']}/{each['load']}") for each in extensions}
    assert {"static/voila.js", "static/voila-style.js", *wanted} <= frame.files().keys()


def test_voila_compiles_a_template_once(monkeypatch):
    def template():
        exporter = VoilaExporter(preprocessors=[haste.CompileOnce])
        haste.CompileOnce(parent=exporter).preprocess(nbformat.v4.new_notebook(), {})
        return exporter.environment.get_template("base/null.j2")

    first = template()
    monkeypatch.setattr(jinja2.Environment, "compile", lambda *_given: pytest.fail("compiled"))
    assert template().blocks.keys() == first.blocks.keys()


def test_the_spare_kernel_outlasts_an_open_page_and_no_more(tmp_path, monkeypatch):
    monkeypatch.setattr(spare_kernel, "HEAD_START", 0)
    monkeypatch.setattr(spare_kernel, "WARM_UP", "pass")

    async def run():
        kernels = spare_kernel.KernelsWithSpare(
            root_dir=str(tmp_path), connection_dir=str(tmp_path)
        )
        try:
            tab = await kernels.start_kernel(kernel_name="python3", path="")
            await asyncio.sleep(0.1)
            assert kernels.list_kernel_ids() == [tab]  # JupyterLab's own tabs ask for no spare
            await kernels.shutdown_kernel(tab, now=True)
            env = {**spare_kernel.os.environ, "VOILA_REQUEST_URL": "http://127.0.0.1/"}
            opened = await kernels.start_kernel(kernel_name="python3", path="", env=env)
            await kernels._warming
            await asyncio.sleep(0.2)  # for its word that it is idle
            await kernels.cull_kernel_if_idle(kernels.spare)
            assert set(kernels.list_kernel_ids()) == {opened, kernels.spare}
            await kernels.shutdown_kernel(opened, now=True)
            await kernels.cull_kernel_if_idle(kernels.spare)
            assert kernels.list_kernel_ids() == []
        finally:
            await kernels.shutdown_all(now=True)

    asyncio.run(run())
