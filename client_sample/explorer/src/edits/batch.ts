// Sends one planned batch.

import { fromJson } from "@bufbuild/protobuf";
import { type Client, type EditAck, EditSchema, type Wait } from "@farfield/client";

import type { Plan } from "./change.js";

// For about this long, the world can be taken to be as a plan found it.
const PLAN_LIFE_MS = 3000;

/** The server has stored nothing, and will not before the plan is stale. */
export class PutOff extends Error {
  readonly untilMs: number;

  constructor({ why, waitMs }: Wait) {
    super(why.message);
    this.untilMs = Date.now() + waitMs;
  }
}

/** Sits out short waits, and rejects with PutOff in place of a long one. */
export async function sendBatch(
  client: Client,
  editId: string,
  plan: Plan,
  signal: AbortSignal,
): Promise<EditAck> {
  const staleMs = Date.now() + PLAN_LIFE_MS;
  const sending = new AbortController();
  const stop = (): void => sending.abort(signal.reason);
  const onWait = (wait: Wait): void => {
    if (Date.now() + wait.waitMs > staleMs) sending.abort(new PutOff(wait));
  };
  const edits = plan.edits.map((edit) => fromJson(EditSchema, edit));
  signal.addEventListener("abort", stop);
  try {
    // Another window may have sent it, or this one before a reload.
    return await client.edit(edits, editId, { signal: sending.signal, onWait, resent: true });
  } finally {
    signal.removeEventListener("abort", stop);
  }
}
