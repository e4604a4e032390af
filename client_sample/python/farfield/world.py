"""Generating in this process, with no server and no edits. docs/generate.md lists the columns."""

import os
from pathlib import Path

from farfield.library import Handle, table
from farfield.point import Point, Where
from farfield.tables import Table

_WITH_TEXT = 1
_PATCH_SAMPLES = 65


class World:
    """What a seed and its settings generate. Any thread may use it, and others run meanwhile."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        info = table("ff_world_info", handle)
        self.spawn = Point.of(str(info["spawn"][0]))
        self.spawn_star = str(info["spawn_star"][0])
        self.spawn_planet = str(info["spawn_planet"][0])
        self.dimensions = int(info["dimensions"][0])

    @staticmethod
    def from_seed(seed: str | int, *, generators: int = 0) -> "World":
        """With the default settings. `generators` is their version, or 0 for the newest."""
        return World(Handle("ff_world_from_seed", "ff_world_free", str(seed), generators))

    @staticmethod
    def from_recipe(recipe: bytes | str | os.PathLike[str]) -> "World":
        """From the file that `farfield recipe` wrote, or its bytes."""
        data = recipe if isinstance(recipe, bytes) else Path(recipe).read_bytes()
        return World(Handle("ff_world_from_recipe", "ff_world_free", data, len(data)))

    def stars(
        self,
        centre: Where,
        radius_ly: float,
        *,
        min_luminosity_solar: float = 0,
        with_text: bool = False,
    ) -> Table:
        """x, y and z are light years from `centre`, here and in the next three."""
        at, flags = str(Point.of(centre)), _WITH_TEXT if with_text else 0
        return table("ff_stars", self._handle, at, radius_ly, min_luminosity_solar, flags)

    def features(self, centre: Where, radius_ly: float) -> Table:
        return self._objects("features", centre, radius_ly)

    def galaxies(self, centre: Where, radius_ly: float) -> Table:
        return self._objects("galaxies", centre, radius_ly)

    def sites(self, centre: Where, radius_ly: float) -> Table:
        return self._objects("sites", centre, radius_ly)

    def system(self, star_id: str | None = None) -> Table:
        """A row for each body, and each site in orbit. By default it is the spawn's."""
        return table("ff_system", self._handle, star_id)

    def planet(self, planet_id: str | None = None) -> "Planet":
        """By default it is the spawn's. It takes up to a tenth of a second, so keep it."""
        return Planet(Handle("ff_planet_open", "ff_planet_free", self._handle, planet_id))

    def _objects(self, what: str, centre: Where, radius_ly: float) -> Table:
        return table("ff_objects", self._handle, what, str(Point.of(centre)), radius_ly)


class Planet:
    """A solid planet or moon. An area is given from its north-west tile, and x wraps."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        info = {name: column[0] for name, column in table("ff_planet_info", handle).items()}
        self.id, self.name = str(info["id"]), str(info["name"])
        self.planet_kind = str(info["planet_kind"])
        self.width, self.height = int(info["width"]), int(info["height"])
        self.landing = int(info["landing_x"]), int(info["landing_y"])
        self.radius_m = float(info["radius_m"])
        self.metres_per_height = float(info["metres_per_height"])
        # Each has a name and a colour for every number that a tile may have.
        self.grounds = table("ff_palette", handle, "grounds")
        self.covers = table("ff_palette", handle, "covers")
        self.biomes = table("ff_palette", handle, "biomes")

    def tiles(self, x: int, y: int, width: int, height: int) -> Table:
        """Each array is indexed [y, x]."""
        return _as_grid(table("ff_tiles", self._handle, x, y, width, height), height, width)

    def places(self, x: int, y: int, width: int, height: int) -> Table:
        """The settlements, and the sites on the ground, that reach into the area."""
        return table("ff_places", self._handle, x, y, width, height)

    def globe_patch(self, face: int, level: int, x: int, y: int) -> Table:
        """Each array is 65 by 65."""
        samples = table("ff_globe_patch", self._handle, face, level, x, y)
        return _as_grid(samples, _PATCH_SAMPLES, _PATCH_SAMPLES)


def _as_grid(flat: Table, height: int, width: int) -> Table:
    return {name: column.reshape(height, width) for name, column in flat.items()}
