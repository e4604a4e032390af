"""Turns `StarColumns.packed` into the columns that it stands for."""

import numpy as np
from numpy.typing import NDArray

from farfield.errors import ErrorCode, FarfieldError
from farfield.v1.world_pb2 import StarColumns

_MOST_CODE_BITS = 31
_Numbers = NDArray[np.int64]


def _unsound() -> FarfieldError:
    return FarfieldError(ErrorCode.MALFORMED, "a chunk's packed stars are not sound")


class _Bits:
    def __init__(self, packed: bytes) -> None:
        self._bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
        # The word that starts at each byte.
        self._words: _Numbers = np.ndarray(len(packed) + 1, "<i8", packed + bytes(8), strides=(1,))
        self._at = 0

    def take(self, widths: _Numbers) -> _Numbers:
        ends = self._at + np.cumsum(widths)
        if widths.max() > _MOST_CODE_BITS or ends[-1] > len(self._bits):
            raise _unsound()
        starts, self._at = ends - widths, int(ends[-1])
        numbers: _Numbers = (self._words[starts >> 3] >> (starts & 7)) & ((1 << widths) - 1)
        return numbers

    def take_zeros(self, rows: int) -> _Numbers:
        """How many come before each of the next 1s."""
        ones = np.flatnonzero(self._bits[self._at :])[:rows]
        if len(ones) < rows:
            raise _unsound()
        self._at += int(ones[-1]) + 1
        return np.diff(ones, prepend=-1).astype(np.int64) - 1

    def column(self, rows: int, coded: bool) -> _Numbers:
        order = int(self.take(np.array([5], np.int64))[0])
        extras = self.take_zeros(rows) if coded else np.zeros(rows, np.int64)
        numbers: _Numbers = self.take(extras + order) + (((1 << extras) - 1) << order)
        return numbers


def unpack_columns(stars: StarColumns) -> None:
    """Does nothing to columns that are plain already."""
    rows = stars.packed_rows
    if rows == 0:
        return
    if rows > 2 * len(stars.packed):
        raise _unsound()
    bits = _Bits(stars.packed)
    for axis in (stars.x, stars.y, stars.z):
        axis.extend(bits.column(rows, coded=False).tolist())
    sums = (stars.spectral_type, True), (stars.temperature_k, False), (stars.luminosity_step, True)
    for column, signed in sums:
        steps = bits.column(rows, coded=True)
        if signed:
            steps = (steps >> 1) ^ -(steps & 1)
        column.extend(np.cumsum(steps).astype(np.uint32).tolist())
    stars.traits.extend(bits.column(rows, coded=True).tolist())
    stars.packed_rows, stars.packed = 0, b""
