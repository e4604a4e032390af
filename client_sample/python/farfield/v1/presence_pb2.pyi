from farfield.v1 import world_pb2 as _world_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Anchor(_message.Message):
    __slots__ = ["frame", "id", "orbits", "plane_inclination", "plane_node", "position", "radius_m", "star", "width"]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    ORBITS_FIELD_NUMBER: _ClassVar[int]
    PLANE_INCLINATION_FIELD_NUMBER: _ClassVar[int]
    PLANE_NODE_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    RADIUS_M_FIELD_NUMBER: _ClassVar[int]
    STAR_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    frame: str
    id: str
    orbits: _containers.RepeatedScalarFieldContainer[float]
    plane_inclination: float
    plane_node: float
    position: _world_pb2.Position
    radius_m: float
    star: str
    width: int
    def __init__(self, frame: _Optional[str] = ..., id: _Optional[str] = ..., star: _Optional[str] = ..., position: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., plane_inclination: _Optional[float] = ..., plane_node: _Optional[float] = ..., orbits: _Optional[_Iterable[float]] = ..., radius_m: _Optional[float] = ..., width: _Optional[int] = ...) -> None: ...

class Entity(_message.Message):
    __slots__ = ["anchor", "distance", "facing", "id", "kind", "place", "player", "slot", "state", "step", "time_ms", "tolerance", "velocity", "visible_to"]
    ANCHOR_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    FACING_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    SLOT_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_FIELD_NUMBER: _ClassVar[int]
    VISIBLE_TO_FIELD_NUMBER: _ClassVar[int]
    anchor: Anchor
    distance: float
    facing: _containers.RepeatedScalarFieldContainer[float]
    id: str
    kind: str
    place: Place
    player: str
    slot: int
    state: bytes
    step: float
    time_ms: int
    tolerance: float
    velocity: _containers.RepeatedScalarFieldContainer[float]
    visible_to: str
    def __init__(self, player: _Optional[str] = ..., id: _Optional[str] = ..., kind: _Optional[str] = ..., place: _Optional[_Union[Place, _Mapping]] = ..., velocity: _Optional[_Iterable[float]] = ..., facing: _Optional[_Iterable[float]] = ..., time_ms: _Optional[int] = ..., state: _Optional[bytes] = ..., visible_to: _Optional[str] = ..., tolerance: _Optional[float] = ..., anchor: _Optional[_Union[Anchor, _Mapping]] = ..., step: _Optional[float] = ..., slot: _Optional[int] = ..., distance: _Optional[float] = ...) -> None: ...

class EntityList(_message.Message):
    __slots__ = ["entities", "partial", "total"]
    ENTITIES_FIELD_NUMBER: _ClassVar[int]
    PARTIAL_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    entities: _containers.RepeatedCompositeFieldContainer[Entity]
    partial: bool
    total: int
    def __init__(self, entities: _Optional[_Iterable[_Union[Entity, _Mapping]]] = ..., total: _Optional[int] = ..., partial: bool = ...) -> None: ...

class LocateQuery(_message.Message):
    __slots__ = ["centre", "count", "frame", "id", "player", "range", "to"]
    CENTRE_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    FROM_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    RANGE_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    centre: _world_pb2.Position
    count: int
    frame: str
    id: str
    player: str
    range: float
    to: _world_pb2.Position
    def __init__(self, player: _Optional[str] = ..., frame: _Optional[str] = ..., id: _Optional[str] = ..., centre: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., range: _Optional[float] = ..., to: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., count: _Optional[int] = ..., **kwargs) -> None: ...

class Nearby(_message.Message):
    __slots__ = ["entities", "left", "missed_signals", "moved", "signals", "states", "steps"]
    class State(_message.Message):
        __slots__ = ["slot", "state"]
        SLOT_FIELD_NUMBER: _ClassVar[int]
        STATE_FIELD_NUMBER: _ClassVar[int]
        slot: int
        state: bytes
        def __init__(self, slot: _Optional[int] = ..., state: _Optional[bytes] = ...) -> None: ...
    ENTITIES_FIELD_NUMBER: _ClassVar[int]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    MISSED_SIGNALS_FIELD_NUMBER: _ClassVar[int]
    MOVED_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_FIELD_NUMBER: _ClassVar[int]
    STATES_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    entities: _containers.RepeatedCompositeFieldContainer[Entity]
    left: _containers.RepeatedScalarFieldContainer[int]
    missed_signals: bool
    moved: bytes
    signals: _containers.RepeatedCompositeFieldContainer[Signal]
    states: _containers.RepeatedCompositeFieldContainer[Nearby.State]
    steps: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, entities: _Optional[_Iterable[_Union[Entity, _Mapping]]] = ..., moved: _Optional[bytes] = ..., steps: _Optional[_Iterable[int]] = ..., states: _Optional[_Iterable[_Union[Nearby.State, _Mapping]]] = ..., signals: _Optional[_Iterable[_Union[Signal, _Mapping]]] = ..., left: _Optional[_Iterable[int]] = ..., missed_signals: bool = ...) -> None: ...

class Place(_message.Message):
    __slots__ = ["frame", "id", "position"]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    frame: str
    id: str
    position: _world_pb2.Position
    def __init__(self, frame: _Optional[str] = ..., id: _Optional[str] = ..., position: _Optional[_Union[_world_pb2.Position, _Mapping]] = ...) -> None: ...

class Publish(_message.Message):
    __slots__ = ["entities", "withdrawn"]
    ENTITIES_FIELD_NUMBER: _ClassVar[int]
    WITHDRAWN_FIELD_NUMBER: _ClassVar[int]
    entities: _containers.RepeatedCompositeFieldContainer[Entity]
    withdrawn: _containers.RepeatedCompositeFieldContainer[Entity]
    def __init__(self, entities: _Optional[_Iterable[_Union[Entity, _Mapping]]] = ..., withdrawn: _Optional[_Iterable[_Union[Entity, _Mapping]]] = ...) -> None: ...

class Signal(_message.Message):
    __slots__ = ["data", "entity", "kind", "player", "time_ms", "to"]
    DATA_FIELD_NUMBER: _ClassVar[int]
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    entity: str
    kind: str
    player: str
    time_ms: int
    to: str
    def __init__(self, player: _Optional[str] = ..., entity: _Optional[str] = ..., to: _Optional[str] = ..., kind: _Optional[str] = ..., data: _Optional[bytes] = ..., time_ms: _Optional[int] = ...) -> None: ...

class Watch(_message.Message):
    __slots__ = ["count", "hz", "place", "range_ly", "range_m", "range_tiles", "stop", "to"]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    FROM_FIELD_NUMBER: _ClassVar[int]
    HZ_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    RANGE_LY_FIELD_NUMBER: _ClassVar[int]
    RANGE_M_FIELD_NUMBER: _ClassVar[int]
    RANGE_TILES_FIELD_NUMBER: _ClassVar[int]
    STOP_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    count: int
    hz: int
    place: Place
    range_ly: float
    range_m: float
    range_tiles: float
    stop: bool
    to: _world_pb2.Position
    def __init__(self, place: _Optional[_Union[Place, _Mapping]] = ..., count: _Optional[int] = ..., range_ly: _Optional[float] = ..., range_m: _Optional[float] = ..., range_tiles: _Optional[float] = ..., hz: _Optional[int] = ..., to: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., stop: bool = ..., **kwargs) -> None: ...
