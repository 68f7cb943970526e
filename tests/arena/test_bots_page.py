"""docs/bots.md, followed as a reader would: save the files, then run what it says."""

import re
import sys
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs/bots.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', PAGE, re.DOTALL | re.MULTILINE)
SNIPPETS = [code for kind, title, code in BLOCKS if kind == "python" and not title]
COMMANDS = [
    line.removeprefix("redrising simulate ")
    for kind, _, code in BLOCKS
    if kind == "sh"
    for line in code.splitlines()
]


@pytest.fixture(autouse=True)
def saved_bots(simulate_here, monkeypatch):
    for _, title, code in BLOCKS:
        if title:
            Path(title).write_text(code, encoding="utf-8")
            monkeypatch.delitem(sys.modules, Path(title).stem, raising=False)


def test_the_first_command_prints_the_table_shown(simulate_here):
    shown = next(code for kind, _, code in BLOCKS if kind == "text")
    assert simulate_here(COMMANDS[0])[1].splitlines()[:3] == shown.splitlines()


@pytest.mark.parametrize("command", COMMANDS[1:])
def test_the_ladders_commands_run(simulate_here, command):
    status, output, _ = simulate_here(f"{command} --games 1")
    assert (status, "lookahead:Lookahead" in output) == (0, True)


@pytest.mark.parametrize("code", SNIPPETS)
def test_the_python_examples_hold(code):
    assert "assert " in code
    exec(code, {})
