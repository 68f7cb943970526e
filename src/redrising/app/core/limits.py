"""How much one client, and everybody together, may ask of a host."""

import math
import os
from dataclasses import dataclass
from functools import partial

from cachetools import TTLCache

from redrising.app.core.errors import TooMany
from redrising.app.core.ports import Clock

MAX_UPLOAD_BYTES = 2_000_000


@dataclass(frozen=True, slots=True)
class Limits:
    tables_per_hour: int = 600  # new tables and score pads, from one address
    moves_per_minute: int = 6000  # every kind of change, by one client
    hints_per_minute: int = 30
    messages_per_minute: int = 12  # of table talk, by one client
    connections: int = 5000
    connections_per_address: int = 500
    bot_workers: int = max(1, min(4, (os.cpu_count() or 1) - 1))
    bot_queue: int = 200  # tables that wait for a bot
    hint_queue: int = 16
    review_queue: int = 8
    away_seconds: int = 30  # unconnected for so long, a player counts as gone
    idle_seconds: int = 300  # unused for so long, a table leaves memory
    backup_days: int = 7  # how many daily backups of a SQLite database are kept
    retention_days: int = 0  # 0 keeps everything for ever


class Rate:
    """A token bucket for each key: `count` at once, refilled evenly over `seconds`.

    The `limits` package offers only windows, which would shut a whole club out until one ends.
    """

    def __init__(self, count: int, seconds: float, refusal: str, clock: Clock) -> None:
        self._count = count
        self._seconds = seconds
        self._refusal = refusal
        self._clock = clock
        self._full_at: TTLCache[str, float] = TTLCache(math.inf, seconds, clock.monotonic)

    def spend(self, key: str) -> None:
        now = self._clock.monotonic()
        debt = max(self._full_at.get(key, now) - now, 0) + self._seconds / self._count
        if debt > self._seconds + 1e-6:
            raise TooMany(self._refusal, seconds=math.ceil(debt - self._seconds))
        self._full_at[key] = now + debt


class Rates:
    """The rates that one instance counts."""

    def __init__(self, limits: Limits, clock: Clock) -> None:
        rate = partial(Rate, clock=clock)
        self.creations = rate(limits.tables_per_hour, 3600, "server.too_many_tables")
        self.moves = rate(limits.moves_per_minute, 60, "server.too_many_moves")
        self.hints = rate(limits.hints_per_minute, 60, "server.too_many_hints")
        # The analysis board asks at every step, so it may ask more often.
        self.analyses = rate(10 * limits.hints_per_minute, 60, "server.too_many_hints")
        self.remarks = rate(limits.messages_per_minute, 60, "talk.too_many_messages")
        # A token costs nothing, and a whole club may be behind one address.
        self.remarks_by_address = rate(
            10 * limits.messages_per_minute, 60, "talk.too_many_messages"
        )
        self.subscriptions = rate(300, 60, "server.too_many_moves")  # by address
        # Renaming, links, and signing in and out; and exports. Both by address.
        self.accounts = rate(600, 600, "server.too_many_moves")
        self.exports = rate(30, 600, "server.too_many_moves")
        # What one socket sends that changes no game, and so meets no other limit.
        self.socket_messages = rate(600, 60, "server.too_many_moves")
