import { CHUNK_TILES, type ChunkKey, type Surface, SURFACE_TIER } from "@farfield/client";
import L from "leaflet";

import { runsOf } from "../edits/change.js";
import type { Explorer } from "../explorer.js";
import { until } from "../ui/lifetime.js";
import { type Piece, ServerTiles, wholeTile } from "../ui/tiles.js";
import { pictureUrl } from "./globe_map.js";

// How far an edit to a tile can change the pictures.
const EDIT_REACH_TILES = 8;
const GATHER_MS = 30;

type ChunkPlace = [x: number, y: number];

function shows({ x, y, z }: L.Coords, [column, row]: ChunkPlace, mapWidth: number): boolean {
  const span = 2 ** (14 - z);
  const reach = (span + CHUNK_TILES) / 2 + EDIT_REACH_TILES;
  const across = Math.abs((column + 0.5) * CHUNK_TILES - (x + 0.5) * span) % mapWidth;
  const down = Math.abs((row + 0.5) * CHUNK_TILES - (y + 0.5) * span);
  return Math.min(across, mapWidth - across) < reach && down < reach;
}

/** Shows a surface's pictures on a map, and keeps them up with edits, until `signal` is aborted. */
export function showPictures(
  app: Explorer,
  map: L.Map,
  surface: Surface,
  layer: string | undefined,
  signal: AbortSignal,
): void {
  const { planet, width, height } = surface;
  const piecesOf = ({ x, y, z }: L.Coords): Piece[] =>
    wholeTile(pictureUrl(planet, z, x, y, layer));
  const bounds = L.latLngBounds([0, -1e6], [height, 1e6]);
  const tiles = new ServerTiles(app, piecesOf, { bounds }).showOn(map, signal);
  // A layer is mostly seen from far out, where the stream tells of nothing.
  if (layer) {
    tiles.followEdits(signal);
    return;
  }

  const edited = new Map<string, ChunkPlace>();
  const refresh = (): void => {
    const chunks = [...edited.values()];
    edited.clear();
    tiles.refresh((coords) => chunks.some((chunk) => shows(coords, chunk, width)));
  };
  const mark = (chunk: ChunkPlace): void => {
    if (edited.size === 0) setTimeout(refresh, GATHER_MS);
    edited.set(String(chunk), chunk);
  };
  const markKey = (key: ChunkKey | undefined): void => {
    if (key?.tier === SURFACE_TIER) mark([Number(key.x), Number(key.y)]);
  };
  until(
    signal,
    // One that is left with no edits may be back at revision 0.
    app.client.on("changes", ({ chunks }) => chunks.forEach(({ key }) => markKey(key))),
    // A chunk that arrives with edits may be newer than the picture of it, too.
    app.client.on("chunk", ({ key, revision }) => markKey(revision > 0n ? key : undefined)),
    // One's own may lie outside the chunks that are held, as with an undo from far out.
    app.outbox.saved.on(({ change }) => {
      if (!("planet" in change) || change.planet !== planet) return;
      for (const [x, y, length] of runsOf(change)) {
        for (let column = Math.floor(x / CHUNK_TILES); column * CHUNK_TILES < x + length; ++column)
          mark([column, Math.floor(y / CHUNK_TILES)]);
      }
    }),
  );
}
