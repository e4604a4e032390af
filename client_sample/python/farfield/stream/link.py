import math
from collections import deque
from typing import Protocol

from farfield.chunk import Key
from farfield.library import Expander
from farfield.stream.back_off import BackOff
from farfield.v1.stream_pb2 import ClientMessage, Limits

_MAX_PING_INTERVAL_MS = 5000
_MAX_OWED_BYTES = 1 << 20


class Connection(Protocol):
    def send(self, message: bytes) -> None:
        ...

    def receive(self, wait_s: float) -> list[bytes] | None:
        """None if nothing came in that time. Raises a FarfieldError if it is lost."""

    def close(self) -> None:
        ...


class Link:
    """What lasts for one connection, with its upkeep: credit and pings."""

    def __init__(self, connection: Connection, token: str, now_ms: float) -> None:
        self.connection = connection
        self.started_ms = now_ms
        self.welcomed = False
        self.expander: Expander | None = None
        # The chunks that each Resume named, by its request id.
        self.resumed: dict[int, list[Key]] = {}

        # The last that was sent, unless the server put it off without looking at it.
        self.token: str | None = token
        self.renewal_id: int | None = None
        self.renew_not_before_ms = -math.inf
        self.renewal_back_off = BackOff()

        self.bytes_owed = self.nearbys_owed = 0
        # When each Ping that has no Pong yet was sent.
        self.pings_ms: deque[float] = deque()
        self.unanswered_ms: float | None = 0
        self._next_ping_ms = math.inf
        self._pinged = False

    def send(self, message: ClientMessage) -> None:
        self.connection.send(message.SerializeToString())

    def give_credit(self, window_bytes: int, enough_nearbys: float) -> None:
        """In quarters, so that the server neither runs dry nor hears of every chunk."""
        enough_bytes = min(window_bytes / 4, _MAX_OWED_BYTES)
        if self.bytes_owed > enough_bytes or self.nearbys_owed >= enough_nearbys:
            credit = {"bytes": self.bytes_owed, "nearbys": self.nearbys_owed}
            self.send(ClientMessage(credit=credit))
            self.bytes_owed = self.nearbys_owed = 0

    def schedule_ping(self, limits: Limits, now_ms: float) -> None:
        interval_ms = min(limits.idle_timeout_ms / 4 or math.inf, _MAX_PING_INTERVAL_MS)
        self._next_ping_ms = now_ms + interval_ms

    def ping(self, limits: Limits, now_ms: float, needs_clock: bool) -> None:
        """If it is time, or the server's clock is needed and no ping has read it yet."""
        if now_ms >= self._next_ping_ms or (needs_clock and not self._pinged):
            self.send(ClientMessage(ping={}))
            self.pings_ms.append(now_ms)
            self.schedule_ping(limits, now_ms)
            self._pinged = True
            self.unanswered_ms = self.unanswered_ms or 0
