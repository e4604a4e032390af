import { BackOff } from "./back_off.js";
import type { Limits } from "./gen/farfield/v1/stream_pb.js";
import type { ChunkKey } from "./gen/farfield/v1/world_pb.js";
import type { Inbox } from "./inbox.js";
import type { Socket } from "./socket.js";

const MAX_PING_INTERVAL_MS = 5000;

export function pingIntervalMs({ idleTimeoutMs }: Limits): number {
  return Math.min(idleTimeoutMs / 4 || Infinity, MAX_PING_INTERVAL_MS);
}

/** What lasts for one connection. */
export class Link {
  readonly startedMs = performance.now();
  welcomed = false;
  readonly renewal: { id?: bigint; notBeforeMs: number; backOff: BackOff } = {
    notBeforeMs: 0,
    backOff: new BackOff(),
  };
  /** The chunks that each Resume named. */
  readonly resumed = new Map<bigint, ChunkKey[]>();
  creditOwedBytes = 0;
  nearbysOwed = 0;
  nextPingMs = 0;
  /** When each Ping that has no Pong yet was sent. */
  readonly pingsMs: number[] = [];
  /** The clock is set by a ping as soon as presence needs it. */
  timed = false;
  /** Counted in ticks, so that a page that was frozen for a while does not blame the server. */
  unansweredMs: number | undefined = 0;

  constructor(
    readonly socket: Socket,
    readonly inbox: Inbox,
    /** The last that was sent, unless the server put it off without looking at it. */
    public token: string | undefined,
  ) {}

  close(): void {
    this.inbox.close();
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }
}
