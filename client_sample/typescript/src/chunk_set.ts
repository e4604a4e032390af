import { create, equals } from "@bufbuild/protobuf";

import { Chunk } from "./chunk.js";
import type { Emitter } from "./events.js";
import {
  type Changes,
  ChangesSchema,
  type ChunkChange,
  ChunkChangeSchema,
  type ChunkContent,
  type ChunkState,
  type Resume,
  ResumeSchema,
  type Welcome,
} from "./gen/farfield/v1/stream_pb.js";
import { EditedTileSchema } from "./gen/farfield/v1/surface_pb.js";
import { type ChunkKey, ObjectSchema, type WorldInfo } from "./gen/farfield/v1/world_pb.js";

// An upper bound on the encoded size of a HeldChunk, and of a Resume's other fields.
const HELD_CHUNK_BYTES = 192;

function nameOf(key: Omit<ChunkKey, "$typeName"> | undefined): string {
  return key ? `${key.tier},${key.x},${key.y},${key.z}` : "";
}

// What takes `chunk` to `state`. Revisions cannot tell, since a world that was put back in time
// gives the same ones to other edits.
function difference(chunk: Chunk, state: ChunkState): ChunkChange {
  const kept = new Set(state.objects.map(({ id }) => id));
  const keptTiles = new Set(state.tiles.map(({ index }) => index));
  const resetTiles = [...chunk.editedTiles.keys()].filter((index) => !keptTiles.has(index));
  return create(ChunkChangeSchema, {
    tiles: [
      ...state.tiles.filter((tile) => {
        const old = chunk.editedTiles.get(tile.index);
        return !old || !equals(EditedTileSchema, old, tile);
      }),
      ...resetTiles.map((index) => ({ index })),
    ],
    key: state.key,
    revision: state.revision,
    objects: state.objects.filter((object) => {
      const old = chunk.edited.get(object.id);
      return !old || !equals(ObjectSchema, old, object);
    }),
    removed: [...chunk.edited.keys()].filter((id) => !kept.has(id)),
  });
}

/** The chunks that the client holds, kept as the server's messages say. */
export class ChunkSet {
  readonly held = new Map<string, Chunk>();
  readonly #arriving = new Map<string, ChunkContent[]>();
  // The held chunks that have only the stars near the viewpoint.
  readonly #partial = new Map<string, ChunkKey>();
  #world: WorldInfo | undefined;
  // The newest edit at the latest Welcome, and at the last one whose history every held chunk is
  // known to be from. It tells that history from one that was put back and went on.
  #head = { knownSequence: 0n, knownTimeMs: 0n };
  #known = this.#head;

  constructor(private readonly events: Emitter) {}

  /** For the chunks that are yet to come. */
  revise(world: WorldInfo): void {
    this.#world = world;
  }

  /** At each handshake. Whole chunks stay, if the world and its history are the same. */
  start(world: WorldInfo, { headSequence, headTimeMs }: Welcome): void {
    const same =
      this.#world?.worldId === world.worldId && this.#world.historyEpoch === world.historyEpoch;
    this.#world = world;
    this.#arriving.clear();
    this.#head = { knownSequence: headSequence, knownTimeMs: headTimeMs };
    if (same) this.drop([...this.#partial.values()]);
    else this.dropAll();
  }

  /** At any ViewComplete: the server has by then put right or dropped every resumed chunk. */
  confirm(): void {
    this.#known = this.#head;
  }

  resume(frameBytes: number): Resume[] {
    const chunks = [...this.held.values()].map(({ key, revision }) => ({ key, revision }));
    const perPart = Math.max(1, Math.floor(frameBytes / HELD_CHUNK_BYTES) - 1);
    const { worldId, historyEpoch } = this.#world ?? {};
    const parts: Resume[] = [];
    while (chunks.length > 0) {
      parts.push(
        create(ResumeSchema, {
          worldId,
          historyEpoch,
          ...this.#known,
          chunks: chunks.splice(0, perPart),
        }),
      );
    }
    return parts;
  }

  find(key: Omit<ChunkKey, "$typeName">): Chunk | undefined {
    return this.held.get(nameOf(key));
  }

  dropAll(): void {
    this.drop([...this.held.values()].map(({ key }) => key));
  }

  drop(keys: ChunkKey[]): void {
    for (const name of keys.map(nameOf)) {
      const chunk = this.held.get(name);
      this.#arriving.delete(name);
      this.held.delete(name);
      this.#partial.delete(name);
      if (chunk) this.events.emit("dropped", chunk);
    }
    if (this.held.size === 0) this.confirm();
  }

  receiveContent(content: ChunkContent): void {
    const name = nameOf(content.key);
    this.#arriving.set(name, [...(this.#arriving.get(name) ?? []), content]);
  }

  receiveState(state: ChunkState): void {
    if (!state.key || !this.#world) return;
    const name = nameOf(state.key);
    const parts = this.#arriving.get(name);
    this.#arriving.delete(name);
    // Only new content can make a chunk whole.
    if (parts) this.#partial.delete(name);
    if (state.partial) this.#partial.set(name, state.key);
    const known = this.held.get(name);
    if (known && !parts) {
      const missed = difference(known, state);
      if (missed.objects.length + missed.removed.length + missed.tiles.length === 0)
        known.apply(missed);
      else this.receiveChanges(create(ChangesSchema, { chunks: [missed] }));
      return;
    }
    const chunk = new Chunk(this.#world, state.key, parts ?? []);
    chunk.apply(difference(chunk, state));
    this.held.set(name, chunk);
    this.events.emit("chunk", chunk);
  }

  receiveChanges(changes: Changes): void {
    // A batch is applied whole before anyone is told, so a moved object is never in two places.
    const changed = changes.chunks.flatMap((change) => {
      const chunk = this.held.get(nameOf(change.key));
      chunk?.apply(change);
      return chunk ?? [];
    });
    for (const chunk of changed) this.events.emit("chunk", chunk);
    this.events.emit("changes", changes);
  }
}
