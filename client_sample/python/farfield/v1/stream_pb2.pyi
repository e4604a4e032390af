from farfield.v1 import edits_pb2 as _edits_pb2
from farfield.v1 import globe_pb2 as _globe_pb2
from farfield.v1 import presence_pb2 as _presence_pb2
from farfield.v1 import query_pb2 as _query_pb2
from farfield.v1 import surface_pb2 as _surface_pb2
from farfield.v1 import system_pb2 as _system_pb2
from farfield.v1 import world_pb2 as _world_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Access(_message.Message):
    __slots__ = ["expires_ms", "groups", "keys", "kinds", "operations", "player", "reach", "region_from", "region_to", "requests", "role", "speed"]
    class Reach(_message.Message):
        __slots__ = ["ly", "tiles"]
        LY_FIELD_NUMBER: _ClassVar[int]
        TILES_FIELD_NUMBER: _ClassVar[int]
        ly: float
        tiles: int
        def __init__(self, ly: _Optional[float] = ..., tiles: _Optional[int] = ...) -> None: ...
    class Speed(_message.Message):
        __slots__ = ["ly", "metres", "tiles"]
        LY_FIELD_NUMBER: _ClassVar[int]
        METRES_FIELD_NUMBER: _ClassVar[int]
        TILES_FIELD_NUMBER: _ClassVar[int]
        ly: float
        metres: float
        tiles: float
        def __init__(self, ly: _Optional[float] = ..., metres: _Optional[float] = ..., tiles: _Optional[float] = ...) -> None: ...
    class Words(_message.Message):
        __slots__ = ["words"]
        WORDS_FIELD_NUMBER: _ClassVar[int]
        words: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, words: _Optional[_Iterable[str]] = ...) -> None: ...
    EXPIRES_MS_FIELD_NUMBER: _ClassVar[int]
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    KEYS_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    OPERATIONS_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    REACH_FIELD_NUMBER: _ClassVar[int]
    REGION_FROM_FIELD_NUMBER: _ClassVar[int]
    REGION_TO_FIELD_NUMBER: _ClassVar[int]
    REQUESTS_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    expires_ms: int
    groups: _containers.RepeatedScalarFieldContainer[str]
    keys: Access.Words
    kinds: Access.Words
    operations: Access.Words
    player: str
    reach: Access.Reach
    region_from: _world_pb2.Position
    region_to: _world_pb2.Position
    requests: _containers.RepeatedScalarFieldContainer[str]
    role: str
    speed: Access.Speed
    def __init__(self, player: _Optional[str] = ..., role: _Optional[str] = ..., expires_ms: _Optional[int] = ..., requests: _Optional[_Iterable[str]] = ..., region_from: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., region_to: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., groups: _Optional[_Iterable[str]] = ..., operations: _Optional[_Union[Access.Words, _Mapping]] = ..., kinds: _Optional[_Union[Access.Words, _Mapping]] = ..., keys: _Optional[_Union[Access.Words, _Mapping]] = ..., reach: _Optional[_Union[Access.Reach, _Mapping]] = ..., speed: _Optional[_Union[Access.Speed, _Mapping]] = ...) -> None: ...

class Cancel(_message.Message):
    __slots__ = ["request_id"]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    request_id: int
    def __init__(self, request_id: _Optional[int] = ...) -> None: ...

class Changes(_message.Message):
    __slots__ = ["author", "chunks"]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    CHUNKS_FIELD_NUMBER: _ClassVar[int]
    author: str
    chunks: _containers.RepeatedCompositeFieldContainer[ChunkChange]
    def __init__(self, chunks: _Optional[_Iterable[_Union[ChunkChange, _Mapping]]] = ..., author: _Optional[str] = ...) -> None: ...

class ChunkChange(_message.Message):
    __slots__ = ["key", "objects", "removed", "revision", "tiles"]
    KEY_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    TILES_FIELD_NUMBER: _ClassVar[int]
    key: _world_pb2.ChunkKey
    objects: _containers.RepeatedCompositeFieldContainer[_world_pb2.Object]
    removed: _containers.RepeatedScalarFieldContainer[str]
    revision: int
    tiles: _containers.RepeatedCompositeFieldContainer[_surface_pb2.EditedTile]
    def __init__(self, key: _Optional[_Union[_world_pb2.ChunkKey, _Mapping]] = ..., revision: _Optional[int] = ..., objects: _Optional[_Iterable[_Union[_world_pb2.Object, _Mapping]]] = ..., removed: _Optional[_Iterable[str]] = ..., tiles: _Optional[_Iterable[_Union[_surface_pb2.EditedTile, _Mapping]]] = ...) -> None: ...

class ChunkContent(_message.Message):
    __slots__ = ["key", "objects", "settlements", "stars", "systems", "tiles"]
    KEY_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    SETTLEMENTS_FIELD_NUMBER: _ClassVar[int]
    STARS_FIELD_NUMBER: _ClassVar[int]
    SYSTEMS_FIELD_NUMBER: _ClassVar[int]
    TILES_FIELD_NUMBER: _ClassVar[int]
    key: _world_pb2.ChunkKey
    objects: _containers.RepeatedCompositeFieldContainer[_world_pb2.Object]
    settlements: _containers.RepeatedCompositeFieldContainer[_surface_pb2.Settlement]
    stars: _world_pb2.StarColumns
    systems: _containers.RepeatedCompositeFieldContainer[_system_pb2.System]
    tiles: _surface_pb2.TileColumns
    def __init__(self, key: _Optional[_Union[_world_pb2.ChunkKey, _Mapping]] = ..., stars: _Optional[_Union[_world_pb2.StarColumns, _Mapping]] = ..., objects: _Optional[_Iterable[_Union[_world_pb2.Object, _Mapping]]] = ..., systems: _Optional[_Iterable[_Union[_system_pb2.System, _Mapping]]] = ..., tiles: _Optional[_Union[_surface_pb2.TileColumns, _Mapping]] = ..., settlements: _Optional[_Iterable[_Union[_surface_pb2.Settlement, _Mapping]]] = ...) -> None: ...

class ChunkState(_message.Message):
    __slots__ = ["key", "objects", "partial", "revision", "tiles"]
    KEY_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    PARTIAL_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    TILES_FIELD_NUMBER: _ClassVar[int]
    key: _world_pb2.ChunkKey
    objects: _containers.RepeatedCompositeFieldContainer[_world_pb2.Object]
    partial: bool
    revision: int
    tiles: _containers.RepeatedCompositeFieldContainer[_surface_pb2.EditedTile]
    def __init__(self, key: _Optional[_Union[_world_pb2.ChunkKey, _Mapping]] = ..., revision: _Optional[int] = ..., objects: _Optional[_Iterable[_Union[_world_pb2.Object, _Mapping]]] = ..., tiles: _Optional[_Iterable[_Union[_surface_pb2.EditedTile, _Mapping]]] = ..., partial: bool = ...) -> None: ...

class ClientMessage(_message.Message):
    __slots__ = ["cancel", "credit", "edit", "features", "follow", "galaxies", "globe", "hello", "locate", "lookup", "nearest", "objects", "ping", "publish", "renew", "request_id", "resume", "route", "scan", "settlements", "signal", "sky", "stars", "surface", "view", "watch"]
    CANCEL_FIELD_NUMBER: _ClassVar[int]
    CREDIT_FIELD_NUMBER: _ClassVar[int]
    EDIT_FIELD_NUMBER: _ClassVar[int]
    FEATURES_FIELD_NUMBER: _ClassVar[int]
    FOLLOW_FIELD_NUMBER: _ClassVar[int]
    GALAXIES_FIELD_NUMBER: _ClassVar[int]
    GLOBE_FIELD_NUMBER: _ClassVar[int]
    HELLO_FIELD_NUMBER: _ClassVar[int]
    LOCATE_FIELD_NUMBER: _ClassVar[int]
    LOOKUP_FIELD_NUMBER: _ClassVar[int]
    NEAREST_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    PING_FIELD_NUMBER: _ClassVar[int]
    PUBLISH_FIELD_NUMBER: _ClassVar[int]
    RENEW_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    RESUME_FIELD_NUMBER: _ClassVar[int]
    ROUTE_FIELD_NUMBER: _ClassVar[int]
    SCAN_FIELD_NUMBER: _ClassVar[int]
    SETTLEMENTS_FIELD_NUMBER: _ClassVar[int]
    SIGNAL_FIELD_NUMBER: _ClassVar[int]
    SKY_FIELD_NUMBER: _ClassVar[int]
    STARS_FIELD_NUMBER: _ClassVar[int]
    SURFACE_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    WATCH_FIELD_NUMBER: _ClassVar[int]
    cancel: Cancel
    credit: Credit
    edit: _edits_pb2.EditBatch
    features: _query_pb2.ObjectsQuery
    follow: Follow
    galaxies: _query_pb2.ObjectsQuery
    globe: _globe_pb2.GlobeQuery
    hello: Hello
    locate: _presence_pb2.LocateQuery
    lookup: _query_pb2.Lookup
    nearest: _query_pb2.NearestQuery
    objects: _query_pb2.ListQuery
    ping: Ping
    publish: _presence_pb2.Publish
    renew: Renew
    request_id: int
    resume: Resume
    route: _query_pb2.RouteQuery
    scan: _query_pb2.ScanQuery
    settlements: _query_pb2.SettlementsQuery
    signal: _presence_pb2.Signal
    sky: _query_pb2.SkyQuery
    stars: _query_pb2.StarsQuery
    surface: _query_pb2.SurfaceQuery
    view: View
    watch: _presence_pb2.Watch
    def __init__(self, request_id: _Optional[int] = ..., hello: _Optional[_Union[Hello, _Mapping]] = ..., view: _Optional[_Union[View, _Mapping]] = ..., credit: _Optional[_Union[Credit, _Mapping]] = ..., ping: _Optional[_Union[Ping, _Mapping]] = ..., resume: _Optional[_Union[Resume, _Mapping]] = ..., edit: _Optional[_Union[_edits_pb2.EditBatch, _Mapping]] = ..., follow: _Optional[_Union[Follow, _Mapping]] = ..., cancel: _Optional[_Union[Cancel, _Mapping]] = ..., stars: _Optional[_Union[_query_pb2.StarsQuery, _Mapping]] = ..., lookup: _Optional[_Union[_query_pb2.Lookup, _Mapping]] = ..., features: _Optional[_Union[_query_pb2.ObjectsQuery, _Mapping]] = ..., galaxies: _Optional[_Union[_query_pb2.ObjectsQuery, _Mapping]] = ..., nearest: _Optional[_Union[_query_pb2.NearestQuery, _Mapping]] = ..., sky: _Optional[_Union[_query_pb2.SkyQuery, _Mapping]] = ..., route: _Optional[_Union[_query_pb2.RouteQuery, _Mapping]] = ..., scan: _Optional[_Union[_query_pb2.ScanQuery, _Mapping]] = ..., surface: _Optional[_Union[_query_pb2.SurfaceQuery, _Mapping]] = ..., settlements: _Optional[_Union[_query_pb2.SettlementsQuery, _Mapping]] = ..., renew: _Optional[_Union[Renew, _Mapping]] = ..., objects: _Optional[_Union[_query_pb2.ListQuery, _Mapping]] = ..., publish: _Optional[_Union[_presence_pb2.Publish, _Mapping]] = ..., watch: _Optional[_Union[_presence_pb2.Watch, _Mapping]] = ..., signal: _Optional[_Union[_presence_pb2.Signal, _Mapping]] = ..., locate: _Optional[_Union[_presence_pb2.LocateQuery, _Mapping]] = ..., globe: _Optional[_Union[_globe_pb2.GlobeQuery, _Mapping]] = ...) -> None: ...

class Credit(_message.Message):
    __slots__ = ["bytes", "nearbys"]
    BYTES_FIELD_NUMBER: _ClassVar[int]
    NEARBYS_FIELD_NUMBER: _ClassVar[int]
    bytes: int
    nearbys: int
    def __init__(self, bytes: _Optional[int] = ..., nearbys: _Optional[int] = ...) -> None: ...

class Drop(_message.Message):
    __slots__ = ["keys"]
    KEYS_FIELD_NUMBER: _ClassVar[int]
    keys: _containers.RepeatedCompositeFieldContainer[_world_pb2.ChunkKey]
    def __init__(self, keys: _Optional[_Iterable[_Union[_world_pb2.ChunkKey, _Mapping]]] = ...) -> None: ...

class Follow(_message.Message):
    __slots__ = ["after_sequence", "after_time_ms", "history_epoch"]
    AFTER_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    AFTER_TIME_MS_FIELD_NUMBER: _ClassVar[int]
    HISTORY_EPOCH_FIELD_NUMBER: _ClassVar[int]
    after_sequence: int
    after_time_ms: int
    history_epoch: str
    def __init__(self, after_sequence: _Optional[int] = ..., history_epoch: _Optional[str] = ..., after_time_ms: _Optional[int] = ...) -> None: ...

class Generate(_message.Message):
    __slots__ = ["check", "complete", "completes", "credit_bytes", "steps", "surface", "with_names", "world"]
    CHECK_FIELD_NUMBER: _ClassVar[int]
    COMPLETES_FIELD_NUMBER: _ClassVar[int]
    COMPLETE_FIELD_NUMBER: _ClassVar[int]
    CREDIT_BYTES_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    SURFACE_FIELD_NUMBER: _ClassVar[int]
    WITH_NAMES_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    check: int
    complete: ViewComplete
    completes: int
    credit_bytes: int
    steps: _containers.RepeatedScalarFieldContainer[int]
    surface: bytes
    with_names: bool
    world: bytes
    def __init__(self, credit_bytes: _Optional[int] = ..., world: _Optional[bytes] = ..., surface: _Optional[bytes] = ..., with_names: bool = ..., steps: _Optional[_Iterable[int]] = ..., completes: _Optional[int] = ..., complete: _Optional[_Union[ViewComplete, _Mapping]] = ..., check: _Optional[int] = ...) -> None: ...

class HeldChunk(_message.Message):
    __slots__ = ["key", "revision"]
    KEY_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    key: _world_pb2.ChunkKey
    revision: int
    def __init__(self, key: _Optional[_Union[_world_pb2.ChunkKey, _Mapping]] = ..., revision: _Optional[int] = ...) -> None: ...

class Hello(_message.Message):
    __slots__ = ["credit_bytes", "generator_library", "packed_stars", "player", "protocol_version", "token"]
    CREDIT_BYTES_FIELD_NUMBER: _ClassVar[int]
    GENERATOR_LIBRARY_FIELD_NUMBER: _ClassVar[int]
    PACKED_STARS_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    PROTOCOL_VERSION_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    credit_bytes: int
    generator_library: int
    packed_stars: bool
    player: str
    protocol_version: int
    token: str
    def __init__(self, protocol_version: _Optional[int] = ..., player: _Optional[str] = ..., credit_bytes: _Optional[int] = ..., token: _Optional[str] = ..., generator_library: _Optional[int] = ..., packed_stars: bool = ...) -> None: ...

class Limits(_message.Message):
    __slots__ = ["daily_bytes", "edits_per_second", "fence_ms", "frame_bytes", "idle_timeout_ms", "open_edits", "open_queries", "player_bytes", "published_entities", "publishes_per_second", "query_stars", "requests_per_second", "scan_ly", "signals_per_second", "star_budget", "view_ly", "view_tiles", "watched_entities"]
    DAILY_BYTES_FIELD_NUMBER: _ClassVar[int]
    EDITS_PER_SECOND_FIELD_NUMBER: _ClassVar[int]
    FENCE_MS_FIELD_NUMBER: _ClassVar[int]
    FRAME_BYTES_FIELD_NUMBER: _ClassVar[int]
    IDLE_TIMEOUT_MS_FIELD_NUMBER: _ClassVar[int]
    OPEN_EDITS_FIELD_NUMBER: _ClassVar[int]
    OPEN_QUERIES_FIELD_NUMBER: _ClassVar[int]
    PLAYER_BYTES_FIELD_NUMBER: _ClassVar[int]
    PUBLISHED_ENTITIES_FIELD_NUMBER: _ClassVar[int]
    PUBLISHES_PER_SECOND_FIELD_NUMBER: _ClassVar[int]
    QUERY_STARS_FIELD_NUMBER: _ClassVar[int]
    REQUESTS_PER_SECOND_FIELD_NUMBER: _ClassVar[int]
    SCAN_LY_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_PER_SECOND_FIELD_NUMBER: _ClassVar[int]
    STAR_BUDGET_FIELD_NUMBER: _ClassVar[int]
    VIEW_LY_FIELD_NUMBER: _ClassVar[int]
    VIEW_TILES_FIELD_NUMBER: _ClassVar[int]
    WATCHED_ENTITIES_FIELD_NUMBER: _ClassVar[int]
    daily_bytes: int
    edits_per_second: int
    fence_ms: int
    frame_bytes: int
    idle_timeout_ms: int
    open_edits: int
    open_queries: int
    player_bytes: int
    published_entities: int
    publishes_per_second: int
    query_stars: int
    requests_per_second: int
    scan_ly: float
    signals_per_second: int
    star_budget: int
    view_ly: float
    view_tiles: int
    watched_entities: int
    def __init__(self, frame_bytes: _Optional[int] = ..., view_ly: _Optional[float] = ..., star_budget: _Optional[int] = ..., query_stars: _Optional[int] = ..., open_queries: _Optional[int] = ..., open_edits: _Optional[int] = ..., idle_timeout_ms: _Optional[int] = ..., scan_ly: _Optional[float] = ..., view_tiles: _Optional[int] = ..., requests_per_second: _Optional[int] = ..., edits_per_second: _Optional[int] = ..., player_bytes: _Optional[int] = ..., daily_bytes: _Optional[int] = ..., watched_entities: _Optional[int] = ..., published_entities: _Optional[int] = ..., publishes_per_second: _Optional[int] = ..., signals_per_second: _Optional[int] = ..., fence_ms: _Optional[int] = ...) -> None: ...

class Ping(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class Pong(_message.Message):
    __slots__ = ["time_ms"]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    time_ms: int
    def __init__(self, time_ms: _Optional[int] = ...) -> None: ...

class Renew(_message.Message):
    __slots__ = ["token"]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    token: str
    def __init__(self, token: _Optional[str] = ...) -> None: ...

class Resume(_message.Message):
    __slots__ = ["chunks", "history_epoch", "known_sequence", "known_time_ms", "world_id"]
    CHUNKS_FIELD_NUMBER: _ClassVar[int]
    HISTORY_EPOCH_FIELD_NUMBER: _ClassVar[int]
    KNOWN_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    KNOWN_TIME_MS_FIELD_NUMBER: _ClassVar[int]
    WORLD_ID_FIELD_NUMBER: _ClassVar[int]
    chunks: _containers.RepeatedCompositeFieldContainer[HeldChunk]
    history_epoch: str
    known_sequence: int
    known_time_ms: int
    world_id: str
    def __init__(self, world_id: _Optional[str] = ..., history_epoch: _Optional[str] = ..., chunks: _Optional[_Iterable[_Union[HeldChunk, _Mapping]]] = ..., known_sequence: _Optional[int] = ..., known_time_ms: _Optional[int] = ...) -> None: ...

class ServerMessage(_message.Message):
    __slots__ = ["access", "changes", "chunk_content", "chunk_state", "drop", "edit_ack", "entities", "error", "generate", "globe", "log_page", "nearby", "objects", "pong", "request_id", "revised", "route", "settlements", "stale", "star_page", "surface", "systems", "view_complete", "welcome"]
    ACCESS_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    CHUNK_CONTENT_FIELD_NUMBER: _ClassVar[int]
    CHUNK_STATE_FIELD_NUMBER: _ClassVar[int]
    DROP_FIELD_NUMBER: _ClassVar[int]
    EDIT_ACK_FIELD_NUMBER: _ClassVar[int]
    ENTITIES_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    GENERATE_FIELD_NUMBER: _ClassVar[int]
    GLOBE_FIELD_NUMBER: _ClassVar[int]
    LOG_PAGE_FIELD_NUMBER: _ClassVar[int]
    NEARBY_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    PONG_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    REVISED_FIELD_NUMBER: _ClassVar[int]
    ROUTE_FIELD_NUMBER: _ClassVar[int]
    SETTLEMENTS_FIELD_NUMBER: _ClassVar[int]
    STALE_FIELD_NUMBER: _ClassVar[int]
    STAR_PAGE_FIELD_NUMBER: _ClassVar[int]
    SURFACE_FIELD_NUMBER: _ClassVar[int]
    SYSTEMS_FIELD_NUMBER: _ClassVar[int]
    VIEW_COMPLETE_FIELD_NUMBER: _ClassVar[int]
    WELCOME_FIELD_NUMBER: _ClassVar[int]
    access: Access
    changes: Changes
    chunk_content: ChunkContent
    chunk_state: ChunkState
    drop: Drop
    edit_ack: _edits_pb2.EditAck
    entities: _presence_pb2.EntityList
    error: _world_pb2.Error
    generate: Generate
    globe: _globe_pb2.GlobePage
    log_page: _edits_pb2.LogPage
    nearby: _presence_pb2.Nearby
    objects: _query_pb2.ObjectList
    pong: Pong
    request_id: int
    revised: _world_pb2.WorldInfo
    route: _query_pb2.Route
    settlements: _query_pb2.SettlementList
    stale: Stale
    star_page: _query_pb2.StarPage
    surface: _surface_pb2.Surface
    systems: _query_pb2.SystemList
    view_complete: ViewComplete
    welcome: Welcome
    def __init__(self, request_id: _Optional[int] = ..., welcome: _Optional[_Union[Welcome, _Mapping]] = ..., chunk_content: _Optional[_Union[ChunkContent, _Mapping]] = ..., chunk_state: _Optional[_Union[ChunkState, _Mapping]] = ..., changes: _Optional[_Union[Changes, _Mapping]] = ..., drop: _Optional[_Union[Drop, _Mapping]] = ..., stale: _Optional[_Union[Stale, _Mapping]] = ..., view_complete: _Optional[_Union[ViewComplete, _Mapping]] = ..., pong: _Optional[_Union[Pong, _Mapping]] = ..., error: _Optional[_Union[_world_pb2.Error, _Mapping]] = ..., edit_ack: _Optional[_Union[_edits_pb2.EditAck, _Mapping]] = ..., log_page: _Optional[_Union[_edits_pb2.LogPage, _Mapping]] = ..., star_page: _Optional[_Union[_query_pb2.StarPage, _Mapping]] = ..., objects: _Optional[_Union[_query_pb2.ObjectList, _Mapping]] = ..., route: _Optional[_Union[_query_pb2.Route, _Mapping]] = ..., systems: _Optional[_Union[_query_pb2.SystemList, _Mapping]] = ..., surface: _Optional[_Union[_surface_pb2.Surface, _Mapping]] = ..., settlements: _Optional[_Union[_query_pb2.SettlementList, _Mapping]] = ..., access: _Optional[_Union[Access, _Mapping]] = ..., nearby: _Optional[_Union[_presence_pb2.Nearby, _Mapping]] = ..., entities: _Optional[_Union[_presence_pb2.EntityList, _Mapping]] = ..., revised: _Optional[_Union[_world_pb2.WorldInfo, _Mapping]] = ..., globe: _Optional[_Union[_globe_pb2.GlobePage, _Mapping]] = ..., generate: _Optional[_Union[Generate, _Mapping]] = ...) -> None: ...

class Stale(_message.Message):
    __slots__ = ["keys"]
    KEYS_FIELD_NUMBER: _ClassVar[int]
    keys: _containers.RepeatedCompositeFieldContainer[_world_pb2.ChunkKey]
    def __init__(self, keys: _Optional[_Iterable[_Union[_world_pb2.ChunkKey, _Mapping]]] = ...) -> None: ...

class SurfaceView(_message.Message):
    __slots__ = ["at", "distance_tiles", "planet"]
    AT_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_TILES_FIELD_NUMBER: _ClassVar[int]
    PLANET_FIELD_NUMBER: _ClassVar[int]
    at: _surface_pb2.Tile
    distance_tiles: int
    planet: str
    def __init__(self, planet: _Optional[str] = ..., at: _Optional[_Union[_surface_pb2.Tile, _Mapping]] = ..., distance_tiles: _Optional[int] = ...) -> None: ...

class View(_message.Message):
    __slots__ = ["containers", "distance_ly", "min_luminosity_solar", "position", "scan_ly", "star_budget", "surface", "with_names"]
    CONTAINERS_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_LY_FIELD_NUMBER: _ClassVar[int]
    MIN_LUMINOSITY_SOLAR_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SCAN_LY_FIELD_NUMBER: _ClassVar[int]
    STAR_BUDGET_FIELD_NUMBER: _ClassVar[int]
    SURFACE_FIELD_NUMBER: _ClassVar[int]
    WITH_NAMES_FIELD_NUMBER: _ClassVar[int]
    containers: _containers.RepeatedScalarFieldContainer[str]
    distance_ly: float
    min_luminosity_solar: float
    position: _world_pb2.Position
    scan_ly: float
    star_budget: int
    surface: SurfaceView
    with_names: bool
    def __init__(self, position: _Optional[_Union[_world_pb2.Position, _Mapping]] = ..., distance_ly: _Optional[float] = ..., min_luminosity_solar: _Optional[float] = ..., star_budget: _Optional[int] = ..., with_names: bool = ..., scan_ly: _Optional[float] = ..., surface: _Optional[_Union[SurfaceView, _Mapping]] = ..., containers: _Optional[_Iterable[str]] = ...) -> None: ...

class ViewComplete(_message.Message):
    __slots__ = ["range_ly", "shrunk"]
    RANGE_LY_FIELD_NUMBER: _ClassVar[int]
    SHRUNK_FIELD_NUMBER: _ClassVar[int]
    range_ly: _containers.RepeatedScalarFieldContainer[float]
    shrunk: bool
    def __init__(self, range_ly: _Optional[_Iterable[float]] = ..., shrunk: bool = ...) -> None: ...

class Welcome(_message.Message):
    __slots__ = ["access", "capabilities", "generates", "head_sequence", "head_time_ms", "limits", "protocol_version", "time_ms", "world"]
    ACCESS_FIELD_NUMBER: _ClassVar[int]
    CAPABILITIES_FIELD_NUMBER: _ClassVar[int]
    GENERATES_FIELD_NUMBER: _ClassVar[int]
    HEAD_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    HEAD_TIME_MS_FIELD_NUMBER: _ClassVar[int]
    LIMITS_FIELD_NUMBER: _ClassVar[int]
    PROTOCOL_VERSION_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    access: Access
    capabilities: _containers.RepeatedScalarFieldContainer[str]
    generates: bool
    head_sequence: int
    head_time_ms: int
    limits: Limits
    protocol_version: int
    time_ms: int
    world: _world_pb2.WorldInfo
    def __init__(self, protocol_version: _Optional[int] = ..., capabilities: _Optional[_Iterable[str]] = ..., world: _Optional[_Union[_world_pb2.WorldInfo, _Mapping]] = ..., limits: _Optional[_Union[Limits, _Mapping]] = ..., head_sequence: _Optional[int] = ..., time_ms: _Optional[int] = ..., access: _Optional[_Union[Access, _Mapping]] = ..., head_time_ms: _Optional[int] = ..., generates: bool = ...) -> None: ...
