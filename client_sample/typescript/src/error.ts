import { ErrorCode } from "./gen/farfield/v1/world_pb.js";

/** A refusal, from the server or from the client's own checks. */
export class FarfieldError extends Error {
  override readonly name = "FarfieldError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }

  /** Whether the same request may succeed later. */
  get mayPass(): boolean {
    const { BUSY, TIMEOUT, STORAGE, INTERNAL } = ErrorCode;
    return [BUSY, TIMEOUT, STORAGE, INTERNAL].includes(this.code);
  }
}
