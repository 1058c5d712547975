from pathlib import Path

import pytest


@pytest.fixture
def cell():
    """Run an example as a notebook would, after any replacements in its text."""

    def run(name, *changes):
        source = (Path(__file__).parent / f"{name}.py").read_text("utf-8")
        for old, new in changes:
            assert old in source
            source = source.replace(old, new)
        names = {"__name__": "__main__"}
        exec(compile(source, f"<cell {name}>", "exec"), names)
        return names[name.title()]

    return run
