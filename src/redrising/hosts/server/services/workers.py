"""Worker processes for whatever thinks too long for the event loop.

Bots, hints and reviews each have a lane of their own, so none of them holds up another.
"""

import asyncio
import logging
import multiprocessing
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, Literal, TypeVar, cast

from redrising.hosts.server.services import metrics, thinking
from redrising.hosts.server.services.limits import Limits
from redrising.tools.errors import Unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")
LaneName = Literal["bot", "hint", "review"]

JOB_SECONDS = 300  # a job that takes longer has hung


class Worker:
    """One process, started when first needed and again whenever it has died.

    Not a `ProcessPoolExecutor`, which cannot end a job that hangs, and which leaves semaphores
    behind when the server is killed.
    """

    def __init__(self, lane: LaneName) -> None:
        self._lane = lane
        self._child: _Child | None = None
        self._caller = ThreadPoolExecutor(1, f"{lane}-worker")
        self.used_at = time.monotonic()

    async def run(self, job: Callable[..., T], *args: Any) -> T:
        # Jobs change nothing, so one whose process was killed is simply run again.
        for _ in range(2):
            child, loop = self.start(), asyncio.get_running_loop()
            try:
                outcome = await loop.run_in_executor(self._caller, child.call, job, args)
            except (EOFError, OSError) as error:
                metrics.WORKER_FAILURES.labels(self._lane).inc()
                log.warning("a worker died or hung", extra={"lane": self._lane})
                self.stop()
                if isinstance(error, TimeoutError):
                    break
            else:
                if isinstance(outcome, Exception):
                    raise outcome
                return cast(T, outcome)
            finally:
                self.used_at = time.monotonic()
        raise Unavailable("server.worker_failed")

    def start(self) -> "_Child":
        if self._child is None:
            self._child, self.used_at = _Child(), time.monotonic()
        return self._child

    def stop(self) -> None:
        if self._child is not None:
            self._child.process.kill()
            self._child.process.join()
            self._child = None


class _Child:
    def __init__(self) -> None:
        spawn = multiprocessing.get_context("spawn")  # a fork would inherit every hand
        self._pipe, theirs = spawn.Pipe()
        self.process = spawn.Process(target=thinking.work, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()

    def call(self, job: Callable[..., object], args: tuple[Any, ...]) -> object:
        self._pipe.send((job, args))
        if not self._pipe.poll(JOB_SECONDS):
            raise TimeoutError
        return self._pipe.recv()


class Lane:
    def __init__(self, name: LaneName, size: int, queue: int) -> None:
        self.workers = [Worker(name) for _ in range(size)]
        self.free = list(self.workers)
        self._queue = queue
        self._waiting: dict[asyncio.Future[Worker], float] = {}
        metrics.QUEUED.labels(name).set_function(lambda: len(self._waiting))

    @asynccontextmanager
    async def worker(self, head_start: float = 0) -> AsyncIterator[Worker]:
        """A worker to oneself. One queues as if one had come `head_start` seconds earlier."""
        worker = self.free.pop() if self.free else await self._wait(time.monotonic() - head_start)
        try:
            yield worker
        finally:
            self._release(worker)

    def longest_wait(self) -> float:
        """In seconds, head start included."""
        now = time.monotonic()
        return now - min(self._waiting.values(), default=now)

    async def _wait(self, came_at: float) -> Worker:
        if len(self._waiting) >= self._queue:
            raise Unavailable("server.busy")
        turn: asyncio.Future[Worker] = asyncio.get_running_loop().create_future()
        self._waiting[turn] = came_at
        try:
            return await turn
        except asyncio.CancelledError:
            self._waiting.pop(turn, None)
            if not turn.cancelled():
                self._release(turn.result())
            raise

    def _release(self, worker: Worker) -> None:
        for turn in sorted(self._waiting, key=self._waiting.__getitem__):
            del self._waiting[turn]
            if not turn.done():
                turn.set_result(worker)
                return
        self.free.append(worker)


class Workers:
    def __init__(self, limits: Limits) -> None:
        self.lanes: dict[LaneName, Lane] = {
            "bot": Lane("bot", limits.bot_workers, limits.bot_queue),
            "hint": Lane("hint", 1, limits.hint_queue),
            "review": Lane("review", 1, limits.review_queue),
        }

    async def run(self, lane: LaneName, job: Callable[..., T], *args: Any) -> T:
        """Run a module-level function in a worker. A full queue refuses at once."""
        async with self.lanes[lane].worker() as worker:
            return await worker.run(job, *args)

    def warm_up(self, lane: LaneName) -> None:
        """Start the lane's next worker now, so that its first job need not wait for it."""
        for worker in self.lanes[lane].free[-1:]:
            worker.start()

    def stop_idle(self, seconds: float) -> None:
        for lane in self.lanes.values():
            for worker in lane.free:
                if time.monotonic() - worker.used_at > seconds:
                    worker.stop()

    def close(self) -> None:
        for lane in self.lanes.values():
            for worker in lane.workers:
                worker.stop()
