from farfield.v1 import property_pb2 as _property_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Area(_message.Message):
    __slots__ = ["height", "width", "x", "y"]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    height: int
    width: int
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., width: _Optional[int] = ..., height: _Optional[int] = ...) -> None: ...

class EditedTile(_message.Message):
    __slots__ = ["cover", "elevation", "ground", "index", "properties", "raised", "razed", "revision"]
    class PropertiesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _property_pb2.Property
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_property_pb2.Property, _Mapping]] = ...) -> None: ...
    COVER_FIELD_NUMBER: _ClassVar[int]
    ELEVATION_FIELD_NUMBER: _ClassVar[int]
    GROUND_FIELD_NUMBER: _ClassVar[int]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    RAISED_FIELD_NUMBER: _ClassVar[int]
    RAZED_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    cover: int
    elevation: int
    ground: int
    index: int
    properties: _containers.MessageMap[str, _property_pb2.Property]
    raised: int
    razed: bool
    revision: int
    def __init__(self, index: _Optional[int] = ..., revision: _Optional[int] = ..., ground: _Optional[int] = ..., cover: _Optional[int] = ..., razed: bool = ..., properties: _Optional[_Mapping[str, _property_pb2.Property]] = ..., elevation: _Optional[int] = ..., raised: _Optional[int] = ...) -> None: ...

class Palettes(_message.Message):
    __slots__ = ["biomes", "covers", "ground_colours", "grounds"]
    class Biome(_message.Message):
        __slots__ = ["colour", "cover_colour", "ground", "name"]
        COLOUR_FIELD_NUMBER: _ClassVar[int]
        COVER_COLOUR_FIELD_NUMBER: _ClassVar[int]
        GROUND_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        colour: str
        cover_colour: str
        ground: int
        name: str
        def __init__(self, name: _Optional[str] = ..., ground: _Optional[int] = ..., colour: _Optional[str] = ..., cover_colour: _Optional[str] = ...) -> None: ...
    BIOMES_FIELD_NUMBER: _ClassVar[int]
    COVERS_FIELD_NUMBER: _ClassVar[int]
    GROUNDS_FIELD_NUMBER: _ClassVar[int]
    GROUND_COLOURS_FIELD_NUMBER: _ClassVar[int]
    biomes: _containers.RepeatedCompositeFieldContainer[Palettes.Biome]
    covers: _containers.RepeatedScalarFieldContainer[str]
    ground_colours: _containers.RepeatedScalarFieldContainer[str]
    grounds: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, grounds: _Optional[_Iterable[str]] = ..., covers: _Optional[_Iterable[str]] = ..., ground_colours: _Optional[_Iterable[str]] = ..., biomes: _Optional[_Iterable[_Union[Palettes.Biome, _Mapping]]] = ...) -> None: ...

class Settlement(_message.Message):
    __slots__ = ["area", "buildings", "districts", "factions", "gone", "guests", "id", "kind", "landmarks", "name", "owner", "properties", "revision", "shortfalls", "street_plan", "x", "y", "zones"]
    class PropertiesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _property_pb2.Property
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_property_pb2.Property, _Mapping]] = ...) -> None: ...
    AREA_FIELD_NUMBER: _ClassVar[int]
    BUILDINGS_FIELD_NUMBER: _ClassVar[int]
    DISTRICTS_FIELD_NUMBER: _ClassVar[int]
    FACTIONS_FIELD_NUMBER: _ClassVar[int]
    GONE_FIELD_NUMBER: _ClassVar[int]
    GUESTS_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    LANDMARKS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SHORTFALLS_FIELD_NUMBER: _ClassVar[int]
    STREET_PLAN_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    ZONES_FIELD_NUMBER: _ClassVar[int]
    area: Area
    buildings: _containers.RepeatedCompositeFieldContainer[SettlementPart]
    districts: _containers.RepeatedCompositeFieldContainer[SettlementPart]
    factions: _containers.RepeatedCompositeFieldContainer[SettlementPart]
    gone: bool
    guests: _containers.RepeatedScalarFieldContainer[str]
    id: str
    kind: str
    landmarks: _containers.RepeatedCompositeFieldContainer[SettlementPart]
    name: str
    owner: str
    properties: _containers.MessageMap[str, _property_pb2.Property]
    revision: int
    shortfalls: _containers.RepeatedCompositeFieldContainer[Shortfall]
    street_plan: str
    x: int
    y: int
    zones: _containers.RepeatedCompositeFieldContainer[SettlementPart]
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., revision: _Optional[int] = ..., owner: _Optional[str] = ..., properties: _Optional[_Mapping[str, _property_pb2.Property]] = ..., gone: bool = ..., kind: _Optional[str] = ..., x: _Optional[int] = ..., y: _Optional[int] = ..., area: _Optional[_Union[Area, _Mapping]] = ..., buildings: _Optional[_Iterable[_Union[SettlementPart, _Mapping]]] = ..., landmarks: _Optional[_Iterable[_Union[SettlementPart, _Mapping]]] = ..., districts: _Optional[_Iterable[_Union[SettlementPart, _Mapping]]] = ..., factions: _Optional[_Iterable[_Union[SettlementPart, _Mapping]]] = ..., zones: _Optional[_Iterable[_Union[SettlementPart, _Mapping]]] = ..., shortfalls: _Optional[_Iterable[_Union[Shortfall, _Mapping]]] = ..., street_plan: _Optional[str] = ..., guests: _Optional[_Iterable[str]] = ...) -> None: ...

class SettlementPart(_message.Message):
    __slots__ = ["colour", "district", "faction", "gone", "guests", "id", "marker", "name", "owner", "parameters", "properties", "revision", "tiles", "type"]
    class ParametersEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    class PropertiesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _property_pb2.Property
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_property_pb2.Property, _Mapping]] = ...) -> None: ...
    COLOUR_FIELD_NUMBER: _ClassVar[int]
    DISTRICT_FIELD_NUMBER: _ClassVar[int]
    FACTION_FIELD_NUMBER: _ClassVar[int]
    GONE_FIELD_NUMBER: _ClassVar[int]
    GUESTS_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    MARKER_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    TILES_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    colour: str
    district: str
    faction: str
    gone: bool
    guests: _containers.RepeatedScalarFieldContainer[str]
    id: str
    marker: Tile
    name: str
    owner: str
    parameters: _containers.ScalarMap[str, float]
    properties: _containers.MessageMap[str, _property_pb2.Property]
    revision: int
    tiles: _containers.RepeatedCompositeFieldContainer[Tile]
    type: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., revision: _Optional[int] = ..., owner: _Optional[str] = ..., properties: _Optional[_Mapping[str, _property_pb2.Property]] = ..., gone: bool = ..., type: _Optional[str] = ..., tiles: _Optional[_Iterable[_Union[Tile, _Mapping]]] = ..., marker: _Optional[_Union[Tile, _Mapping]] = ..., faction: _Optional[str] = ..., colour: _Optional[str] = ..., parameters: _Optional[_Mapping[str, float]] = ..., district: _Optional[str] = ..., guests: _Optional[_Iterable[str]] = ...) -> None: ...

class Shortfall(_message.Message):
    __slots__ = ["minimum", "placed", "type"]
    MINIMUM_FIELD_NUMBER: _ClassVar[int]
    PLACED_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    minimum: int
    placed: int
    type: str
    def __init__(self, type: _Optional[str] = ..., minimum: _Optional[int] = ..., placed: _Optional[int] = ...) -> None: ...

class Site(_message.Message):
    __slots__ = ["facing", "height", "planet", "takes_no_room", "width", "x", "y"]
    FACING_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    PLANET_FIELD_NUMBER: _ClassVar[int]
    TAKES_NO_ROOM_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    facing: str
    height: int
    planet: str
    takes_no_room: bool
    width: int
    x: int
    y: int
    def __init__(self, planet: _Optional[str] = ..., x: _Optional[int] = ..., y: _Optional[int] = ..., width: _Optional[int] = ..., height: _Optional[int] = ..., facing: _Optional[str] = ..., takes_no_room: bool = ...) -> None: ...

class Surface(_message.Message):
    __slots__ = ["height", "id", "kind", "landing", "name", "palettes", "pinned", "planet", "planet_kind", "revision", "settlement_count", "width", "wonder"]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    LANDING_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PALETTES_FIELD_NUMBER: _ClassVar[int]
    PINNED_FIELD_NUMBER: _ClassVar[int]
    PLANET_FIELD_NUMBER: _ClassVar[int]
    PLANET_KIND_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SETTLEMENT_COUNT_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    WONDER_FIELD_NUMBER: _ClassVar[int]
    height: int
    id: int
    kind: str
    landing: Tile
    name: str
    palettes: Palettes
    pinned: bool
    planet: str
    planet_kind: str
    revision: int
    settlement_count: int
    width: int
    wonder: Wonder
    def __init__(self, planet: _Optional[str] = ..., name: _Optional[str] = ..., id: _Optional[int] = ..., revision: _Optional[int] = ..., pinned: bool = ..., width: _Optional[int] = ..., height: _Optional[int] = ..., landing: _Optional[_Union[Tile, _Mapping]] = ..., kind: _Optional[str] = ..., settlement_count: _Optional[int] = ..., palettes: _Optional[_Union[Palettes, _Mapping]] = ..., planet_kind: _Optional[str] = ..., wonder: _Optional[_Union[Wonder, _Mapping]] = ...) -> None: ...

class SurfacePlace(_message.Message):
    __slots__ = ["area", "centre", "surface", "surface_width"]
    AREA_FIELD_NUMBER: _ClassVar[int]
    CENTRE_FIELD_NUMBER: _ClassVar[int]
    SURFACE_FIELD_NUMBER: _ClassVar[int]
    SURFACE_WIDTH_FIELD_NUMBER: _ClassVar[int]
    area: Area
    centre: Tile
    surface: int
    surface_width: int
    def __init__(self, surface: _Optional[int] = ..., surface_width: _Optional[int] = ..., area: _Optional[_Union[Area, _Mapping]] = ..., centre: _Optional[_Union[Tile, _Mapping]] = ...) -> None: ...

class SurfaceSettings(_message.Message):
    __slots__ = ["files", "toml"]
    class FilesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: bytes
        def __init__(self, key: _Optional[str] = ..., value: _Optional[bytes] = ...) -> None: ...
    FILES_FIELD_NUMBER: _ClassVar[int]
    TOML_FIELD_NUMBER: _ClassVar[int]
    files: _containers.ScalarMap[str, bytes]
    toml: str
    def __init__(self, toml: _Optional[str] = ..., files: _Optional[_Mapping[str, bytes]] = ...) -> None: ...

class SurfaceTiles(_message.Message):
    __slots__ = ["area", "biomes", "covers", "edited", "grounds", "heights", "palettes", "surface_revision"]
    AREA_FIELD_NUMBER: _ClassVar[int]
    BIOMES_FIELD_NUMBER: _ClassVar[int]
    COVERS_FIELD_NUMBER: _ClassVar[int]
    EDITED_FIELD_NUMBER: _ClassVar[int]
    GROUNDS_FIELD_NUMBER: _ClassVar[int]
    HEIGHTS_FIELD_NUMBER: _ClassVar[int]
    PALETTES_FIELD_NUMBER: _ClassVar[int]
    SURFACE_REVISION_FIELD_NUMBER: _ClassVar[int]
    area: Area
    biomes: _containers.RepeatedScalarFieldContainer[int]
    covers: _containers.RepeatedScalarFieldContainer[int]
    edited: _containers.RepeatedCompositeFieldContainer[EditedTile]
    grounds: _containers.RepeatedScalarFieldContainer[int]
    heights: _containers.RepeatedScalarFieldContainer[int]
    palettes: Palettes
    surface_revision: int
    def __init__(self, area: _Optional[_Union[Area, _Mapping]] = ..., heights: _Optional[_Iterable[int]] = ..., grounds: _Optional[_Iterable[int]] = ..., covers: _Optional[_Iterable[int]] = ..., edited: _Optional[_Iterable[_Union[EditedTile, _Mapping]]] = ..., palettes: _Optional[_Union[Palettes, _Mapping]] = ..., surface_revision: _Optional[int] = ..., biomes: _Optional[_Iterable[int]] = ...) -> None: ...

class Tile(_message.Message):
    __slots__ = ["x", "y"]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class TileColumns(_message.Message):
    __slots__ = ["biome_runs", "cover_runs", "ground_runs", "height_steps"]
    BIOME_RUNS_FIELD_NUMBER: _ClassVar[int]
    COVER_RUNS_FIELD_NUMBER: _ClassVar[int]
    GROUND_RUNS_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_STEPS_FIELD_NUMBER: _ClassVar[int]
    biome_runs: _containers.RepeatedScalarFieldContainer[int]
    cover_runs: _containers.RepeatedScalarFieldContainer[int]
    ground_runs: _containers.RepeatedScalarFieldContainer[int]
    height_steps: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, height_steps: _Optional[_Iterable[int]] = ..., ground_runs: _Optional[_Iterable[int]] = ..., cover_runs: _Optional[_Iterable[int]] = ..., biome_runs: _Optional[_Iterable[int]] = ...) -> None: ...

class Wonder(_message.Message):
    __slots__ = ["kind", "tile"]
    KIND_FIELD_NUMBER: _ClassVar[int]
    TILE_FIELD_NUMBER: _ClassVar[int]
    kind: str
    tile: Tile
    def __init__(self, kind: _Optional[str] = ..., tile: _Optional[_Union[Tile, _Mapping]] = ...) -> None: ...
