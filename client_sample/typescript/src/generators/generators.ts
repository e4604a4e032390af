// The generators' library, for a game or a tool that needs no server. It knows of no edits.

import type { Expander, Generation } from "../generation.js";
import type { Place } from "../place.js";
import { bytes, centreText, real, text, whole } from "./arguments.js";
import { type Handle, Library, type WasmSource } from "./library.js";
import type * as tables from "./tables.js";

const WITH_TEXT = 1;

export interface Around {
  /** A place or "X,Y,Z". The default is the spawn. */
  centre?: Place | string;
  radiusLy: number;
}

/** In tiles. x wraps. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Every call runs to its end on the caller's thread. A refusal is a FarfieldError. */
export class Generators implements Generation {
  private constructor(private readonly library: Library) {}

  /** From farfield-generate.wasm, such as `fetch(url)` or `readFile(path)`. */
  static async load(wasm: WasmSource): Promise<Generators> {
    return new Generators(await Library.load(wasm));
  }

  get version(): number {
    return this.library.version;
  }

  /** With the default settings. `generators` is their version; the default is the newest. */
  worldFromSeed(seed: string, generators = 0): GeneratedWorld {
    const given = [...text({ seed }), ...whole({ generators }, 0)];
    return new GeneratedWorld(this.library.open("ff_world_from_seed", "ff_world_free", given));
  }

  /** With any settings: `farfield recipe` writes these bytes. */
  worldFromRecipe(recipe: Uint8Array): GeneratedWorld {
    const given = bytes({ recipe });
    return new GeneratedWorld(this.library.open("ff_world_from_recipe", "ff_world_free", given));
  }

  openStream(): Expander & { expand(generate: Uint8Array): Uint8Array } {
    const stream = this.library.open("ff_stream_open", "ff_stream_free", []);
    return {
      expand: (generate) => stream.bytes("ff_stream_expand", ...bytes({ generate })),
      close: () => stream.free(),
    };
  }
}

export class GeneratedWorld {
  constructor(private readonly handle: Handle) {}

  info(): tables.GeneratedWorldInfo {
    return this.handle.row("ff_world_info") as tables.GeneratedWorldInfo;
  }

  /** `withText` adds ids and names, and is far slower. */
  stars(
    query: Around & { minLuminositySolar?: number; withText: true },
  ): tables.StarTable & tables.StarText;
  stars(query: Around & { minLuminositySolar?: number; withText?: boolean }): tables.StarTable;
  stars(query: Around & { minLuminositySolar?: number; withText?: boolean }): tables.Table {
    const { centre, radiusLy, minLuminositySolar = 0, withText } = query;
    const flags = withText ? WITH_TEXT : 0;
    const numbers = real({ radiusLy, minLuminositySolar });
    return this.handle.table("ff_stars", ...centreText(centre), ...numbers, flags);
  }

  /** Those whose centres are within the radius. */
  objects(
    what: "features" | "galaxies" | "sites",
    { centre, radiusLy }: Around,
  ): tables.ObjectTable {
    const given = [...text({ what }), ...centreText(centre), ...real({ radiusLy })];
    return this.handle.table("ff_objects", ...given) as tables.ObjectTable;
  }

  /** The bodies of a star, and the sites in orbit. The default is the spawn's. */
  system(star?: string): tables.BodyTable {
    return this.handle.table("ff_system", ...text({ star })) as tables.BodyTable;
  }

  /** A solid planet or moon; the default is the spawn's. It is slow to open, so keep it. */
  planet(id?: string): GeneratedPlanet {
    return new GeneratedPlanet(
      this.handle.open("ff_planet_open", "ff_planet_free", ...text({ id })),
    );
  }

  /** Sooner than the garbage collector would. Its planets live on. */
  free(): void {
    this.handle.free();
  }
}

export class GeneratedPlanet {
  constructor(private readonly handle: Handle) {}

  info(): tables.GeneratedPlanetInfo {
    return this.handle.row("ff_planet_info") as tables.GeneratedPlanetInfo;
  }

  /** A row for each number that a tile may have. */
  palette(what: "grounds" | "covers" | "biomes"): tables.PaletteTable {
    return this.handle.table("ff_palette", ...text({ what })) as tables.PaletteTable;
  }

  /** A row for each tile, line by line from the north. */
  tiles({ x, y, width, height }: Area): tables.TileTable {
    return this.handle.table("ff_tiles", ...whole({ x, y, width, height })) as tables.TileTable;
  }

  /** The settlements, and the sites on the ground, that reach into an area. */
  places({ x, y, width, height }: Area): tables.PlaceTable {
    return this.handle.table("ff_places", ...whole({ x, y, width, height })) as tables.PlaceTable;
  }

  /** A row for each of its 65 x 65 samples. */
  globePatch(key: { face: number; level: number; x: number; y: number }): tables.PatchTable {
    const { face, level, x, y } = key;
    const given = whole({ face, level, x, y }, 0);
    return this.handle.table("ff_globe_patch", ...given) as tables.PatchTable;
  }

  /** Sooner than the garbage collector would. */
  free(): void {
    this.handle.free();
  }
}
