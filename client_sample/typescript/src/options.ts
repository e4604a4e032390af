// What a game may say about its connection, and about each request.

import type { MessageInitShape } from "@bufbuild/protobuf";

import type { RequirementSchema } from "./gen/farfield/v1/edits_pb.js";
import type { ServerMessage } from "./gen/farfield/v1/stream_pb.js";
import type { Generation } from "./generation.js";
import type { Wait } from "./requests.js";
import type { Socket } from "./socket.js";
import type { TokenSource } from "./tokens.js";

export interface Settings {
  /** The author of this client's edits, unless it has a token, which names its own. */
  player: string;
  /**
   * A function is called before the first connection, three quarters through each token's time,
   * and when one is refused. With a fixed token, its refusal or expiry closes the client.
   */
  token: TokenSource;
  /** How far the server may send ahead of what has been read. */
  creditBytes: number;
  /** Requests and edits that await their answers. One more is refused with BUSY. */
  maxPending: number;
  /** How long the server may take to greet the client, or to answer a ping. */
  timeoutMs: number;
  /** How often the latest of each published entity is sent. */
  publishesPerSecond: number;
}

export interface Options extends Partial<Settings> {
  /** The server's HTTP address, such as "http://localhost:7480". */
  server: string | URL;
  /**
   * Makes chunks here, where the server allows it, so that only edits travel: `Generators` on this
   * thread, or `generatorsInWorker`.
   */
  generators?: Generation;
  /** In place of the platform's WebSocket. */
  openSocket?: (url: string) => Socket;
}

/** Aborting `signal` cancels the query, and rejects its promise with the signal's reason. */
export interface QueryOptions {
  signal?: AbortSignal;
  /** Hears of each BUSY or RATE_LIMITED. A daily quota can make the wait hours long. */
  onWait?: (wait: Wait) => void;
  /** Hears what the server has to say to people, such as that a filter names an unknown kind. */
  onNotice?: (notice: string) => void;
}

export interface EditOptions extends QueryOptions {
  /** What must be true of other objects before the batch, or it is refused with CONFLICT. */
  require?: MessageInitShape<typeof RequirementSchema>[];
  /** For an admin: the player for whom it makes the batch, who is then its author in the log. */
  player?: string;
  /** Owners and claims then bind the batch as they would that player, who is in `groups`. */
  asPlayer?: boolean;
  groups?: string[];
  /** An earlier call with this id may have had no answer. A refusal then stops that copy too. */
  resent?: boolean;
}

export interface RequestOptions extends QueryOptions {
  /**
   * Takes each reply as it comes, in place of the promise, which then gives none. It never gets one
   * twice, so a query that is cut short after its first page fails: TIMEOUT, for a lost connection.
   */
  onPage?: (reply: ServerMessage["body"]) => void;
}
