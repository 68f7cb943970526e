"""What runs inside worker processes. Until a game is over, they are given nothing but views."""

import multiprocessing
import os
import signal
import threading
import traceback
from contextlib import suppress
from typing import Any

from redrising.game.engine.view import View

_NICENESS = 10  # people's moves come first


def work(pipe: Any) -> None:
    """Run the jobs that arrive, and send back each one's result or exception."""
    _become_worker()
    with suppress(EOFError, OSError):
        while True:
            job, args = pipe.recv()
            try:
                pipe.send(job(*args))
            except Exception as error:
                for frame in traceback.extract_tb(error.__traceback__)[-8:]:
                    error.add_note(f"{frame.filename}:{frame.lineno} {frame.name}")
                pipe.send(error)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends us
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    threading.Thread(target=_exit_with_server, daemon=True).start()
    import redrising.game.bots  # noqa: F401  (now, rather than while somebody waits for a move)


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def choose(level: str, seed: int, view: View) -> str:
    from redrising.game import bots

    return bots.make(level, seed).choose(view)


def hint(view: View, seed: int) -> Any:
    from redrising.tools import coach

    return coach.hint(view, seed=seed)


def review(record: Any, seat: int) -> Any:
    from redrising.tools import coach

    return coach.review(record, seat)
