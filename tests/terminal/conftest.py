import pytest

from redrising.hosts.cli.main import main
from redrising.hosts.terminal import files


@pytest.fixture(autouse=True)
def narrow_english_terminal(monkeypatch, tmp_path):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setattr(files, "games_folder", lambda: tmp_path / "games")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs a command on typed lines (an exception among them is raised), then the end of input."""

    def run(*arguments, typed=()):
        lines = iter(typed)

        def fake_input(prompt=""):
            print(prompt, end="")
            line = next(lines, EOFError)
            if not isinstance(line, str):
                raise line
            return line

        monkeypatch.setattr("builtins.input", fake_input)
        status = main([str(argument) for argument in arguments])
        output = capsys.readouterr()
        return status, output.out + output.err

    return run
