import {
  at,
  Client,
  type EditInit,
  ErrorCode,
  FarfieldError,
  type Place,
  type WorldInfo,
  type WorldObject,
} from "@farfield/client";

import { h, icon } from "./ui/dom.js";
import { Inspector } from "./ui/inspector.js";
import { Notices } from "./ui/notices.js";
import { playerMenu, savedPlayer } from "./ui/player.js";
import { searchBox } from "./ui/search.js";

/** One of the explorer's screens. */
export interface View {
  readonly element: HTMLElement;
  /** Called again for each new address. `signal` is aborted when the address is left. */
  show(params: URLSearchParams, signal: AbortSignal): Promise<void> | void;
}

export interface ViewEntry {
  title: string;
  make(app: App): View;
}

export type Params = Record<string, string | number | undefined>;

/** Where the player has been, so that a change of screen stays at the same place. */
export interface Trail {
  place?: Place;
  star?: string;
  planet?: string;
}

function address(view: string, params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `#${view}${given.length > 0 ? "?" : ""}${query.toString().replaceAll("%2C", ",")}`;
}

/** What the screens share: the connection, the address, the side panel and the notices. */
export class App {
  readonly server = new URL(".", location.href);
  readonly client = new Client({ server: this.server, ...savedPlayer() });
  readonly notices = new Notices(this.client);
  readonly inspector = new Inspector(this);
  trail: Trail = {};

  readonly #stage = h("main");
  readonly #tabs = new Map<string, HTMLElement>();
  readonly #views = new Map<string, View>();
  #current = "";
  #leave = new AbortController();
  #rememberTimer = 0;

  constructor(private readonly entries: Record<string, ViewEntry>) {}

  get world(): WorldInfo {
    const world = this.client.welcome?.world;
    if (!world) throw new Error("The server has not answered yet");
    return world;
  }

  get place(): Place {
    return this.trail.place ?? at(this.world.spawn ?? "0,0,0");
  }

  start(): void {
    for (const [name, { title }] of Object.entries(this.entries)) {
      this.#tabs.set(name, h("a", { href: `#${name}`, title }, icon(name), h("span", {}, title)));
    }
    const header = h(
      "header",
      {},
      h("span", { className: "brand" }, icon("logo"), h("span", {}, "Farfield")),
      h("nav", {}, ...this.#tabs.values()),
      searchBox(this),
      this.notices.status,
      playerMenu(this),
    );
    this.#stage.append(this.inspector.element, this.notices.element);
    document.body.append(header, this.#stage);
    addEventListener("error", ({ message }) => this.notices.fail(message));
    addEventListener("unhandledrejection", ({ reason }) => this.notices.fail(reason));
    this.run(async () => {
      const { world } = await this.client.ready();
      this.client.on("connected", (welcome) => {
        // Every picture and name on the page is then of a world that is gone.
        const { worldId, historyEpoch } = welcome.world ?? {};
        if (worldId !== world?.worldId || historyEpoch !== world?.historyEpoch) location.reload();
      });
      addEventListener("hashchange", () => this.#route());
      this.#route();
    });
  }

  /** Runs work with the busy sign on, and shows its failure. */
  run(work: () => Promise<unknown> | undefined): void {
    const done = this.notices.busy();
    Promise.resolve()
      .then(work)
      .catch((error: unknown) => this.notices.fail(error))
      .finally(done);
  }

  go(view: string, params: Params = {}): void {
    history.pushState(null, "", address(view, params));
    this.#route();
  }

  /** Keeps the address up with the screen, without adding to the history. */
  remember(params: Params): void {
    clearTimeout(this.#rememberTimer);
    const next = address(this.#current, params);
    const before = location.href;
    // Browsers refuse a page that rewrites its address every frame.
    this.#rememberTimer = window.setTimeout(() => {
      // A new address, such as one with a token, may still be waiting for its `hashchange`.
      if (location.href === before) history.replaceState(null, "", next);
    }, 150);
  }

  /** Opens the screen that suits an object. */
  visit(object: WorldObject): void {
    if (object.kind === "galaxy") this.go("galaxy", { galaxy: object.id });
    else if (object.place) this.go("surface", { pick: object.id });
    else if (object.star) this.go("system", { star: object.star, body: object.id });
    else this.go("flight", { to: object.id });
  }

  async find(id: string, signal?: AbortSignal): Promise<WorldObject> {
    const [object] = await this.client.find({ id }, { signal });
    if (!object) throw new Error(`Nothing has the id ${id}`);
    return object;
  }

  /** Resolves once the edits are on the server's disk. */
  async edit(edits: EditInit[], saved: string): Promise<void> {
    if (this.client.state === "connecting") {
      this.notices.tell("The edit will be sent when the connection is back.");
    }
    try {
      await this.client.edit(edits);
    } catch (error) {
      if (!(error instanceof FarfieldError) || error.code !== ErrorCode.CONFLICT) throw error;
      throw new Error(`Not saved, as someone else changed it first: ${error.message}`);
    }
    this.notices.tell(saved);
  }

  url(path: string, params: Params = {}): string {
    return this.server.href + path + address("", params).slice(1);
  }

  /** Waits out a rate limit, and throws the server's own message for any other refusal. */
  async fetch(url: string, signal?: AbortSignal): Promise<Response> {
    const { token } = this.client;
    const headers: HeadersInit = token ? { Authorization: `Bearer ${token}` } : {};
    const response = await fetch(url, { signal, headers });
    if (response.status === 429) {
      const waitMs = 1000 * Number(response.headers.get("Retry-After") ?? 1);
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      return this.fetch(url, signal);
    }
    if (response.ok) return response;
    const answer = (await response.json().catch(() => ({}))) as { error?: { message?: string } };
    throw new Error(answer.error?.message ?? `The server answered ${response.status}`);
  }

  #route(): void {
    const [, named = "", query] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
    const name = this.#tabs.has(named) ? named : "galaxy";
    const entry = this.entries[name];
    if (!entry) return;
    if (named && name !== named) this.notices.fail(`There is no screen called "${named}".`);
    clearTimeout(this.#rememberTimer);
    this.#leave.abort();
    const { signal } = (this.#leave = new AbortController());
    this.#current = name;
    this.inspector.hide();
    document.title = `${entry.title} · Farfield`;
    for (const [other, tab] of this.#tabs) tab.ariaCurrent = other === name ? "page" : null;
    for (const [other, view] of this.#views) view.element.hidden = other !== name;
    this.run(async () => {
      let view = this.#views.get(name);
      if (!view) {
        this.#views.set(name, (view = entry.make(this)));
        this.#stage.prepend(view.element);
      }
      view.element.hidden = this.#current !== name;
      if (!signal.aborted) await view.show(new URLSearchParams(query), signal);
    });
  }
}

/** A number from the address, which people type and cut short. */
export function numberParam(params: URLSearchParams, name: string): number | undefined {
  const text = params.get(name);
  if (!text) return undefined;
  if (!Number.isFinite(Number(text))) throw new Error(`The address's ${name} is not a number`);
  return Number(text);
}

/** Undoes something when a screen's address is left. */
export function until(signal: AbortSignal, ...undo: (() => void)[]): void {
  for (const step of undo) {
    if (signal.aborted) step();
    else signal.addEventListener("abort", step, { once: true });
  }
}
