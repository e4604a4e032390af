import { ErrorCode } from "./gen/farfield/v1/world_pb.js";

/** Nothing was done, and the same request may be sent again later. */
export function asksToWait(code: ErrorCode): boolean {
  return code === ErrorCode.BUSY || code === ErrorCode.RATE_LIMITED;
}

/** The messages of presence, which have no answer but a refusal. */
export type Passing = "publish" | "watch" | "signal";

/** A refusal, from the server or from the client's own checks. */
export class FarfieldError extends Error {
  override readonly name = "FarfieldError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** In an `error` event, which message of presence was refused, if any. */
    readonly about?: Passing,
  ) {
    super(message);
  }

  /** Whether the same request may succeed later. */
  get mayPass(): boolean {
    const { BUSY, RATE_LIMITED, TIMEOUT, STORAGE, INTERNAL } = ErrorCode;
    return [BUSY, RATE_LIMITED, TIMEOUT, STORAGE, INTERNAL].includes(this.code);
  }
}

export function asFarfieldError(error: unknown): FarfieldError {
  if (error instanceof FarfieldError) return error;
  const message = error instanceof Error ? error.message : String(error);
  return new FarfieldError(ErrorCode.INTERNAL, message);
}
