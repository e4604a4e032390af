// Both ends of generating off the page's thread. Each connection has a worker of its own, which
// answers every Generate in order.

import { asFarfieldError, FarfieldError } from "../error.js";
import { ErrorCode } from "../gen/farfield/v1/world_pb.js";
import type { Expander, Generation } from "../generation.js";
import { Generators } from "./generators.js";
import { FF_VERSION, type WasmSource } from "./library.js";

/** The parts of a Worker, and of its own `self`, that are used. */
export type GeneratorWorker = Pick<Worker, "onmessage" | "onerror" | "postMessage" | "terminate">;
export interface WorkerScope {
  onmessage: ((event: MessageEvent<Uint8Array>) => void) | null;
  postMessage(message: unknown, options?: StructuredSerializeOptions): void;
}

type Answer = Uint8Array | { code: ErrorCode; message: string };

class WorkerExpander implements Expander {
  readonly #waiting: ((answer: Answer) => void)[] = [];
  #failure: Answer | undefined;

  constructor(private readonly worker: GeneratorWorker) {
    worker.onmessage = ({ data }: MessageEvent<Answer>) => this.#waiting.shift()?.(data);
    worker.onerror = (event) => {
      event.preventDefault();
      const message = `the generators' worker failed: ${event.message || "it did not load"}`;
      this.#failure = { code: ErrorCode.INTERNAL, message };
      for (const settle of this.#waiting.splice(0)) settle(this.#failure);
    };
  }

  async expand(generate: Uint8Array): Promise<Uint8Array> {
    this.worker.postMessage(generate);
    const answer =
      this.#failure ?? (await new Promise<Answer>((settle) => this.#waiting.push(settle)));
    if (answer instanceof Uint8Array) return answer;
    throw new FarfieldError(answer.code, answer.message);
  }

  close(): void {
    this.worker.terminate();
  }
}

/** For the client's `generators`. `start` makes a new worker that calls `serveGenerators`. */
export function generatorsInWorker(start: () => GeneratorWorker): Generation {
  return { version: FF_VERSION, openStream: () => new WorkerExpander(start()) };
}

/** The whole of such a worker. Call it before the worker's first `await`, or it misses messages. */
export function serveGenerators(scope: WorkerScope, wasm: WasmSource): void {
  const opened = Generators.load(wasm).then((generators) => generators.openStream());
  // Each answer tells of it.
  opened.catch(() => undefined);
  scope.onmessage = ({ data }) => {
    opened
      .then((stream) => stream.expand(data))
      .then(
        (frames) => scope.postMessage(frames, { transfer: [frames.buffer] }),
        (error: unknown) => {
          const { code, message } = asFarfieldError(error);
          scope.postMessage({ code, message });
        },
      );
  };
}
