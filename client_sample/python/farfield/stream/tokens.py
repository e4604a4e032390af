import math

_RETRY_MS = 2000


class Tokens:
    """The token at hand, and when to ask for another."""

    def __init__(self, first: str, renews: bool) -> None:
        self.current = first
        # Otherwise there is no use in connecting until another is given.
        self.usable = True
        self._renews = renews
        self._due_ms = math.inf
        self.asking = False

    def take_due(self, now_ms: float) -> bool:
        """Whether to ask now. It goes on asking now and then until a token is accepted."""
        due = self._renews and not self.asking and now_ms >= self._due_ms
        self.asking |= due
        return due

    def answer(self, token: str | None, now_ms: float) -> None:
        """None if no token could be had."""
        self.asking = False
        self._due_ms = now_ms + _RETRY_MS
        if token is not None:
            self.current, self.usable = token, True

    def accepted(self, left_ms: float, now_ms: float) -> None:
        self._due_ms = now_ms + 0.75 * left_ms

    def refused(self, now_ms: float) -> bool:
        """Returns whether another can be had."""
        self.usable = False
        self._due_ms = now_ms
        return self._renews
