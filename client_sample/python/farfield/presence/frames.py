"""The frames that entities move in, and the way from one to another."""

import math
from typing import Callable, NamedTuple, Sequence

from farfield.errors import ErrorCode, FarfieldError
from farfield.orbits import Elements, tilted, total_offset, world_days
from farfield.point import TICKS_PER_UNIT, Point, Vector, vector
from farfield.v1.presence_pb2 import Anchor, Entity
from farfield.v1.system_pb2 import Clock

METRES_PER_AU = 149_597_870_700
METRES_PER_LY = 9_460_730_472_580_800
_ORBIT_NUMBERS = len(Elements._fields)
# A body's velocity is measured over twice this.
_HALF_SPAN_MS = 20
# As far as the server's numbers of metres go.
_FARTHEST_LY = 10_000

_Turn = Callable[[Vector], Vector]


def unsound(what: str) -> FarfieldError:
    return FarfieldError(ErrorCode.MALFORMED, f"{what} is not sound")


def scaled(numbers: Vector, factor: float) -> Vector:
    return vector(number * factor for number in numbers)


class Pose(NamedTuple):
    """In a frame's unit and axes."""

    position: Point
    velocity: Vector
    # Yaw, pitch and roll.
    facing: Vector
    time_ms: int

    @staticmethod
    def of(entity: Entity) -> "Pose":
        velocity, facing = _padded(entity.velocity), _padded(entity.facing)
        return Pose(Point.of(entity.place.position), velocity, facing, entity.time_ms)


class Frame:
    """An anchor, ready for arithmetic. Raises for one that is not safe to use."""

    def __init__(self, anchor: Anchor) -> None:
        self.anchor = anchor
        self.kind = anchor.frame or "space"
        self.in_system = self.kind in ("system", "body")
        self.star = Point.of(anchor.position) if anchor.HasField("position") else Point()
        numbers = anchor.orbits[:]
        if not (
            (self.in_system or self.kind in ("space", "surface"))
            and (self.kind == "surface") == (anchor.width > 0)
            and len(numbers) % _ORBIT_NUMBERS == 0
            and all(abs(n) < 1e15 for n in [*numbers, anchor.plane_inclination, anchor.plane_node])
            and all(0 <= eccentricity < 1 for eccentricity in numbers[1::_ORBIT_NUMBERS])
        ):
            raise unsound(f'the anchor of "{anchor.id}"')
        starts = range(0, len(numbers), _ORBIT_NUMBERS)
        self._orbits = [Elements(*numbers[start : start + _ORBIT_NUMBERS]) for start in starts]

    def offset(self, origin: Point, to: Point) -> Vector:
        """The short way round, if the frame wraps."""
        x, y, z = to - origin
        return math.remainder(x, self.anchor.width) if self.anchor.width else x, y, z

    def wrapped(self, point: Point) -> Point:
        """With x inside a surface's map."""
        x, y, z = point.ticks
        return (
            Point((x % (self.anchor.width * TICKS_PER_UNIT), y, z)) if self.anchor.width else point
        )

    def convert(self, pose: Pose, to: "Frame", clock: Clock) -> Pose | None:
        """The same pose in another frame, at its own time. Nothing leads onto or off a surface."""
        if (self.kind, self.anchor.id) == (to.kind, to.anchor.id):
            return pose
        if "surface" in (self.kind, to.kind):
            return None
        other_star = self.anchor.star != to.anchor.star
        if self.kind == "body":
            pose = self._shifted(pose, clock, 1)
        if self.in_system and other_star:
            pose = _carried(pose, Point(), self.star, self._to_world, 1 / METRES_PER_LY)
        if to.in_system and other_star:
            if math.hypot(*(pose.position - to.star)) > _FARTHEST_LY:
                return None
            pose = _carried(pose, to.star, Point(), to._from_world, METRES_PER_LY)
        return to._shifted(pose, clock, -1) if to.kind == "body" else pose

    def _to_world(self, offset: Vector) -> Vector:
        return tilted(offset, self.anchor.plane_inclination, self.anchor.plane_node)

    def _from_world(self, offset: Vector) -> Vector:
        return tilted(tilted(offset, 0, -self.anchor.plane_node), -self.anchor.plane_inclination, 0)

    def _shifted(self, pose: Pose, clock: Clock, sign: int) -> Pose:
        """From a body's frame to its system's, or with a `sign` of -1 back."""
        days = (world_days(clock, pose.time_ms + ms) for ms in (-_HALF_SPAN_MS, 0, _HALF_SPAN_MS))
        before, now, after = (
            scaled(total_offset(self._orbits, day), sign * METRES_PER_AU) for day in days
        )
        velocity = vector(
            own + (b - a) * 500 / _HALF_SPAN_MS for own, a, b in zip(pose.velocity, before, after)
        )
        return pose._replace(position=pose.position + now, velocity=velocity)


def _padded(numbers: Sequence[float]) -> Vector:
    if len(numbers) > 3 or not all(map(math.isfinite, numbers)):
        raise unsound("an entity's velocity or facing")
    return vector([*numbers, 0, 0, 0][:3])


def _carried(pose: Pose, origin: Point, to: Point, turn: _Turn, scale: float) -> Pose:
    position = to + scaled(turn(pose.position - origin), scale)
    velocity = scaled(turn(pose.velocity), scale)
    return Pose(position, velocity, _turned(pose.facing, turn), pose.time_ms)


def _pointing(facing: Vector, own: Vector) -> Vector:
    """Where one of an entity's own directions points: x is its nose, y its left and z its top."""
    yaw, pitch, roll = facing
    x, y, z = tilted(own, roll, 0)
    cos, sin = math.cos(pitch), math.sin(pitch)
    return tilted((x * cos - z * sin, y, x * sin + z * cos), 0, yaw)


def _turned(facing: Vector, turn: _Turn) -> Vector:
    x, y, z = turn(_pointing(facing, (1, 0, 0)))
    yaw, pitch = math.atan2(y, x), math.atan2(z, math.hypot(x, y))
    x, y, z = tilted(turn(_pointing(facing, (0, 1, 0))), 0, -yaw)
    return yaw, pitch, math.atan2(z * math.cos(pitch) - x * math.sin(pitch), y)
