import type { Params } from "../link/address.js";

const MAX_SOURCES = 32;

export interface Named {
  id: string;
  name: string;
  /** What a label may show in place of the name, such as "III" or "Hospital". */
  short?: string;
  note: string;
  screen: string;
  params: Params;
}

/** Names that screens have shown, and that the server cannot look up by themselves. */
export class Gazetteer {
  readonly #sources = new Map<string, () => Named[]>();

  /** Replaces what was known of one system, planet or settlement. The oldest are forgotten. */
  learn(source: string, list: () => Named[]): void {
    this.#sources.delete(source);
    this.#sources.set(source, list);
    const [oldest = ""] = this.#sources.keys();
    if (this.#sources.size > MAX_SOURCES) this.#sources.delete(oldest);
  }

  /** The most lately shown first. */
  all(): Named[] {
    return [...this.#sources.values()].reverse().flatMap((list) => list());
  }
}
