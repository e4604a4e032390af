// What the client needs in order to generate for itself. See Generate in stream.proto.

/** The generators' side of one connection. */
export interface Expander {
  /**
   * Takes the bytes of a Generate, and gives the ServerMessages that it stands for, each after its
   * length. Calls must take effect in order, though one may come before the last has its answer.
   */
  expand(generate: Uint8Array): Uint8Array | Promise<Uint8Array>;
  close(): void;
}

export interface Generation {
  /** The FF_VERSION of the library. */
  readonly version: number;
  /** Called at a connection's first Generate, and so never if the server streams. */
  openStream(): Expander;
}
