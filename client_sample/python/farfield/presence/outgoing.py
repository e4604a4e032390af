import math
from collections import deque
from typing import Callable, Iterable

from farfield.errors import asks_to_wait
from farfield.v1.presence_pb2 import Entity, Signal, Watch
from farfield.v1.stream_pb2 import ClientMessage, Limits
from farfield.v1.world_pb2 import Error

# The server takes 64 KiB, and parses up to 8 without a worker.
_PUBLISH_BYTES = 7000
_MAX_WAITING_SIGNALS = 256
_MAX_REMEMBERED = 1024
_PERIOD_MS = 100
_USUAL_HZ = 10

_ByName = dict[tuple[str, str], Entity]


class Outgoing:
    """A client's own entities, its Watch and its signals, and when to send each, or send it again.

    It keeps the messages that it is given.
    """

    def __init__(self) -> None:
        # In the order in which they first came, since a Watch looks from the first.
        self._standing: _ByName = {}
        self._due: _ByName = {}
        self._withdrawn: _ByName = {}
        self._watch: Watch | None = None
        self._watch_due = False
        self._signals: list[Signal] = []
        self._sent: deque[ClientMessage] = deque(maxlen=_MAX_REMEMBERED)
        self._next_publish_ms = self._next_withdrawal_ms = self._next_watch_ms = -math.inf

    @property
    def in_use(self) -> bool:
        return self._watch is not None or bool(self._standing)

    @property
    def unsent(self) -> bool:
        return bool(self._due or self._withdrawn)

    @property
    def watching(self) -> bool:
        return self._watch is not None and not self._watch.stop

    @property
    def hz(self) -> int:
        return (self._watch or Watch()).hz or _USUAL_HZ

    def publish(self, entity: Entity, server_ms: float) -> None:
        entity.time_ms = entity.time_ms or round(server_ms)
        name = entity.player, entity.id
        self._standing[name] = self._due[name] = entity
        self._withdrawn.pop(name, None)

    def withdraw(self, player: str, entity_id: str) -> None:
        self._standing.pop((player, entity_id), None)
        self._withdrawn[player, entity_id] = Entity(player=player, id=entity_id)

    def watch(self, watch: Watch) -> None:
        self._watch, self._watch_due = watch, True

    def signal(self, signal: Signal) -> bool:
        """Returns False if too many wait."""
        if len(self._signals) == _MAX_WAITING_SIGNALS:
            return False
        self._signals.append(signal)
        return True

    def connected(self) -> None:
        """Signals that were waiting are of a moment that has passed."""
        self._due, self._watch_due = dict(self._standing), self.watching
        self._next_publish_ms = self._next_withdrawal_ms = self._next_watch_ms = -math.inf
        self._signals.clear()
        self._sent.clear()

    def take_due(
        self, limits: Limits, next_id: Callable[[], int], now_ms: float
    ) -> list[ClientMessage]:
        # A signal goes after its entity's latest pose, and before its withdrawal. Otherwise
        # withdrawals go first, to make room.
        messages = [
            *([] if self._signals else self._take_withdrawals(now_ms)),
            *self._take_poses(now_ms),
            *(ClientMessage(signal=signal) for signal in self._signals),
            *self._take_withdrawals(now_ms),
            *self._take_watch(limits, now_ms),
        ]
        self._signals.clear()
        for message in messages:
            message.request_id = next_id()
        self._sent.extend(messages)
        return messages

    def refused(self, request_id: int, error: Error, now_ms: float) -> str | None:
        """Returns the name of the body that was refused, if it was one of these."""
        sent = next((each for each in self._sent if each.request_id == request_id), ClientMessage())
        again_ms = now_ms + max(error.retry_after_ms, _PERIOD_MS)
        if asks_to_wait(error.code) and sent.HasField("watch"):
            self._watch_due, self._next_watch_ms = True, again_ms
        elif asks_to_wait(error.code) and sent.HasField("publish"):
            for each in sent.publish.withdrawn:
                if (each.player, each.id) not in self._standing:
                    self.withdraw(each.player, each.id)
            self._due = dict(self._standing)
            self._next_publish_ms = self._next_withdrawal_ms = again_ms
        return sent.WhichOneof("body")

    def _take_poses(self, now_ms: float) -> list[ClientMessage]:
        on_time = now_ms >= self._next_publish_ms
        if not self._due or not (on_time or self._signals):
            return []
        if on_time:
            # In step with the period, unless it has fallen behind.
            next_ms = self._next_publish_ms + _PERIOD_MS
            self._next_publish_ms = next_ms if now_ms < next_ms else now_ms + _PERIOD_MS
        due, self._due = self._due, {}
        return [ClientMessage(publish={"entities": batch}) for batch in _batches(due.values())]

    def _take_withdrawals(self, now_ms: float) -> list[ClientMessage]:
        """These do not wait for the period, since a program that is ending has no later moment."""
        if now_ms < self._next_withdrawal_ms:
            return []
        gone, self._withdrawn = self._withdrawn, {}
        for name in gone:
            self._due.pop(name, None)
        return [ClientMessage(publish={"withdrawn": batch}) for batch in _batches(gone.values())]

    def _take_watch(self, limits: Limits, now_ms: float) -> list[ClientMessage]:
        if not self._watch_due or now_ms < self._next_watch_ms:
            return []
        self._watch_due, self._next_watch_ms = False, now_ms + _PERIOD_MS
        message = ClientMessage(watch=self._watch)
        message.watch.count = min(message.watch.count, limits.watched_entities)
        return [message]


def _batches(entities: Iterable[Entity]) -> list[list[Entity]]:
    batches: list[list[Entity]] = []
    room = 0
    for entity in entities:
        size = entity.ByteSize() + 4
        if size > room:
            batches.append([])
            room = _PUBLISH_BYTES
        batches[-1].append(entity)
        room -= size
    return batches
