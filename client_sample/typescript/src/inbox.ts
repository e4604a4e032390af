import { fromBinary, toBinary } from "@bufbuild/protobuf";
import { BinaryReader } from "@bufbuild/protobuf/wire";

import { asFarfieldError, FarfieldError } from "./error.js";
import {
  type Generate,
  GenerateSchema,
  type ServerMessage,
  ServerMessageSchema,
} from "./gen/farfield/v1/stream_pb.js";
import { ErrorCode } from "./gen/farfield/v1/world_pb.js";
import type { Expander, Generation } from "./generation.js";

export interface Reader {
  handle(message: ServerMessage): void;
  /** That much credit can be given back. */
  consumed(bytes: number): void;
  /** It must close the inbox. */
  cannotGenerate(why: FarfieldError): void;
}

/** One connection's messages in their order, with each Generate replaced by what it stands for. */
export class Inbox {
  // One with no step waits for its expansion. Credit bounds them, as it goes back only in turn.
  readonly #turns: { step?: () => void }[] = [];
  #expander: Expander | undefined;
  #closed = false;

  constructor(
    private readonly generation: Generation | undefined,
    private readonly reader: Reader,
  ) {}

  receive(message: ServerMessage, bytes: number): void {
    if (message.body.case !== "generate" || !this.generation) {
      this.inTurn(() => this.#deliver([message], bytes));
      return;
    }
    const generate = message.body.value;
    const turn: { step?: () => void } = {};
    this.#turns.push(turn);
    void this.#expand(this.generation, generate)
      .then(
        (messages) => () => this.#deliver(messages, bytes + Number(generate.creditBytes)),
        (error: unknown) => () => this.reader.cannotGenerate(asFarfieldError(error)),
      )
      .then((step) => {
        turn.step = step;
        this.#advance();
      });
  }

  /** After all that has been received: at once, if nothing waits. */
  inTurn(step: () => void): void {
    this.#turns.push({ step });
    this.#advance();
  }

  close(): void {
    this.#closed = true;
    this.#expander?.close();
  }

  async #expand(generation: Generation, generate: Generate): Promise<ServerMessage[]> {
    this.#expander ??= generation.openStream();
    // This keeps the fields of a newer server, which a newer library may know.
    const frames = new BinaryReader(
      await this.#expander.expand(toBinary(GenerateSchema, generate)),
    );
    const messages = [];
    try {
      while (frames.pos < frames.len)
        messages.push(fromBinary(ServerMessageSchema, frames.bytes()));
    } catch {
      throw new FarfieldError(ErrorCode.MALFORMED, "the generators gave what is no message");
    }
    return messages;
  }

  #advance(): void {
    while (!this.#closed && this.#turns[0]?.step) this.#turns.shift()?.step?.();
  }

  #deliver(messages: ServerMessage[], bytes: number): void {
    for (const message of messages) {
      // A listener may have closed the client.
      if (!this.#closed) this.reader.handle(message);
    }
    this.reader.consumed(bytes);
  }
}
