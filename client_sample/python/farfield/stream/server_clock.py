import math

_DRIFT = 0.05
_JUMP_MS = 250
_READINGS = 8


class ServerClock:
    """The server's time, from the quickest of the last few round trips.

    It drifts towards a new reading, so that what is drawn by it does not jump.
    """

    def __init__(self) -> None:
        # Each is a round trip and an offset, the newest first.
        self._readings: list[tuple[float, float]] = []
        self._read_at_ms = self._offset_ms = self._error_ms = 0.0

    def at(self, now_ms: float) -> float:
        """In milliseconds since 1970; 0 before the first reading."""
        if not self._readings:
            return 0
        most = _DRIFT * (now_ms - self._read_at_ms)
        return now_ms + self._offset_ms + min(max(self._error_ms, -most), most)

    def read(self, time_ms: float, round_trip_ms: float, now_ms: float) -> None:
        """The server's clock showed this near the middle of a round trip that has just ended."""
        first = not self._readings
        self._offset_ms, self._read_at_ms = self.at(now_ms) - now_ms, now_ms
        reading = round_trip_ms, time_ms + round_trip_ms / 2 - now_ms
        self._readings = [reading, *self._readings][:_READINGS]
        _, best_ms = min(self._readings, key=lambda each: each[0])
        self._error_ms = best_ms - self._offset_ms
        if first or abs(self._error_ms) > _JUMP_MS:
            self._offset_ms, self._error_ms = best_ms, 0

    def distrust(self) -> None:
        """Another node has a clock of its own."""
        self._readings = [(math.inf, offset_ms) for _, offset_ms in self._readings]
