"""Socket messages from a seated player, each one step away from a command that would work."""

from contextlib import ExitStack

from hypothesis import strategies as st
from pydantic_core import from_json
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect

from benchmarks.server.fuzz import junk
from benchmarks.server.fuzz.junk import Json
from benchmarks.server.fuzz.target import DROPPED, Target
from benchmarks.server.stage import PATIENCE_SECONDS

_MESSAGES_A_SOCKET = 100  # well within the limit, past which they would not even be read
_FAIR_CLOSES = {1007: "closed: not UTF-8", 1009: "closed: too large"}


def commands(target: Target) -> dict[str, Json]:
    """Those that would change the running game."""
    table = target.owner.table()
    seat, version = table["seat"], table["version"]
    option = table["view"]["decision"]["options"][0]
    return {
        "move": {"seat": seat, "version": version, "option": option, "id": "once"},
        "undo": {"seat": seat, "version": version},
        "hand_over": {"seat": seat, "level": "easy"},
    }


def spoilt_messages(target: Target, count: int) -> None:
    harmless: dict[str, Json] = {
        "show": {"seat": 0},
        "hint": {"seat": 0},
        "take_back": {"seat": 0},
        "language": {"language": "pl"},
        "ping": {},
    }
    weighty = [junk.spoilt({"type": kind} | body) for kind, body in commands(target).items()]
    light = [junk.spoilt({"type": kind} | body) for kind, body in harmless.items()]
    messages = st.sampled_from(weighty * 3 + light).flatmap(lambda strategy: strategy)
    for place in ("/t", "/api/v1/tables"):
        with _Socket(target, f"{place}/{target.owner.id}/socket") as socket:
            target.each(st.tuples(messages, st.booleans()), count // 2, socket.send)


class _Socket(ExitStack):
    def __init__(self, target: Target, path: str) -> None:
        super().__init__()
        self._target = target
        self._url = f"ws://127.0.0.1:{target.server.port}{path}"
        self._connection: ClientConnection
        self._sent = 0

    def send(self, message: tuple[bytes, bool]) -> None:
        if self._sent % _MESSAGES_A_SOCKET == 0:
            self.close()
            self._connection = self.enter_context(
                connect(self._url, additional_headers=self._target.owner.headers, proxy=None)
            )
        self._sent += 1
        try:
            self._connection.send(message[0], text=message[1])
            while (reply := from_json(self._connection.recv(PATIENCE_SECONDS)))["type"] == "scene":
                pass
        except ConnectionClosed as closed:
            self._sent = 0
            outcome = _FAIR_CLOSES.get(closed.rcvd.code if closed.rcvd else 0)
            self._target.judge(message, outcome or DROPPED, bool(outcome), failed=not outcome)
        else:
            refused = reply["type"] == "error" and bool(reply["message"])
            outcome = f"error {reply['code']}" if refused else reply["type"]
            self._target.judge(message, outcome, refused, failed=not refused)
