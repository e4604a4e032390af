import type { WorldObject } from "@farfield/client";

import type { App } from "../app.js";

const MAX_NAMES = 4096;

/** Generated stars' names. Chunks come without them, so the few on the screen are looked up. */
export class Names {
  readonly #known = new Map<string, string>();

  constructor(
    private readonly app: App,
    private readonly onfound: () => void,
  ) {}

  /** Empty until it has been fetched. */
  of(star: WorldObject): string {
    return star.name || (this.#known.get(star.id) ?? "");
  }

  fetch(id: string): void {
    if (this.#known.has(id) || this.app.client.state !== "connected") return;
    if (this.#known.size >= MAX_NAMES) this.#known.clear();
    this.#known.set(id, "");
    this.app.run(async () => {
      const star = await this.app.find(id);
      // A player's name may be taken back, and it comes with the chunk anyway.
      if (star.revision === 0n) this.#known.set(id, star.name);
      this.onfound();
    });
  }
}
