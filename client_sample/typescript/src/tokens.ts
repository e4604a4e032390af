/** A JWT, or a way to get a fresh one from the game's backend. */
export type TokenSource = string | (() => string | Promise<string>);

const RETRY_MS = 2000;

/** Keeps a token at hand. Times are on the clock of `performance.now`. */
export class Tokens {
  current = "";
  /** Otherwise there is no use in connecting until the source has given another. */
  usable = false;
  #dueMs = 0;
  #asking = false;

  constructor(
    private readonly source: TokenSource,
    private readonly onFailure: (error: unknown) => void,
  ) {
    if (typeof source === "string") this.set(source);
  }

  set(token: string): void {
    this.current = token;
    this.usable = true;
  }

  /** The server has taken the token, which lasts this much longer. */
  accepted(leftMs: number): void {
    this.#dueMs = performance.now() + leftMs * 0.75;
  }

  /** Returns whether another can be had. */
  refused(): boolean {
    this.usable = false;
    this.#dueMs = 0;
    return typeof this.source !== "string";
  }

  /** Asks the source if it is time, and goes on doing so now and then until a token is accepted. */
  refresh(): void {
    const { source } = this;
    if (typeof source === "string" || this.#asking || performance.now() < this.#dueMs) return;
    this.#asking = true;
    Promise.resolve()
      .then(source)
      .then((token) => this.set(token), this.onFailure)
      .finally(() => {
        this.#asking = false;
        this.#dueMs = performance.now() + RETRY_MS;
      })
      .catch(this.onFailure);
  }
}
