from farfield.v1 import surface_pb2 as _surface_pb2
from farfield.v1 import system_pb2 as _system_pb2
from farfield.v1 import world_pb2 as _world_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
ROUTE_OUTCOME_FOUND: RouteOutcome
ROUTE_OUTCOME_GAVE_UP: RouteOutcome
ROUTE_OUTCOME_NONE: RouteOutcome
ROUTE_OUTCOME_UNSPECIFIED: RouteOutcome

class Filter(_message.Message):
    __slots__ = ["has", "kinds", "max_luminosity_solar", "max_star_count", "min_luminosity_solar", "min_star_count", "population", "realms", "spectral_types", "traits", "where"]
    HAS_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    MAX_LUMINOSITY_SOLAR_FIELD_NUMBER: _ClassVar[int]
    MAX_STAR_COUNT_FIELD_NUMBER: _ClassVar[int]
    MIN_LUMINOSITY_SOLAR_FIELD_NUMBER: _ClassVar[int]
    MIN_STAR_COUNT_FIELD_NUMBER: _ClassVar[int]
    POPULATION_FIELD_NUMBER: _ClassVar[int]
    REALMS_FIELD_NUMBER: _ClassVar[int]
    SPECTRAL_TYPES_FIELD_NUMBER: _ClassVar[int]
    TRAITS_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    has: _containers.RepeatedScalarFieldContainer[str]
    kinds: _containers.RepeatedScalarFieldContainer[str]
    max_luminosity_solar: float
    max_star_count: int
    min_luminosity_solar: float
    min_star_count: int
    population: str
    realms: _containers.RepeatedScalarFieldContainer[str]
    spectral_types: _containers.RepeatedScalarFieldContainer[str]
    traits: _containers.RepeatedScalarFieldContainer[str]
    where: str
    def __init__(self, kinds: _Optional[_Iterable[str]] = ..., spectral_types: _Optional[_Iterable[str]] = ..., min_luminosity_solar: _Optional[float] = ..., max_luminosity_solar: _Optional[float] = ..., population: _Optional[str] = ..., min_star_count: _Optional[int] = ..., max_star_count: _Optional[int] = ..., has: _Optional[_Iterable[str]] = ..., where: _Optional[str] = ..., traits: _Optional[_Iterable[str]] = ..., realms: _Optional[_Iterable[str]] = ...) -> None: ...

class ListQuery(_message.Message):
    __slots__ = ["after", "count", "inside", "kinds", "owner", "planet", "system"]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    INSIDE_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    PLANET_FIELD_NUMBER: _ClassVar[int]
    SYSTEM_FIELD_NUMBER: _ClassVar[int]
    after: str
    count: int
    inside: str
    kinds: _containers.RepeatedScalarFieldContainer[str]
    owner: str
    planet: str
    system: str
    def __init__(self, owner: _Optional[str] = ..., kinds: _Optional[_Iterable[str]] = ..., inside: _Optional[str] = ..., system: _Optional[str] = ..., planet: _Optional[str] = ..., count: _Optional[int] = ..., after: _Optional[str] = ...) -> None: ...

class Lookup(_message.Message):
    __slots__ = ["id", "name"]
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class NearestQuery(_message.Message):
    __slots__ = ["count", "filter", "max_distance_ly", "max_distance_tiles", "planet", "position", "x", "y"]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    MAX_DISTANCE_LY_FIELD_NUMBER: _ClassVar[int]
    MAX_DISTANCE_TILES_FIELD_NUMBER: _ClassVar[int]
    PLANET_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    count: int
    filter: Filter
    max_distance_ly: float
    max_distance_tiles: float
    planet: str
    position: _world_pb2.Position
    x: int
    y: int
    def __init__(self, position: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., count: _Optional[int] = ..., filter: _Optional[_Union[Filter, _Mapping]] = ..., max_distance_ly: _Optional[float] = ..., planet: _Optional[str] = ..., x: _Optional[int] = ..., y: _Optional[int] = ..., max_distance_tiles: _Optional[float] = ...) -> None: ...

class ObjectList(_message.Message):
    __slots__ = ["more", "next", "notice", "objects"]
    MORE_FIELD_NUMBER: _ClassVar[int]
    NEXT_FIELD_NUMBER: _ClassVar[int]
    NOTICE_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    more: bool
    next: str
    notice: str
    objects: _containers.RepeatedCompositeFieldContainer[_world_pb2.Object]
    def __init__(self, objects: _Optional[_Iterable[_Union[_world_pb2.Object, _Mapping]]] = ..., more: bool = ..., notice: _Optional[str] = ..., next: _Optional[str] = ...) -> None: ...

class ObjectsQuery(_message.Message):
    __slots__ = ["centre", "kinds", "min_radius_ly", "radius_ly", "to"]
    CENTRE_FIELD_NUMBER: _ClassVar[int]
    FROM_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    MIN_RADIUS_LY_FIELD_NUMBER: _ClassVar[int]
    RADIUS_LY_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    centre: _world_pb2.Position
    kinds: _containers.RepeatedScalarFieldContainer[str]
    min_radius_ly: float
    radius_ly: float
    to: _world_pb2.Position
    def __init__(self, to: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., centre: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., radius_ly: _Optional[float] = ..., kinds: _Optional[_Iterable[str]] = ..., min_radius_ly: _Optional[float] = ..., **kwargs) -> None: ...

class Route(_message.Message):
    __slots__ = ["length_ly", "outcome", "reason", "stars"]
    LENGTH_LY_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    STARS_FIELD_NUMBER: _ClassVar[int]
    length_ly: float
    outcome: RouteOutcome
    reason: str
    stars: _containers.RepeatedCompositeFieldContainer[_world_pb2.Object]
    def __init__(self, stars: _Optional[_Iterable[_Union[_world_pb2.Object, _Mapping]]] = ..., length_ly: _Optional[float] = ..., outcome: _Optional[_Union[RouteOutcome, str]] = ..., reason: _Optional[str] = ...) -> None: ...

class RouteQuery(_message.Message):
    __slots__ = ["avoid_owners", "avoid_realms", "filter", "jump_ly", "to"]
    AVOID_OWNERS_FIELD_NUMBER: _ClassVar[int]
    AVOID_REALMS_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    FROM_FIELD_NUMBER: _ClassVar[int]
    JUMP_LY_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    avoid_owners: _containers.RepeatedScalarFieldContainer[str]
    avoid_realms: _containers.RepeatedScalarFieldContainer[str]
    filter: Filter
    jump_ly: float
    to: str
    def __init__(self, to: _Optional[str] = ..., jump_ly: _Optional[float] = ..., filter: _Optional[_Union[Filter, _Mapping]] = ..., avoid_realms: _Optional[_Iterable[str]] = ..., avoid_owners: _Optional[_Iterable[str]] = ..., **kwargs) -> None: ...

class ScanQuery(_message.Message):
    __slots__ = ["centre", "filter", "id", "radius_ly", "to"]
    CENTRE_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    FROM_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    RADIUS_LY_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    centre: _world_pb2.Position
    filter: Filter
    id: str
    radius_ly: float
    to: _world_pb2.Position
    def __init__(self, id: _Optional[str] = ..., to: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., centre: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., radius_ly: _Optional[float] = ..., filter: _Optional[_Union[Filter, _Mapping]] = ..., **kwargs) -> None: ...

class SettlementList(_message.Message):
    __slots__ = ["more", "settlements"]
    MORE_FIELD_NUMBER: _ClassVar[int]
    SETTLEMENTS_FIELD_NUMBER: _ClassVar[int]
    more: bool
    settlements: _containers.RepeatedCompositeFieldContainer[_surface_pb2.Settlement]
    def __init__(self, settlements: _Optional[_Iterable[_Union[_surface_pb2.Settlement, _Mapping]]] = ..., more: bool = ...) -> None: ...

class SettlementsQuery(_message.Message):
    __slots__ = ["area", "brief", "count", "id", "kind", "planet"]
    AREA_FIELD_NUMBER: _ClassVar[int]
    BRIEF_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    PLANET_FIELD_NUMBER: _ClassVar[int]
    area: _surface_pb2.Area
    brief: bool
    count: int
    id: str
    kind: str
    planet: str
    def __init__(self, planet: _Optional[str] = ..., id: _Optional[str] = ..., kind: _Optional[str] = ..., area: _Optional[_Union[_surface_pb2.Area, _Mapping]] = ..., brief: bool = ..., count: _Optional[int] = ...) -> None: ...

class SkyQuery(_message.Message):
    __slots__ = ["magnitude", "position"]
    MAGNITUDE_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    magnitude: float
    position: _world_pb2.Position
    def __init__(self, position: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., magnitude: _Optional[float] = ...) -> None: ...

class StarPage(_message.Message):
    __slots__ = ["corner", "last", "objects", "progress", "stars"]
    CORNER_FIELD_NUMBER: _ClassVar[int]
    LAST_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    STARS_FIELD_NUMBER: _ClassVar[int]
    corner: _world_pb2.Position
    last: bool
    objects: _containers.RepeatedCompositeFieldContainer[_world_pb2.Object]
    progress: float
    stars: _world_pb2.StarColumns
    def __init__(self, corner: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., stars: _Optional[_Union[_world_pb2.StarColumns, _Mapping]] = ..., objects: _Optional[_Iterable[_Union[_world_pb2.Object, _Mapping]]] = ..., progress: _Optional[float] = ..., last: bool = ...) -> None: ...

class StarsQuery(_message.Message):
    __slots__ = ["centre", "min_luminosity_solar", "radius_ly", "to", "with_names", "with_objects"]
    CENTRE_FIELD_NUMBER: _ClassVar[int]
    FROM_FIELD_NUMBER: _ClassVar[int]
    MIN_LUMINOSITY_SOLAR_FIELD_NUMBER: _ClassVar[int]
    RADIUS_LY_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    WITH_NAMES_FIELD_NUMBER: _ClassVar[int]
    WITH_OBJECTS_FIELD_NUMBER: _ClassVar[int]
    centre: _world_pb2.Position
    min_luminosity_solar: float
    radius_ly: float
    to: _world_pb2.Position
    with_names: bool
    with_objects: bool
    def __init__(self, to: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., min_luminosity_solar: _Optional[float] = ..., with_names: bool = ..., with_objects: bool = ..., centre: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., radius_ly: _Optional[float] = ..., **kwargs) -> None: ...

class SurfaceQuery(_message.Message):
    __slots__ = ["planet"]
    PLANET_FIELD_NUMBER: _ClassVar[int]
    planet: str
    def __init__(self, planet: _Optional[str] = ...) -> None: ...

class SystemList(_message.Message):
    __slots__ = ["more", "systems"]
    MORE_FIELD_NUMBER: _ClassVar[int]
    SYSTEMS_FIELD_NUMBER: _ClassVar[int]
    more: bool
    systems: _containers.RepeatedCompositeFieldContainer[_system_pb2.System]
    def __init__(self, systems: _Optional[_Iterable[_Union[_system_pb2.System, _Mapping]]] = ..., more: bool = ...) -> None: ...

class RouteOutcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
