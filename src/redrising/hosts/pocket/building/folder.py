"""Putting a site into a folder, which may hold an earlier one and the publisher's own files."""

import shutil
from pathlib import Path

from redrising.errors import RedRisingError
from redrising.hosts.pocket.building.packs import Files

_MARK = b"self.BUILD = "
_VERSIONED = ("app-" + "[0-9a-f]" * 10, "python-" + "[0-9a-f]" * 10, "photo-" + "[0-9a-f]" * 8)
_ENTRANCES = ("index.html", "sw.js")


def write(files: Files, folder: Path) -> None:
    """What names other files goes in after them, and an earlier version's folders go last."""
    try:
        if not _holds_a_site(folder):
            _require_room(files, folder)
        for name in sorted(files, key=lambda name: name.endswith(_ENTRANCES)):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(files[name])
        current = {name.partition("/")[0] for name in files}
        for old in [found for pattern in _VERSIONED for found in folder.glob(pattern)]:
            if old.name not in current:
                shutil.rmtree(old)
    except OSError as error:
        raise RedRisingError("pocket.command.cannot_write", folder=folder, reason=error) from error


def _holds_a_site(folder: Path) -> bool:
    return (folder / "sw.js").is_file() and (folder / "sw.js").read_bytes().startswith(_MARK)


def _require_room(files: Files, folder: Path) -> None:
    for name, data in files.items():
        if (folder / name).exists() and (folder / name).read_bytes() != data:
            raise RedRisingError("pocket.command.in_the_way", file=folder / name)
