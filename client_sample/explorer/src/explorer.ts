import {
  at,
  Client,
  coordinates,
  FarfieldError,
  formatPlace,
  type Place,
  type Realm,
  type TokenSource,
  type WorldInfo,
  type WorldObject,
} from "@farfield/client";

import { Company } from "./company/company.js";
import { History } from "./edits/history.js";
import { Outbox } from "./edits/outbox.js";
import type { Address, Given, Params } from "./link/address.js";
import { pageGenerators } from "./link/generators.js";
import { Http, urlOf } from "./link/http.js";
import { savedName } from "./link/identity.js";
import { EditWatch } from "./link/edit_watch.js";
import { Region } from "./link/region.js";
import { Dock } from "./ui/dock.js";
import { h } from "./ui/dom.js";
import { Gazetteer } from "./ui/gazetteer.js";
import { Inspector } from "./ui/inspector.js";
import { Topic } from "./ui/lifetime.js";
import { Notices } from "./ui/notices.js";
import { nameOrKind } from "./ui/object_pages.js";
import { selvesOf } from "./ui/owners.js";

// Words of Filter.has for planets that have a surface, the most worth seeing first.
const PLANETS_TO_LAND_ON = ["habitable_planet", "desert_planet", "ice_planet", "lava_planet"];
const PLANET_SEARCH_LY = 60;

/** One of the explorer's screens. */
export interface View {
  readonly element: HTMLElement;
  /** Called again for each new address. `signal` is aborted when the address is left. */
  show(given: Given, signal: AbortSignal): Promise<void> | void;
}

/** Where the player has been, so that a change of screen stays at the same place. */
export interface LastPlace {
  place?: Place;
  star?: string;
  planet?: string;
}

/** What the screens share: the connection, the address, the edits, other players and the panels. */
export class Explorer {
  readonly stage = h("main");
  readonly dock = new Dock(this.stage);
  readonly gazetteer = new Gazetteer();
  /** The page itself has gone to a new address. */
  readonly went = new Topic();
  readonly client: Client;
  readonly notices: Notices;
  readonly http: Http;
  readonly editWatch: EditWatch;
  readonly outbox: Outbox;
  readonly history: History;
  readonly inspector: Inspector;
  readonly company: Company;
  lastPlace: LastPlace = {};

  constructor(
    readonly address: Address,
    token: TokenSource,
  ) {
    const [server, player, generators] = [urlOf(""), savedName(), pageGenerators()];
    const client = (this.client = new Client({ server, player, token, generators }));
    this.notices = new Notices(client);
    const report = (error: unknown): void => this.notices.fail(error);
    this.http = new Http(client, report);
    this.editWatch = new EditWatch(client, report);
    this.outbox = new Outbox(client, this.http, this.notices);
    this.history = new History(this.outbox);
    this.inspector = new Inspector(this);
    this.company = new Company(this);
    this.outbox.saved.on(() => this.editWatch.tell());
  }

  get world(): WorldInfo {
    const world = this.client.welcome?.world;
    if (!world) throw new Error("The server has not answered yet");
    return world;
  }

  get region(): Region | undefined {
    return Region.of(this.client.welcome?.access);
  }

  /** Where the player is, or as near to that as the token allows. */
  get place(): Place {
    return this.within(this.lastPlace.place ?? at(this.world.spawn ?? "0,0,0"));
  }

  /** The nearest place from which the token may ask a question. */
  within(place: Place): Place {
    return this.region?.nearest(place) ?? place;
  }

  /** Whether the token allows a kind of request. */
  may(request: string): boolean {
    return this.client.welcome?.access?.requests.includes(request) ?? false;
  }

  /** Whether the token allows an operation and, given an object, whether that is theirs to change. */
  mayEdit(operation: string, object?: WorldObject): boolean {
    const access = this.client.welcome?.access;
    if (!this.may("edit") || access?.operations?.words.includes(operation) === false) return false;
    if (!object) return true;
    if (access?.kinds?.words.includes(object.kind) === false) return false;
    return access?.role === "admin" || ["", ...selvesOf(access)].includes(object.owner);
  }

  /** Runs work with the busy sign on, and shows its failure. */
  run(work: () => Promise<unknown> | undefined): void {
    const done = this.notices.busy();
    Promise.resolve()
      .then(work)
      .catch((error: unknown) => this.notices.fail(error))
      .finally(done);
  }

  /** For what a screen can open without: the server's refusal is shown, and gives nothing. */
  async optional<Answer>(asked: Promise<Answer>): Promise<Answer | undefined> {
    const answer = await refusalOr(asked);
    if (!(answer instanceof FarfieldError)) return answer;
    this.notices.fail(answer);
    return undefined;
  }

  go(screen: string, params: Params = {}): void {
    this.address.push(screen, params);
    this.went.tell();
  }

  /** Opens the screen that suits an object. One that is in a container is found there. */
  visit(object: WorldObject): void {
    if (object.gone) this.notices.fail(destroyedText(object));
    else if (object.inside) this.run(() => this.#visitContainer(object));
    else if (object.kind === "galaxy") this.go("galaxy", { galaxy: object.id });
    else if (object.place) this.go("surface", { pick: object.id });
    else if (object.star) this.go("system", { star: object.star, body: object.id });
    else this.go("flight", { to: object.id });
  }

  /** Opens the map of a realm. */
  visitRealm({ centre, radiusLy }: Realm): void {
    const place = formatPlace(at(centre ?? "0,0,0"), 1);
    this.go("galaxy", { at: place, across: 3 * radiusLy, realms: 1 });
  }

  /** Nothing if there is no such thing, it has been destroyed, or the token does not reach it. */
  async find(id: string, signal?: AbortSignal): Promise<WorldObject | undefined> {
    const found = await refusalOr(this.client.find({ id }, { signal }));
    return found instanceof FarfieldError || found[0]?.gone ? undefined : found[0];
  }

  /** The same for an id that the player gave, who is told why there is nothing. */
  async findGiven(id: string, signal: AbortSignal): Promise<WorldObject | undefined> {
    const [object] = (await this.optional(this.client.find({ id }, { signal }))) ?? [];
    if (!object?.gone) return object;
    this.notices.fail(destroyedText(object));
    return undefined;
  }

  /** The planet last visited, or the spawn's, or else one near the player. */
  async somePlanet(signal?: AbortSignal): Promise<string | undefined> {
    const known = this.lastPlace.planet ?? this.world.spawn?.planet;
    if (known) return known;
    const near = { position: coordinates(this.place), count: 1, maxDistanceLy: PLANET_SEARCH_LY };
    for (const word of PLANETS_TO_LAND_ON) {
      const query = { ...near, filter: { has: [word] } };
      const [star] = await this.client.nearest(query, { signal });
      if (star) return star.matches[0];
    }
    return undefined;
  }

  async #visitContainer(object: WorldObject): Promise<void> {
    const [container] = await this.client.find({ id: object.inside });
    if (!container) return;
    this.notices.tell(`${nameOrKind(object)} is inside ${nameOrKind(container)}.`);
    this.visit(container);
  }
}

/** The answer, or the server's refusal if asking again would not help. */
export async function refusalOr<Answer>(asked: Promise<Answer>): Promise<Answer | FarfieldError> {
  try {
    return await asked;
  } catch (error) {
    if (error instanceof FarfieldError && !error.mayPass) return error;
    throw error;
  }
}

export function destroyedText({ name, id }: { name: string; id: string }): string {
  return `${name || id} has been destroyed.`;
}
