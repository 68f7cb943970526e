import os
import plistlib
import subprocess
import sys
from importlib.metadata import version
from types import SimpleNamespace

import pytest

from redrising.hosts.cli.language import system_language
from redrising.hosts.cli.main import COMMANDS, main

COMMAND = [sys.executable, "-m", "redrising"]


@pytest.fixture(autouse=True)
def no_system_language(monkeypatch):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("redrising.hosts.cli.main.system_language", lambda: "en")


def test_help_lists_every_command(capsys):
    assert main(["--help"]) == 0
    first_words = [line.split()[0] for line in capsys.readouterr().out.splitlines() if line]
    assert set(COMMANDS) <= set(first_words)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_commands_help_is_polish_on_request(capsys, command):
    assert main([command, "--help", "--lang", "pl"]) == 0
    output = capsys.readouterr().out
    assert output.startswith(f"użycie: redrising {command}")
    assert not any(english in output for english in ("options:", "arguments:", "show this"))


def test_version_is_the_packages(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"redrising {version('redrising')}\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ["--lang", "pl", "cards", "eo"],
        ["--lang=PL", "cards", "eo"],
        ["cards", "eo", "--lang", "pl"],
    ],
)
def test_the_language_may_stand_before_or_after_the_command(capsys, arguments):
    assert main(arguments) == 0
    assert "Czerwony 10" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["scoer"], 'Did you mean "score"?'),
        (["xyzzy"], "The commands are: serve, play"),
        (["\x1b[2J"], 'no command "\ufffd[2J"'),
        (["cards", "--\x1b[2J"], "unrecognized arguments: --\ufffd[2J"),
        (["cards", "--lang", "de"], "invalid choice"),
        (["--lang", "pl", "replay"], "błąd: brakuje wymaganych argumentów: PLIK"),
        (["--lang", "pl", "play", "--seed", "x"], "--seed: nieprawidłowa wartość: 'x'"),
        (["--lang", "pl", "cards", "--what"], "nieznane argumenty: --what"),
        (["--lang", "de", "--lang", "pl", "cards"], "'de' (do wyboru: "),
        (["--lang", "pl", "score", "x", "--json=1"], "--json: nie przyjmuje wartości"),
        (["--lang", "pl", "play", "--seed"], "--seed: wymaga jednej wartości"),
        (["--lang", "pl", "replay", "x", "--all", "--step"], "nie można go łączyć"),
    ],
)
def test_bad_input_is_named_on_standard_error_with_status_2(capsys, arguments, message):
    assert main(arguments) == 2
    output = capsys.readouterr()
    assert message in output.err
    assert output.out == ""


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "pl_PL.UTF-8"}, "pl"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "pl_PL.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "pl_PL"}, "pl"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de:pl:en"}, "pl"),
        ({"LC_ALL": "C", "LANGUAGE": "pl"}, "en"),
    ],
)
def test_the_language_follows_the_environment(monkeypatch, environment, language):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert system_language() == language


def test_on_macos_the_language_follows_the_preferences(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert system_language() == "en"
    folder = tmp_path / "Library" / "Preferences"
    folder.mkdir(parents=True)
    preferences = plistlib.dumps({"AppleLanguages": ["pl-PL", "en"]}, fmt=plistlib.FMT_BINARY)
    (folder / ".GlobalPreferences.plist").write_bytes(preferences)
    assert system_language() == "pl"


@pytest.mark.parametrize(("language_id", "language"), [(0x0415, "pl"), (0x0407, "en")])
def test_on_windows_the_language_follows_the_interface(monkeypatch, language_id, language):
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: language_id)
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert system_language() == language


def test_a_polish_system_with_an_ascii_terminal_gets_polish_without_accents():
    environment = os.environ | {"LANG": "pl_PL", "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, "cards", "sefi"], env=environment, capture_output=True)
    assert done.returncode == 0
    assert b"-5 za kazdego Zlotego" in done.stdout


def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "cards"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_only_the_chosen_command_is_imported():
    script = (
        "import sys, redrising.hosts.cli.main as m; m.main(['cards', '-h']); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name in COMMANDS if f"redrising.hosts.cli.{name}" in modules] == ["cards"]
    assert "rich" not in modules
