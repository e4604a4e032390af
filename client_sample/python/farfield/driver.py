"""Runs a session on a real socket and clock, on the thread that waits for it."""

import math
import time
from typing import Callable

from farfield.errors import ErrorCode, FarfieldError
from farfield.events import Event, TokenDue
from farfield.stream.session import TICK_MS, Session, Settings
from farfield.transport import Address, Transport


def now_ms() -> float:
    return time.monotonic() * 1000


class Driver:
    def __init__(
        self,
        address: Address,
        settings: Settings,
        new_token: Callable[[], str] | None,
    ) -> None:
        patience_s = settings.patience_ms / 1000
        self.session = Session(settings, lambda: Transport(address, patience_s), now_ms)
        self.on_event: Callable[[Event], object] | None = None
        self._new_token = new_token
        self._telling = False

    def run_for(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while True:
            self._raise_if_closed()
            self._step(deadline)
            if time.monotonic() >= deadline:
                return

    def run_until(self, done: Callable[[], object], timeout_s: float, retry_s: float) -> None:
        """Raises after `timeout_s`, or once there has been no connection for `retry_s`."""
        deadline, gives_up = time.monotonic() + timeout_s, math.inf
        while not done():
            self._raise_if_closed()
            if time.monotonic() >= deadline:
                raise FarfieldError(ErrorCode.TIMEOUT, f"no answer came in {timeout_s:g} s")
            before = self.session.failure
            self._step(deadline)
            failure = self.session.failure
            if failure is None:
                gives_up = math.inf
            elif failure is not before or gives_up < math.inf:
                # A failure from before this call does not count, so that it tries at least once.
                gives_up = min(gives_up, time.monotonic() + retry_s)
                if time.monotonic() >= gives_up and not done():
                    raise failure

    def _raise_if_closed(self) -> None:
        if self.session.state == "closed" and (why := self.session.failure):
            raise FarfieldError(why.code, why.message)

    def _step(self, deadline: float) -> None:
        session, wait_s = self.session, min(max(deadline - time.monotonic(), 0), TICK_MS / 1000)
        try:
            session.tick()
            session.flush()
            if not session.receive(wait_s):
                time.sleep(wait_s)
            session.flush()
        except BaseException:
            # Such as Ctrl-C, which may have cut a message in two.
            session.hang_up()
            raise
        self._renew_token()
        self._tell_events()

    def _renew_token(self) -> None:
        if self._new_token is None or not self.session.tokens.asking:
            return
        token = None
        try:
            token = self._new_token()
        finally:
            self.session.tokens.answer(token, now_ms())

    def _tell_events(self) -> None:
        """One at a time and in order, even if the handler itself waits for the server."""
        if self._telling:
            return
        self._telling = True
        try:
            while self.session.events:
                event = self.session.events.popleft()
                if self.on_event and not isinstance(event, TokenDue):
                    self.on_event(event)
        finally:
            self._telling = False
