class BackOff:
    """A wait that doubles with each failure in a row."""

    def __init__(self, first_ms: float = 50, most_ms: float = 2000) -> None:
        self._first_ms, self._most_ms = first_ms, most_ms
        self._delay_ms = 0.0

    def next_ms(self) -> float:
        self._delay_ms = min(max(2 * self._delay_ms, self._first_ms), self._most_ms)
        return self._delay_ms

    def reset(self) -> None:
        self._delay_ms = 0
