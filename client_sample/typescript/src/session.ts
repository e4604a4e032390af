import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";

import { BackOff } from "./back_off.js";
import { ChunkSet } from "./chunk_set.js";
import { EntitySet } from "./entity_set.js";
import { asksToWait, FarfieldError } from "./error.js";
import { Emitter } from "./events.js";
import type { Generation } from "./generation.js";
import type { Nearby } from "./gen/farfield/v1/presence_pb.js";
import {
  type Access,
  ClientMessageSchema,
  type ServerMessage,
  ServerMessageSchema,
  type View,
  type Welcome,
} from "./gen/farfield/v1/stream_pb.js";
import type { Surface } from "./gen/farfield/v1/surface_pb.js";
import { ErrorCode } from "./gen/farfield/v1/world_pb.js";
import { Inbox } from "./inbox.js";
import { Link, pingIntervalMs } from "./link.js";
import type { Settings } from "./options.js";
import { OutgoingPresence } from "./outgoing_presence.js";
import { unpackColumns } from "./packed_stars.js";
import { type Handlers, type Refusal, Requests } from "./requests.js";
import { ServerClock } from "./server_clock.js";
import type { Socket } from "./socket.js";
import { Tokens } from "./tokens.js";
import { Views } from "./views.js";
import { visibilityOf } from "./visibility.js";

/** While "connecting", chunks stay and requests wait. "closed" is for good. */
export type State = "connecting" | "connected" | "closed";
export type RequestBody = NonNullable<MessageInitShape<typeof ClientMessageSchema>["body"]>;

const PROTOCOL_VERSION = 1;
const TICK_MS = 50;
const MAX_OWED_BYTES = 1 << 20;
const FIRST_BACK_OFF_MS = 100;
const MAX_BACK_OFF_MS = 5000;

/** The connection: handshake, credit, pings, the view, and coming back after a loss. */
export class Session {
  readonly events = new Emitter();
  readonly chunks = new ChunkSet(this.events);
  readonly views = new Views();
  readonly entities = new EntitySet(this.events);
  readonly clock = new ServerClock();
  readonly presence: OutgoingPresence;
  readonly requests: Requests;
  readonly tokens: Tokens;
  welcome: Welcome | undefined;
  /** The last that the server described for a view. */
  surface: Surface | undefined;
  bytesReceived = 0;

  readonly #timer = setInterval(() => this.#tick(), TICK_MS);
  #link: Link | undefined;
  #closedBy: FarfieldError | undefined;
  #lastId = 0n;
  readonly #backOff = new BackOff(FIRST_BACK_OFF_MS, MAX_BACK_OFF_MS);
  #nextAttemptMs = 0;
  #flushQueued = false;

  constructor(
    private readonly settings: Settings,
    private readonly open: () => Socket,
    // Until it fails.
    private generation: Generation | undefined,
  ) {
    this.presence = new OutgoingPresence(settings.publishesPerSecond);
    this.requests = new Requests(settings.maxPending);
    this.tokens = new Tokens(settings.token, (error) => {
      const why = `no token could be had: ${String(error)}`;
      this.events.emit("error", new FarfieldError(ErrorCode.UNAUTHENTICATED, why));
    });
    queueMicrotask(() => this.#tick());
  }

  get state(): State {
    if (this.#closedBy) return "closed";
    return this.#link?.welcomed ? "connected" : "connecting";
  }

  get generates(): boolean {
    return this.generation !== undefined && this.welcome?.generates === true;
  }

  setView(view: View): void {
    this.views.set(view);
    this.#flush();
  }

  setToken(token: string): void {
    this.tokens.set(token);
    if (this.#link) this.#flush();
    else this.#tick();
  }

  /** Once the caller is done, so that all the entities of one frame go together. */
  flushSoon(): void {
    if (this.#flushQueued) return;
    this.#flushQueued = true;
    queueMicrotask(() => {
      this.#flushQueued = false;
      this.#flush();
    });
  }

  /** Returns a function that cancels it. Throws if the client is closed, or too much is pending. */
  request(body: RequestBody, handlers: Handlers): () => void {
    if (this.#closedBy) throw this.#closedBy;
    const requestId = ++this.#lastId;
    this.requests.add(create(ClientMessageSchema, { requestId, body }), handlers);
    this.#flush();
    return () => {
      if (this.requests.cancel(requestId)) this.#send({ case: "cancel", value: { requestId } });
      this.#flush();
    };
  }

  close(why: FarfieldError): void {
    if (this.#closedBy) return;
    if (this.#flushQueued) this.#flush();
    this.#closedBy = why;
    clearInterval(this.#timer);
    this.#hangUp();
    this.entities.dropAll();
    this.requests.failAll(why);
  }

  #tick(): void {
    const link = this.#link;
    if (this.#closedBy) return;
    if (link?.welcomed || !this.tokens.usable) this.tokens.refresh();
    if (!link) {
      if (this.tokens.usable && performance.now() >= this.#nextAttemptMs) this.#connect();
    } else if (link.unansweredMs !== undefined && link.unansweredMs > this.settings.timeoutMs) {
      this.#disconnect(new FarfieldError(ErrorCode.TIMEOUT, "the server does not answer"));
    } else {
      if (link.unansweredMs !== undefined) link.unansweredMs += TICK_MS;
      if (link.welcomed) this.entities.tick(performance.now());
      this.#flush();
    }
  }

  #connect(): void {
    let socket: Socket;
    try {
      socket = this.open();
    } catch (error) {
      this.#disconnect(new FarfieldError(ErrorCode.INVALID_ARGUMENT, String(error)), false);
      return;
    }
    const token = this.tokens.current;
    const inbox = new Inbox(this.generation, {
      handle: (message) => this.#handle(link, message),
      consumed: (bytes) => {
        link.creditOwedBytes += bytes;
        this.#flush();
      },
      cannotGenerate: (why) => this.#stopGenerating(why),
    });
    const link: Link = (this.#link = new Link(socket, inbox, token));
    const { player, creditBytes } = this.settings;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      const hello = {
        protocolVersion: PROTOCOL_VERSION,
        player,
        token,
        creditBytes: BigInt(creditBytes),
        packedStars: true,
        generatorLibrary: this.generation?.version,
      };
      this.#send({ case: "hello", value: hello });
    };
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => this.#receive(new Uint8Array(data));
    // A close always follows, and Node would throw without a listener.
    socket.onerror = () => undefined;
    socket.onclose = () => {
      const why = link.welcomed ? "the connection was lost" : "the server cannot be reached";
      // What still waits may be the error that says why.
      inbox.inTurn(() => this.#disconnect(new FarfieldError(ErrorCode.TIMEOUT, why)));
    };
  }

  #stopGenerating(why: FarfieldError): void {
    this.generation = undefined;
    this.#disconnect(new FarfieldError(ErrorCode.PROTOCOL, "connecting again, to be streamed to"));
    this.events.emit("generationFailed", why);
  }

  #hangUp(): void {
    this.#link?.close();
    this.#link = undefined;
    this.views.disconnected();
  }

  #disconnect(why: FarfieldError, retry = true, retryAfterMs = 0): void {
    const nowMs = performance.now();
    // A server that greets and then hangs up at once must not be called in a tight loop either.
    if (this.#link?.welcomed && nowMs - this.#link.startedMs > MAX_BACK_OFF_MS)
      this.#backOff.reset();
    // Jitter spreads out the clients of a server that has restarted.
    this.#nextAttemptMs = nowMs + retryAfterMs + (this.#backOff.nextMs() * (1 + Math.random())) / 2;
    if (why.code === ErrorCode.UNAUTHENTICATED) {
      retry = this.#link?.token !== this.tokens.current || this.tokens.refused();
    }
    this.#hangUp();
    if (retry) this.requests.disconnected();
    else this.close(why);
    this.events.emit("disconnected", why);
    if (!this.#closedBy && !this.tokens.usable) this.tokens.refresh();
  }

  #receive(bytes: Uint8Array): void {
    const link = this.#link;
    if (!link) return;
    let message: ServerMessage;
    try {
      message = fromBinary(ServerMessageSchema, bytes);
      const { body } = message;
      if (body.case === "chunkContent" && body.value.stars) unpackColumns(body.value.stars);
    } catch {
      const why = "the server does not speak the Farfield protocol";
      this.#disconnect(new FarfieldError(ErrorCode.MALFORMED, why));
      return;
    }
    this.bytesReceived += bytes.length;
    if (link.welcomed) link.unansweredMs = undefined;
    link.inbox.receive(message, bytes.length);
  }

  #handle(link: Link, message: ServerMessage): void {
    const { body } = message;
    if (!link.welcomed && body.case !== "error") {
      if (body.case === "welcome") this.#handleWelcome(link, body.value);
      return;
    }
    switch (body.case) {
      case "error":
        this.#handleError(link, message, body.value);
        break;
      case "revised":
        if (this.welcome) this.welcome.world = body.value;
        this.chunks.revise(body.value);
        this.views.complete = false;
        this.events.emit("revised", body.value);
        break;
      case "access":
        // The server drops the chunks and sends them again.
        if (visibilityOf(this.welcome?.access) !== visibilityOf(body.value))
          this.views.complete = false;
        this.#handleAccess(body.value);
        this.events.emit("renewed", body.value);
        break;
      case "chunkContent":
        this.chunks.receiveContent(body.value);
        break;
      case "chunkState":
        this.chunks.receiveState(body.value);
        break;
      case "changes":
        this.chunks.receiveChanges(body.value);
        break;
      case "drop":
        // Once a view is complete, the server drops only chunks that it has to send anew.
        this.views.complete = false;
        this.chunks.drop(body.value.keys);
        break;
      case "viewComplete":
        this.chunks.confirm();
        if (!this.views.completed(message.requestId)) break;
        if (!this.views.standing?.surface) this.surface = undefined;
        this.events.emit("viewComplete", body.value);
        break;
      case "surface":
        if (this.requests.receive(message, performance.now()) || message.requestId !== 0n) break;
        // A revision has replaced it, and the server completes the view again.
        if (this.surface && this.surface.id !== body.value.id) this.views.complete = false;
        this.surface = body.value;
        this.events.emit("surface", body.value);
        break;
      case "nearby":
        this.#handleNearby(link, body.value);
        break;
      case "pong":
        // One with an id answers the game's own ping.
        if (!this.requests.receive(message, performance.now()) && message.requestId === 0n)
          this.#handlePong(link, Number(body.value.timeMs));
        break;
      case undefined:
        break;
      default:
        // Stale needs nothing: a stale chunk is shown as it is until its ChunkState comes.
        this.requests.receive(message, performance.now());
    }
  }

  #handleNearby(link: Link, nearby: Nearby): void {
    try {
      this.entities.receive(nearby, this.welcome?.world?.clock);
    } catch (error) {
      this.#disconnect(new FarfieldError(ErrorCode.MALFORMED, (error as Error).message));
      return;
    }
    ++link.nearbysOwed;
    this.entities.tellEvents(nearby);
  }

  #handlePong(link: Link, timeMs: number): void {
    const [sentMs, nowMs] = [link.pingsMs.shift(), performance.now()];
    if (sentMs !== undefined && timeMs !== 0) this.clock.read(timeMs, nowMs - sentMs, nowMs);
  }

  #handleWelcome(link: Link, welcome: Welcome): void {
    if (!welcome.world || !welcome.limits) return;
    const seesTheSame = visibilityOf(this.welcome?.access) === visibilityOf(welcome.access);
    const sameWorld = this.welcome?.world?.worldId === welcome.world.worldId;
    const nowMs = performance.now();
    this.welcome = welcome;
    this.clock.distrust();
    // Connecting and greeting are two round trips.
    this.clock.read(Number(welcome.timeMs), (nowMs - link.startedMs) / 2, nowMs);
    link.unansweredMs = undefined;
    link.nextPingMs = nowMs + pingIntervalMs(welcome.limits);
    if (welcome.access) this.#handleAccess(welcome.access);
    this.requests.connected(welcome);
    this.chunks.start(welcome.world, welcome);
    // With no view the server would never say what became of them.
    if (!this.views.standing || !seesTheSame) this.chunks.dropAll();
    // What a message that was not sound had begun.
    this.entities.tellEvents();
    if (!sameWorld || !seesTheSame || !this.presence.watching) this.entities.dropAll();
    this.entities.start(nowMs);
    this.presence.connected();
    for (const value of this.chunks.resume(welcome.limits.frameBytes)) {
      link.resumed.set(
        ++this.#lastId,
        value.chunks.flatMap(({ key }) => key ?? []),
      );
      this.#send({ case: "resume", value }, this.#lastId);
    }
    link.welcomed = true;
    this.events.emit("connected", welcome);
  }

  #handleAccess(access: Access): void {
    if (!this.welcome) return;
    this.welcome.access = access;
    // By the server's clock, since a player's own may be wrong.
    const leftMs = Number(access.expiresMs) - this.clock.at(performance.now());
    this.tokens.accepted(access.expiresMs ? leftMs : Infinity);
  }

  #handleError(link: Link, message: ServerMessage, refusal: Refusal): void {
    const about = this.presence.refused(message.requestId, refusal, performance.now());
    const error = new FarfieldError(refusal.code, refusal.message, about);
    if (!link.welcomed) {
      this.#disconnect(error, error.mayPass, refusal.retryAfterMs);
      return;
    }
    // A request that was fatal is failed too, or it would end the next connection as well.
    const answered = this.requests.receive(message, performance.now());
    this.views.refused(message.requestId, refusal, performance.now());
    if (message.requestId === link.renewal.id) this.#handleRefusedRenewal(link, refusal);
    // The server does not know that they are held, so it would never update or drop them.
    this.chunks.drop(link.resumed.get(message.requestId) ?? []);
    // After a fatal FORBIDDEN the player is banned, and every Hello would get the same answer.
    if (refusal.fatal)
      this.#disconnect(error, error.code !== ErrorCode.FORBIDDEN, refusal.retryAfterMs);
    // A signal is never sent again, so the game hears of any refusal.
    else if (!answered && (about === "signal" || !asksToWait(error.code)))
      this.events.emit("error", error);
  }

  #handleRefusedRenewal(link: Link, { code, retryAfterMs }: Refusal): void {
    if (!asksToWait(code)) return;
    const { renewal } = link;
    link.token = undefined;
    renewal.notBeforeMs = performance.now() + Math.max(renewal.backOff.nextMs(), retryAfterMs);
  }

  #flush(): void {
    const link = this.#link;
    const limits = this.welcome?.limits;
    if (!link?.welcomed || !limits) return;
    const nowMs = performance.now();
    if (link.token !== this.tokens.current && nowMs >= link.renewal.notBeforeMs) {
      link.token = this.tokens.current;
      link.renewal.id = ++this.#lastId;
      this.#send({ case: "renew", value: { token: link.token } }, link.renewal.id);
    }
    const passing = this.presence.takeDue(limits, () => ++this.#lastId, nowMs);
    this.#sendCredit(link, passing.length > 0);
    if (nowMs >= link.nextPingMs || (this.presence.inUse && !link.timed)) {
      this.#send({ case: "ping", value: {} });
      link.timed = true;
      link.pingsMs.push(nowMs);
      link.nextPingMs = nowMs + pingIntervalMs(limits);
      link.unansweredMs ??= 0;
    }
    for (const { body, id } of passing) this.#send(body, id);
    const view = this.views.takeDue(this.#lastId + 1n, limits, nowMs);
    if (view) this.#send({ case: "view", value: view }, ++this.#lastId);
    if (this.requests.size === 0) return;
    // The server measures a reach from the last view that it has, or with a speed the last avatar.
    const { reach, speed } = this.welcome?.access ?? {};
    const editsWait = reach !== undefined && (speed ? this.presence : this.views).unsent;
    for (const { body, requestId } of this.requests.takeDue(limits, nowMs, editsWait)) {
      this.#send(body, requestId);
    }
  }

  #sendCredit(link: Link, withOthers: boolean): void {
    // In quarters, so that the server neither runs dry nor hears of every chunk.
    const bytesDue = link.creditOwedBytes > Math.min(this.settings.creditBytes / 4, MAX_OWED_BYTES);
    // With a move if there is one, since each packet costs the server as much as many updates.
    if (!bytesDue && link.nearbysOwed * (withOthers ? 4 : 2) < this.presence.watchHz) return;
    const value = { bytes: BigInt(link.creditOwedBytes), nearbys: link.nearbysOwed };
    this.#send({ case: "credit", value });
    link.creditOwedBytes = link.nearbysOwed = 0;
  }

  #send(body: RequestBody, requestId = 0n): void {
    const message = create(ClientMessageSchema, { requestId, body });
    this.#link?.socket.send(toBinary(ClientMessageSchema, message));
  }
}
