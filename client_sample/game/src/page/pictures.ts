// The world's own pictures of its planets, fetched when they are first wanted.

import type { Desk } from "../desk.js";

const MOST_KEPT = 400;
const RETRY_MS = 2000;

export class Pictures {
  readonly #kept = new Map<string, ImageBitmap | undefined>();

  constructor(private readonly desk: Desk) {}

  /** Nothing, until it has come. `path` follows /v1/. */
  get(path: string): ImageBitmap | undefined {
    const picture = this.#kept.get(path);
    if (!this.#kept.delete(path)) void this.#fetch(path);
    // The one that has been unused for longest is first.
    this.#kept.set(path, picture);
    const [oldest = ""] = this.#kept.keys();
    if (this.#kept.size > MOST_KEPT) this.#kept.delete(oldest);
    return picture;
  }

  async #fetch(path: string): Promise<void> {
    const { world, token } = this.desk.pass;
    try {
      const response = await fetch(`${world}/v1/${path}`, {
        headers: { Authorization: `Bearer ${token}` },
      });
      this.#kept.set(path, await createImageBitmap(await response.blob()));
    } catch {
      setTimeout(() => this.#kept.delete(path), RETRY_MS);
    }
  }
}
