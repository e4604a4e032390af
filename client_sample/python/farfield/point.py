"""Exact places. A float cannot tell two stars apart at 10^17 light years."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Iterable, Protocol, Union

from farfield.errors import ErrorCode, FarfieldError
from farfield.v1.world_pb2 import Position

TICK_BITS = 32
TICKS_PER_UNIT = 1 << TICK_BITS
_DECIMAL = re.compile(r"[+-]?(?=\.?\d)\d{0,100}(\.\d{0,100})?(e[+-]?\d{1,3})?", re.I | re.A)

Vector = tuple[float, float, float]


class HasCoordinates(Protocol):
    """Such as a Position, an Object, a System or the spawn."""

    x: str
    y: str
    z: str


Where = Union["Point", str, HasCoordinates, Iterable[Union[float, str]]]


def ticks_of(number: float | str) -> int:
    """Rounds up to a whole tick, as the server does."""
    text = str(number).strip()
    if not _DECIMAL.fullmatch(text):
        raise FarfieldError(ErrorCode.INVALID_ARGUMENT, f'"{text}" is not a number, such as -12.5')
    return math.ceil(Fraction(text) * TICKS_PER_UNIT)


def _decimal(ticks: int) -> str:
    """The shortest text that is read as this tick. Generated places, in 2^-16ths, are in full."""
    for digits in range(16 if ticks % 65536 == 0 else 1, 17):
        units = ticks * 10**digits >> TICK_BITS
        if -(-units * TICKS_PER_UNIT // 10**digits) == ticks:
            break
    whole, fraction = divmod(abs(units), 10**digits)
    return f"{'-' if units < 0 else ''}{whole}.{fraction:0{digits}}".rstrip("0").rstrip(".")


def vector(numbers: Iterable[float]) -> Vector:
    x, y, z = numbers
    return x, y, z


@dataclass(frozen=True, repr=False)
class Point:
    """A place, in ticks of 2^-32 of a unit. In space that is a light year.

    Adding three floats moves it, and one less another is three floats.
    """

    ticks: tuple[int, int, int] = (0, 0, 0)

    @staticmethod
    def of(where: Where) -> Point:
        """From "X,Y,Z", three numbers, or anything that has an x, a y and a z."""
        if isinstance(where, Point):
            return where
        parts: list[float | str]
        if isinstance(where, str):
            parts = [*where.split(",")]
        else:
            parts = [*where] if isinstance(where, Iterable) else [where.x, where.y, where.z]
        if len(parts) != 3:
            why = f"{where!r} is not a position: give X,Y,Z, such as 10,-2.5,0"
            raise FarfieldError(ErrorCode.INVALID_ARGUMENT, why)
        x, y, z = map(ticks_of, parts)
        return Point((x, y, z))

    def __add__(self, offset: Iterable[float]) -> Point:
        x, y, z = (
            tick + round(float(step) * TICKS_PER_UNIT)
            for tick, step in zip(self.ticks, offset, strict=True)
        )
        return Point((x, y, z))

    def __sub__(self, origin: Point) -> Vector:
        return vector((a - b) / TICKS_PER_UNIT for a, b in zip(self.ticks, origin.ticks))

    def __str__(self) -> str:
        return ",".join(map(_decimal, self.ticks))

    def __repr__(self) -> str:
        return f'Point.of("{self}")'

    def position(self) -> Position:
        """As messages have it."""
        x, y, z = map(_decimal, self.ticks)
        return Position(x=x, y=y, z=z)

    def cell(self, width: float) -> tuple[int, int, int]:
        """The cube of a grid that holds it: a chunk's key, or a sector."""
        x, y, z = (tick // round(width * TICKS_PER_UNIT) for tick in self.ticks)
        return x, y, z
