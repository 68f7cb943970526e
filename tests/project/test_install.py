"""The package as users get it: built, installed outside the checkout, with no extras."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
UV = str(ROOT / "scripts" / "with-uv")


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the working tree's files, so that uncommitted changes are tested too."""
    copy = tmp_path_factory.mktemp("source")
    shutil.copytree(ROOT / "src", copy / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    run("git", "init", "-q", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "commit",
        "-qm",
        "x",
        cwd=copy,
    )
    return copy


def install(requirement, home):
    locked = run(UV, "export", "--frozen", "--no-emit-project", "--no-hashes", cwd=ROOT)
    (home / "locked.txt").write_text(locked)
    run(UV, "venv", "--python", sys.executable, "venv", cwd=home)
    run(UV, "pip", "install", "--python", "venv", "-c", "locked.txt", requirement, cwd=home)
    return home / "venv" / "bin"


def test_the_wheel_holds_every_file_and_plays_and_scores(source, tmp_path):
    run(UV, "build", "--wheel", "--out-dir", tmp_path, cwd=source)
    (wheel,) = tmp_path.glob("*.whl")
    files = {
        p.relative_to(source / "src").as_posix() for p in (source / "src").rglob("*") if p.is_file()
    }
    assert files <= set(zipfile.ZipFile(wheel).namelist())

    command = install(wheel, tmp_path) / "redrising"
    (tmp_path / "table.json").write_text('{"players": [{"hand": ["deanna", "trigg"]}, {}]}')
    result = json.loads(run(command, "score", "table.json", "--json", cwd=tmp_path))
    assert result["players"][0]["total"] == 50
    played = run(
        command, "simulate", "--bots", "expert,random", "--games", "2", "--json", cwd=tmp_path
    )
    assert json.loads(played)["games"] == 2


def test_an_install_from_a_git_url_serves_its_pages(source, tmp_path):
    python = install(f"git+{source.as_uri()}", tmp_path) / "python"
    assert "Darrow" in run(
        python, "-m", "redrising", "cards", "darrow", "--lang", "pl", cwd=tmp_path
    )
