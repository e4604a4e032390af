import type { WorldObject } from "@farfield/client";

import type { Explorer } from "../explorer.js";

const MAX_NAMES = 4096;

/** Generated stars' names. Chunks come without them, so the few on the screen are looked up. */
export class Names {
  readonly #known = new Map<string, string>();

  constructor(
    private readonly app: Explorer,
    private readonly onfound: () => void,
  ) {
    // What was looked up may have been a player's name, which is now taken back.
    app.client.on("changes", ({ chunks }) => {
      for (const id of chunks.flatMap(({ removed }) => removed)) this.#known.delete(id);
    });
  }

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
      if (star && this.#known.has(id)) this.#known.set(id, star.name);
      this.onfound();
    });
  }
}
