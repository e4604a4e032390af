import type { Client } from "@farfield/client";

import { pause, Topic, until } from "../ui/lifetime.js";
import { ask, urlOf } from "./http.js";

const POLL_MS = 2000;
const [LEAST_REST_MS, MOST_REST_MS] = [100, 10_000];

/**
 * Says when the world may have changed. The stream tells only of the chunks in view, while a route,
 * a map or a card may name anything, and only admins may follow the log. So this also watches the
 * ETag, which changes with every edit and costs the server nothing.
 */
export class EditWatch {
  readonly #changed = new Topic();
  #tag: string | null = null;
  #watchers = 0;

  constructor(
    private readonly client: Client,
    private readonly report: (error: unknown) => void,
  ) {
    client.on("changes", () => this.tell());
    client.on("connected", () => this.tell());
    void this.#pollForEver();
  }

  tell(): void {
    this.#changed.tell();
  }

  /**
   * Calls `refresh` after an edit, until `signal` is aborted. Runs never overlap, and a slow one is
   * followed by a longer rest, so a busy world does not keep the page or the server busy.
   */
  watch(signal: AbortSignal, refresh: () => Promise<void>): void {
    let [running, due] = [false, false];
    const run = async (): Promise<void> => {
      running = true;
      while (due && !signal.aborted) {
        due = false;
        const startMs = performance.now();
        await refresh().catch(this.report);
        const tookMs = performance.now() - startMs;
        await pause(Math.min(LEAST_REST_MS + 3 * tookMs, MOST_REST_MS));
      }
      running = false;
    };
    const stopListening = this.#changed.on(() => {
      due = true;
      if (!running) void run();
    });
    // The watcher may have read the world before the last poll, so the next counts as a change.
    this.#tag = null;
    ++this.#watchers;
    until(signal, stopListening, () => --this.#watchers);
  }

  async #pollForEver(): Promise<void> {
    for (;;) {
      await pause(POLL_MS);
      if (this.#watchers === 0 || document.hidden || this.client.state !== "connected") continue;
      const init = { method: "HEAD", cache: "no-store" } as const;
      // The next poll makes up for one that fails.
      const answer = await ask(urlOf("v1/info"), this.client.token, init).catch(() => undefined);
      const tag = answer?.headers.get("ETag");
      if (!tag || tag === this.#tag) continue;
      this.#tag = tag;
      this.tell();
    }
  }
}
