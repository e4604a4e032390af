import math
from typing import Callable, Iterable

from farfield import events
from farfield.presence.frames import Frame, unsound
from farfield.presence.track import Track
from farfield.v1.presence_pb2 import Entity, Nearby
from farfield.v1.system_pb2 import Clock

# Time for another node to tell of those who stand still, or for all to come back after a restart.
_SETTLE_MS = 2000


class EntitySet:
    """Those in sight. They outlast a connection, so a client that comes back sees no blink."""

    def __init__(self, tell: Callable[[events.Event], None]) -> None:
        # By player and id.
        self.tracks: dict[tuple[str, str], Track] = {}
        self._tell = tell
        self._slots: dict[int, Track] = {}
        self._last_frame: Frame | None = None
        self._settles_ms = math.inf

    def start(self, now_ms: float, keep: bool) -> None:
        """On a new connection. Those that it does not tell of soon have left."""
        if not keep:
            self.drop_all()
        self._slots.clear()
        self._last_frame, self._settles_ms = None, now_ms + _SETTLE_MS

    def tick(self, now_ms: float) -> None:
        if now_ms >= self._settles_ms:
            self._settles_ms = math.inf
            self._drop_unseated(self.tracks.values())

    def drop_all(self) -> None:
        self._slots.clear()
        self._drop_unseated(self.tracks.values())

    def receive(self, nearby: Nearby, clock: Clock) -> None:
        """Raises for a message that is not sound."""
        for whole in nearby.entities:
            self._slots[whole.slot] = self._take(whole, clock)
        steps = iter(nearby.steps)
        for index, byte in enumerate(nearby.moved):
            for bit in range(byte.bit_length()):
                if byte >> bit & 1:
                    self._in_slot(8 * index + bit).move(steps)
        for news in nearby.states:
            self._in_slot(news.slot).state = news.state
            self._tell(events.StateChanged(self._in_slot(news.slot)))
        for signal in nearby.signals:
            self._tell(events.Signalled(signal))
        if nearby.missed_signals:
            self._tell(events.MissedSignals())
        left = []
        for slot in nearby.left:
            left.append(self._in_slot(slot))
            del self._slots[slot]
        # One that was withdrawn and published again may have a new slot already.
        self._drop_unseated(left)

    def _take(self, whole: Entity, clock: Clock) -> Track:
        if whole.HasField("anchor"):
            self._last_frame = Frame(whole.anchor)
        if self._last_frame is None:
            raise unsound("an entity with no anchor")
        track = self.tracks.get((whole.player, whole.id))
        if track is None:
            track = self.tracks[whole.player, whole.id] = Track(whole, self._last_frame, clock)
            self._tell(events.Entered(track))
            return track
        old_state = track.state
        track.restate(whole, self._last_frame)
        if track.state != old_state:
            self._tell(events.StateChanged(track))
        return track

    def _in_slot(self, slot: int) -> Track:
        if slot not in self._slots:
            raise unsound(f"news of the empty slot {slot}")
        return self._slots[slot]

    def _drop_unseated(self, tracks: Iterable[Track]) -> None:
        seated = set(self._slots.values())
        for track in list(tracks):
            if track not in seated and (track.player, track.id) in self.tracks:
                del self.tracks[track.player, track.id]
                self._tell(events.Left(track))
