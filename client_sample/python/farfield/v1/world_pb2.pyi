from farfield.v1 import property_pb2 as _property_pb2
from farfield.v1 import surface_pb2 as _surface_pb2
from farfield.v1 import system_pb2 as _system_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
ERROR_CODE_BUSY: ErrorCode
ERROR_CODE_COMPACTED: ErrorCode
ERROR_CODE_CONFLICT: ErrorCode
ERROR_CODE_FORBIDDEN: ErrorCode
ERROR_CODE_INTERNAL: ErrorCode
ERROR_CODE_INVALID_ARGUMENT: ErrorCode
ERROR_CODE_MALFORMED: ErrorCode
ERROR_CODE_NOT_FOUND: ErrorCode
ERROR_CODE_OUT_OF_RANGE: ErrorCode
ERROR_CODE_PROTOCOL: ErrorCode
ERROR_CODE_RATE_LIMITED: ErrorCode
ERROR_CODE_STORAGE: ErrorCode
ERROR_CODE_TIMEOUT: ErrorCode
ERROR_CODE_TOO_LARGE: ErrorCode
ERROR_CODE_UNAUTHENTICATED: ErrorCode
ERROR_CODE_UNSPECIFIED: ErrorCode
ERROR_CODE_UNSUPPORTED: ErrorCode

class ChunkKey(_message.Message):
    __slots__ = ["tier", "x", "y", "z"]
    TIER_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    tier: int
    x: int
    y: int
    z: int
    def __init__(self, tier: _Optional[int] = ..., x: _Optional[int] = ..., y: _Optional[int] = ..., z: _Optional[int] = ...) -> None: ...

class Error(_message.Message):
    __slots__ = ["code", "fatal", "fence", "message", "retry_after_ms"]
    CODE_FIELD_NUMBER: _ClassVar[int]
    FATAL_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    RETRY_AFTER_MS_FIELD_NUMBER: _ClassVar[int]
    code: ErrorCode
    fatal: bool
    fence: int
    message: str
    retry_after_ms: int
    def __init__(self, code: _Optional[_Union[ErrorCode, str]] = ..., message: _Optional[str] = ..., fatal: bool = ..., retry_after_ms: _Optional[int] = ..., fence: _Optional[int] = ...) -> None: ...

class Estimate(_message.Message):
    __slots__ = ["in_galaxy", "near_spawn"]
    IN_GALAXY_FIELD_NUMBER: _ClassVar[int]
    NEAR_SPAWN_FIELD_NUMBER: _ClassVar[int]
    in_galaxy: float
    near_spawn: float
    def __init__(self, near_spawn: _Optional[float] = ..., in_galaxy: _Optional[float] = ...) -> None: ...

class GalaxyTables(_message.Message):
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

class Object(_message.Message):
    __slots__ = ["body", "design", "dimming", "distance_ly", "distance_tiles", "faction", "galaxy", "galaxy_revision", "gone", "guests", "id", "inside", "kind", "luminosity_solar", "magnitude", "mass_solar", "matches", "name", "owner", "place", "pole", "population", "properties", "radius_ly", "realm", "revision", "shape", "site", "spectral_type", "star", "star_count", "system", "temperature_k", "traits", "x", "y", "z"]
    class PropertiesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _property_pb2.Property
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_property_pb2.Property, _Mapping]] = ...) -> None: ...
    BODY_FIELD_NUMBER: _ClassVar[int]
    DESIGN_FIELD_NUMBER: _ClassVar[int]
    DIMMING_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_LY_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_TILES_FIELD_NUMBER: _ClassVar[int]
    FACTION_FIELD_NUMBER: _ClassVar[int]
    GALAXY_FIELD_NUMBER: _ClassVar[int]
    GALAXY_REVISION_FIELD_NUMBER: _ClassVar[int]
    GONE_FIELD_NUMBER: _ClassVar[int]
    GUESTS_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    INSIDE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    LUMINOSITY_SOLAR_FIELD_NUMBER: _ClassVar[int]
    MAGNITUDE_FIELD_NUMBER: _ClassVar[int]
    MASS_SOLAR_FIELD_NUMBER: _ClassVar[int]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    POLE_FIELD_NUMBER: _ClassVar[int]
    POPULATION_FIELD_NUMBER: _ClassVar[int]
    PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    RADIUS_LY_FIELD_NUMBER: _ClassVar[int]
    REALM_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    SITE_FIELD_NUMBER: _ClassVar[int]
    SPECTRAL_TYPE_FIELD_NUMBER: _ClassVar[int]
    STAR_COUNT_FIELD_NUMBER: _ClassVar[int]
    STAR_FIELD_NUMBER: _ClassVar[int]
    SYSTEM_FIELD_NUMBER: _ClassVar[int]
    TEMPERATURE_K_FIELD_NUMBER: _ClassVar[int]
    TRAITS_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    body: _system_pb2.Body
    design: _system_pb2.SystemDesign
    dimming: float
    distance_ly: float
    distance_tiles: float
    faction: str
    galaxy: str
    galaxy_revision: int
    gone: bool
    guests: _containers.RepeatedScalarFieldContainer[str]
    id: str
    inside: str
    kind: str
    luminosity_solar: float
    magnitude: float
    mass_solar: float
    matches: _containers.RepeatedScalarFieldContainer[str]
    name: str
    owner: str
    place: _surface_pb2.SurfacePlace
    pole: _containers.RepeatedScalarFieldContainer[float]
    population: str
    properties: _containers.MessageMap[str, _property_pb2.Property]
    radius_ly: float
    realm: str
    revision: int
    shape: str
    site: _surface_pb2.Site
    spectral_type: str
    star: str
    star_count: int
    system: _system_pb2.System
    temperature_k: int
    traits: _containers.RepeatedScalarFieldContainer[str]
    x: str
    y: str
    z: str
    def __init__(self, id: _Optional[str] = ..., kind: _Optional[str] = ..., name: _Optional[str] = ..., x: _Optional[str] = ..., y: _Optional[str] = ..., z: _Optional[str] = ..., spectral_type: _Optional[str] = ..., temperature_k: _Optional[int] = ..., luminosity_solar: _Optional[float] = ..., population: _Optional[str] = ..., star_count: _Optional[int] = ..., revision: _Optional[int] = ..., owner: _Optional[str] = ..., properties: _Optional[_Mapping[str, _property_pb2.Property]] = ..., gone: bool = ..., radius_ly: _Optional[float] = ..., galaxy: _Optional[str] = ..., shape: _Optional[str] = ..., pole: _Optional[_Iterable[float]] = ..., mass_solar: _Optional[float] = ..., dimming: _Optional[float] = ..., distance_ly: _Optional[float] = ..., magnitude: _Optional[float] = ..., star: _Optional[str] = ..., body: _Optional[_Union[_system_pb2.Body, _Mapping]] = ..., design: _Optional[_Union[_system_pb2.SystemDesign, _Mapping]] = ..., system: _Optional[_Union[_system_pb2.System, _Mapping]] = ..., matches: _Optional[_Iterable[str]] = ..., place: _Optional[_Union[_surface_pb2.SurfacePlace, _Mapping]] = ..., faction: _Optional[str] = ..., site: _Optional[_Union[_surface_pb2.Site, _Mapping]] = ..., inside: _Optional[str] = ..., guests: _Optional[_Iterable[str]] = ..., realm: _Optional[str] = ..., traits: _Optional[_Iterable[str]] = ..., galaxy_revision: _Optional[int] = ..., distance_tiles: _Optional[float] = ...) -> None: ...

class Position(_message.Message):
    __slots__ = ["x", "y", "z"]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    x: str
    y: str
    z: str
    def __init__(self, x: _Optional[str] = ..., y: _Optional[str] = ..., z: _Optional[str] = ...) -> None: ...

class Realm(_message.Message):
    __slots__ = ["centre", "colour", "name", "radius_ly", "stars"]
    CENTRE_FIELD_NUMBER: _ClassVar[int]
    COLOUR_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    RADIUS_LY_FIELD_NUMBER: _ClassVar[int]
    STARS_FIELD_NUMBER: _ClassVar[int]
    centre: Position
    colour: str
    name: str
    radius_ly: float
    stars: Estimate
    def __init__(self, name: _Optional[str] = ..., colour: _Optional[str] = ..., centre: _Optional[_Union[Position, _Mapping]] = ..., radius_ly: _Optional[float] = ..., stars: _Optional[_Union[Estimate, _Mapping]] = ...) -> None: ...

class SiteKind(_message.Message):
    __slots__ = ["colour", "estimate", "kind", "place", "tier", "title"]
    COLOUR_FIELD_NUMBER: _ClassVar[int]
    ESTIMATE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    TIER_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    colour: str
    estimate: Estimate
    kind: str
    place: str
    tier: int
    title: str
    def __init__(self, kind: _Optional[str] = ..., place: _Optional[str] = ..., title: _Optional[str] = ..., colour: _Optional[str] = ..., tier: _Optional[int] = ..., estimate: _Optional[_Union[Estimate, _Mapping]] = ...) -> None: ...

class Spawn(_message.Message):
    __slots__ = ["planet", "star", "x", "y", "z"]
    PLANET_FIELD_NUMBER: _ClassVar[int]
    STAR_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    planet: str
    star: str
    x: str
    y: str
    z: str
    def __init__(self, x: _Optional[str] = ..., y: _Optional[str] = ..., z: _Optional[str] = ..., star: _Optional[str] = ..., planet: _Optional[str] = ...) -> None: ...

class StarColumns(_message.Message):
    __slots__ = ["luminosity_step", "name", "packed", "packed_rows", "realm", "realm_names", "spectral_type", "temperature_k", "traits", "with_trait", "x", "y", "z"]
    class Trait(_message.Message):
        __slots__ = ["name", "rows"]
        NAME_FIELD_NUMBER: _ClassVar[int]
        ROWS_FIELD_NUMBER: _ClassVar[int]
        name: str
        rows: _containers.RepeatedScalarFieldContainer[int]
        def __init__(self, name: _Optional[str] = ..., rows: _Optional[_Iterable[int]] = ...) -> None: ...
    LUMINOSITY_STEP_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PACKED_FIELD_NUMBER: _ClassVar[int]
    PACKED_ROWS_FIELD_NUMBER: _ClassVar[int]
    REALM_FIELD_NUMBER: _ClassVar[int]
    REALM_NAMES_FIELD_NUMBER: _ClassVar[int]
    SPECTRAL_TYPE_FIELD_NUMBER: _ClassVar[int]
    TEMPERATURE_K_FIELD_NUMBER: _ClassVar[int]
    TRAITS_FIELD_NUMBER: _ClassVar[int]
    WITH_TRAIT_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    luminosity_step: _containers.RepeatedScalarFieldContainer[int]
    name: _containers.RepeatedScalarFieldContainer[str]
    packed: bytes
    packed_rows: int
    realm: _containers.RepeatedScalarFieldContainer[int]
    realm_names: _containers.RepeatedScalarFieldContainer[str]
    spectral_type: _containers.RepeatedScalarFieldContainer[int]
    temperature_k: _containers.RepeatedScalarFieldContainer[int]
    traits: _containers.RepeatedScalarFieldContainer[int]
    with_trait: _containers.RepeatedCompositeFieldContainer[StarColumns.Trait]
    x: _containers.RepeatedScalarFieldContainer[int]
    y: _containers.RepeatedScalarFieldContainer[int]
    z: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, x: _Optional[_Iterable[int]] = ..., y: _Optional[_Iterable[int]] = ..., z: _Optional[_Iterable[int]] = ..., spectral_type: _Optional[_Iterable[int]] = ..., temperature_k: _Optional[_Iterable[int]] = ..., luminosity_step: _Optional[_Iterable[int]] = ..., traits: _Optional[_Iterable[int]] = ..., name: _Optional[_Iterable[str]] = ..., realm_names: _Optional[_Iterable[str]] = ..., realm: _Optional[_Iterable[int]] = ..., with_trait: _Optional[_Iterable[_Union[StarColumns.Trait, _Mapping]]] = ..., packed_rows: _Optional[int] = ..., packed: _Optional[bytes] = ...) -> None: ...

class Tier(_message.Message):
    __slots__ = ["chunk_ly", "content", "kinds", "min_luminosity_solar", "range_factor"]
    CHUNK_LY_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    MIN_LUMINOSITY_SOLAR_FIELD_NUMBER: _ClassVar[int]
    RANGE_FACTOR_FIELD_NUMBER: _ClassVar[int]
    chunk_ly: float
    content: str
    kinds: _containers.RepeatedScalarFieldContainer[str]
    min_luminosity_solar: float
    range_factor: float
    def __init__(self, content: _Optional[str] = ..., min_luminosity_solar: _Optional[float] = ..., chunk_ly: _Optional[float] = ..., range_factor: _Optional[float] = ..., kinds: _Optional[_Iterable[str]] = ...) -> None: ...

class TraitKind(_message.Message):
    __slots__ = ["estimate", "hidden", "name", "seen_from_afar"]
    ESTIMATE_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SEEN_FROM_AFAR_FIELD_NUMBER: _ClassVar[int]
    estimate: Estimate
    hidden: bool
    name: str
    seen_from_afar: bool
    def __init__(self, name: _Optional[str] = ..., seen_from_afar: bool = ..., hidden: bool = ..., estimate: _Optional[_Union[Estimate, _Mapping]] = ...) -> None: ...

class WorldInfo(_message.Message):
    __slots__ = ["clock", "dimensions", "galaxy_revision", "history_epoch", "limit_ly", "palettes", "realms", "sector_ly", "seed", "sites", "spawn", "spectral_types", "surface_revision", "tiers", "traits", "world_id"]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    DIMENSIONS_FIELD_NUMBER: _ClassVar[int]
    GALAXY_REVISION_FIELD_NUMBER: _ClassVar[int]
    HISTORY_EPOCH_FIELD_NUMBER: _ClassVar[int]
    LIMIT_LY_FIELD_NUMBER: _ClassVar[int]
    PALETTES_FIELD_NUMBER: _ClassVar[int]
    REALMS_FIELD_NUMBER: _ClassVar[int]
    SECTOR_LY_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SITES_FIELD_NUMBER: _ClassVar[int]
    SPAWN_FIELD_NUMBER: _ClassVar[int]
    SPECTRAL_TYPES_FIELD_NUMBER: _ClassVar[int]
    SURFACE_REVISION_FIELD_NUMBER: _ClassVar[int]
    TIERS_FIELD_NUMBER: _ClassVar[int]
    TRAITS_FIELD_NUMBER: _ClassVar[int]
    WORLD_ID_FIELD_NUMBER: _ClassVar[int]
    clock: _system_pb2.Clock
    dimensions: int
    galaxy_revision: int
    history_epoch: str
    limit_ly: str
    palettes: _surface_pb2.Palettes
    realms: _containers.RepeatedCompositeFieldContainer[Realm]
    sector_ly: float
    seed: str
    sites: _containers.RepeatedCompositeFieldContainer[SiteKind]
    spawn: Spawn
    spectral_types: _containers.RepeatedScalarFieldContainer[str]
    surface_revision: int
    tiers: _containers.RepeatedCompositeFieldContainer[Tier]
    traits: _containers.RepeatedCompositeFieldContainer[TraitKind]
    world_id: str
    def __init__(self, world_id: _Optional[str] = ..., history_epoch: _Optional[str] = ..., dimensions: _Optional[int] = ..., sector_ly: _Optional[float] = ..., limit_ly: _Optional[str] = ..., tiers: _Optional[_Iterable[_Union[Tier, _Mapping]]] = ..., spectral_types: _Optional[_Iterable[str]] = ..., spawn: _Optional[_Union[Spawn, _Mapping]] = ..., clock: _Optional[_Union[_system_pb2.Clock, _Mapping]] = ..., palettes: _Optional[_Union[_surface_pb2.Palettes, _Mapping]] = ..., surface_revision: _Optional[int] = ..., seed: _Optional[str] = ..., galaxy_revision: _Optional[int] = ..., realms: _Optional[_Iterable[_Union[Realm, _Mapping]]] = ..., traits: _Optional[_Iterable[_Union[TraitKind, _Mapping]]] = ..., sites: _Optional[_Iterable[_Union[SiteKind, _Mapping]]] = ...) -> None: ...

class ErrorCode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
