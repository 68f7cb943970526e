"""Waking those who wait for something to change."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


class Watchers:
    """Each watcher has one flag and no queue, so a slow one skips to the latest state."""

    __slots__ = ("_flags",)

    def __init__(self) -> None:
        self._flags: set[asyncio.Event] = set()

    def __bool__(self) -> bool:
        return bool(self._flags)

    @contextmanager
    def watch(self) -> Iterator[asyncio.Event]:
        flag = asyncio.Event()
        self._flags.add(flag)
        try:
            yield flag
        finally:
            self._flags.discard(flag)

    def wake(self) -> None:
        for flag in self._flags:
            flag.set()
