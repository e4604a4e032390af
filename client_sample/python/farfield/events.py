"""What a client's `on_event` is given. The chunks and entities are up to date by then."""

from dataclasses import dataclass

from farfield.chunk import Chunk
from farfield.errors import FarfieldError
from farfield.presence.track import Track
from farfield.v1 import presence_pb2, stream_pb2, surface_pb2, world_pb2


class Event:
    """Later versions may add kinds."""


@dataclass
class Connected(Event):
    """After each handshake."""

    welcome: stream_pb2.Welcome


@dataclass
class Disconnected(Event):
    """A connection was lost or an attempt failed. The client tries again unless it is closed."""

    error: FarfieldError


@dataclass
class GenerationFailed(Event):
    """The library would generate another world, so from now on the client is sent all of it."""

    error: FarfieldError


@dataclass
class Refused(Event):
    """A view, a watch, a signal, an entity or a new token. What was before it stands."""

    error: FarfieldError


@dataclass
class TokenDue(Event):
    """For the client itself, which calls its token function. `on_event` is not given it."""


@dataclass
class Renewed(Event):
    """The server has taken a new token."""

    access: stream_pb2.Access


@dataclass
class Revised(Event):
    """The galaxy has gained realms, traits or sites. The chunks are dropped, and come anew."""

    world: world_pb2.WorldInfo


@dataclass
class Landed(Event):
    """The view's surface, before its first chunk and whenever it changes."""

    surface: surface_pb2.Surface


@dataclass
class ChunkChanged(Event):
    """It has arrived, or an edit has changed it."""

    chunk: Chunk


@dataclass
class ChunkDropped(Event):
    chunk: Chunk


@dataclass
class Edited(Event):
    """Edits to held chunks. Those missed while away or behind come merged, with no author."""

    changes: stream_pb2.Changes


@dataclass
class ViewCompleted(Event):
    """Every chunk of the latest view is here."""

    complete: stream_pb2.ViewComplete


@dataclass
class Entered(Event):
    entity: Track


@dataclass
class StateChanged(Event):
    entity: Track


@dataclass
class Left(Event):
    entity: Track


@dataclass
class Signalled(Event):
    signal: presence_pb2.Signal


@dataclass
class MissedSignals(Event):
    """Some were left out, since the client was behind or there were too many."""
