"""Farfield's worlds from Python: `Client` talks to a server, and `World` generates with none."""

from farfield import events
from farfield.chunk import Chunk
from farfield.client import Client
from farfield.errors import ErrorCode, FarfieldError
from farfield.held import Held
from farfield.messages import from_properties, to_properties
from farfield.orbits import body_offset
from farfield.point import Point, Where
from farfield.presence.track import Bearing, Track
from farfield.tables import Table
from farfield.world import Planet, World

__all__ = [
    "Bearing",
    "Chunk",
    "Client",
    "ErrorCode",
    "FarfieldError",
    "Held",
    "Planet",
    "Point",
    "Table",
    "Track",
    "Where",
    "World",
    "body_offset",
    "events",
    "from_properties",
    "to_properties",
]
