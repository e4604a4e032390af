"""A connection to a server, whose calls wait for their answers."""

import logging
import math
from typing import Callable, Iterable, Iterator, Mapping

from farfield.driver import Driver, now_ms
from farfield.errors import ErrorCode, FarfieldError
from farfield.events import Event
from farfield.held import Held
from farfield.messages import Fields, message_of, words
from farfield.orbits import world_days
from farfield.point import Point, Where
from farfield.presence.track import Track
from farfield.queries import Queries
from farfield.stream.requests import Request
from farfield.stream.session import Settings, State
from farfield.transport import Address
from farfield.v1.edits_pb2 import Edit, EditAck, EditBatch, LogRecord, Requirement
from farfield.v1.presence_pb2 import Entity, Signal, Watch
from farfield.v1.stream_pb2 import ClientMessage, Follow, ServerMessage, SurfaceView, View, Welcome

# These have no answer to wait for, or calls of their own.
_NOT_REQUESTS = {None, *"hello view credit resume follow cancel renew publish watch signal".split()}
_log = logging.getLogger("farfield")


class Client(Queries):
    """It connects at once, and again whenever it must. Every refusal is a FarfieldError.

    It has no thread: it works only inside its calls, and one thread at a time may use it.
    """

    def __init__(
        self,
        server: str = "127.0.0.1:7400",
        *,
        player: str = "",
        token: str | Callable[[], str] = "",
        generate: bool = False,
        on_event: Callable[[Event], object] | None = None,
        timeout_s: float = math.inf,
        retry_s: float = 30,
        patience_s: float = 5,
    ) -> None:
        """
        server: HOST:PORT, or tls://HOST:PORT.
        player: the author of its edits, unless it has a token, which names its own.
        token: a JWT, or a function that gives a new one whenever that is due.
        generate: make the view's chunks here, if the server allows it.
        on_event: called inside the client's calls. It may use the client, and what it raises comes
            out of the call that was waiting.
        timeout_s: the longest that a call waits for its answer.
        retry_s: how long a call waits for a server that has gone away to come back.
        patience_s: how long the server may take to accept, to greet, or to answer a ping.
        """
        address = Address.of(server)
        settings = Settings(
            player=player,
            token=token() if callable(token) else token,
            renews=callable(token),
            generate=generate,
            patience_ms=1000 * patience_s,
        )
        self.timeout_s, self.retry_s = timeout_s, retry_s
        self._driver = Driver(address, settings, token if callable(token) else None)
        self._session = self._driver.session
        self._closing = FarfieldError(ErrorCode.PROTOCOL, "the client is closed")
        try:
            self._driver.run_until(lambda: self.state == "connected", timeout_s, retry_s=0)
        except BaseException:
            self.close()
            raise
        # Only now, since it may well use the client that is being made.
        self._driver.on_event = on_event

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._session.flush()
        self._session.close(self._closing)

    @property
    def state(self) -> State:
        """While it is "connecting", chunks stay and calls wait. "closed" is for good."""
        return self._session.state

    @property
    def welcome(self) -> Welcome:
        return self._session.welcome

    @property
    def generates(self) -> bool:
        """Whether it makes the view's chunks for itself."""
        return self._session.generates

    @property
    def bytes_received(self) -> int:
        return self._session.bytes_received

    @property
    def now_ms(self) -> float:
        """The server's time, in milliseconds since 1970."""
        return self._session.server_ms

    @property
    def days(self) -> float:
        """The world's time, for orbits."""
        return world_days(self.welcome.world.clock, self.now_ms)

    def poll(self, seconds: float = 0) -> None:
        """Sends, receives and tells of events for so long. A lost connection raises nothing."""
        self._driver.run_for(seconds)

    def wait_until(self, condition: Callable[[], object]) -> None:
        """The same, until the condition holds, within `timeout_s` and `retry_s`."""
        self._driver.run_until(condition, self.timeout_s, self.retry_s)

    def set_token(self, token: str) -> None:
        """Renews the connection, and is used for later ones."""
        self._session.tokens.answer(token, now_ms())
        self._session.flush()

    # The view.

    @property
    def held(self) -> Held:
        return self._session.held

    @property
    def view_complete(self) -> bool:
        """It is connected, and holds every chunk of the latest view."""
        return self._session.views.complete

    def set_view(
        self,
        position: Where | None = None,
        distance_ly: float = 0,
        *,
        min_luminosity_solar: float = 0,
        star_budget: int = 0,
        with_names: bool = False,
        scan_ly: float = 0,
        surface: SurfaceView | Fields | None = None,
        containers: Iterable[str] = (),
    ) -> None:
        """It does not wait. Only the latest is sent, cut down to the server's limits."""
        view = View(
            position=None if position is None else Point.of(position).position(),
            distance_ly=distance_ly,
            min_luminosity_solar=min_luminosity_solar,
            star_budget=star_budget,
            with_names=with_names,
            scan_ly=scan_ly,
            surface=surface,
            containers=words(containers),
        )
        self._session.views.set(view)
        self._session.flush()

    def wait_for_view(self) -> Held:
        """Until every chunk of the latest view is here. Raises if that was refused."""
        views = self._session.views
        if views.standing is None and not views.refusal:
            raise FarfieldError(ErrorCode.INVALID_ARGUMENT, "there is no view: call set_view first")
        self.poll()
        self.wait_until(lambda: views.complete or views.refusal)
        if views.refusal:
            raise views.refusal
        return self.held

    # Edits and the log.

    def new_edit_id(self) -> str:
        """For a caller that keeps the id, to try a batch again after an error or its restart."""
        return self._session.new_edit_id()

    def edit(
        self,
        *edits: Edit | Fields,
        require: Iterable[Requirement | Fields] = (),
        edit_id: str = "",
        player: str = "",
        resent: bool = False,
    ) -> EditAck:
        """Sends one atomic batch, again if need be, until it is on disk or refused.

        After an error that `may_pass` it may have been stored: repeat it with the same `edit_id`,
        and `resent`. An admin may name the `player` for whom it is made.
        """
        batch = EditBatch(
            edit_id=edit_id, edits=edits, require=require, player=player, resent=resent
        )
        return self.request(ClientMessage(edit=batch))[0].edit_ack

    def follow(
        self, after_sequence: int = 0, *, after_time_ms: int = 0, history_epoch: str = ""
    ) -> Iterator[LogRecord]:
        """Gives an admin each later edit, once and in order, and waits for those to come.

        It raises CONFLICT if that edit's time or the epoch shows another history. It ends when the
        client is closed, or another begins.
        """
        start = Follow(
            after_sequence=after_sequence, after_time_ms=after_time_ms, history_epoch=history_epoch
        )
        request = self._session.request(ClientMessage(follow=start))
        try:
            for page in self._replies(request, math.inf):
                for record in page.log_page.records:
                    if request.error is self._closing:
                        return
                    yield record
        except FarfieldError as error:
            if error is not self._closing:
                raise

    # Any request.

    def request(self, message: ClientMessage | Fields) -> list[ServerMessage]:
        request = self._start(message, by_page=False)
        try:
            self.wait_until(lambda: request.done)
        finally:
            self._session.cancel(request)
        if request.error:
            raise request.error
        for reply in request.replies:
            if reply.objects.notice:
                _log.warning("%s", reply.objects.notice)
        return list(request.replies)

    def pages(self, message: ClientMessage | Fields) -> Iterator[ServerMessage]:
        """A query's replies as they come. A lost connection after the first is a TIMEOUT."""
        yield from self._replies(self._start(message, by_page=True), self.timeout_s)

    def _start(self, given: ClientMessage | Fields, by_page: bool) -> Request:
        message = message_of(ClientMessage, given)
        body = message.WhichOneof("body")
        if body in _NOT_REQUESTS:
            why = f"{body or 'an empty message'} is not an edit or a query"
            raise FarfieldError(ErrorCode.INVALID_ARGUMENT, why)
        return self._session.request(message, by_page)

    def _replies(self, request: Request, timeout_s: float) -> Iterator[ServerMessage]:
        try:
            while request.replies or not request.done:
                if request.replies:
                    yield request.replies.popleft()
                else:
                    self._driver.run_until(
                        lambda: request.replies or request.done, timeout_s, self.retry_s
                    )
        finally:
            self._session.abandoned.append(request)
        if request.error:
            raise request.error

    # Presence. These do not wait, and a refusal comes as an event.

    @property
    def entities(self) -> Mapping[tuple[str, str], Track]:
        """Those in sight, by player and id."""
        return self._session.entities.tracks

    def publish(self, entity: Entity | Fields) -> None:
        """The latest of each is sent by the next calls, at most ten times a second."""
        self._session.presence.publish(message_of(Entity, entity), self.now_ms)

    def withdraw(self, entity_id: str = "", *, player: str = "") -> None:
        self._session.presence.withdraw(player, entity_id)

    def watch(self, watch: Watch | Fields = Watch()) -> None:
        """It stands until the next, across reconnections."""
        self._session.presence.watch(message_of(Watch, watch))

    def signal(self, signal: Signal | Fields) -> bool:
        """It is sent once. Returns False, and drops it, with no connection or if too many wait."""
        return self._session.signal(message_of(Signal, signal))
