// Turns strokes, and their undoing, into edits.

import type { JsonObject } from "@bufbuild/protobuf";

import { type Http, urlOf } from "../link/http.js";
import { count } from "../ui/format.js";
import {
  type Coat,
  describedInverse,
  type Plan,
  type Repaint,
  type Run,
  runsOf,
  type Stroke,
  type TileStep,
} from "./change.js";

type Tile = [x: number, y: number];

// A long stroke is read in squares, since the box round it is mostly empty.
const BLOCK_TILES = 128;

interface TilesAnswer {
  edited?: { index?: number; ground?: number; cover?: number }[];
  palettes: { grounds: string[]; covers: string[] };
}

function tilesIn(runs: Run[]): Tile[] {
  return runs.flatMap(([x, y, width]) => Array.from({ length: width }, (_, i): Tile => [x + i, y]));
}

function boxesRound(tiles: Tile[]): { x: number; y: number; width: number; height: number }[] {
  const blocks = new Map<string, [west: number, north: number, east: number, south: number]>();
  for (const [x, y] of tiles) {
    const key = String([Math.floor(x / BLOCK_TILES), Math.floor(y / BLOCK_TILES)]);
    const [west, north, east, south] = blocks.get(key) ?? [x, y, x, y];
    blocks.set(key, [Math.min(west, x), Math.min(north, y), Math.max(east, x), Math.max(south, y)]);
  }
  return [...blocks.values()].map(([x, y, east, south]) => ({
    x,
    y,
    width: east - x + 1,
    height: south - y + 1,
  }));
}

/** The coats of the edited tiles among these, by "x,y". */
async function readCoats(
  http: Http,
  planet: string,
  tiles: Tile[],
  signal: AbortSignal,
): Promise<Map<string, Coat>> {
  const coats = new Map<string, Coat>();
  for (const box of boxesRound(tiles)) {
    const url = urlOf(`v1/surfaces/${encodeURIComponent(planet)}/tiles`, box);
    const { edited = [], palettes } = await http.json<TilesAnswer>(url, signal);
    for (const { index = 0, ground, cover } of edited) {
      coats.set(String([box.x + (index % box.width), box.y + Math.floor(index / box.width)]), {
        ...(ground !== undefined && { ground: palettes.grounds[ground] }),
        ...(cover !== undefined && { cover: palettes.covers[cover] }),
      });
    }
  }
  return coats;
}

function textOf({ ground, cover }: Coat): string {
  return JSON.stringify([ground, cover]);
}

/** The fields of a SetTiles that leave exactly this coat. `reset` would take the properties too. */
function fieldsFor({ ground, cover }: Coat): JsonObject {
  return {
    ...(ground ? { ground } : { resetGround: true }),
    ...(cover ? { cover } : { resetCover: true }),
  };
}

/** Neighbours in a row that get the same coat share an edit. */
function editsFor(change: Stroke | Repaint, steps: TileStep[]): JsonObject[] {
  const paint = change.kind === "stroke" ? change.paint : undefined;
  const rows: { x: number; y: number; width: number; coat: Coat }[] = [];
  for (const [x, y, , to] of steps) {
    const [last, coat] = [rows.at(-1), paint ?? to];
    const adjoins = last?.y === y && last.x + last.width === x;
    if (adjoins && textOf(last.coat) === textOf(coat)) ++last.width;
    else rows.push({ x, y, width: 1, coat });
  }
  return rows.map(({ coat, ...row }) => ({
    target: change.planet,
    surfaceRevision: change.surfaceRevision,
    setTiles: { ...row, ...(paint ?? fieldsFor(coat)) },
  }));
}

function stepsOf(change: Stroke | Repaint, coatAt: (tile: Tile) => Coat): TileStep[] {
  if (change.kind === "repaint") {
    return change.steps.filter(([x, y, from]) => textOf(coatAt([x, y])) === textOf(from));
  }
  return tilesIn(change.runs).map((tile) => {
    const from = coatAt(tile);
    return [...tile, from, change.paint ? { ...from, ...change.paint } : {}];
  });
}

export async function planTiles(
  http: Http,
  change: Stroke | Repaint,
  signal: AbortSignal,
): Promise<Plan> {
  const { planet, surfaceRevision } = change;
  const tiles = tilesIn(runsOf(change));
  const coats = await readCoats(http, planet, tiles, signal);
  const possible = stepsOf(change, (tile) => coats.get(String(tile)) ?? {});
  const overtaken = tiles.length - possible.length;
  const remark = overtaken > 0 ? `Left ${count(overtaken, "tile")} that changed since.` : undefined;
  const steps = possible.filter(([, , from, to]) => textOf(from) !== textOf(to));
  if (steps.length === 0) return { edits: [], remark };
  const inverse: Repaint = {
    ...describedInverse(change),
    kind: "repaint",
    planet,
    surfaceRevision,
    steps: steps.map(([x, y, from, to]) => [x, y, to, from]),
  };
  return { edits: editsFor(change, steps), inverse, remark };
}
