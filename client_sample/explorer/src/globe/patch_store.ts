import type { PatchAddress } from "@farfield/client";
import type { Sphere } from "three";

import type { Explorer } from "../explorer.js";
import { urlOf } from "../link/http.js";
import { until } from "../ui/lifetime.js";
import { type Look, Patch, pathOf } from "./patch.js";

const MOST_LOADING = 6;
// Each takes about 0.6 MB of the graphics card's memory.
const MOST_HELD = 320;

/** One globe's patches: it fetches those that are wanted, and forgets those long unused. */
export class PatchStore {
  readonly #held = new Map<string, Patch>();
  // For each, where edits have been made since it was asked for.
  readonly #loading = new Map<string, Sphere[]>();
  readonly #refused = new Set<string>();
  #wanted: PatchAddress[] = [];

  /** `onchange` hears that there is something new to draw. It all ends with `signal`. */
  constructor(
    private readonly app: Explorer,
    private readonly planet: string,
    private readonly look: Look,
    private readonly signal: AbortSignal,
    private readonly onchange: () => void,
  ) {
    const stopListening = app.client.on("connected", () => {
      this.#refused.clear();
      onchange();
    });
    until(signal, stopListening, () => this.#held.forEach((patch) => patch.dispose()));
  }

  get loading(): boolean {
    return this.#loading.size > 0;
  }

  get(key: PatchAddress): Patch | undefined {
    return this.#held.get(pathOf(key));
  }

  /** In place of what was wanted before, the most urgent first. */
  want(keys: PatchAddress[]): void {
    this.#wanted = keys;
    this.#loadMore();
  }

  /** Those that reach into it are fetched again when they are next drawn. */
  markEdited(place: Sphere): void {
    for (const patch of this.#held.values()) patch.stale ||= touches(patch, place);
    for (const edited of this.#loading.values()) edited.push(place);
    this.onchange();
  }

  /** It spares those that this frame has used. */
  trim(frame: number): void {
    if (this.#held.size <= MOST_HELD) return;
    const unused = [...this.#held.values()].filter(({ usedAt }) => usedAt < frame);
    unused.sort((a, b) => a.usedAt - b.usedAt || b.key.level - a.key.level);
    for (const patch of unused.slice(0, this.#held.size - MOST_HELD)) {
      this.#held.delete(pathOf(patch.key));
      patch.dispose();
    }
  }

  #loadMore(): void {
    while (this.#loading.size < MOST_LOADING && !this.signal.aborted) {
      const key = this.#wanted.shift();
      if (!key) return;
      const path = pathOf(key);
      const needless = this.#refused.has(path) || this.#held.get(path)?.stale === false;
      if (needless || this.#loading.has(path)) continue;
      this.#loading.set(path, []);
      this.app.run(() => this.#load(key, path));
    }
  }

  async #load(key: PatchAddress, path: string): Promise<void> {
    const { app, planet, signal } = this;
    try {
      const [{ patches }, picture] = await Promise.all([
        app.client.globe({ planet, patches: [key] }, { signal }),
        app.http.picture(urlOf(`v1/globes/${encodeURIComponent(planet)}/${path}.png`), signal),
      ]);
      signal.throwIfAborted();
      if (!patches[0]) throw new Error(`The server sent no patch ${path}.`);
      this.#keep(new Patch(key, patches[0], picture, this.look), path);
    } catch (error) {
      // The patch above it stays in its place. One word of that is enough.
      if (this.#refused.add(path).size === 1) throw error;
    } finally {
      this.#loading.delete(path);
      this.#loadMore();
    }
  }

  #keep(patch: Patch, path: string): void {
    patch.stale = this.#loading.get(path)?.some((place) => touches(patch, place)) ?? false;
    this.#held.get(path)?.dispose();
    this.#held.set(path, patch);
    this.onchange();
  }
}

function touches({ quarters }: Patch, place: Sphere): boolean {
  return quarters.some(({ bounds }) => bounds.intersectsSphere(place));
}
