import type { Client, Init, ListQuerySchema, WorldObject } from "@farfield/client";

import { fill, h, iconButton } from "./dom.js";
import { words } from "./format.js";
import { Latest } from "./lifetime.js";

type Query = Init<typeof ListQuerySchema>;

interface Options {
  size: number;
  /** What is said beside an object's name. */
  noteOf(object: WorldObject): string;
  choose(object: WorldObject): void;
  /** A page has come, with so many objects. */
  onpage(length: number): void;
}

interface Services {
  readonly client: Client;
  run(work: () => Promise<unknown> | undefined): void;
}

export function nameOrKind({ name, kind }: { name: string; kind: string }): string {
  return name || words(kind);
}

/** A list of objects from the server, a page at a time. */
export class ObjectPages {
  readonly #list = h("div", { className: "list" });
  readonly #back = iconButton("left", "Previous page", () => this.#turn(this.#starts.slice(0, -1)));
  readonly #on = iconButton("right", "Next page", () => {
    if (this.#next) this.#turn([...this.#starts, this.#next]);
  });
  readonly #range = h("span", { role: "status" });
  readonly #pager = h("div", { className: "pager" }, this.#back, this.#range, this.#on);
  readonly element = h("div", { className: "stack", hidden: true }, this.#list, this.#pager);
  readonly #fetching = new Latest();
  #query: Query | undefined;
  // The `after` of each page up to the one that is wanted.
  #starts = [""];
  #next = "";
  #objects: WorldObject[] = [];
  #listed = "";

  constructor(
    private readonly app: Services,
    private readonly options: Options,
  ) {}

  /** Starts at the first page. With no query it shows nothing. */
  ask(query: Query | undefined): void {
    this.#query = query;
    this.#fetching.stop();
    this.element.hidden = true;
    this.#turn([""]);
  }

  async refresh(): Promise<void> {
    if (!this.#query) return;
    const signal = this.#fetching.next();
    const query = { ...this.#query, count: this.options.size, after: this.#starts.at(-1) ?? "" };
    const { objects, next } = await this.app.client.objects(query, { signal });
    signal.throwIfAborted();
    if (objects.length === 0 && this.#starts.length > 1) {
      this.#turn(this.#starts.slice(0, -1));
      return;
    }
    [this.#objects, this.#next] = [objects, next];
    this.#show();
    this.options.onpage(objects.length);
  }

  #turn(starts: string[]): void {
    if (starts.length === 0) return;
    [this.#starts, this.#next] = [starts, ""];
    if (this.#query) this.app.run(() => this.refresh());
  }

  #show(): void {
    const { options } = this;
    const before = (this.#starts.length - 1) * options.size;
    this.element.hidden = this.#objects.length === 0;
    this.#pager.hidden = before === 0 && !this.#next;
    this.#range.textContent = `${before + 1} to ${before + this.#objects.length}`;
    // A disabled button would drop the keyboard's focus.
    this.#back.ariaDisabled = String(before === 0);
    this.#on.ariaDisabled = String(!this.#next);
    const rows = this.#objects.map((each) => [each.id, nameOrKind(each), options.noteOf(each)]);
    // A button that is made anew while it is being pressed loses the press.
    if (JSON.stringify(rows) === this.#listed) return;
    this.#listed = JSON.stringify(rows);
    fill(this.#list, ...rows.map(([, name, note], index) => this.#row(index, name, note)));
  }

  #row(index: number, name?: string, note?: string): HTMLElement {
    const onclick = (): void => {
      const object = this.#objects[index];
      if (object) this.options.choose(object);
    };
    return h("button", { type: "button", onclick }, h("span", {}, name), h("small", {}, note));
  }
}
