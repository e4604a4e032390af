"""Where a body is at a time. Lengths are in AU, along the system's own axes."""

import math
from typing import Iterable, NamedTuple

from farfield.errors import ErrorCode, FarfieldError
from farfield.point import Vector, vector
from farfield.systems import bodies_of
from farfield.v1.system_pb2 import Clock, System


class Elements(NamedTuple):
    """As in Body."""

    semi_major_axis_au: float
    eccentricity: float
    inclination: float
    ascending_node: float
    periapsis_argument: float
    mean_anomaly: float
    period_days: float

    def offset(self, days: float) -> Vector:
        """From the parent."""
        if self.period_days <= 0:
            return 0, 0, 0
        a, e, anomaly = self.semi_major_axis_au, self.eccentricity, self._eccentric_anomaly(days)
        flat = a * (math.cos(anomaly) - e), a * math.sqrt(1 - e * e) * math.sin(anomaly), 0
        turned = tilted(flat, 0, self.periapsis_argument)
        return tilted(turned, self.inclination, self.ascending_node)

    def _eccentric_anomaly(self, days: float) -> float:
        e, period = self.eccentricity, self.period_days
        mean = (days % period / period * math.tau + self.mean_anomaly) % math.tau
        # From pi, Newton's method closes in from one side at any eccentricity.
        anomaly = math.pi
        for _ in range(64):
            step = (anomaly - e * math.sin(anomaly) - mean) / (1 - e * math.cos(anomaly))
            anomaly -= step
            if abs(step) < 1e-12:
                break
        return anomaly


def world_days(clock: Clock, unix_ms: float) -> float:
    return (unix_ms - clock.epoch_ms) * clock.rate / 86_400_000


def tilted(offset: Vector, inclination: float, node: float) -> Vector:
    """Turned about x by `inclination`, and then about z by `node`."""
    x, y, z = offset
    across = y * math.cos(inclination) - z * math.sin(inclination)
    return (
        x * math.cos(node) - across * math.sin(node),
        x * math.sin(node) + across * math.cos(node),
        y * math.sin(inclination) + z * math.cos(inclination),
    )


def total_offset(orbits: Iterable[Elements], days: float) -> Vector:
    return vector(map(sum, zip((0, 0, 0), *(orbit.offset(days) for orbit in orbits))))


def body_offset(system: System, body_id: str, days: float) -> Vector:
    """From the system's origin, which is its star's position in the world."""
    bodies = {body.id: body for body in bodies_of(system)}
    if body_id not in bodies:
        raise FarfieldError(ErrorCode.NOT_FOUND, f'the system has no body "{body_id}"')
    orbits = []
    while body := bodies.pop(body_id, None):
        orbits.append(Elements(*(getattr(body, name) for name in Elements._fields)))
        body_id = body.parent
    return total_offset(orbits, days)
