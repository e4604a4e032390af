import { create, type DescMessage, type MessageInitShape } from "@bufbuild/protobuf";

import { openSocket } from "#socket";

import type { Chunk, FeatureVisitor, Sighting } from "./chunk.js";
import { entityKey } from "./entity_set.js";
import { FarfieldError } from "./error.js";
import { type Events, guarded } from "./events.js";
import type { EditAck, EditSchema, LogRecord } from "./gen/farfield/v1/edits_pb.js";
import type { GlobePage, GlobeQuerySchema } from "./gen/farfield/v1/globe_pb.js";
import {
  type EntityList,
  EntitySchema,
  type LocateQuerySchema,
  SignalSchema,
  WatchSchema,
} from "./gen/farfield/v1/presence_pb.js";
import type * as query from "./gen/farfield/v1/query_pb.js";
import { type ServerMessage, ViewSchema, type Welcome } from "./gen/farfield/v1/stream_pb.js";
import type { Settlement, Surface } from "./gen/farfield/v1/surface_pb.js";
import type { System } from "./gen/farfield/v1/system_pb.js";
import { ErrorCode, type Object$ as WorldObject } from "./gen/farfield/v1/world_pb.js";
import { type GlobeAnswer, joinGlobePages } from "./globe.js";
import type { EditOptions, Options, QueryOptions, RequestOptions } from "./options.js";
import { worldDays } from "./orbit.js";
import { at, type Place } from "./place.js";
import { type RequestBody, Session, type State } from "./session.js";
import { objectsInside, objectsOnGround, standsOn } from "./sites.js";
import { starAt } from "./stars.js";
import { streamUrl } from "./stream_url.js";
import { systemsOf } from "./systems.js";
import { CHUNK_TILES, SURFACE_TIER, type TileFacts } from "./tiles.js";
import type { SeenEntity } from "./track.js";

/** A message as a plain object, in which any field may be left out. */
export type Init<Schema extends DescMessage> = MessageInitShape<Schema>;
export type EditInit = Init<typeof EditSchema>;
type Reply = ServerMessage["body"];

export interface ObjectPage {
  objects: WorldObject[];
  /** The `after` that gives the next page. Empty if this is the last. */
  next: string;
}

function base36(value: number, digits: number): string {
  return value.toString(36).padStart(digits, "0");
}

function hasMore({ value }: Reply): boolean {
  if (value && "last" in value) return !value.last;
  return value !== undefined && "more" in value && value.more;
}

/**
 * A game's connection to a Farfield server. It connects at once, and again whenever it must. Every
 * refusal, the client's own included, is a FarfieldError.
 */
export class Client {
  readonly #session: Session;
  readonly #editPrefix = [0, 1].map(() => base36(Math.floor(Math.random() * 36 ** 8), 8)).join("");
  #editCount = 0;
  #stopFollowing: (() => void) | undefined;

  constructor(options: Options) {
    const url = streamUrl(options.server);
    const settings = {
      player: options.player ?? "",
      token: options.token ?? "",
      creditBytes: options.creditBytes ?? 4 << 20,
      maxPending: options.maxPending ?? 1024,
      timeoutMs: options.timeoutMs ?? 5000,
      publishesPerSecond: options.publishesPerSecond ?? 10,
    };
    const open = options.openSocket ?? openSocket;
    this.#session = new Session(settings, () => open(url), options.generators);
  }

  get state(): State {
    return this.#session.state;
  }

  /** The world and its limits, from the latest handshake. */
  get welcome(): Welcome | undefined {
    return this.#session.welcome;
  }

  /** Connected, and holding every chunk of the latest view; so false if that was refused. */
  get viewComplete(): boolean {
    return this.#session.views.complete;
  }

  /** It has `generators` that have not failed, and the server lets it use them. */
  get generates(): boolean {
    return this.#session.generates;
  }

  get bytesReceived(): number {
    return this.#session.bytesReceived;
  }

  /** Batches that are not yet known to be on disk. */
  get unsavedEdits(): number {
    return this.#session.requests.unsavedEdits;
  }

  /** The server's time in milliseconds since 1970, kept in step by pings; 0 before a handshake. */
  get nowMs(): number {
    return this.#session.clock.at(performance.now());
  }

  /** The world's time, by that clock. */
  get days(): number {
    const clock = this.welcome?.world?.clock;
    return clock ? worldDays(clock, this.nowMs) : 0;
  }

  /** Returns a function that stops listening. */
  on<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void): () => void {
    return this.#session.events.on(name, listener);
  }

  /** Waits for the handshake, through any number of attempts, unless the server refuses it. */
  async ready(): Promise<Welcome> {
    await this.request({ case: "ping", value: {} });
    return this.welcome as Welcome;
  }

  /** The one in use, for HTTP requests; empty if there is none. */
  get token(): string {
    return this.#session.tokens.current;
  }

  /** Renews the connection, and is used for later ones. `welcome.access` follows it. */
  setToken(token: string): void {
    this.#session.setToken(token);
  }

  /** Ends a `follow`, and rejects what is pending. An edit that was sent may still be applied. */
  close(): void {
    this.#stopFollowing?.();
    this.#session.close(new FarfieldError(ErrorCode.PROTOCOL, "the client is closed"));
  }

  /**
   * May be called every frame: only the latest view is sent, at most 20 times a second, and
   * less often after a refusal. Its distances and budget are cut down to the server's limits.
   */
  setView(view: Init<typeof ViewSchema>): void {
    this.#session.setView(create(ViewSchema, view));
  }

  chunks(): IterableIterator<Chunk> {
    return this.#session.chunks.held.values();
  }

  /** The stars and created objects in the held chunks, some of which lie beyond the view. */
  forEach(origin: Place, visit: (sighting: Sighting) => void): void {
    for (const chunk of this.chunks()) chunk.forEach(origin, visit);
  }

  /** The same for galaxies and features. */
  forEachFeature(origin: Place, visit: FeatureVisitor): void {
    for (const chunk of this.chunks()) chunk.forEachFeature(origin, visit);
  }

  /** For a game's generated sites in space. Those in orbit are among their systems' objects. */
  forEachSite(origin: Place, visit: FeatureVisitor): void {
    for (const chunk of this.chunks()) chunk.forEachSite(origin, visit);
  }

  /** The systems within the view's `scanLy`, with edits applied. */
  systems(): System[] {
    return [...this.chunks()].flatMap(systemsOf);
  }

  /** A tile of the view's surface, with edits applied, if its chunk is held. x wraps. */
  tileAt(x: number, y: number): TileFacts | undefined {
    const { chunk, index = 0, surface } = this.#findTile(x, y) ?? {};
    if (!surface?.palettes) return undefined;
    return chunk?.tiles?.facts(index, chunk.editedTiles.get(index), surface.palettes);
  }

  /** Created objects and generated sites on the ground of the held chunks: each once, by id. */
  onGround(): WorldObject[] {
    return objectsOnGround(this.#chunksOf("surface"));
  }

  /** Those that cover one tile of the view's surface. x wraps. */
  onTile(x: number, y: number): WorldObject[] {
    const found = this.#findTile(x, y);
    if (!found) return [];
    const { chunk, surface } = found;
    return objectsOnGround([chunk]).filter((object) => standsOn(object, x, y, surface.width));
  }

  /** What is directly inside one of the view's `containers`, sorted by id. */
  contents(container: string): WorldObject[] {
    return objectsInside(this.#chunksOf("contents"), container);
  }

  /**
   * May be called every frame: the latest of each entity is sent, and again after a reconnection.
   * One with no `timeMs` is taken to be so now.
   */
  publish(entity: Init<typeof EntitySchema>): void {
    this.#session.presence.publish(create(EntitySchema, entity), this.nowMs);
    this.#session.flushSoon();
  }

  /** Otherwise it leaves a few seconds after the connection ends. Only an admin names a player. */
  withdraw(id = "", player = ""): void {
    this.#session.presence.withdraw(id, player);
    this.#session.flushSoon();
  }

  /** It stands until the next, across reconnections. One with a place may be given every frame. */
  watch(watch: Init<typeof WatchSchema> = {}): void {
    this.#session.presence.watch(create(WatchSchema, watch));
    this.#session.flushSoon();
  }

  /** It is sent once. Returns false, and drops it, if there is no connection or too many wait. */
  signal(signal: Init<typeof SignalSchema>): boolean {
    this.#session.flushSoon();
    return (
      this.state === "connected" && this.#session.presence.signal(create(SignalSchema, signal))
    );
  }

  /** Those in sight. They stay while the connection is being won back. */
  entities(): IterableIterator<SeenEntity> {
    return this.#session.entities.tracks.values();
  }

  entity(player: string, id = ""): SeenEntity | undefined {
    return this.#session.entities.tracks.get(entityKey({ player, id }));
  }

  /** Where a player is, or who is in a place, on all nodes. */
  async locate(value: Init<typeof LocateQuerySchema>, options?: QueryOptions): Promise<EntityList> {
    const [reply] = await this.request({ case: "locate", value }, options);
    return reply?.value as EntityList;
  }

  /** For a caller that keeps the id, to try a batch again after STORAGE or its own restart. */
  newEditId(): string {
    // Ids of one width sort in the order of their making, so the server's index only ever appends.
    // They are short because the server stores them.
    return this.#editPrefix + base36(++this.#editCount, 6);
  }

  /**
   * Sends one atomic batch, again and under the same id if need be, until it is durable or refused.
   * Batches that name the same object are applied in the order given. If the token has a reach, it
   * goes after the latest view, or with a speed the latest avatar. The answer's `values` are the sums that its `add`s left.
   */
  async edit(
    edits: EditInit[],
    editId = this.newEditId(),
    options?: EditOptions,
  ): Promise<EditAck> {
    const { require, player, asPlayer, groups, resent } = options ?? {};
    const value = { editId, edits, require, player, asPlayer, groups, resent };
    const [reply] = await this.request({ case: "edit", value }, options);
    return reply?.value as EditAck;
  }

  async stars(
    value: Init<typeof query.StarsQuerySchema>,
    options?: QueryOptions,
  ): Promise<WorldObject[]> {
    const replies = await this.request({ case: "stars", value }, options);
    const world = this.welcome?.world;
    return replies.flatMap((reply) => {
      if (reply.case !== "starPage") return [];
      const { stars, corner, objects } = reply.value;
      if (!world || !stars || !corner) return objects;
      const low = at(corner);
      return [...stars.x.map((_, row) => starAt(world, low, stars, row)), ...objects];
    });
  }

  /** Rejects with NOT_FOUND if there is none. A destroyed star is found, with `gone` set. */
  find(key: { id: string } | { name: string }, options?: QueryOptions): Promise<WorldObject[]> {
    const [kind, value] = "id" in key ? (["id", key.id] as const) : (["name", key.name] as const);
    return this.#objects({ case: "lookup", value: { key: { case: kind, value } } }, options);
  }

  features(
    value: Init<typeof query.ObjectsQuerySchema>,
    options?: QueryOptions,
  ): Promise<WorldObject[]> {
    return this.#objects({ case: "features", value }, options);
  }

  galaxies(
    value: Init<typeof query.ObjectsQuerySchema>,
    options?: QueryOptions,
  ): Promise<WorldObject[]> {
    return this.#objects({ case: "galaxies", value }, options);
  }

  nearest(
    value: Init<typeof query.NearestQuerySchema>,
    options?: QueryOptions,
  ): Promise<WorldObject[]> {
    return this.#objects({ case: "nearest", value }, options);
  }

  sky(value: Init<typeof query.SkyQuerySchema>, options?: QueryOptions): Promise<WorldObject[]> {
    return this.#objects({ case: "sky", value }, options);
  }

  /** What edits have created or given an owner: all of it, or with `count` a page at a time. */
  async objects(
    value: Init<typeof query.ListQuerySchema>,
    options?: QueryOptions,
  ): Promise<ObjectPage> {
    const replies = await this.request({ case: "objects", value }, options);
    const lists = replies.flatMap((reply) => (reply.case === "objects" ? reply.value : []));
    return { objects: lists.flatMap(({ objects }) => objects), next: lists.at(-1)?.next ?? "" };
  }

  async route(
    value: Init<typeof query.RouteQuerySchema>,
    options?: QueryOptions,
  ): Promise<query.Route> {
    const [reply] = await this.request({ case: "route", value }, options);
    return reply?.value as query.Route;
  }

  async scan(value: Init<typeof query.ScanQuerySchema>, options?: QueryOptions): Promise<System[]> {
    const replies = await this.request({ case: "scan", value }, options);
    return replies.flatMap((reply) => (reply.case === "systems" ? reply.value.systems : []));
  }

  /** Rejects with NOT_FOUND for a body that has none. */
  async surface(
    value: Init<typeof query.SurfaceQuerySchema>,
    options?: QueryOptions,
  ): Promise<Surface> {
    const [reply] = await this.request({ case: "surface", value }, options);
    return reply?.value as Surface;
  }

  /** A planet or moon as a sphere, with the patches that the query names or its viewer needs. */
  async globe(value: Init<typeof GlobeQuerySchema>, options?: QueryOptions): Promise<GlobeAnswer> {
    const replies = await this.request({ case: "globe", value }, options);
    return joinGlobePages(replies.map((reply) => reply.value as GlobePage));
  }

  async settlements(
    value: Init<typeof query.SettlementsQuerySchema>,
    options?: QueryOptions,
  ): Promise<Settlement[]> {
    const replies = await this.request({ case: "settlements", value }, options);
    return replies.flatMap((reply) =>
      reply.case === "settlements" ? reply.value.settlements : [],
    );
  }

  /**
   * Gives each later edit once and in order, across reconnections. It fails with CONFLICT if the
   * server comes back with another history, or `afterTimeMs` is not that edit's `timeMs`. It ends an
   * earlier one, and returns a way to stop.
   */
  follow(
    from: { afterSequence: bigint; afterTimeMs?: bigint; historyEpoch?: string },
    onRecords: (records: LogRecord[]) => void,
    onError: (error: FarfieldError) => void,
  ): () => void {
    this.#stopFollowing?.();
    this.#stopFollowing = this.#session.request(
      { case: "follow", value: { ...from } },
      {
        reply(body) {
          if (body.case === "logPage") guarded(() => onRecords(body.value.records));
          return true;
        },
        fail: (error) => guarded(() => onError(error)),
      },
    );
    return this.#stopFollowing;
  }

  /**
   * Any edit or query, with all its replies; the calls above are built on it. It waits its turn
   * within the server's limits, and starts again after BUSY, RATE_LIMITED or a reconnection. An
   * empty edit id is filled in.
   */
  request(body: RequestBody, options: RequestOptions = {}): Promise<Reply[]> {
    const { signal, onWait, onNotice, onPage } = options;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (body.case === "edit") {
        // A copy, since sending it again changes it.
        const { editId = "" } = body.value;
        body = { case: "edit", value: { ...body.value, editId: editId || this.newEditId() } };
      }
      let replies: Reply[] = [];
      const abort = (): void => {
        cancel();
        reject(signal?.reason as Error);
      };
      const cancel = this.#session.request(body, {
        byPage: onPage !== undefined,
        restart: () => (replies = []),
        wait: (wait) => guarded(() => onWait?.(wait)),
        reply(reply) {
          const notice = reply.case === "objects" ? reply.value.notice : "";
          if (notice) guarded(() => onNotice?.(notice));
          if (onPage) guarded(() => onPage(reply));
          else replies.push(reply);
          if (hasMore(reply)) return true;
          signal?.removeEventListener("abort", abort);
          resolve(replies);
          return false;
        },
        fail(error) {
          signal?.removeEventListener("abort", abort);
          reject(error);
        },
      });
      signal?.addEventListener("abort", abort, { once: true });
    });
  }

  #chunksOf(content: string): Chunk[] {
    return [...this.chunks()].filter((chunk) => chunk.content === content);
  }

  #findTile(x: number, y: number): { surface: Surface; chunk: Chunk; index: number } | undefined {
    const { surface, chunks } = this.#session;
    if (!surface) return undefined;
    const column = ((Math.floor(x) % surface.width) + surface.width) % surface.width;
    const along = (tile: number): bigint => BigInt(Math.floor(tile / CHUNK_TILES));
    const chunk = chunks.find({ tier: SURFACE_TIER, x: along(column), y: along(y), z: surface.id });
    const index = (Math.floor(y) % CHUNK_TILES) * CHUNK_TILES + (column % CHUNK_TILES);
    return chunk && { surface, chunk, index };
  }

  async #objects(body: RequestBody, options?: QueryOptions): Promise<WorldObject[]> {
    const replies = await this.request(body, options);
    return replies.flatMap((reply) => (reply.case === "objects" ? reply.value.objects : []));
  }
}
