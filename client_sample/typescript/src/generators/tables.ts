// The columns of what the generators give. farfield/generate.h says what each means.

type Columns<Names extends string, Values> = Readonly<Record<Names, Values>>;

/** Columns of equal length. They are copies, which need no freeing. */
export interface Table {
  readonly rows: number;
  /** Generated properties. A row that lacks one has "" or NaN, and a flag is 1 or 0. */
  readonly properties: Readonly<Record<string, string[] | Float64Array | undefined>>;
}

/** `x`, `y` and `z` are light years from the centre. */
export type StarTable = Table &
  Columns<"x" | "y" | "z" | "luminositySolar", Float64Array> &
  Columns<"temperatureK" | "starCount", Int32Array>;
export type StarText = Columns<"id" | "name" | "spectralType" | "realm" | "traits", string[]>;

export type ObjectTable = Table &
  Columns<"id" | "kind" | "name" | "realm", string[]> &
  Columns<"x" | "y" | "z" | "radiusLy", Float64Array>;

export type BodyTable = Table &
  Columns<"id" | "name" | "role" | "kind" | "parent" | "life" | "traits", string[]> &
  Columns<"massEarth" | "radiusEarth" | "temperatureK" | "periodDays", Float64Array> &
  Columns<"semiMajorAxisAu" | "eccentricity" | "inclination", Float64Array> &
  Columns<"ascendingNode" | "periapsisArgument" | "meanAnomaly", Float64Array>;

/** A colour is 0xRRGGBB, or -1 for none. */
export type PaletteTable = Table & Columns<"name", string[]> & Columns<"colour", Int32Array>;

export type TileTable = Table &
  Columns<"height", Int32Array> &
  Columns<"ground" | "cover" | "biome", Uint8Array>;

export type PlaceTable = Table &
  Columns<"id" | "kind" | "name", string[]> &
  Columns<"x" | "y" | "width" | "height", Int32Array>;

export type PatchTable = Table &
  Columns<"heightM" | "waterM", Float32Array> &
  Columns<"ground" | "cover" | "biome" | "red" | "green" | "blue", Uint8Array>;

export type GeneratedWorldInfo = Columns<"spawn" | "spawnStar" | "spawnPlanet", string> &
  Columns<"dimensions", number>;

export type GeneratedPlanetInfo = Columns<"id" | "name" | "planetKind", string> &
  Columns<"width" | "height" | "landingX" | "landingY" | "radiusM" | "metresPerHeight", number>;
