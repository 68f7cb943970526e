import shlex
import sys

import pytest

from redrising.hosts.cli.main import main


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs a command in this process, in an empty folder; gives (status, output, errors)."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr("redrising.hosts.processes.usable_cores", lambda: 1)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(line, language="en"):
        return main(["--lang", language, *shlex.split(line)]), *capsys.readouterr()

    return run
