import sys

import pytest

from redrising.hosts.cli.main import main


@pytest.fixture
def simulate_here(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, in an empty folder; gives (status, output, errors)."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(arguments, language="en"):
        status = main(["simulate", "--jobs", "1", "--lang", language, *arguments.split()])
        return status, *capsys.readouterr()

    return run
