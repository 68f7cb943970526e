"""The one way to run worker processes: for the server, the arena and a cluster's workers alike.

It is loky's pool, which unlike the standard one can kill a job that hangs, and does not run the
user's script again in every worker. Its workers are fresh interpreters, so they inherit no hands.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

Result = TypeVar("Result")

_MOST_ON_WINDOWS = 60  # it waits on 63 handles at most, and the pool needs three itself
# Every core has a process already; NumPy's own threads would only fight them.
_THREAD_COUNTS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class ProcessPool:
    """Its processes start when needed, leave Ctrl-C to their parent, and never outlive it.

    Each calls `prepare` before its first task, and so before that task's modules are imported.
    Once one has died, tasks fail with `BrokenExecutor` until `result` or `close` clears them away.
    """

    def __init__(
        self, size: int, niceness: int = 0, prepare: Callable[[], None] | None = None
    ) -> None:
        self._size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._niceness = niceness
        self._prepare = prepare
        self._executor: Any = None

    def size(self) -> int:
        return self._size

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        try:
            return self._submit(task)
        except BrokenExecutor as error:
            lost: Future[Result] = Future()
            lost.set_exception(error)
            return lost

    def result(self, future: Future[Result]) -> Result:
        try:
            return future.result()
        except BrokenExecutor:
            self.close()
            raise

    def close(self) -> None:
        """Kill the processes, abandoning what they do. The pool can be used again."""
        if self._executor is not None:
            self._executor.shutdown(kill_workers=True)
            self._executor = None

    def _submit(self, task: Callable[[], Result]) -> Future[Result]:
        if self._executor is None:
            from loky import ProcessPoolExecutor

            # Nothing is ever sent: the workers see it close, even when the parent is killed.
            lifeline, self._held_end = multiprocessing.Pipe(duplex=False)
            self._executor = ProcessPoolExecutor(
                self._size,
                initializer=_start_worker,
                initargs=(lifeline, self._niceness, self._prepare),
                env={name: os.environ.get(name, "1") for name in _THREAD_COUNTS},
            )
        with _ctrl_c_held():
            future: Future[Result] = self._executor.submit(task)
        return future


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker that starts in this block is deaf to Ctrl-C from birth."""
    if sys.platform == "win32":
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(lifeline: Connection, niceness: int, prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # what a bot prints must not get into the parent's results
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()
    if prepare:
        prepare()


def _exit_with_parent(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)
