import { CHUNK_TILES, type ChunkKey, SURFACE_TIER } from "@farfield/client";

import { runsOf } from "../edits/change.js";
import type { Explorer } from "../explorer.js";
import { until } from "../ui/lifetime.js";

/** How far an edit to a tile can change the pictures. */
export const EDIT_REACH_TILES = 8;
const GATHER_MS = 30;

export type ChunkPlace = [x: number, y: number];

/** Tells of the chunks of a surface whose pictures may be out of date, until `signal` is aborted. */
export function watchEditedChunks(
  app: Explorer,
  planet: string,
  signal: AbortSignal,
  onedited: (chunks: ChunkPlace[]) => void,
): void {
  const edited = new Map<string, ChunkPlace>();
  const tell = (): void => {
    const chunks = [...edited.values()];
    edited.clear();
    onedited(chunks);
  };
  const mark = (chunk: ChunkPlace): void => {
    if (edited.size === 0) setTimeout(tell, GATHER_MS);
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
