"""Recorded games, for programs. See docs/records.md."""

from pathlib import Path

from redrising.game.records import Record, RecordedGame
from redrising.hosts.terminal.files import read_record, write_record

__all__ = ["Record", "RecordedGame", "read", "write"]


def read(path: str | Path) -> Record:
    """A file from the page, `redrising play` or `simulate --records`."""
    return read_record(Path(path))


def write(record: Record, path: str | Path) -> None:
    """An older file is replaced, and only by a whole new one."""
    write_record(record, Path(path))
