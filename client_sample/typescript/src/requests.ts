import { toBinary } from "@bufbuild/protobuf";

import { BackOff } from "./back_off.js";
import { asksToWait, FarfieldError } from "./error.js";
import {
  type ClientMessage,
  ClientMessageSchema,
  type Follow,
  type Limits,
  type ServerMessage,
  type Welcome,
} from "./gen/farfield/v1/stream_pb.js";
import { ErrorCode } from "./gen/farfield/v1/world_pb.js";

// A longer wait is for a quota, which a smaller request may yet fit.
const MAX_LANE_WAIT_MS = 3000;
// What `resent` and `fence` can add to a batch.
const RESEND_BYTES = 16;

/** The server did nothing with a request, which will be sent again. */
export interface Wait {
  /** BUSY or RATE_LIMITED. */
  why: FarfieldError;
  waitMs: number;
}

export interface Handlers {
  /** The caller gets each reply as it comes, so the request cannot start again after the first. */
  byPage?: boolean;
  /** Returns whether more replies are due. */
  reply(body: ServerMessage["body"]): boolean;
  /** Forget the replies so far: the request is about to be sent again. */
  restart?(): void;
  wait?(wait: Wait): void;
  fail(error: FarfieldError): void;
}

export type Refusal = Extract<ServerMessage["body"], { case: "error" }>["value"];

type Lane = "edit" | "follow" | "query";

function laneOf({ body }: ClientMessage): Lane {
  return body.case === "edit" || body.case === "follow" ? body.case : "query";
}

/** A batch's targets, the containers that it fills, and what it requires. */
function namedIn({ body }: ClientMessage): string[] {
  if (body.case !== "edit") return [];
  const edited = body.value.edits.flatMap(({ target, operation }) =>
    operation.case === "create" || operation.case === "move"
      ? [target, operation.value.inside]
      : target,
  );
  return [...edited, ...body.value.require.map(({ target }) => target)].filter(Boolean);
}

interface Pending {
  readonly message: ClientMessage;
  readonly named: readonly string[];
  readonly bytes: number;
  handlers: Handlers;
  sent: boolean;
  // A copy of its batch may be on its way.
  resent: boolean;
  partlyAnswered: boolean;
  // A cancelled edit that was sent. Until it is answered, it keeps its place in the server's limit
  // and ahead of later edits that name the same objects.
  withdrawn: boolean;
  readonly backOff: BackOff;
  notBeforeMs: number;
}

/** Edits and queries that await answers: when each may be sent, and sent again. */
export class Requests {
  // In the order of their making.
  readonly #pending = new Map<bigint, Pending>();
  // As the last RATE_LIMITED in each has it.
  readonly #laneOpensMs = { edit: 0, follow: 0, query: 0 };
  #welcome: Welcome | undefined;

  constructor(private readonly maxPending: number) {}

  get size(): number {
    return this.#pending.size;
  }

  get unsavedEdits(): number {
    return [...this.#pending.values()].filter(
      ({ message, withdrawn }) => message.body.case === "edit" && !withdrawn,
    ).length;
  }

  add(message: ClientMessage, handlers: Handlers): void {
    if (this.#pending.size >= this.maxPending) {
      throw new FarfieldError(ErrorCode.BUSY, `${this.maxPending} requests already await answers`);
    }
    const spare = message.body.case === "edit" ? RESEND_BYTES : 0;
    const bytes = toBinary(ClientMessageSchema, message).length + spare;
    const request = {
      message,
      named: namedIn(message),
      bytes,
      handlers,
      sent: false,
      resent: message.body.case === "edit" && message.body.value.resent,
      partlyAnswered: false,
      withdrawn: false,
      backOff: new BackOff(),
      notBeforeMs: 0,
    };
    this.#pending.set(message.requestId, request);
  }

  /** Returns whether the server must be told. */
  cancel(id: bigint): boolean {
    const request = this.#pending.get(id);
    if (request?.sent && laneOf(request.message) === "edit") {
      request.withdrawn = true;
      request.handlers = { reply: () => false, fail: () => undefined };
      return false;
    }
    this.#pending.delete(id);
    return request?.sent ?? false;
  }

  connected(welcome: Welcome): void {
    if (this.#welcome && this.#welcome.world?.worldId !== welcome.world?.worldId) {
      this.failAll(new FarfieldError(ErrorCode.CONFLICT, "the server now has another world"));
    }
    this.#welcome = welcome;
  }

  disconnected(): void {
    for (const [id, request] of this.#pending) {
      request.resent ||= request.sent;
      request.sent = false;
      request.handlers.restart?.();
      if (request.partlyAnswered || request.withdrawn) {
        const why = "the connection was lost before the answer's end";
        this.#fail(id, new FarfieldError(ErrorCode.TIMEOUT, why));
      }
    }
  }

  failAll(error: FarfieldError): void {
    for (const id of [...this.#pending.keys()]) this.#fail(id, error);
  }

  /** Marks as sent what may go now, within the server's limits. */
  takeDue(limits: Limits, nowMs: number, editsWait: boolean): ClientMessage[] {
    const open = { edit: 0, follow: 0, query: 0 };
    const most = {
      edit: editsWait ? 0 : limits.openEdits,
      follow: Infinity,
      query: limits.openQueries,
    };
    for (const { message, sent } of this.#pending.values()) open[laneOf(message)] += Number(sent);

    const due: ClientMessage[] = [];
    // A batch waits for the answer to any earlier one that names the same object. Otherwise the
    // earlier one, refused with BUSY and sent again, would undo it.
    const namedEarlier = new Set<string>();
    for (const [id, request] of this.#pending) {
      const { message, named, bytes } = request;
      if (bytes > limits.frameBytes) {
        const why = `${bytes} bytes is past the server's limit of ${limits.frameBytes}`;
        this.#fail(id, new FarfieldError(ErrorCode.TOO_LARGE, why));
        continue;
      }
      const lane = laneOf(message);
      const ready =
        !request.sent &&
        nowMs >= Math.max(request.notBeforeMs, this.#laneOpensMs[lane]) &&
        open[lane] < most[lane];
      if (ready && !named.some((object) => namedEarlier.has(object))) {
        if (message.body.case === "follow") this.#pinHistory(message.body.value);
        if (message.body.case === "edit")
          message.body.value.resent = request.resent && limits.fenceMs > 0;
        request.sent = true;
        ++open[lane];
        due.push(message);
      }
      for (const object of named) namedEarlier.add(object);
    }
    return due;
  }

  /** Returns whether the message answered a request. */
  receive({ requestId, body }: ServerMessage, nowMs: number): boolean {
    const request = this.#pending.get(requestId);
    if (!request) return false;
    if (body.case !== "error") {
      const asked = request.message.body;
      const last = body.case === "logPage" ? body.value.records.at(-1) : undefined;
      if (last && asked.case === "follow") {
        asked.value.afterSequence = last.sequence;
        asked.value.afterTimeMs = last.timeMs;
      }
      request.partlyAnswered = request.handlers.byPage ?? false;
      if (!request.handlers.reply(body)) this.#pending.delete(requestId);
    } else if (asksToWait(body.value.code) && !request.partlyAnswered) {
      this.#putOff(request, body.value, nowMs);
    } else {
      this.#fail(requestId, new FarfieldError(body.value.code, body.value.message));
    }
    return true;
  }

  // So that a server which comes back with another history refuses it.
  #pinHistory(follow: Follow): void {
    const { world, headSequence, headTimeMs = 0n } = this.#welcome ?? {};
    follow.historyEpoch ||= world?.historyEpoch ?? "";
    if (follow.afterSequence === headSequence) follow.afterTimeMs ||= headTimeMs;
  }

  #putOff(request: Pending, { code, message, retryAfterMs, fence }: Refusal, nowMs: number): void {
    const { body } = request.message;
    if (fence && body.case === "edit") body.value.fence = fence;
    const waitMs = Math.max(request.backOff.nextMs(), retryAfterMs);
    request.sent = false;
    request.notBeforeMs = nowMs + waitMs;
    if (retryAfterMs > 0) {
      this.#laneOpensMs[laneOf(request.message)] = nowMs + Math.min(retryAfterMs, MAX_LANE_WAIT_MS);
    }
    if (request.withdrawn) this.#pending.delete(request.message.requestId);
    request.handlers.restart?.();
    request.handlers.wait?.({ why: new FarfieldError(code, message), waitMs });
  }

  #fail(id: bigint, error: FarfieldError): void {
    const request = this.#pending.get(id);
    this.#pending.delete(id);
    request?.handlers.fail(error);
  }
}
