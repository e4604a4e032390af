from farfield.v1 import property_pb2 as _property_pb2
from farfield.v1 import surface_pb2 as _surface_pb2
from farfield.v1 import system_pb2 as _system_pb2
from farfield.v1 import world_pb2 as _world_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
SENT_AS_ADMIN_FOR_PLAYER: SentAs
SENT_AS_PLAYER: SentAs
SENT_AS_UNSPECIFIED: SentAs

class Add(_message.Message):
    __slots__ = ["delta", "key", "max", "min", "sum", "tile", "undoes", "visibility"]
    class Undoing(_message.Message):
        __slots__ = ["clears", "first_sequence", "keeper", "last_sequence", "player"]
        CLEARS_FIELD_NUMBER: _ClassVar[int]
        FIRST_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
        KEEPER_FIELD_NUMBER: _ClassVar[int]
        LAST_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
        PLAYER_FIELD_NUMBER: _ClassVar[int]
        clears: bool
        first_sequence: int
        keeper: str
        last_sequence: int
        player: str
        def __init__(self, player: _Optional[str] = ..., first_sequence: _Optional[int] = ..., last_sequence: _Optional[int] = ..., keeper: _Optional[str] = ..., clears: bool = ...) -> None: ...
    DELTA_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    MAX_FIELD_NUMBER: _ClassVar[int]
    MIN_FIELD_NUMBER: _ClassVar[int]
    SUM_FIELD_NUMBER: _ClassVar[int]
    TILE_FIELD_NUMBER: _ClassVar[int]
    UNDOES_FIELD_NUMBER: _ClassVar[int]
    VISIBILITY_FIELD_NUMBER: _ClassVar[int]
    delta: int
    key: str
    max: int
    min: int
    sum: int
    tile: _surface_pb2.Tile
    undoes: Add.Undoing
    visibility: _property_pb2.Visibility
    def __init__(self, key: _Optional[str] = ..., delta: _Optional[int] = ..., min: _Optional[int] = ..., max: _Optional[int] = ..., tile: _Optional[_Union[_surface_pb2.Tile, _Mapping]] = ..., visibility: _Optional[_Union[_property_pb2.Visibility, str]] = ..., sum: _Optional[int] = ..., undoes: _Optional[_Union[Add.Undoing, _Mapping]] = ...) -> None: ...

class Create(_message.Message):
    __slots__ = ["design", "guests", "inside", "kind", "name", "orbit", "owner", "position", "properties", "radius_ly", "site", "star"]
    class PropertiesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _property_pb2.Property
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_property_pb2.Property, _Mapping]] = ...) -> None: ...
    DESIGN_FIELD_NUMBER: _ClassVar[int]
    GUESTS_FIELD_NUMBER: _ClassVar[int]
    INSIDE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ORBIT_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    RADIUS_LY_FIELD_NUMBER: _ClassVar[int]
    SITE_FIELD_NUMBER: _ClassVar[int]
    STAR_FIELD_NUMBER: _ClassVar[int]
    design: _system_pb2.SystemDesign
    guests: _containers.RepeatedScalarFieldContainer[str]
    inside: str
    kind: str
    name: str
    orbit: _system_pb2.Orbit
    owner: str
    position: _world_pb2.Position
    properties: _containers.MessageMap[str, _property_pb2.Property]
    radius_ly: float
    site: _surface_pb2.Site
    star: SetStar
    def __init__(self, kind: _Optional[str] = ..., name: _Optional[str] = ..., position: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., star: _Optional[_Union[SetStar, _Mapping]] = ..., owner: _Optional[str] = ..., properties: _Optional[_Mapping[str, _property_pb2.Property]] = ..., orbit: _Optional[_Union[_system_pb2.Orbit, _Mapping]] = ..., design: _Optional[_Union[_system_pb2.SystemDesign, _Mapping]] = ..., site: _Optional[_Union[_surface_pb2.Site, _Mapping]] = ..., inside: _Optional[str] = ..., radius_ly: _Optional[float] = ..., guests: _Optional[_Iterable[str]] = ...) -> None: ...

class Destroy(_message.Message):
    __slots__ = ["with_contents"]
    WITH_CONTENTS_FIELD_NUMBER: _ClassVar[int]
    with_contents: bool
    def __init__(self, with_contents: bool = ...) -> None: ...

class Edit(_message.Message):
    __slots__ = ["add", "create", "destroy", "expected_revision", "move", "rename", "reset", "restore", "revise_galaxy", "revise_surfaces", "sent_as", "set_faction", "set_guests", "set_owner", "set_properties", "set_star", "set_tiles", "surface_revision", "target"]
    ADD_FIELD_NUMBER: _ClassVar[int]
    CREATE_FIELD_NUMBER: _ClassVar[int]
    DESTROY_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_REVISION_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    RENAME_FIELD_NUMBER: _ClassVar[int]
    RESET_FIELD_NUMBER: _ClassVar[int]
    RESTORE_FIELD_NUMBER: _ClassVar[int]
    REVISE_GALAXY_FIELD_NUMBER: _ClassVar[int]
    REVISE_SURFACES_FIELD_NUMBER: _ClassVar[int]
    SENT_AS_FIELD_NUMBER: _ClassVar[int]
    SET_FACTION_FIELD_NUMBER: _ClassVar[int]
    SET_GUESTS_FIELD_NUMBER: _ClassVar[int]
    SET_OWNER_FIELD_NUMBER: _ClassVar[int]
    SET_PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    SET_STAR_FIELD_NUMBER: _ClassVar[int]
    SET_TILES_FIELD_NUMBER: _ClassVar[int]
    SURFACE_REVISION_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    add: Add
    create: Create
    destroy: Destroy
    expected_revision: int
    move: Move
    rename: Rename
    reset: Reset
    restore: Restore
    revise_galaxy: _world_pb2.GalaxyTables
    revise_surfaces: _surface_pb2.SurfaceSettings
    sent_as: SentAs
    set_faction: SetFaction
    set_guests: SetGuests
    set_owner: SetOwner
    set_properties: SetProperties
    set_star: SetStar
    set_tiles: SetTiles
    surface_revision: int
    target: str
    def __init__(self, target: _Optional[str] = ..., expected_revision: _Optional[int] = ..., rename: _Optional[_Union[Rename, _Mapping]] = ..., set_properties: _Optional[_Union[SetProperties, _Mapping]] = ..., set_owner: _Optional[_Union[SetOwner, _Mapping]] = ..., destroy: _Optional[_Union[Destroy, _Mapping]] = ..., create: _Optional[_Union[Create, _Mapping]] = ..., move: _Optional[_Union[Move, _Mapping]] = ..., reset: _Optional[_Union[Reset, _Mapping]] = ..., set_star: _Optional[_Union[SetStar, _Mapping]] = ..., set_tiles: _Optional[_Union[SetTiles, _Mapping]] = ..., set_faction: _Optional[_Union[SetFaction, _Mapping]] = ..., revise_surfaces: _Optional[_Union[_surface_pb2.SurfaceSettings, _Mapping]] = ..., restore: _Optional[_Union[Restore, _Mapping]] = ..., add: _Optional[_Union[Add, _Mapping]] = ..., set_guests: _Optional[_Union[SetGuests, _Mapping]] = ..., revise_galaxy: _Optional[_Union[_world_pb2.GalaxyTables, _Mapping]] = ..., surface_revision: _Optional[int] = ..., sent_as: _Optional[_Union[SentAs, str]] = ...) -> None: ...

class EditAck(_message.Message):
    __slots__ = ["edit_id", "first_sequence", "targets", "values"]
    EDIT_ID_FIELD_NUMBER: _ClassVar[int]
    FIRST_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    edit_id: str
    first_sequence: int
    targets: _containers.RepeatedScalarFieldContainer[str]
    values: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, edit_id: _Optional[str] = ..., first_sequence: _Optional[int] = ..., targets: _Optional[_Iterable[str]] = ..., values: _Optional[_Iterable[int]] = ...) -> None: ...

class EditBatch(_message.Message):
    __slots__ = ["as_player", "edit_id", "edits", "fence", "groups", "player", "require", "resent"]
    AS_PLAYER_FIELD_NUMBER: _ClassVar[int]
    EDITS_FIELD_NUMBER: _ClassVar[int]
    EDIT_ID_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    REQUIRE_FIELD_NUMBER: _ClassVar[int]
    RESENT_FIELD_NUMBER: _ClassVar[int]
    as_player: bool
    edit_id: str
    edits: _containers.RepeatedCompositeFieldContainer[Edit]
    fence: int
    groups: _containers.RepeatedScalarFieldContainer[str]
    player: str
    require: _containers.RepeatedCompositeFieldContainer[Requirement]
    resent: bool
    def __init__(self, edit_id: _Optional[str] = ..., edits: _Optional[_Iterable[_Union[Edit, _Mapping]]] = ..., player: _Optional[str] = ..., require: _Optional[_Iterable[_Union[Requirement, _Mapping]]] = ..., as_player: bool = ..., groups: _Optional[_Iterable[str]] = ..., resent: bool = ..., fence: _Optional[int] = ...) -> None: ...

class LogPage(_message.Message):
    __slots__ = ["records"]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    records: _containers.RepeatedCompositeFieldContainer[LogRecord]
    def __init__(self, records: _Optional[_Iterable[_Union[LogRecord, _Mapping]]] = ...) -> None: ...

class LogRecord(_message.Message):
    __slots__ = ["author", "batch_first", "batch_last", "edit", "edit_id", "made_by", "sequence", "time_ms"]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    BATCH_FIRST_FIELD_NUMBER: _ClassVar[int]
    BATCH_LAST_FIELD_NUMBER: _ClassVar[int]
    EDIT_FIELD_NUMBER: _ClassVar[int]
    EDIT_ID_FIELD_NUMBER: _ClassVar[int]
    MADE_BY_FIELD_NUMBER: _ClassVar[int]
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    author: str
    batch_first: int
    batch_last: int
    edit: Edit
    edit_id: str
    made_by: str
    sequence: int
    time_ms: int
    def __init__(self, sequence: _Optional[int] = ..., batch_first: _Optional[int] = ..., batch_last: _Optional[int] = ..., edit_id: _Optional[str] = ..., author: _Optional[str] = ..., time_ms: _Optional[int] = ..., edit: _Optional[_Union[Edit, _Mapping]] = ..., made_by: _Optional[str] = ...) -> None: ...

class Move(_message.Message):
    __slots__ = ["inside", "orbit", "position", "radius_ly", "site"]
    INSIDE_FIELD_NUMBER: _ClassVar[int]
    ORBIT_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    RADIUS_LY_FIELD_NUMBER: _ClassVar[int]
    SITE_FIELD_NUMBER: _ClassVar[int]
    inside: str
    orbit: _system_pb2.Orbit
    position: _world_pb2.Position
    radius_ly: float
    site: _surface_pb2.Site
    def __init__(self, position: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., orbit: _Optional[_Union[_system_pb2.Orbit, _Mapping]] = ..., site: _Optional[_Union[_surface_pb2.Site, _Mapping]] = ..., inside: _Optional[str] = ..., radius_ly: _Optional[float] = ...) -> None: ...

class Rename(_message.Message):
    __slots__ = ["name"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class Requirement(_message.Message):
    __slots__ = ["absent", "inside", "owner", "revision", "target"]
    ABSENT_FIELD_NUMBER: _ClassVar[int]
    INSIDE_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    absent: bool
    inside: str
    owner: str
    revision: int
    target: str
    def __init__(self, target: _Optional[str] = ..., revision: _Optional[int] = ..., owner: _Optional[str] = ..., absent: bool = ..., inside: _Optional[str] = ...) -> None: ...

class Reset(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class Restore(_message.Message):
    __slots__ = ["object", "rows"]
    class Row(_message.Message):
        __slots__ = ["tiles", "x", "y"]
        TILES_FIELD_NUMBER: _ClassVar[int]
        X_FIELD_NUMBER: _ClassVar[int]
        Y_FIELD_NUMBER: _ClassVar[int]
        tiles: _containers.RepeatedCompositeFieldContainer[_surface_pb2.EditedTile]
        x: int
        y: int
        def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., tiles: _Optional[_Iterable[_Union[_surface_pb2.EditedTile, _Mapping]]] = ...) -> None: ...
    OBJECT_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    object: _world_pb2.Object
    rows: _containers.RepeatedCompositeFieldContainer[Restore.Row]
    def __init__(self, object: _Optional[_Union[_world_pb2.Object, _Mapping]] = ..., rows: _Optional[_Iterable[_Union[Restore.Row, _Mapping]]] = ...) -> None: ...

class SetFaction(_message.Message):
    __slots__ = ["faction"]
    FACTION_FIELD_NUMBER: _ClassVar[int]
    faction: str
    def __init__(self, faction: _Optional[str] = ...) -> None: ...

class SetGuests(_message.Message):
    __slots__ = ["guests"]
    GUESTS_FIELD_NUMBER: _ClassVar[int]
    guests: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, guests: _Optional[_Iterable[str]] = ...) -> None: ...

class SetOwner(_message.Message):
    __slots__ = ["owner"]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    owner: str
    def __init__(self, owner: _Optional[str] = ...) -> None: ...

class SetProperties(_message.Message):
    __slots__ = ["clear", "set"]
    class SetEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _property_pb2.Property
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_property_pb2.Property, _Mapping]] = ...) -> None: ...
    CLEAR_FIELD_NUMBER: _ClassVar[int]
    SET_FIELD_NUMBER: _ClassVar[int]
    clear: _containers.RepeatedScalarFieldContainer[str]
    set: _containers.MessageMap[str, _property_pb2.Property]
    def __init__(self, set: _Optional[_Mapping[str, _property_pb2.Property]] = ..., clear: _Optional[_Iterable[str]] = ...) -> None: ...

class SetStar(_message.Message):
    __slots__ = ["luminosity_solar", "population", "spectral_type", "star_count", "temperature_k"]
    LUMINOSITY_SOLAR_FIELD_NUMBER: _ClassVar[int]
    POPULATION_FIELD_NUMBER: _ClassVar[int]
    SPECTRAL_TYPE_FIELD_NUMBER: _ClassVar[int]
    STAR_COUNT_FIELD_NUMBER: _ClassVar[int]
    TEMPERATURE_K_FIELD_NUMBER: _ClassVar[int]
    luminosity_solar: float
    population: str
    spectral_type: str
    star_count: int
    temperature_k: int
    def __init__(self, spectral_type: _Optional[str] = ..., temperature_k: _Optional[int] = ..., luminosity_solar: _Optional[float] = ..., population: _Optional[str] = ..., star_count: _Optional[int] = ...) -> None: ...

class SetTiles(_message.Message):
    __slots__ = ["cover", "elevation", "ground", "height", "properties", "reset", "reset_cover", "reset_elevation", "reset_ground", "width", "x", "y"]
    COVER_FIELD_NUMBER: _ClassVar[int]
    ELEVATION_FIELD_NUMBER: _ClassVar[int]
    GROUND_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    RAISE_FIELD_NUMBER: _ClassVar[int]
    RESET_COVER_FIELD_NUMBER: _ClassVar[int]
    RESET_ELEVATION_FIELD_NUMBER: _ClassVar[int]
    RESET_FIELD_NUMBER: _ClassVar[int]
    RESET_GROUND_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    cover: str
    elevation: int
    ground: str
    height: int
    properties: SetProperties
    reset: bool
    reset_cover: bool
    reset_elevation: bool
    reset_ground: bool
    width: int
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., width: _Optional[int] = ..., height: _Optional[int] = ..., ground: _Optional[str] = ..., cover: _Optional[str] = ..., properties: _Optional[_Union[SetProperties, _Mapping]] = ..., reset: bool = ..., reset_ground: bool = ..., reset_cover: bool = ..., elevation: _Optional[int] = ..., reset_elevation: bool = ..., **kwargs) -> None: ...

class SentAs(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
