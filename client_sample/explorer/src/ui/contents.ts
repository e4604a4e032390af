import type { Client, WorldObject } from "@farfield/client";

import type { EditWatch } from "../link/edit_watch.js";
import { caption, fill, h, iconButton } from "./dom.js";
import { rowsOf } from "./facts.js";
import { words } from "./format.js";
import { Latest } from "./lifetime.js";
import { nameOrKind, ObjectPages } from "./object_pages.js";

const PAGE_SIZE = 6;

export interface ContentsServices {
  readonly client: Client;
  readonly editWatch: EditWatch;
  may(request: string): boolean;
  find(id: string): Promise<WorldObject | undefined>;
  run(work: () => Promise<unknown> | undefined): void;
}

/** Its first counter, such as "ore 40", or else the kind of one that has a name. */
function noteOf({ name, kind, properties }: WorldObject): string {
  const counters = Object.entries(properties).flatMap(([key, { value }]) =>
    value.case === "integer" ? `${key} ${value.value.toLocaleString("en")}` : [],
  );
  return counters.sort()[0] ?? (name && words(kind));
}

/** What a created object holds. Choosing one of those opens it, with its facts and its own contents. */
export class Contents {
  readonly #opened = h("div", { className: "opened" });
  readonly #facts = h("dl");
  readonly #pages: ObjectPages;
  readonly element: HTMLElement;
  readonly #watching = new Latest();
  #container = "";
  // Those that have been opened, outermost first.
  #path: WorldObject[] = [];

  constructor(private readonly app: ContentsServices) {
    this.#pages = new ObjectPages(app, {
      size: PAGE_SIZE,
      noteOf,
      choose: (object) => this.#turnTo([...this.#path, object]),
      onpage: (length) => (this.element.hidden = length + this.#path.length === 0),
    });
    this.element = h(
      "section",
      { className: "contents", role: "group", ariaLabel: "Contents", hidden: true },
      caption("Contents"),
      this.#opened,
      this.#facts,
      this.#pages.element,
    );
  }

  /** Takes the id of anything, or none. */
  show(id = ""): void {
    const signal = this.#watching.next();
    this.#container = /^o[^.]*$/.test(id) && this.app.may("objects") ? id : "";
    this.element.hidden = true;
    this.#open([]);
    if (this.#container) this.app.editWatch.watch(signal, () => this.#refresh());
  }

  // The button that was pressed is about to go.
  #turnTo(path: WorldObject[]): void {
    this.#open(path);
    (this.#opened.querySelector("button") ?? this.element.parentElement)?.focus();
  }

  #open(path: WorldObject[]): void {
    this.#path = path;
    this.#showOpened();
    const inside = path.at(-1)?.id ?? this.#container;
    this.#pages.ask(inside ? { inside } : undefined);
  }

  async #refresh(): Promise<void> {
    const [path, seen] = [this.#path, this.#path.at(-1)];
    const now = seen && (await this.app.find(seen.id));
    if (path !== this.#path) return;
    if (now?.inside !== seen?.inside) {
      this.#open(path.slice(0, -1));
      return;
    }
    if (now && now.revision !== seen.revision) {
      this.#path = [...path.slice(0, -1), now];
      this.#showOpened();
    }
    await this.#pages.refresh();
  }

  #showOpened(): void {
    const object = this.#path.at(-1);
    this.#opened.hidden = this.#facts.hidden = !object;
    fill(
      this.#opened,
      object && iconButton("left", "Back", () => this.#turnTo(this.#path.slice(0, -1))),
      object && h("strong", {}, nameOrKind(object)),
    );
    fill(this.#facts, ...(object ? rowsOf([["Kind", words(object.kind)]], object) : []));
  }
}
