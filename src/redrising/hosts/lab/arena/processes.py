"""Local worker processes that leave Ctrl-C to their parent, and never outlive it."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import TypeVar

Result = TypeVar("Result")

# Every core has a process already; NumPy's own threads would only fight them.
ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_SECONDS_TO_FINISH_SENDING = 2
_working = threading.Event()


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class ProcessPool:
    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        # Nothing is ever sent: the workers see it close, even when the parent is killed.
        self._lifeline, self._held_end = multiprocessing.Pipe(duplex=False)
        self._executor = self._new_executor()

    def _new_executor(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._jobs, context, _start_worker, (self._lifeline,))

    def size(self) -> int:
        return self._jobs

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        try:
            with _inherited_by_workers():
                return self._executor.submit(_work, task)
        except BrokenExecutor as error:
            lost: Future[Result] = Future()
            lost.set_exception(error)
            return lost

    def result(self, future: Future[Result]) -> Result:
        try:
            return future.result()
        except BrokenExecutor:
            self._executor.shutdown()
            self._executor = self._new_executor()
            raise

    def close(self) -> None:
        self._held_end.close()
        self._executor.shutdown()
        self._lifeline.close()


@contextmanager
def _inherited_by_workers() -> Iterator[None]:
    """A worker that starts in this block has one thread, and is deaf to Ctrl-C from birth."""
    added = [name for name in ONE_THREAD if name not in os.environ]
    can_mask = hasattr(signal, "pthread_sigmask")
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT}) if can_mask else ()
    try:
        os.environ.update(dict.fromkeys(added, "1"))
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)
        if can_mask:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # what a bot prints must not get into the parent's results
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()


def _exit_with_parent(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    # Dying halfway through sending a result would leave the parent waiting for the rest.
    _working.wait(_SECONDS_TO_FINISH_SENDING)
    os._exit(0)


def _work(task: Callable[[], Result]) -> Result:
    _working.set()
    try:
        return task()
    finally:
        _working.clear()
