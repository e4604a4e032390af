import logging
import math
from collections import Counter, deque
from typing import Callable

from farfield.errors import ErrorCode, FarfieldError, asks_to_wait
from farfield.stream.back_off import BackOff
from farfield.v1.stream_pb2 import ClientMessage, Follow, ServerMessage, Welcome
from farfield.v1.world_pb2 import Error

# A longer wait is for a quota, which a smaller request may yet fit.
_MAX_LANE_WAIT_MS = 3000
# What `resent` and `fence` can add to a batch.
_RESEND_BYTES = 16
# A Follow pauses at this many, until they are read. Holding back credit would stop queries too.
_MAX_UNREAD_PAGES = 16
_log = logging.getLogger("farfield")


class Request:
    """An edit, a query or a Follow, and what has come of it."""

    def __init__(self, message: ClientMessage, by_page: bool) -> None:
        self.message = message
        self.replies: deque[ServerMessage] = deque()
        self.done = False
        self.error: FarfieldError | None = None

        body = message.WhichOneof("body")
        self.lane = body if body in ("edit", "follow") else "query"
        self.size = message.ByteSize() + (_RESEND_BYTES if self.lane == "edit" else 0)
        # A batch's targets, the containers that it fills, and what it requires.
        self.named = {each.target for each in message.edit.require}
        for edit in message.edit.edits:
            self.named |= {edit.target, edit.create.inside, edit.move.inside}
        self.named.discard("")
        # The caller takes each reply as it comes, so it cannot start again after the first.
        self.by_page = by_page and self.lane != "follow"
        self.partly_answered = False
        self.sent = False
        # A copy of its batch may be on its way.
        self.resent = message.edit.resent
        # A cancelled edit that was sent. Until it is answered, it keeps its place in the server's
        # limit, and ahead of later edits that name the same objects.
        self.withdrawn = False
        self.paused = False
        self.back_off = BackOff()
        self.not_before_ms = -math.inf

    def restart(self) -> None:
        self.sent = False
        if self.lane == "query" and not self.by_page:
            self.replies.clear()


class Requests:
    """Those that await answers: when each may be sent, and sent again."""

    def __init__(self, max_pending: int) -> None:
        self._max_pending = max_pending
        self._pending: dict[int, Request] = {}
        self._lane_opens_ms = dict.fromkeys(("edit", "follow", "query"), -math.inf)
        self._welcome = Welcome()

    def add(self, request: Request) -> None:
        if len(self._pending) >= self._max_pending:
            why = f"{self._max_pending} requests already await answers"
            self._end(request, FarfieldError(ErrorCode.BUSY, why))
        else:
            self._pending[request.message.request_id] = request

    def following(self) -> list[Request]:
        return [each for each in self._pending.values() if each.lane == "follow"]

    def cancel(self, request: Request) -> bool:
        """Returns whether the server must be told."""
        if request.done:
            return False
        if request.sent and request.lane == "edit":
            request.withdrawn = True
            return False
        self._end(request)
        return request.sent

    def pause_unread(self, next_id: Callable[[], int]) -> list[ClientMessage]:
        """Returns the Cancels to send. Under a new id, a Follow misses the pages on their way."""
        cancels = []
        for request in self.following():
            if request.sent and len(request.replies) >= _MAX_UNREAD_PAGES:
                cancels.append(ClientMessage(cancel={"request_id": request.message.request_id}))
                del self._pending[request.message.request_id]
                request.message.request_id, request.sent, request.paused = next_id(), False, True
                self.add(request)
        return cancels

    def connected(self, welcome: Welcome) -> None:
        if self._welcome.world.world_id not in ("", welcome.world.world_id):
            self.fail_all(FarfieldError(ErrorCode.CONFLICT, "the server now has another world"))
        self._welcome = welcome

    def disconnected(self) -> None:
        for request in list(self._pending.values()):
            request.resent |= request.sent
            request.restart()
            if request.partly_answered or request.withdrawn:
                why = "the connection was lost before the answer's end"
                self._end(request, FarfieldError(ErrorCode.TIMEOUT, why))

    def fail_all(self, error: FarfieldError) -> None:
        for request in list(self._pending.values()):
            self._end(request, error)

    def take_due(self, now_ms: float, edits_wait: bool) -> list[ClientMessage]:
        """Marks as sent what may go now, within the server's limits."""
        limits = self._welcome.limits
        room = Counter(edit=0 if edits_wait else limits.open_edits, query=limits.open_queries)
        room["follow"] = len(self._pending)
        room.subtract(each.lane for each in self._pending.values() if each.sent)
        # A batch waits for the answer to any earlier one that names the same object. Otherwise the
        # earlier one, refused with BUSY and sent again, would undo it.
        named_earlier: set[str] = set()
        due = []
        for request in list(self._pending.values()):
            if request.size > limits.frame_bytes:
                why = f"{request.size} bytes is past the server's limit of {limits.frame_bytes}"
                self._end(request, FarfieldError(ErrorCode.TOO_LARGE, why))
                continue
            on_time = now_ms >= max(request.not_before_ms, self._lane_opens_ms[request.lane])
            free = room[request.lane] > 0 and named_earlier.isdisjoint(request.named)
            request.paused &= bool(request.replies)
            if on_time and free and not request.sent and not request.paused:
                if request.lane == "follow":
                    self._pin_history(request.message.follow)
                if request.lane == "edit":
                    request.message.edit.resent = request.resent and limits.fence_ms > 0
                request.sent = True
                room[request.lane] -= 1
                due.append(request.message)
            named_earlier |= request.named
        return due

    def receive(self, reply: ServerMessage, now_ms: float) -> bool:
        """Returns whether it answered a request."""
        request = self._pending.get(reply.request_id)
        if request is None:
            return False
        if not reply.HasField("error"):
            self._take(request, reply)
        elif asks_to_wait(reply.error.code) and not request.partly_answered:
            self._put_off(request, reply.error, now_ms)
        else:
            self._end(request, FarfieldError(reply.error.code, reply.error.message))
        return True

    def _take(self, request: Request, reply: ServerMessage) -> None:
        request.replies.append(reply)
        request.partly_answered = request.by_page
        if request.lane == "follow":
            for last in reply.log_page.records[-1:]:
                request.message.follow.after_sequence = last.sequence
                request.message.follow.after_time_ms = last.time_ms
            return
        body = getattr(reply, reply.WhichOneof("body") or "error")
        if getattr(body, "last", True) and not getattr(body, "more", False):
            self._end(request)

    def _pin_history(self, follow: Follow) -> None:
        """So that a server which comes back with another history refuses it."""
        follow.history_epoch = follow.history_epoch or self._welcome.world.history_epoch
        if follow.after_sequence == self._welcome.head_sequence and not follow.after_time_ms:
            follow.after_time_ms = self._welcome.head_time_ms

    def _put_off(self, request: Request, error: Error, now_ms: float) -> None:
        wait_ms = max(request.back_off.next_ms(), error.retry_after_ms)
        if error.fence and request.lane == "edit":
            request.message.edit.fence = error.fence
        request.restart()
        request.not_before_ms = now_ms + wait_ms
        if error.retry_after_ms:
            lane_wait_ms = min(error.retry_after_ms, _MAX_LANE_WAIT_MS)
            self._lane_opens_ms[request.lane] = now_ms + lane_wait_ms
        if request.withdrawn:
            self._end(request)
        elif wait_ms > _MAX_LANE_WAIT_MS:
            _log.warning("waiting %.0f s to ask again: %s", wait_ms / 1000, error.message)

    def _end(self, request: Request, error: FarfieldError | None = None) -> None:
        self._pending.pop(request.message.request_id, None)
        request.done, request.error = True, error
