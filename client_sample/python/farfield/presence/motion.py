"""A pose in whole steps, and the moves from one to the next. docs/presence.md gives the form."""

import math
from itertools import islice
from typing import Iterator

from farfield.point import TICK_BITS, Point, vector
from farfield.presence.frames import Pose, unsound

_MAX_STEP = 2.0**60
_MAX_OFFSET = 2**52
_MAX_VELOCITY = 2**36
_MAX_GAP_MS = 8191
_ANGLES_IN_TURN = 4096
_ANGLE_STEP = math.tau / _ANGLES_IN_TURN
# A move's first number is a correction, plus these.
_WIDE_CORRECTION = 27
_ACCELERATES = 28
_TURNS = 56


class Motion:
    """Its constructor and `move` raise for what is not sound."""

    def __init__(self, pose: Pose, step: float) -> None:
        if math.frexp(step)[0] != 0.5 or not 2.0**-TICK_BITS <= step <= _MAX_STEP:
            raise unsound("an entity's step")
        if any(abs(speed) > _MAX_VELOCITY * step for speed in pose.velocity):
            raise unsound("an entity's velocity")
        self._step, self._step_ticks = step, int(math.ldexp(step, TICK_BITS))
        half = self._step_ticks // 2
        self._origin = [(tick + half) // self._step_ticks for tick in pose.position.ticks]
        self._offset = [0, 0, 0]
        self._velocity = [round(speed / step) for speed in pose.velocity]
        self._facing = [round(math.fmod(angle, math.tau) / _ANGLE_STEP) for angle in pose.facing]
        self._time_ms = pose.time_ms

    @property
    def pose(self) -> Pose:
        x, y, z = ((a + b) * self._step_ticks for a, b in zip(self._origin, self._offset))
        half = _ANGLES_IN_TURN // 2
        return Pose(
            Point((x, y, z)),
            vector(speed * self._step for speed in self._velocity),
            vector(((a + half) % _ANGLES_IN_TURN - half) * _ANGLE_STEP for a in self._facing),
            self._time_ms,
        )

    def move(self, steps: Iterator[int]) -> None:
        """Takes one move from the front of `steps`."""
        head, gap_ms = _take(steps, 2)
        if head >= 2 * _TURNS or gap_ms > _MAX_GAP_MS:
            raise unsound("an entity's move")
        digits = head % _ACCELERATES
        gain = _take_signed(steps) if head % _TURNS >= _ACCELERATES else [0, 0, 0]
        if digits == _WIDE_CORRECTION:
            correction = _take_signed(steps)
        else:
            correction = [digits // 3**axis % 3 - 1 for axis in range(3)]
        turn = _take_signed(steps) if head >= _TURNS else [0, 0, 0]
        self._time_ms += gap_ms
        for axis in range(3):
            flown = ((2 * self._velocity[axis] + gain[axis]) * gap_ms + 1000) // 2000
            self._offset[axis] += flown + correction[axis]
            self._velocity[axis] += gain[axis]
            self._facing[axis] += turn[axis]
            if abs(self._velocity[axis]) > _MAX_VELOCITY or abs(self._offset[axis]) > _MAX_OFFSET:
                raise unsound("an entity's move")


def _take(steps: Iterator[int], count: int) -> list[int]:
    numbers = list(islice(steps, count))
    if len(numbers) < count:
        raise unsound("an entity's move")
    return numbers


def _take_signed(steps: Iterator[int]) -> list[int]:
    return [zigzag >> 1 ^ -(zigzag & 1) for zigzag in _take(steps, 3)]
