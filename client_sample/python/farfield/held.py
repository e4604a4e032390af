"""What is in a client's view."""

from typing import Iterator

import numpy as np

from farfield.chunk import SURFACE_TIER, Chunk, Key
from farfield.errors import ErrorCode, FarfieldError
from farfield.point import Point, Where
from farfield.tables import CHUNK_TILES, TILE_TYPES, Table, joined, whole_stars
from farfield.v1.surface_pb2 import Surface
from farfield.v1.system_pb2 import System
from farfield.v1.world_pb2 import Object


class Held:
    """The chunks that a client holds, with edits applied. Some reach beyond its view."""

    def __init__(self) -> None:
        self.chunks: dict[Key, Chunk] = {}
        # The planet that the view is on.
        self.surface: Surface | None = None

    def stars(self, origin: Where, *, with_text: bool = False) -> Table:
        """x, y and z are light years from `origin`."""
        origin = Point.of(origin)
        tables = [chunk.stars(origin, with_text=with_text) for chunk in self._of("stars")]
        return joined([*tables, whole_stars([], origin, with_text)])

    def objects(self) -> list[Object]:
        """All but stars, sorted by id: in space, on the ground and in the view's containers."""
        found = [each for chunk in self.chunks.values() for each in chunk.objects()]
        # Of two chunks' copies, one may be stale.
        found.sort(key=lambda each: (each.id, each.revision))
        return list({each.id: each for each in found}.values())

    def systems(self) -> list[System]:
        """Those within the view's `scan_ly`."""
        return [system for chunk in self._of("systems") for system in chunk.systems()]

    def tiles(self, x: int, y: int, width: int, height: int) -> Table:
        """An area of the view's surface, from its north-west tile. Arrays are indexed [y, x]."""
        if self.surface is None:
            raise FarfieldError(ErrorCode.NOT_FOUND, "the view is on no surface")
        table: Table = {name: np.zeros((height, width), kind) for name, kind in TILE_TYPES.items()}
        for row, rows, into_rows in _spans(y, height):
            for column, columns, into_columns in _spans(x, width):
                column %= self.surface.width // CHUNK_TILES
                chunk = self.chunks.get(Key(SURFACE_TIER, column, row, self.surface.id))
                if chunk is None:
                    tile = f"{x + into_columns.start},{y + into_rows.start}"
                    raise FarfieldError(ErrorCode.NOT_FOUND, f"the tile {tile} is not in view")
                for name, values in chunk.tiles().items():
                    table[name][into_rows, into_columns] = values[rows, columns]
        return table

    def _of(self, content: str) -> Iterator[Chunk]:
        return (chunk for chunk in self.chunks.values() if chunk.content == content)


def _spans(first: int, count: int) -> Iterator[tuple[int, slice, slice]]:
    """For each chunk along a line of tiles: its number, and the tiles in it and in the line."""
    done = 0
    while done < count:
        chunk, start = divmod(first + done, CHUNK_TILES)
        length = min(CHUNK_TILES - start, count - done)
        yield chunk, slice(start, start + length), slice(done, done + length)
        done += length
