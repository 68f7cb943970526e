"""Finished games: their records, and the coach's reviews of them."""

import asyncio
from typing import Any

from redrising.game import records
from redrising.hosts.server.services import thinking
from redrising.hosts.server.services.live import MAX_ENTRIES, read_state
from redrising.hosts.server.services.workers import Workers
from redrising.hosts.server.storage.database import Database
from redrising.tools.table.state import State

_REVIEWS_KEPT = 200


class History:
    def __init__(self, database: Database, workers: Workers) -> None:
        self._database = database
        self._workers = workers
        self._reviews: dict[tuple[str, int], asyncio.Task[Any]] = {}

    async def record(self, table_id: str) -> records.Record:
        _, state = await self._database.read(read_state, table_id, None, keep_turns=MAX_ENTRIES)
        return record_of(state)

    async def review(self, table_id: str, seat: int) -> Any:
        """Worked out once, however many ask for it and however often."""
        task = self._reviews.get((table_id, seat))
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            task = self._reviews[table_id, seat] = asyncio.create_task(self._review(table_id, seat))
            if len(self._reviews) > _REVIEWS_KEPT:
                del self._reviews[next(iter(self._reviews))]
        return await asyncio.shield(task)

    async def _review(self, table_id: str, seat: int) -> Any:
        return await self._workers.run("review", thinking.review, await self.record(table_id), seat)


def record_of(state: State) -> records.Record:
    """From what was stored as it happened; the rules are not run again."""
    log = state.log
    starts = [0]
    for turn in state.turns[1:]:
        since_last = range(turn.log_length - 1, starts[-1], -1)
        starts.append(next(at for at in since_last if records.opens_turn(log[at])))
    turns = [
        records.Turn(
            turn.snapshot,
            [step.option for step in turn.steps],
            list(log[start:end]),
            turn.log_length - start,
        )
        for turn, start, end in zip(state.turns, starts, [*starts[1:], len(log)], strict=True)
    ]
    bots = [None if seat.holders else seat.bot for seat in state.seating.seats]
    return records.Record(turns, state.result, bots)
