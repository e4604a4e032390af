from farfield.v1 import property_pb2 as _property_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Body(_message.Message):
    __slots__ = ["ascending_node", "atmosphere", "belt_inner_au", "belt_outer_au", "eccentricity", "flux_earth", "gone", "gravity_earth", "guests", "habitability", "host", "id", "inclination", "kind", "life", "luminosity_solar", "mass_earth", "mass_solar", "mean_anomaly", "name", "owner", "parent", "periapsis_argument", "period_days", "pressure_bar", "properties", "radius_earth", "radius_solar", "resources", "revision", "rings_inner_km", "rings_outer_km", "role", "seed", "semi_major_axis_au", "spectral_type", "spin_hours", "temperature_k", "tidally_locked", "tilt", "traits", "water_share"]
    class Host(_message.Message):
        __slots__ = ["age_gyr", "metallicity", "temperature_k"]
        AGE_GYR_FIELD_NUMBER: _ClassVar[int]
        METALLICITY_FIELD_NUMBER: _ClassVar[int]
        TEMPERATURE_K_FIELD_NUMBER: _ClassVar[int]
        age_gyr: float
        metallicity: float
        temperature_k: float
        def __init__(self, temperature_k: _Optional[float] = ..., age_gyr: _Optional[float] = ..., metallicity: _Optional[float] = ...) -> None: ...
    class PropertiesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _property_pb2.Property
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_property_pb2.Property, _Mapping]] = ...) -> None: ...
    ASCENDING_NODE_FIELD_NUMBER: _ClassVar[int]
    ATMOSPHERE_FIELD_NUMBER: _ClassVar[int]
    BELT_INNER_AU_FIELD_NUMBER: _ClassVar[int]
    BELT_OUTER_AU_FIELD_NUMBER: _ClassVar[int]
    ECCENTRICITY_FIELD_NUMBER: _ClassVar[int]
    FLUX_EARTH_FIELD_NUMBER: _ClassVar[int]
    GONE_FIELD_NUMBER: _ClassVar[int]
    GRAVITY_EARTH_FIELD_NUMBER: _ClassVar[int]
    GUESTS_FIELD_NUMBER: _ClassVar[int]
    HABITABILITY_FIELD_NUMBER: _ClassVar[int]
    HOST_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    INCLINATION_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    LIFE_FIELD_NUMBER: _ClassVar[int]
    LUMINOSITY_SOLAR_FIELD_NUMBER: _ClassVar[int]
    MASS_EARTH_FIELD_NUMBER: _ClassVar[int]
    MASS_SOLAR_FIELD_NUMBER: _ClassVar[int]
    MEAN_ANOMALY_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    PARENT_FIELD_NUMBER: _ClassVar[int]
    PERIAPSIS_ARGUMENT_FIELD_NUMBER: _ClassVar[int]
    PERIOD_DAYS_FIELD_NUMBER: _ClassVar[int]
    PRESSURE_BAR_FIELD_NUMBER: _ClassVar[int]
    PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    RADIUS_EARTH_FIELD_NUMBER: _ClassVar[int]
    RADIUS_SOLAR_FIELD_NUMBER: _ClassVar[int]
    RESOURCES_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    RINGS_INNER_KM_FIELD_NUMBER: _ClassVar[int]
    RINGS_OUTER_KM_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SEMI_MAJOR_AXIS_AU_FIELD_NUMBER: _ClassVar[int]
    SPECTRAL_TYPE_FIELD_NUMBER: _ClassVar[int]
    SPIN_HOURS_FIELD_NUMBER: _ClassVar[int]
    TEMPERATURE_K_FIELD_NUMBER: _ClassVar[int]
    TIDALLY_LOCKED_FIELD_NUMBER: _ClassVar[int]
    TILT_FIELD_NUMBER: _ClassVar[int]
    TRAITS_FIELD_NUMBER: _ClassVar[int]
    WATER_SHARE_FIELD_NUMBER: _ClassVar[int]
    ascending_node: float
    atmosphere: str
    belt_inner_au: float
    belt_outer_au: float
    eccentricity: float
    flux_earth: float
    gone: bool
    gravity_earth: float
    guests: _containers.RepeatedScalarFieldContainer[str]
    habitability: float
    host: Body.Host
    id: str
    inclination: float
    kind: str
    life: str
    luminosity_solar: float
    mass_earth: float
    mass_solar: float
    mean_anomaly: float
    name: str
    owner: str
    parent: str
    periapsis_argument: float
    period_days: float
    pressure_bar: float
    properties: _containers.MessageMap[str, _property_pb2.Property]
    radius_earth: float
    radius_solar: float
    resources: Resources
    revision: int
    rings_inner_km: float
    rings_outer_km: float
    role: str
    seed: int
    semi_major_axis_au: float
    spectral_type: str
    spin_hours: float
    temperature_k: float
    tidally_locked: bool
    tilt: float
    traits: _containers.RepeatedScalarFieldContainer[str]
    water_share: float
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., revision: _Optional[int] = ..., owner: _Optional[str] = ..., properties: _Optional[_Mapping[str, _property_pb2.Property]] = ..., gone: bool = ..., role: _Optional[str] = ..., kind: _Optional[str] = ..., seed: _Optional[int] = ..., parent: _Optional[str] = ..., semi_major_axis_au: _Optional[float] = ..., eccentricity: _Optional[float] = ..., inclination: _Optional[float] = ..., ascending_node: _Optional[float] = ..., periapsis_argument: _Optional[float] = ..., mean_anomaly: _Optional[float] = ..., period_days: _Optional[float] = ..., spectral_type: _Optional[str] = ..., mass_solar: _Optional[float] = ..., radius_solar: _Optional[float] = ..., luminosity_solar: _Optional[float] = ..., mass_earth: _Optional[float] = ..., radius_earth: _Optional[float] = ..., gravity_earth: _Optional[float] = ..., flux_earth: _Optional[float] = ..., temperature_k: _Optional[float] = ..., spin_hours: _Optional[float] = ..., tilt: _Optional[float] = ..., tidally_locked: bool = ..., atmosphere: _Optional[str] = ..., pressure_bar: _Optional[float] = ..., water_share: _Optional[float] = ..., habitability: _Optional[float] = ..., life: _Optional[str] = ..., resources: _Optional[_Union[Resources, _Mapping]] = ..., rings_inner_km: _Optional[float] = ..., rings_outer_km: _Optional[float] = ..., belt_inner_au: _Optional[float] = ..., belt_outer_au: _Optional[float] = ..., guests: _Optional[_Iterable[str]] = ..., traits: _Optional[_Iterable[str]] = ..., host: _Optional[_Union[Body.Host, _Mapping]] = ...) -> None: ...

class BodyDesign(_message.Message):
    __slots__ = ["atmosphere", "belt_inner_au", "belt_outer_au", "kind", "life", "mass_earth", "name", "orbit", "pressure_bar", "radius_earth", "rings_inner_km", "rings_outer_km", "spin_hours", "temperature_k", "tidally_locked", "tilt", "water_share"]
    ATMOSPHERE_FIELD_NUMBER: _ClassVar[int]
    BELT_INNER_AU_FIELD_NUMBER: _ClassVar[int]
    BELT_OUTER_AU_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    LIFE_FIELD_NUMBER: _ClassVar[int]
    MASS_EARTH_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ORBIT_FIELD_NUMBER: _ClassVar[int]
    PRESSURE_BAR_FIELD_NUMBER: _ClassVar[int]
    RADIUS_EARTH_FIELD_NUMBER: _ClassVar[int]
    RINGS_INNER_KM_FIELD_NUMBER: _ClassVar[int]
    RINGS_OUTER_KM_FIELD_NUMBER: _ClassVar[int]
    SPIN_HOURS_FIELD_NUMBER: _ClassVar[int]
    TEMPERATURE_K_FIELD_NUMBER: _ClassVar[int]
    TIDALLY_LOCKED_FIELD_NUMBER: _ClassVar[int]
    TILT_FIELD_NUMBER: _ClassVar[int]
    WATER_SHARE_FIELD_NUMBER: _ClassVar[int]
    atmosphere: str
    belt_inner_au: float
    belt_outer_au: float
    kind: str
    life: str
    mass_earth: float
    name: str
    orbit: Orbit
    pressure_bar: float
    radius_earth: float
    rings_inner_km: float
    rings_outer_km: float
    spin_hours: float
    temperature_k: float
    tidally_locked: bool
    tilt: float
    water_share: float
    def __init__(self, name: _Optional[str] = ..., orbit: _Optional[_Union[Orbit, _Mapping]] = ..., mass_earth: _Optional[float] = ..., kind: _Optional[str] = ..., radius_earth: _Optional[float] = ..., spin_hours: _Optional[float] = ..., tilt: _Optional[float] = ..., tidally_locked: bool = ..., atmosphere: _Optional[str] = ..., pressure_bar: _Optional[float] = ..., temperature_k: _Optional[float] = ..., water_share: _Optional[float] = ..., life: _Optional[str] = ..., rings_inner_km: _Optional[float] = ..., rings_outer_km: _Optional[float] = ..., belt_inner_au: _Optional[float] = ..., belt_outer_au: _Optional[float] = ...) -> None: ...

class Clock(_message.Message):
    __slots__ = ["epoch_ms", "rate"]
    EPOCH_MS_FIELD_NUMBER: _ClassVar[int]
    RATE_FIELD_NUMBER: _ClassVar[int]
    epoch_ms: int
    rate: float
    def __init__(self, epoch_ms: _Optional[int] = ..., rate: _Optional[float] = ...) -> None: ...

class Orbit(_message.Message):
    __slots__ = ["ascending_node", "eccentricity", "inclination", "mean_anomaly", "parent", "periapsis_argument", "semi_major_axis_au"]
    ASCENDING_NODE_FIELD_NUMBER: _ClassVar[int]
    ECCENTRICITY_FIELD_NUMBER: _ClassVar[int]
    INCLINATION_FIELD_NUMBER: _ClassVar[int]
    MEAN_ANOMALY_FIELD_NUMBER: _ClassVar[int]
    PARENT_FIELD_NUMBER: _ClassVar[int]
    PERIAPSIS_ARGUMENT_FIELD_NUMBER: _ClassVar[int]
    SEMI_MAJOR_AXIS_AU_FIELD_NUMBER: _ClassVar[int]
    ascending_node: float
    eccentricity: float
    inclination: float
    mean_anomaly: float
    parent: str
    periapsis_argument: float
    semi_major_axis_au: float
    def __init__(self, parent: _Optional[str] = ..., semi_major_axis_au: _Optional[float] = ..., eccentricity: _Optional[float] = ..., inclination: _Optional[float] = ..., ascending_node: _Optional[float] = ..., periapsis_argument: _Optional[float] = ..., mean_anomaly: _Optional[float] = ...) -> None: ...

class Resources(_message.Message):
    __slots__ = ["fusion_fuel", "metals", "organics", "radioactives", "rare_metals", "volatiles"]
    FUSION_FUEL_FIELD_NUMBER: _ClassVar[int]
    METALS_FIELD_NUMBER: _ClassVar[int]
    ORGANICS_FIELD_NUMBER: _ClassVar[int]
    RADIOACTIVES_FIELD_NUMBER: _ClassVar[int]
    RARE_METALS_FIELD_NUMBER: _ClassVar[int]
    VOLATILES_FIELD_NUMBER: _ClassVar[int]
    fusion_fuel: int
    metals: int
    organics: int
    radioactives: int
    rare_metals: int
    volatiles: int
    def __init__(self, metals: _Optional[int] = ..., rare_metals: _Optional[int] = ..., radioactives: _Optional[int] = ..., volatiles: _Optional[int] = ..., fusion_fuel: _Optional[int] = ..., organics: _Optional[int] = ...) -> None: ...

class StarDesign(_message.Message):
    __slots__ = ["eccentricity", "luminosity_solar", "mass_solar", "name", "separation_au", "spectral_type", "temperature_k"]
    ECCENTRICITY_FIELD_NUMBER: _ClassVar[int]
    LUMINOSITY_SOLAR_FIELD_NUMBER: _ClassVar[int]
    MASS_SOLAR_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SEPARATION_AU_FIELD_NUMBER: _ClassVar[int]
    SPECTRAL_TYPE_FIELD_NUMBER: _ClassVar[int]
    TEMPERATURE_K_FIELD_NUMBER: _ClassVar[int]
    eccentricity: float
    luminosity_solar: float
    mass_solar: float
    name: str
    separation_au: float
    spectral_type: str
    temperature_k: float
    def __init__(self, name: _Optional[str] = ..., spectral_type: _Optional[str] = ..., temperature_k: _Optional[float] = ..., luminosity_solar: _Optional[float] = ..., mass_solar: _Optional[float] = ..., separation_au: _Optional[float] = ..., eccentricity: _Optional[float] = ...) -> None: ...

class System(_message.Message):
    __slots__ = ["age_gyr", "barycentres", "belts", "brown_dwarfs", "comets", "destroyed", "id", "metallicity", "moons", "name", "objects", "plane_inclination", "plane_node", "planets", "realm", "seed", "stars", "x", "y", "z"]
    AGE_GYR_FIELD_NUMBER: _ClassVar[int]
    BARYCENTRES_FIELD_NUMBER: _ClassVar[int]
    BELTS_FIELD_NUMBER: _ClassVar[int]
    BROWN_DWARFS_FIELD_NUMBER: _ClassVar[int]
    COMETS_FIELD_NUMBER: _ClassVar[int]
    DESTROYED_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    METALLICITY_FIELD_NUMBER: _ClassVar[int]
    MOONS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    PLANETS_FIELD_NUMBER: _ClassVar[int]
    PLANE_INCLINATION_FIELD_NUMBER: _ClassVar[int]
    PLANE_NODE_FIELD_NUMBER: _ClassVar[int]
    REALM_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    STARS_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    age_gyr: float
    barycentres: _containers.RepeatedCompositeFieldContainer[Body]
    belts: _containers.RepeatedCompositeFieldContainer[Body]
    brown_dwarfs: _containers.RepeatedCompositeFieldContainer[Body]
    comets: _containers.RepeatedCompositeFieldContainer[Body]
    destroyed: _containers.RepeatedCompositeFieldContainer[Body]
    id: str
    metallicity: float
    moons: _containers.RepeatedCompositeFieldContainer[Body]
    name: str
    objects: _containers.RepeatedCompositeFieldContainer[Body]
    plane_inclination: float
    plane_node: float
    planets: _containers.RepeatedCompositeFieldContainer[Body]
    realm: str
    seed: int
    stars: _containers.RepeatedCompositeFieldContainer[Body]
    x: str
    y: str
    z: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., x: _Optional[str] = ..., y: _Optional[str] = ..., z: _Optional[str] = ..., age_gyr: _Optional[float] = ..., metallicity: _Optional[float] = ..., plane_inclination: _Optional[float] = ..., plane_node: _Optional[float] = ..., seed: _Optional[int] = ..., stars: _Optional[_Iterable[_Union[Body, _Mapping]]] = ..., brown_dwarfs: _Optional[_Iterable[_Union[Body, _Mapping]]] = ..., barycentres: _Optional[_Iterable[_Union[Body, _Mapping]]] = ..., planets: _Optional[_Iterable[_Union[Body, _Mapping]]] = ..., moons: _Optional[_Iterable[_Union[Body, _Mapping]]] = ..., belts: _Optional[_Iterable[_Union[Body, _Mapping]]] = ..., comets: _Optional[_Iterable[_Union[Body, _Mapping]]] = ..., objects: _Optional[_Iterable[_Union[Body, _Mapping]]] = ..., destroyed: _Optional[_Iterable[_Union[Body, _Mapping]]] = ..., realm: _Optional[str] = ...) -> None: ...

class SystemDesign(_message.Message):
    __slots__ = ["age_gyr", "bodies", "generate_bodies", "generate_companions", "metallicity", "stars"]
    AGE_GYR_FIELD_NUMBER: _ClassVar[int]
    BODIES_FIELD_NUMBER: _ClassVar[int]
    GENERATE_BODIES_FIELD_NUMBER: _ClassVar[int]
    GENERATE_COMPANIONS_FIELD_NUMBER: _ClassVar[int]
    METALLICITY_FIELD_NUMBER: _ClassVar[int]
    STARS_FIELD_NUMBER: _ClassVar[int]
    age_gyr: float
    bodies: _containers.RepeatedCompositeFieldContainer[BodyDesign]
    generate_bodies: bool
    generate_companions: int
    metallicity: float
    stars: _containers.RepeatedCompositeFieldContainer[StarDesign]
    def __init__(self, stars: _Optional[_Iterable[_Union[StarDesign, _Mapping]]] = ..., bodies: _Optional[_Iterable[_Union[BodyDesign, _Mapping]]] = ..., age_gyr: _Optional[float] = ..., metallicity: _Optional[float] = ..., generate_bodies: bool = ..., generate_companions: _Optional[int] = ...) -> None: ...
