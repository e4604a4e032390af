"""What has lately been heard of one entity, and where that puts it at any time."""

import math
from typing import Iterator, NamedTuple

from farfield.messages import copied
from farfield.point import Point, Vector, Where, vector
from farfield.presence.frames import Frame, Pose, scaled
from farfield.presence.motion import Motion
from farfield.v1.presence_pb2 import Anchor, Entity
from farfield.v1.system_pb2 import Clock

_HISTORY_MS = 1000
_MAX_SAMPLES = 64
_MAX_COAST_S = 1
# After a long silence, the way to the next pose takes only this long.
_CATCH_UP_MS = 250


class Bearing(NamedTuple):
    """An entity as seen from somewhere, in that frame's unit and axes."""

    offset: Vector
    velocity: Vector
    facing: Vector


class _Sample(NamedTuple):
    frame: Frame
    pose: Pose


class Track:
    """An entity that is in sight. It is the same object from Entered until Left.

    Times are on the clock of `Client.now_ms`. About two ticks in the past it is on a smooth curve
    through what its publisher sent. Past the newest of that it carries on for a second.
    """

    def __init__(self, whole: Entity, frame: Frame, clock: Clock) -> None:
        self.player, self.id = whole.player, whole.id
        self._clock = clock
        # Oldest first.
        self._samples: list[_Sample] = []
        self.restate(whole, frame)

    def newest(self) -> Entity:
        """The newest that is known of it, with its state and its anchor."""
        return self._described(self._samples[-1])

    def at(self, time_ms: float) -> Entity:
        """The same, but with its place, velocity and facing at that time."""
        return self._described(self._sample_at(round(time_ms)))

    def seen_from(self, origin: Where, time_ms: float, anchor: Anchor = Anchor()) -> Bearing | None:
        """From a place in any frame, by default space. None if a surface parts the two."""
        to, (frame, own) = Frame(anchor), self._sample_at(round(time_ms))
        pose = frame.convert(own, to, self._clock)
        if pose is None:
            return None
        return Bearing(to.offset(Point.of(origin), pose.position), pose.velocity, pose.facing)

    def restate(self, whole: Entity, frame: Frame) -> None:
        pose = Pose.of(whole)
        self._motion = Motion(pose, whole.step)
        self._whole, self.kind, self.state = copied(whole), whole.kind, whole.state
        self._keep(_Sample(frame, pose))

    def move(self, steps: Iterator[int]) -> None:
        self._motion.move(steps)
        self._keep(_Sample(self._samples[-1].frame, self._motion.pose))

    def _keep(self, sample: _Sample) -> None:
        time_ms = sample.pose.time_ms
        samples = [each for each in self._samples if each.pose.time_ms < time_ms] + [sample]
        while len(samples) > 1 and samples[1].pose.time_ms < time_ms - _HISTORY_MS:
            del samples[0]
        self._samples = samples[-_MAX_SAMPLES:]

    def _sample_at(self, time_ms: int) -> _Sample:
        passed = sum(each.pose.time_ms <= time_ms for each in self._samples)
        frame, last = self._samples[max(passed - 1, 0)]
        if 0 < passed < len(self._samples):
            to, following = self._samples[passed]
            silent = following.time_ms - last.time_ms > _HISTORY_MS
            start = _coasted(last, following.time_ms - _CATCH_UP_MS) if silent else last
            if time_ms >= start.time_ms and (pose := frame.convert(start, to, self._clock)):
                return _Sample(to, _between(to, pose, following, time_ms))
        return _Sample(frame, _coasted(last, time_ms))

    def _described(self, sample: _Sample) -> Entity:
        frame, pose = sample
        entity = copied(self._whole)
        entity.place.frame, entity.place.id = frame.anchor.frame, frame.anchor.id
        entity.place.position.CopyFrom(frame.wrapped(pose.position).position())
        entity.anchor.CopyFrom(frame.anchor)
        entity.velocity[:] = pose.velocity if any(pose.velocity) else ()
        entity.facing[:] = pose.facing if any(pose.facing) else ()
        entity.time_ms, entity.state, entity.slot, entity.step = pose.time_ms, self.state, 0, 0
        return entity


def _coasted(pose: Pose, time_ms: int) -> Pose:
    seconds = (time_ms - pose.time_ms) / 1000
    position = pose.position + scaled(pose.velocity, min(max(seconds, 0), _MAX_COAST_S))
    velocity = (0, 0, 0) if seconds > _MAX_COAST_S else pose.velocity
    return Pose(position, velocity, pose.facing, time_ms)


def _between(frame: Frame, a: Pose, b: Pose, time_ms: int) -> Pose:
    """On the cubic that has both poses' positions and velocities."""
    span_s = (b.time_ms - a.time_ms) / 1000
    t = (time_ms - a.time_ms) / 1000 / span_s
    flown, velocity = [], []
    for chord, start, end in zip(frame.offset(a.position, b.position), a.velocity, b.velocity):
        first = start * span_s
        third = first + end * span_s - 2 * chord
        second = chord - first - third
        flown.append(t * (first + t * (second + t * third)))
        velocity.append((first + t * (2 * second + 3 * t * third)) / span_s)
    facing = (old + t * math.remainder(new - old, math.tau) for old, new in zip(a.facing, b.facing))
    return Pose(a.position + flown, vector(velocity), vector(facing), time_ms)
