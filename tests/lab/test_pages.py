"""The laboratory's pages, followed as a reader would: save the files, then run what they say."""

import re
import shutil
import sys
from importlib import import_module
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', text, re.DOTALL | re.MULTILINE)


@pytest.fixture(autouse=True)
def saved_files(command, monkeypatch):
    for _, title, code in blocks("bots.md"):
        if title:
            Path(title).write_text(code, encoding="utf-8")
            monkeypatch.delitem(sys.modules, Path(title).stem, raising=False)


@pytest.mark.parametrize("page", ["bots.md", "experiments.md", "learning.md"])
def test_every_command_runs_on_a_few_games_and_every_example_holds(command, page):
    output = None
    for kind, title, code in blocks(page):
        if kind == "python" and not title:
            assert "assert " in code
            exec(code, {"__name__": "example"})
        elif kind == "sh":
            for line in code.splitlines():
                few = re.sub(r"--games \d+", "--games 1", line.removeprefix("redrising "))
                status, output, errors = command(few)
                assert status == 0, errors
        elif kind == "text":
            assert code.split()[:3] == output.split()[:3]


def test_the_first_command_prints_the_table_shown(command):
    line, shown = [code for kind, _, code in blocks("bots.md") if kind in ("sh", "text")][:2]
    assert command(line.removeprefix("redrising "))[1].splitlines()[:3] == shown.splitlines()


def test_the_learning_example_trains_a_policy_that_then_plays_as_a_bot(command, monkeypatch):
    shutil.copy(DOCS / "samples" / "learn.py", "learn.py")
    monkeypatch.delitem(sys.modules, "learn", raising=False)
    sys.path.append(str(Path.cwd()))
    import learn

    learn.train(updates=1)
    assert learn.Policy("policy.npz").net["bias"].any()
    assert command("simulate --bots 'learn:Policy(file=policy.npz),random' --games 1")[0] == 0


@pytest.mark.parametrize(
    "module", ["bots", "coach", "arena", "records", "envs.red_rising_v0", "envs.solo_v0"]
)
def test_the_api_page_lists_exactly_the_public_names(module):
    page = (DOCS / "api.md").read_text(encoding="utf-8")
    listed = re.search(rf"^\| `redrising.{module}`: (.*?) \|", page, re.MULTILINE)[1]
    names = re.findall(r"`(\w+)[^`]*`", listed)
    assert sorted(names) == sorted(import_module(f"redrising.{module}").__all__)
