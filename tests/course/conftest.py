import json

import pytest

from rules_explorer.cli import main


@pytest.fixture
def pool(capsys, tmp_path):
    """`rules-explorer pool --json`, of paths and options, or of what a file holds."""

    def run(*given):
        arguments = []
        for number, one in enumerate(given):
            if isinstance(one, bytes) or "\n" in str(one):
                path = tmp_path / f"{number}.csv"
                path.write_bytes(one if isinstance(one, bytes) else one.encode())
                one = path
            arguments.append(str(one))
        main(["pool", *arguments, "--json"])
        return json.loads(capsys.readouterr().out)

    return run
