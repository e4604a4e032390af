from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Globe(_message.Message):
    __slots__ = ["finished_level", "kind", "metres_per_height", "name", "planet", "planet_kind", "radius_m", "scale_height_m", "sky_colour", "surface", "wanted", "width"]
    FINISHED_LEVEL_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    METRES_PER_HEIGHT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PLANET_FIELD_NUMBER: _ClassVar[int]
    PLANET_KIND_FIELD_NUMBER: _ClassVar[int]
    RADIUS_M_FIELD_NUMBER: _ClassVar[int]
    SCALE_HEIGHT_M_FIELD_NUMBER: _ClassVar[int]
    SKY_COLOUR_FIELD_NUMBER: _ClassVar[int]
    SURFACE_FIELD_NUMBER: _ClassVar[int]
    WANTED_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    finished_level: int
    kind: str
    metres_per_height: float
    name: str
    planet: str
    planet_kind: str
    radius_m: float
    scale_height_m: float
    sky_colour: str
    surface: int
    wanted: _containers.RepeatedCompositeFieldContainer[PatchKey]
    width: int
    def __init__(self, planet: _Optional[str] = ..., name: _Optional[str] = ..., kind: _Optional[str] = ..., radius_m: _Optional[float] = ..., metres_per_height: _Optional[float] = ..., width: _Optional[int] = ..., surface: _Optional[int] = ..., finished_level: _Optional[int] = ..., sky_colour: _Optional[str] = ..., scale_height_m: _Optional[float] = ..., wanted: _Optional[_Iterable[_Union[PatchKey, _Mapping]]] = ..., planet_kind: _Optional[str] = ...) -> None: ...

class GlobePage(_message.Message):
    __slots__ = ["globe", "more", "patches"]
    GLOBE_FIELD_NUMBER: _ClassVar[int]
    MORE_FIELD_NUMBER: _ClassVar[int]
    PATCHES_FIELD_NUMBER: _ClassVar[int]
    globe: Globe
    more: bool
    patches: _containers.RepeatedCompositeFieldContainer[GlobePatch]
    def __init__(self, globe: _Optional[_Union[Globe, _Mapping]] = ..., patches: _Optional[_Iterable[_Union[GlobePatch, _Mapping]]] = ..., more: bool = ...) -> None: ...

class GlobePatch(_message.Message):
    __slots__ = ["biomes", "colours", "covers", "grounds", "heights_m", "key", "sequence", "water_m"]
    BIOMES_FIELD_NUMBER: _ClassVar[int]
    COLOURS_FIELD_NUMBER: _ClassVar[int]
    COVERS_FIELD_NUMBER: _ClassVar[int]
    GROUNDS_FIELD_NUMBER: _ClassVar[int]
    HEIGHTS_M_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    WATER_M_FIELD_NUMBER: _ClassVar[int]
    biomes: _containers.RepeatedScalarFieldContainer[int]
    colours: bytes
    covers: _containers.RepeatedScalarFieldContainer[int]
    grounds: _containers.RepeatedScalarFieldContainer[int]
    heights_m: _containers.RepeatedScalarFieldContainer[float]
    key: PatchKey
    sequence: int
    water_m: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, key: _Optional[_Union[PatchKey, _Mapping]] = ..., heights_m: _Optional[_Iterable[float]] = ..., water_m: _Optional[_Iterable[float]] = ..., grounds: _Optional[_Iterable[int]] = ..., covers: _Optional[_Iterable[int]] = ..., biomes: _Optional[_Iterable[int]] = ..., colours: _Optional[bytes] = ..., sequence: _Optional[int] = ...) -> None: ...

class GlobeQuery(_message.Message):
    __slots__ = ["held", "patches", "planet", "viewer"]
    HELD_FIELD_NUMBER: _ClassVar[int]
    PATCHES_FIELD_NUMBER: _ClassVar[int]
    PLANET_FIELD_NUMBER: _ClassVar[int]
    VIEWER_FIELD_NUMBER: _ClassVar[int]
    held: _containers.RepeatedCompositeFieldContainer[PatchKey]
    patches: _containers.RepeatedCompositeFieldContainer[PatchKey]
    planet: str
    viewer: Viewer
    def __init__(self, planet: _Optional[str] = ..., viewer: _Optional[_Union[Viewer, _Mapping]] = ..., held: _Optional[_Iterable[_Union[PatchKey, _Mapping]]] = ..., patches: _Optional[_Iterable[_Union[PatchKey, _Mapping]]] = ...) -> None: ...

class PatchKey(_message.Message):
    __slots__ = ["face", "level", "x", "y"]
    FACE_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    face: int
    level: int
    x: int
    y: int
    def __init__(self, face: _Optional[int] = ..., level: _Optional[int] = ..., x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class Viewer(_message.Message):
    __slots__ = ["altitude_m", "latitude", "longitude", "max_error"]
    ALTITUDE_M_FIELD_NUMBER: _ClassVar[int]
    LATITUDE_FIELD_NUMBER: _ClassVar[int]
    LONGITUDE_FIELD_NUMBER: _ClassVar[int]
    MAX_ERROR_FIELD_NUMBER: _ClassVar[int]
    altitude_m: float
    latitude: float
    longitude: float
    max_error: float
    def __init__(self, latitude: _Optional[float] = ..., longitude: _Optional[float] = ..., altitude_m: _Optional[float] = ..., max_error: _Optional[float] = ...) -> None: ...
