import math

from farfield.errors import FarfieldError, asks_to_wait
from farfield.messages import copied
from farfield.stream.back_off import BackOff
from farfield.v1.stream_pb2 import Limits, View
from farfield.v1.world_pb2 import Error

_INTERVAL_MS = 50
_QUIET_MS = 5000
# A view that is replaced gets no answer unless it is refused, and a refusal comes soon.
_MAX_REMEMBERED = 256


class Views:
    """The view: when it is sent, and whether the client holds all of it."""

    def __init__(self) -> None:
        self.complete = False
        # Of the latest view.
        self.refusal: FarfieldError | None = None
        self._latest: View | None = None
        # By request id, those that the server has not refused. The last stands there.
        self._sent: dict[int, View] = {}
        self._due = False
        self._not_before_ms = self._last_refusal_ms = -math.inf
        self._back_off = BackOff(2 * _INTERVAL_MS)

    @property
    def standing(self) -> View | None:
        """The view whose chunks the client should hold. After a refusal, an earlier one."""
        return next(reversed(self._sent.values()), None) if self.refusal else self._latest

    @property
    def unsent(self) -> bool:
        return self._due and self.standing is not None

    def set(self, view: View) -> None:
        if self.refusal or view != self._latest:
            self._latest, self.refusal = view, None
            self.send_again()

    def send_again(self) -> None:
        self._due, self.complete = True, False

    def take_due(self, request_id: int, limits: Limits, now_ms: float) -> View | None:
        view = self.standing
        if view is None or not self._due or now_ms < self._not_before_ms:
            return None
        # A ship that never stops completes no view, so a quiet spell ends the back-off too.
        if now_ms - self._last_refusal_ms > _QUIET_MS:
            self._back_off.reset()
        self._due, self._not_before_ms = False, now_ms + _INTERVAL_MS
        self._sent[request_id] = view
        if len(self._sent) > _MAX_REMEMBERED:
            del self._sent[min(self._sent)]
        return _within(limits, view)

    def completed(self, request_id: int) -> bool:
        """Returns whether it is the latest view that is now complete."""
        if request_id not in self._sent:
            return False
        self._sent = {sent: view for sent, view in self._sent.items() if sent >= request_id}
        self._back_off.reset()
        self.complete = not self._due and not self.refusal and len(self._sent) == 1
        return self.complete

    def refused(self, request_id: int, error: Error, now_ms: float) -> None:
        """Ignores an id that is not a view's."""
        if self._sent.pop(request_id, None) is None:
            return
        # Newer views wait as well, or a game that sets one every frame would never slow down.
        wait_ms = max(self._back_off.next_ms(), error.retry_after_ms)
        self._not_before_ms = max(self._not_before_ms, now_ms + wait_ms)
        self._last_refusal_ms = now_ms
        if self._due or max(self._sent, default=0) > request_id:
            return
        self.complete = False
        if asks_to_wait(error.code):
            self._due = True
        else:
            self.refusal = FarfieldError(error.code, error.message)


def _within(limits: Limits, view: View) -> View:
    view = copied(view)
    view.distance_ly = min(view.distance_ly, limits.view_ly)
    view.star_budget = min(view.star_budget, limits.star_budget)
    view.scan_ly = min(view.scan_ly, limits.scan_ly)
    if view.surface.distance_tiles > limits.view_tiles:
        view.surface.distance_tiles = limits.view_tiles
    return view
