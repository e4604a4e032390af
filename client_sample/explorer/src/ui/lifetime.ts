// How long work and listeners last. Everything that a screen starts ends with an AbortSignal.

/** Undoes something when `signal` is aborted, or at once if it has been. */
export function until(signal: AbortSignal, ...undo: (() => void)[]): void {
  for (const step of undo) {
    if (signal.aborted) step();
    else signal.addEventListener("abort", step, { once: true });
  }
}

/** Ends early if `wake` is told. Rejects if `signal` is aborted. */
export function pause(ms: number, signal?: AbortSignal, wake?: Topic): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const end = (): void => {
      clearTimeout(timer);
      stopListening?.();
      signal?.removeEventListener("abort", end);
      if (signal?.aborted) reject(signal.reason as Error);
      else resolve();
    };
    const timer = setTimeout(end, ms);
    const stopListening = wake?.on(end);
    signal?.addEventListener("abort", end);
  });
}

/** Work of which only the newest run matters. */
export class Latest {
  #stop = new AbortController();

  /** Aborts the last run, and gives the signal of the next. */
  next(): AbortSignal {
    this.stop();
    return (this.#stop = new AbortController()).signal;
  }

  stop(): void {
    this.#stop.abort();
  }
}

/** One kind of event. */
export class Topic<Value = void> {
  readonly #listeners = new Set<(value: Value) => void>();

  /** Returns a function that stops listening. */
  on(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  tell(value: Value): void {
    for (const listener of [...this.#listeners]) listener(value);
  }
}
