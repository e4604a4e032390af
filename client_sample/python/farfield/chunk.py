"""One chunk: what was generated there, kept packed, and the edits on top of it."""

from typing import NamedTuple, Sequence

from farfield.messages import copied
from farfield.point import Point, Where, ticks_of
from farfield.systems import with_member
from farfield.tables import Table, joined, packed_stars, unpacked_tiles, whole_stars
from farfield.v1.stream_pb2 import ChunkChange, ChunkContent
from farfield.v1.surface_pb2 import EditedTile
from farfield.v1.system_pb2 import System
from farfield.v1.world_pb2 import ChunkKey, Object, Tier, WorldInfo

SURFACE_TIER = 127
_OUT_OF_SPACE = {126: "contents", SURFACE_TIER: "surface"}


class Key(NamedTuple):
    """A ChunkKey that can be hashed."""

    tier: int
    x: int
    y: int
    z: int

    @staticmethod
    def of(key: ChunkKey) -> "Key":
        return Key(key.tier, key.x, key.y, key.z)


class Chunk:
    """A cube of one tier, a square of a surface, or a container's contents."""

    def __init__(self, world: WorldInfo, key: Key, parts: Sequence[ChunkContent]) -> None:
        tier = world.tiers[key.tier] if key.tier < len(world.tiers) else Tier()
        width = ticks_of(tier.chunk_ly)
        self._world = world
        self.key = key
        self.parts = parts
        # That of its tier, such as "stars" or "features", or else "surface" or "contents".
        self.content = _OUT_OF_SPACE.get(key.tier, tier.content)
        # The lowest, for a chunk in space.
        self.corner = Point((key.x * width, key.y * width, key.z * width))
        self.revision = 0
        # By id, with those that are gone.
        self.edited: dict[str, Object] = {}
        # By row * 64 + column.
        self.edited_tiles: dict[int, EditedTile] = {}

    def stars(self, origin: Where, *, with_text: bool = False) -> Table:
        """With edits applied. x, y and z are light years from `origin`."""
        origin = Point.of(origin)
        edited = self.edited if self.content == "stars" else {}
        whole = [each for each in edited.values() if each.kind == "star" and not each.gone]
        packed = [
            packed_stars(self._world, part.stars, self.corner, origin, with_text, edited)
            for part in self.parts
        ]
        return joined([*packed, whole_stars(whole, origin, with_text)])

    def objects(self) -> list[Object]:
        """All but stars, with edits applied: features, galaxies, sites and what was created."""
        by_id = {each.id: each for part in self.parts for each in part.objects} | self.edited
        return [each for each in by_id.values() if each.kind != "star" and not each.gone]

    def systems(self) -> list[System]:
        """With edits applied."""
        systems = {each.id: each for part in self.parts for each in part.systems}
        for edited in self.edited.values():
            systems.pop(edited.id, None)
            if edited.HasField("system") and not edited.gone:
                systems[edited.id] = edited.system
        for member in self.edited.values():
            if member.star in systems and member.HasField("body") and not member.HasField("system"):
                systems[member.star] = with_member(systems[member.star], member)
        return list(systems.values())

    def tiles(self) -> Table:
        """With edits applied, each array 64 by 64. It is empty unless this is a surface's."""
        for part in self.parts:
            if part.HasField("tiles"):
                return unpacked_tiles(part.tiles, self.edited_tiles)
        return {}

    def apply(self, change: ChunkChange) -> None:
        """Keeps copies, since a part of a message keeps the whole of it in memory."""
        self.revision = change.revision
        for removed in change.removed:
            self.edited.pop(removed, None)
        self.edited.update((each.id, copied(each)) for each in change.objects)
        for tile in change.tiles:
            if tile.revision:
                self.edited_tiles[tile.index] = copied(tile)
            else:
                self.edited_tiles.pop(tile.index, None)
