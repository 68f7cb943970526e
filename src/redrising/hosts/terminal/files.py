"""Game records on disk. A saved game and a replay are the same kind of file."""

import os
import tempfile
from datetime import datetime
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from redrising.errors import InvalidSave, RedRisingError
from redrising.game.records import MAX_RECORD_BYTES, Record
from redrising.i18n import Translator


def read_record(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            return Record.loads(file.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise _file_error("cannot_read", path, error) from error
    except InvalidSave as error:
        raise InvalidSave("terminal.error.bad_file", path=path, cause=error) from error


def write_record(record: Record, path: Path) -> None:
    """All or nothing: a crash or a full disk leaves the previous save as it was."""
    try:
        target = Path(os.path.realpath(path))
        with tempfile.TemporaryDirectory(prefix=".saving-", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("w", encoding="utf-8") as file:
                file.write(record.dumps())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except (OSError, ValueError) as error:
        raise _file_error("cannot_write", path, error) from error


def write_new_record(record: Record, path: Path) -> None:
    if os.path.lexists(path):
        raise RedRisingError("terminal.error.exists", path=path)
    write_record(record, path)


def _file_error(key: str, path: Path, error: Exception) -> RedRisingError:
    kind = f"terminal.error.os.{type(error).__name__}"
    cause = RedRisingError(kind) if Translator().has(kind) else getattr(error, "strerror", error)
    return RedRisingError(f"terminal.error.{key}", path=path, cause=cause)


def games_folder() -> Path:
    return user_data_path("redrising", appauthor=False) / "terminal"


def reserve_path() -> Path:
    """A file in the games folder that no other game uses."""
    folder, stamp = games_folder(), f"{datetime.now():%Y-%m-%d-%H%M}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = folder / (f"{stamp}.json" if number == 1 else f"{stamp}-{number}.json")
            try:
                path.touch(exist_ok=False)
                break
            except FileExistsError:
                continue
    except OSError as error:
        raise _file_error("cannot_write", folder, error) from error
    return path


def latest_unfinished() -> Path:
    newest_first = sorted(games_folder().glob("*.json"), key=os.path.getmtime, reverse=True)
    for path in newest_first:
        try:
            if read_record(path).result is None:
                return path
        except RedRisingError:
            continue  # a damaged file must not hide the games behind it
    raise RedRisingError("terminal.error.nothing_to_resume", path=games_folder())
