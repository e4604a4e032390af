import { BackOff, type Client } from "@farfield/client";

import { pause, Topic } from "../ui/lifetime.js";
import { type Params, queryOf } from "./address.js";

// A restart is over sooner, and needs no word.
const QUIET_FAILURES = 4;

export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly retryAfterMs: number,
  ) {
    super(message);
  }

  /** A token that has expired counts, since the player may give another. */
  get mayPass(): boolean {
    return this.status >= 500 || [401, 408, 429].includes(this.status);
  }
}

export function urlOf(path: string, params: Params = {}): string {
  return new URL(".", location.href).href + path + queryOf(params);
}

/** Asks once. A refusal is an HttpError with the server's message, and no answer a TypeError. */
export async function ask(url: string, token: string, init: RequestInit = {}): Promise<Response> {
  const headers = new Headers(init.headers);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(url, { ...init, headers });
  if (response.ok) return response;
  const answer = (await response.json().catch(() => ({}))) as { error?: { message?: string } };
  throw new HttpError(
    response.status,
    answer.error?.message ?? `The server answered ${response.status}`,
    1000 * (Number(response.headers.get("Retry-After")) || 0),
  );
}

/** Reads from the server's HTTP routes. Each read is tried again for as long as it may yet work. */
export class Http {
  readonly #back = new Topic();

  constructor(
    private readonly client: Client,
    private readonly report: (error: unknown) => void,
  ) {
    client.on("connected", () => this.#back.tell());
  }

  json<Answer>(url: string, signal?: AbortSignal): Promise<Answer> {
    return this.#read(url, signal, (response) => response.json() as Promise<Answer>);
  }

  picture(url: string, signal?: AbortSignal): Promise<ImageBitmap> {
    return this.#read(url, signal, async (response) => createImageBitmap(await response.blob()));
  }

  async #read<Answer>(
    url: string,
    signal: AbortSignal | undefined,
    take: (response: Response) => Promise<Answer>,
  ): Promise<Answer> {
    const backOff = new BackOff(250, 8000);
    for (let failures = 1; ; ++failures) {
      try {
        const answer = await take(await ask(url, this.client.token, { signal }));
        signal?.throwIfAborted();
        return answer;
      } catch (error) {
        const refusal = error instanceof HttpError ? error : undefined;
        if (!(refusal?.mayPass ?? error instanceof TypeError)) throw error;
        if (failures === QUIET_FAILURES) this.#complain(refusal);
        await pause(Math.max(backOff.nextMs(), refusal?.retryAfterMs ?? 0), signal, this.#back);
      }
    }
  }

  #complain(refusal: HttpError | undefined): void {
    // A lost connection has its own notice.
    if (this.client.state !== "connected" || refusal?.status === 429) return;
    this.report(
      `Part of the page has not loaded (${refusal?.message ?? "no answer"}). Trying again.`,
    );
  }
}
