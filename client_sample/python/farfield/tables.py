"""Stars and tiles as NumPy columns, from the packed form in which they travel."""

from typing import Any, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from farfield.point import Point
from farfield.v1.surface_pb2 import EditedTile, TileColumns
from farfield.v1.world_pb2 import Object, StarColumns, WorldInfo

# Arrays of one shape, by name. `pandas.DataFrame` takes one whose arrays are flat.
Table = dict[str, NDArray[Any]]

CHUNK_TILES = 64
TILE_TYPES = {"height": np.int32, "ground": np.uint8, "cover": np.uint8, "biome": np.uint8}
_STEPS_PER_SECTOR = 4096
_TEXT = ("id", "name", "spectral_type", "realm", "traits")


def joined(tables: Sequence[Table]) -> Table:
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}


def whole_stars(stars: Sequence[Object], origin: Point, with_text: bool) -> Table:
    offsets = np.array([Point.of(star) - origin for star in stars]).reshape(-1, 3)
    table: Table = dict(zip("xyz", offsets.T))
    table["luminosity_solar"] = np.array([star.luminosity_solar for star in stars], np.float64)
    table["temperature_k"] = np.array([star.temperature_k for star in stars], np.int32)
    table["star_count"] = np.array([star.star_count for star in stars], np.int32)
    if with_text:
        texts = [(s.id, s.name, s.spectral_type, s.realm, ",".join(s.traits)) for s in stars]
        table.update(zip(_TEXT, np.array(texts, str).reshape(-1, len(_TEXT)).T))
    return table


def packed_stars(
    world: WorldInfo,
    stars: StarColumns,
    corner: Point,
    origin: Point,
    with_text: bool,
    without: Iterable[str] = (),
) -> Table:
    """`without` has the ids of those that edits have replaced."""
    steps = np.array([_column(axis, np.int64) for axis in (stars.x, stars.y, stars.z)])
    offsets = steps * (world.sector_ly / _STEPS_PER_SECTOR) + np.array(corner - origin)[:, None]
    table: Table = dict(zip("xyz", offsets))
    table["luminosity_solar"] = _luminosities(_column(stars.luminosity_step, np.int32))
    table["temperature_k"] = _column(stars.temperature_k, np.int32)
    table["star_count"] = _column(stars.traits, np.int32) % 4 + 1
    replaced = set(without)
    if not (with_text or replaced):
        return table
    # A page's corner may be anywhere in its sector.
    corner_steps = corner.cell(world.sector_ly / _STEPS_PER_SECTOR)
    first, within = np.array([divmod(each, _STEPS_PER_SECTOR) for each in corner_steps]).T
    sectors = first + (steps.T + within) // _STEPS_PER_SECTOR
    ids = [f"s{x}_{y}_{z}" for x, y, z in sectors.tolist()]
    if with_text:
        table.update(_texts(world, stars, ids))
    kept = np.array([each not in replaced for each in ids], bool)
    return {name: column[kept] for name, column in table.items()}


def unpacked_tiles(tiles: TileColumns, edits: Mapping[int, EditedTile]) -> Table:
    """Each array is indexed [y, x]."""
    steps = _column(tiles.height_steps, np.int32).reshape(CHUNK_TILES, CHUNK_TILES)
    steps[:, 0] = steps[:, 0].cumsum()
    height = steps.cumsum(axis=1, dtype=np.int32)
    ground, cover, biome = map(_runs, (tiles.ground_runs, tiles.cover_runs, tiles.biome_runs))
    for index, edit in edits.items():
        at = divmod(index, CHUNK_TILES)
        height[at] = (edit.elevation if edit.HasField("elevation") else height[at]) + edit.raised
        if edit.HasField("ground"):
            ground[at] = edit.ground
        if edit.HasField("cover") or edit.razed:
            cover[at] = edit.cover
    return {"height": height.clip(-32768, 32767), "ground": ground, "cover": cover, "biome": biome}


def _column(numbers: Sequence[int], dtype: type) -> NDArray[Any]:
    return np.array(numbers[:], dtype)


def _luminosities(steps: NDArray[np.int32]) -> NDArray[np.float64]:
    """Whole numbers and powers of ten are exact, so each is the float of its four digits."""
    digits, power = np.round(10 ** (steps % 1000 / 1000 + 3)), steps // 1000 - 9
    scale = (10 ** np.abs(power).astype(np.int64)).astype(np.float64)
    return np.where(power < 0, digits / scale, digits * scale)


def _texts(world: WorldInfo, stars: StarColumns, ids: list[str]) -> Table:
    types, realms = list(world.spectral_types), list(stars.realm_names) or [""]
    traits: list[list[str]] = [[] for _ in ids]
    for trait in stars.with_trait:
        for row in trait.rows:
            traits[row].append(trait.name)
    columns = (
        ids,
        list(stars.name) or [""] * len(ids),
        [types[number] for number in stars.spectral_type],
        [realms[number] for number in stars.realm] or realms[:1] * len(ids),
        [",".join(names) for names in traits],
    )
    return {name: np.array(column, str) for name, column in zip(_TEXT, columns)}


def _runs(pairs: Sequence[int]) -> NDArray[np.uint8]:
    values, lengths = np.array(pairs[:] or [0, CHUNK_TILES**2]).reshape(-1, 2).T
    tiles: NDArray[np.uint8] = np.repeat(values.astype(np.uint8), lengths)
    return tiles.reshape(CHUNK_TILES, CHUNK_TILES)
