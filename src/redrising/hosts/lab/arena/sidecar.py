"""Each thread of a Dask worker hands its tasks to a process of its own.

In the worker itself, tasks would share one core, share `random` with Dask's own threads and so
stop being repeatable, and take the worker down when a bot crashes. Dask's workers are daemonic,
which rules out `multiprocessing`.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from redrising.hosts.lab.arena.processes import ONE_THREAD

_thread = threading.local()


def run_aside(task: bytes) -> bytes:
    """From a pickled callable to its pickled `(result, error)`."""
    process: Any = getattr(_thread, "process", None)
    if process is None or process.poll() is not None:
        process = _thread.process = _start()
    try:
        pickle.dump(task, process.stdin)
        process.stdin.flush()
        return bytes(pickle.load(process.stdout))
    except (OSError, EOFError, pickle.UnpicklingError) as error:
        process.kill()
        process.wait()
        raise BrokenExecutor from error


def _start() -> subprocess.Popen[bytes]:
    settings = dict.fromkeys(ONE_THREAD, "1") | os.environ
    settings["PYTHONPATH"] = os.pathsep.join(sys.path)
    command = [sys.executable, "-m", __name__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=settings)


def _serve() -> None:
    """Until the worker, and with it the pipe, goes away."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.dup(1)
    os.dup2(2, 1)  # what a bot prints must not get into the replies
    with suppress(EOFError, OSError, pickle.UnpicklingError), os.fdopen(replies, "wb") as pipe:
        while True:
            pickle.dump(_outcome(pickle.load(sys.stdin.buffer)), pipe)
            pipe.flush()


def _outcome(task: bytes) -> bytes:
    try:
        return bytes(cloudpickle.dumps((pickle.loads(task)(), None)))
    except Exception as error:
        return bytes(cloudpickle.dumps((None, error)))


if __name__ == "__main__":
    _serve()
