export { BackOff } from "./back_off.js";
export { Chunk, type FeatureVisitor, type Sighting } from "./chunk.js";
export { Client, type EditInit, type Init, type ObjectPage } from "./client.js";
export { FarfieldError } from "./error.js";
export type { Events } from "./events.js";
export {
  anchorOf,
  anchorOfSurface,
  inFrame,
  METRES_PER_AU,
  METRES_PER_LY,
  pointing,
  SPACE,
} from "./frames.js";
export type { Expander, Generation } from "./generation.js";
export {
  type Area,
  type Around,
  GeneratedPlanet,
  GeneratedWorld,
  Generators,
} from "./generators/generators.js";
export type { WasmSource } from "./generators/library.js";
export type * from "./generators/tables.js";
export {
  type GeneratorWorker,
  generatorsInWorker,
  serveGenerators,
  type WorkerScope,
} from "./generators/worker.js";
export {
  altitudeOfTile,
  type GlobeAnswer,
  type GlobePlace,
  globePlace,
  spinAt,
  systemPosition,
  toBodyAxes,
  toSystemAxes,
} from "./globe.js";
export type { EditOptions, Options, QueryOptions, RequestOptions } from "./options.js";
export * from "./orbit.js";
export * from "./place.js";
export * from "./properties.js";
export type { Wait } from "./requests.js";
export type { RequestBody, State } from "./session.js";
export {
  CONTENTS_TIER,
  coversTile,
  type Footprint,
  footprintOf,
  groundOffset,
  type GroundPoint,
  middleOf,
  overlap,
} from "./sites.js";
export type { Socket } from "./socket.js";
export * from "./sphere.js";
export * from "./stars.js";
export type { TokenSource } from "./tokens.js";
export { CHUNK_TILES, SURFACE_TIER, type TileFacts, TileGrid } from "./tiles.js";
export type { Bearing, SeenEntity } from "./track.js";

export * from "./gen/farfield/v1/edits_pb.js";
export * from "./gen/farfield/v1/globe_pb.js";
export * from "./gen/farfield/v1/presence_pb.js";
export * from "./gen/farfield/v1/property_pb.js";
export * from "./gen/farfield/v1/query_pb.js";
export * from "./gen/farfield/v1/stream_pb.js";
export * from "./gen/farfield/v1/surface_pb.js";
export * from "./gen/farfield/v1/system_pb.js";
export * from "./gen/farfield/v1/world_pb.js";
// Two types are called Place, and the protocol's gives way.
export type { Place as EntityPlace } from "./gen/farfield/v1/presence_pb.js";
export type { Place } from "./place.js";
// The generated name avoids the built-in Object.
export type { Object$ as WorldObject } from "./gen/farfield/v1/world_pb.js";
