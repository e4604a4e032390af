import { CHUNK_TILES, type Surface } from "@farfield/client";
import L from "leaflet";

import type { Explorer } from "../explorer.js";
import { urlOf } from "../link/http.js";
import { type Piece, ServerTiles, wholeTile } from "../ui/tiles.js";
import { type ChunkPlace, EDIT_REACH_TILES, watchEditedChunks } from "./edited_chunks.js";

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
    wholeTile(urlOf(`v1/surfaces/${encodeURIComponent(planet)}/${z}/${x}/${y}.png`, { layer }));
  const bounds = L.latLngBounds([0, -1e6], [height, 1e6]);
  const tiles = new ServerTiles(app, piecesOf, { bounds }).showOn(map, signal);
  // A layer is mostly seen from far out, where the stream tells of nothing.
  if (layer) {
    tiles.followEdits(signal);
    return;
  }

  watchEditedChunks(app, planet, signal, (chunks) =>
    tiles.refresh((coords) => chunks.some((chunk) => shows(coords, chunk, width))),
  );
}
