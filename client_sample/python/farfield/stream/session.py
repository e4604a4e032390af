import math
import random
import secrets
from collections import deque
from dataclasses import dataclass
from typing import Callable, Literal

from google.protobuf.message import DecodeError

from farfield import events, library
from farfield.chunk import Key
from farfield.errors import ErrorCode, FarfieldError, asks_to_wait
from farfield.framing import not_the_protocol
from farfield.held import Held
from farfield.presence.entity_set import EntitySet
from farfield.presence.outgoing import Outgoing
from farfield.stream.back_off import BackOff
from farfield.stream.chunk_set import ChunkSet
from farfield.stream.link import Connection, Link
from farfield.stream.requests import Request, Requests
from farfield.stream.server_clock import ServerClock
from farfield.stream.tokens import Tokens
from farfield.stream.views import Views
from farfield.v1.presence_pb2 import Signal
from farfield.v1.stream_pb2 import Access, ClientMessage, Generate, Hello, ServerMessage, Welcome

TICK_MS = 50
_PROTOCOL_VERSION = 1
_MAX_BACK_OFF_MS = 5000

State = Literal["connecting", "connected", "closed"]


@dataclass(frozen=True)
class Settings:
    player: str = ""
    token: str = ""
    # Whether a TokenDue event is answered.
    renews: bool = False
    generate: bool = False
    credit_bytes: int = 4 << 20
    max_pending: int = 1024
    # How long the server may take to greet the client, or to answer a ping.
    patience_ms: float = 5000


class Session:
    """The handshake, the view and the requests, through any number of connections.

    It calls no code of the user's: events wait in a queue, and replies in their requests.
    """

    def __init__(
        self, settings: Settings, dial: Callable[[], Connection], now_ms: Callable[[], float]
    ) -> None:
        self.events: deque[events.Event] = deque()
        self.held = Held()
        self.views = Views()
        self.entities = EntitySet(self.events.append)
        self.presence = Outgoing()
        self.tokens = Tokens(settings.token, settings.renews)
        self.welcome = Welcome()
        self.bytes_received = 0
        # To be cancelled. The garbage collector may add one in the middle of anything.
        self.abandoned: deque[Request] = deque()
        # Why there is no connection.
        self.failure: FarfieldError | None = None

        self._settings, self._dial, self._now_ms = settings, dial, now_ms
        self._library_version = library.version() if settings.generate else 0
        self._chunks = ChunkSet(self.held.chunks, self.events.append)
        self._requests = Requests(settings.max_pending)
        self._clock = ServerClock()
        self._link: Link | None = None
        self._closed = False
        self._last_id = 0
        self._edit_prefix = secrets.token_hex(8)
        self._back_off = BackOff(100, _MAX_BACK_OFF_MS)
        self._next_attempt_ms = self._last_tick_ms = now_ms()

    @property
    def state(self) -> State:
        if self._closed:
            return "closed"
        return "connected" if self._link and self._link.welcomed else "connecting"

    @property
    def generates(self) -> bool:
        return bool(self._library_version) and self.welcome.generates

    @property
    def server_ms(self) -> float:
        return self._clock.at(self._now_ms())

    def new_edit_id(self) -> str:
        """They sort in the order of their making, so the server's index only ever appends."""
        return f"{self._edit_prefix}{self._next_id():08x}"

    def signal(self, signal: Signal) -> bool:
        return self.state == "connected" and self.presence.signal(signal)

    def request(self, message: ClientMessage, by_page: bool = False) -> Request:
        """It keeps the message. A Follow ends any earlier one."""
        if message.HasField("edit") and not message.edit.edit_id:
            message.edit.edit_id = self.new_edit_id()
        message.request_id = self._next_id()
        request = Request(message, by_page)
        if self._closed:
            request.done, request.error = True, self.failure
            return request
        for earlier in self._requests.following() if request.lane == "follow" else []:
            self.cancel(earlier)
        self._requests.add(request)
        return request

    def cancel(self, request: Request) -> None:
        if self._requests.cancel(request) and self._link:
            self._link.send(ClientMessage(cancel={"request_id": request.message.request_id}))

    def close(self, why: FarfieldError) -> None:
        if self._closed:
            return
        self._closed, self.failure = True, why
        self.hang_up()
        self.entities.drop_all()
        self._requests.fail_all(why)

    def hang_up(self) -> None:
        """Unless it is closed, it connects again and resumes."""
        if self._link:
            self._link.connection.close()
        self._link = None
        self.views.send_again()
        if not self._closed:
            self._requests.disconnected()

    def receive(self, wait_s: float) -> bool:
        """Handles what arrives within that time. With no connection it returns False at once."""
        link = self._link
        if link is None:
            return False
        try:
            frames = link.connection.receive(wait_s)
            for frame in frames or []:
                if self._link is link:
                    self.bytes_received += len(frame)
                    link.bytes_owed += len(frame)
                    self._handle(link, frame)
            if frames is not None and link.welcomed:
                link.unanswered_ms = None
        except FarfieldError as error:
            self._disconnect(error)
        return True

    def tick(self) -> None:
        """Does what the passing of time calls for."""
        link, now_ms = self._link, self._now_ms()
        # Time for which nobody was reading is not the server's fault.
        waited_ms, self._last_tick_ms = min(now_ms - self._last_tick_ms, TICK_MS), now_ms
        if self._closed:
            return
        if self.state == "connected" or not self.tokens.usable:
            self._ask_for_token()
        if link is None:
            if self.tokens.usable and now_ms >= self._next_attempt_ms:
                self._connect()
            return
        if link.unanswered_ms is not None:
            if link.unanswered_ms > self._settings.patience_ms:
                self._disconnect(FarfieldError(ErrorCode.TIMEOUT, "the server does not answer"))
                return
            link.unanswered_ms += waited_ms
        if link.welcomed:
            self.entities.tick(now_ms)

    def flush(self) -> None:
        """Sends all that is due."""
        while self.abandoned:
            self.cancel(self.abandoned.popleft())
        link, limits, now_ms = self._link, self.welcome.limits, self._now_ms()
        if link is None or not link.welcomed:
            return
        if link.token != self.tokens.current and now_ms >= link.renew_not_before_ms:
            link.token, link.renewal_id = self.tokens.current, self._next_id()
            link.send(ClientMessage(request_id=link.renewal_id, renew={"token": link.token}))
        passing = self.presence.take_due(limits, self._next_id, now_ms)
        # With a move if there is one, since each packet costs the server as much as many updates.
        link.give_credit(self._settings.credit_bytes, self.presence.hz / (4 if passing else 2))
        link.ping(limits, now_ms, needs_clock=self.presence.in_use)
        for message in passing:
            link.send(message)
        view = self.views.take_due(self._last_id + 1, limits, now_ms)
        if view is not None:
            link.send(ClientMessage(request_id=self._next_id(), view=view))
        # The server measures a reach from its last view, or with a speed from its last avatar.
        access = self.welcome.access
        unsent = self.presence.unsent if access.HasField("speed") else self.views.unsent
        cancels = self._requests.pause_unread(self._next_id)
        for message in cancels + self._requests.take_due(
            now_ms, access.HasField("reach") and unsent
        ):
            link.send(message)

    def _next_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def _ask_for_token(self) -> None:
        if self.tokens.take_due(self._now_ms()):
            self.events.append(events.TokenDue())

    def _connect(self) -> None:
        started_ms = self._now_ms()
        hello = Hello(
            protocol_version=_PROTOCOL_VERSION,
            player=self._settings.player,
            token=self.tokens.current,
            credit_bytes=self._settings.credit_bytes,
            packed_stars=True,
            generator_library=self._library_version,
        )
        try:
            self._link = Link(self._dial(), hello.token, started_ms)
        except FarfieldError as error:
            self._disconnect(error)
            return
        self._link.send(ClientMessage(hello=hello))

    def _disconnect(self, why: FarfieldError, retry: bool = True, retry_after_ms: int = 0) -> None:
        link, now_ms = self._link, self._now_ms()
        # A server that greets and then hangs up at once must not be called in a tight loop either.
        if link and link.welcomed and now_ms - link.started_ms > _MAX_BACK_OFF_MS:
            self._back_off.reset()
        # Jitter spreads out the clients of a server that has restarted.
        wait_ms = self._back_off.next_ms() * random.SystemRandom().uniform(0.5, 1)
        self._next_attempt_ms = now_ms + retry_after_ms + wait_ms
        if link and why.code == ErrorCode.UNAUTHENTICATED:
            retry = link.token != self.tokens.current or self.tokens.refused(now_ms)
        self.failure = why
        if retry:
            self.hang_up()
        else:
            self.close(why)
        self.events.append(events.Disconnected(why))
        if retry and not self.tokens.usable:
            self._ask_for_token()

    def _handle(self, link: Link, frame: bytes) -> None:
        try:
            message = ServerMessage.FromString(frame)
        except DecodeError:
            raise not_the_protocol() from None
        match message.WhichOneof("body"):
            case "error":
                self._handle_error(link, message)
            case "welcome" if not link.welcomed:
                self._handle_welcome(link, message.welcome)
            case body if body is None or not link.welcomed:
                pass
            case "generate":
                self._handle_generate(link, message.generate)
            case "access":
                # The server drops the chunks and sends them again.
                self.views.complete &= _sees_the_same(self.welcome.access, message.access)
                self._take_access(message.access)
                self.events.append(events.Renewed(message.access))
            case "nearby":
                self.entities.receive(message.nearby, self.welcome.world.clock)
                link.nearbys_owed += 1
            case _ if self._requests.receive(message, self._now_ms()):
                pass
            case "pong" if message.request_id == 0 and link.pings_ms:
                round_trip_ms = self._now_ms() - link.pings_ms.popleft()
                if message.pong.time_ms:
                    self._clock.read(message.pong.time_ms, round_trip_ms, self._now_ms())
            case _:
                self._handle_view(message)

    def _handle_view(self, message: ServerMessage) -> None:
        """Stale needs nothing: a stale chunk is shown as it is until its ChunkState comes."""
        match message.WhichOneof("body"):
            case "chunk_content":
                self._chunks.receive_content(message.chunk_content)
            case "chunk_state":
                self._chunks.receive_state(message.chunk_state)
            case "changes":
                self._chunks.receive_changes(message.changes)
            case "drop":
                # Once a view is complete, the server drops only chunks that it has to send anew.
                self.views.complete = False
                self._chunks.drop(map(Key.of, message.drop.keys))
            case "view_complete":
                self._chunks.confirm()
                if self.views.completed(message.request_id):
                    if (view := self.views.standing) and not view.HasField("surface"):
                        self.held.surface = None
                    self.events.append(events.ViewCompleted(message.view_complete))
            case "surface" if message.request_id == 0:
                # If a revision has replaced it, the server completes the view again.
                self.views.complete &= (
                    self.held.surface or message.surface
                ).id == message.surface.id
                self.held.surface = message.surface
                self.events.append(events.Landed(message.surface))
            case "revised":
                self._chunks.world = message.revised
                self.welcome.world.CopyFrom(message.revised)
                self.views.complete = False
                self.events.append(events.Revised(message.revised))

    def _handle_generate(self, link: Link, generate: Generate) -> None:
        if link.expander is None:
            raise FarfieldError(ErrorCode.PROTOCOL, "the server sent a Generate unasked")
        try:
            frames = link.expander.expand(generate.SerializeToString())
        except FarfieldError as error:
            self._library_version = 0
            self.hang_up()
            self.events.append(events.GenerationFailed(error))
            return
        for frame in frames:
            self._handle(link, frame)
        link.bytes_owed += generate.credit_bytes

    def _handle_welcome(self, link: Link, welcome: Welcome) -> None:
        old, now_ms = self.welcome, self._now_ms()
        sees_the_same = _sees_the_same(old.access, welcome.access)
        self.welcome, self.failure = welcome, None
        self._clock.distrust()
        # Connecting and greeting are two round trips.
        self._clock.read(welcome.time_ms, (now_ms - link.started_ms) / 2, now_ms)
        self._take_access(welcome.access)
        self._requests.connected(welcome)
        self._chunks.start(welcome)
        # With no view the server would never say what became of them.
        if self.views.standing is None or not sees_the_same:
            self._chunks.drop(self.held.chunks)
        same_world = old.world.world_id == welcome.world.world_id
        self.entities.start(now_ms, keep=same_world and sees_the_same and self.presence.watching)
        self.presence.connected()
        for resume in self._chunks.resumes(welcome.limits.frame_bytes):
            message = ClientMessage(request_id=self._next_id(), resume=resume)
            link.resumed[message.request_id] = [Key.of(each.key) for each in resume.chunks]
            link.send(message)
        link.expander = library.Expander() if self.generates else None
        link.schedule_ping(welcome.limits, now_ms)
        link.welcomed = True
        self.events.append(events.Connected(welcome))

    def _take_access(self, access: Access) -> None:
        self.welcome.access.CopyFrom(access)
        # By the server's clock, since a player's own may be wrong.
        left_ms = access.expires_ms - self.server_ms if access.expires_ms else math.inf
        self.tokens.accepted(left_ms, self._now_ms())

    def _handle_error(self, link: Link, message: ServerMessage) -> None:
        refusal, request_id, now_ms = message.error, message.request_id, self._now_ms()
        error = FarfieldError(refusal.code, refusal.message)
        if not link.welcomed:
            self._disconnect(error, error.may_pass, refusal.retry_after_ms)
            return
        about = self.presence.refused(request_id, refusal, now_ms)
        # A request that was fatal is failed too, or it would end the next connection as well.
        answered = self._requests.receive(message, now_ms)
        self.views.refused(request_id, refusal, now_ms)
        if request_id == link.renewal_id and asks_to_wait(error.code):
            wait_ms = max(link.renewal_back_off.next_ms(), refusal.retry_after_ms)
            link.token, link.renew_not_before_ms = None, now_ms + wait_ms
        # The server does not know that they are held, so it would never update or drop them.
        self._chunks.drop(link.resumed.get(request_id, []))
        if refusal.fatal:
            # After FORBIDDEN the player is banned, and every Hello would get the same answer.
            self._disconnect(error, error.code != ErrorCode.FORBIDDEN, refusal.retry_after_ms)
        # A signal is never sent again, so the caller hears of any refusal.
        elif not answered and (about == "signal" or not asks_to_wait(error.code)):
            self.events.append(events.Refused(error))


def _sees_the_same(old: Access, new: Access) -> bool:
    """Whether chunks that were sent under one access hold for the other."""
    before, after = (
        (each.player, each.role == "admin", list(each.groups), each.region_from, each.region_to)
        for each in (old, new)
    )
    return before == after
