import type { Chunk } from "./chunk.js";
import type { FarfieldError } from "./error.js";
import type { Signal } from "./gen/farfield/v1/presence_pb.js";
import type { Access, Changes, ViewComplete, Welcome } from "./gen/farfield/v1/stream_pb.js";
import type { Surface } from "./gen/farfield/v1/surface_pb.js";
import type { WorldInfo } from "./gen/farfield/v1/world_pb.js";
import type { SeenEntity } from "./track.js";

/** What `Client.on` can listen for. The chunks are up to date by the time each is told. */
export interface Events {
  /** After each handshake. */
  connected: Welcome;
  /** A connection was lost or an attempt failed. The client tries again unless it is closed. */
  disconnected: FarfieldError;
  /** The surface of the view, before its first chunk and whenever it changes. */
  surface: Surface;
  /** A chunk arrived, or an edit changed it. */
  chunk: Chunk;
  dropped: Chunk;
  /** Edits to held chunks. Those missed while away or behind come merged, and with no author. */
  changes: Changes;
  /** Every chunk of the latest view is here. */
  viewComplete: ViewComplete;
  /** The server has taken a new token. */
  renewed: Access;
  /** The galaxy has gained realms, traits or sites. The chunks are dropped, and come anew. */
  revised: WorldInfo;
  /** The `generators` failed or gave another world. From now on the server sends every chunk. */
  generationFailed: FarfieldError;
  /** An entity has come into sight, has a new state, or is forgotten. */
  entered: SeenEntity;
  stateChanged: SeenEntity;
  left: SeenEntity;
  signal: Signal;
  /** Some were left out, since the client was behind or there were too many. */
  missedSignals: undefined;
  /**
   * A view, a watch, a signal, a published pose or a new token was refused, or could not be had,
   * and what was before it stands.
   */
  error: FarfieldError;
}

export class Emitter {
  readonly #listeners = new Map<keyof Events, Set<(value: never) => void>>();

  on<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void): () => void {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  emit<Name extends keyof Events>(name: Name, value: Events[Name]): void {
    for (const listener of [...(this.#listeners.get(name) ?? [])]) {
      guarded(() => listener(value as never));
    }
  }
}

/** Lets a caller's exception surface as an uncaught one, without leaving the client half-updated. */
export function guarded(call: () => void): void {
  try {
    call();
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}
