import type { WorldObject } from "@farfield/client";

import type { Explorer } from "../explorer.js";
import { caption, fill, h, icon } from "../ui/dom.js";
import { words } from "../ui/format.js";
import { Latest } from "../ui/lifetime.js";
import { ObjectPages } from "../ui/object_pages.js";
import { ownerName, selvesOf } from "../ui/owners.js";
import { menu } from "./menu.js";

const PAGE_SIZE = 10;

function whereIs({ gone, inside, place, star }: WorldObject): string {
  if (gone) return "destroyed";
  if (inside) return "stored";
  if (place) return "on the ground";
  return star ? "in orbit" : "in space";
}

function noteOf(object: WorldObject): string {
  return words(object.name ? `${object.kind}, ${whereIs(object)}` : whereIs(object));
}

/** What the player owns, and what their groups do. Choosing a thing goes to it. */
export class HoldingsMenu {
  readonly #owner = h("select", { ariaLabel: "Owner", onchange: () => this.#list() });
  readonly #nothing = h("p", { className: "note", hidden: true });
  readonly #pages: ObjectPages;
  readonly element: HTMLDetailsElement;
  readonly #watching = new Latest();

  constructor(private readonly app: Explorer) {
    this.#pages = new ObjectPages(app, {
      size: PAGE_SIZE,
      noteOf,
      choose: (object) => {
        this.element.open = false;
        app.visit(object);
      },
      onpage: (length) => (this.#nothing.hidden = length > 0),
    });
    this.element = menu(
      "holdings",
      h("summary", { title: "What you own" }, icon("holdings"), h("span", {}, "Owned")),
      caption("What you own"),
      this.#owner,
      this.#nothing,
      this.#pages.element,
    );
    this.element.hidden = true;
    this.element.ontoggle = () => this.#list();
    app.client.on("connected", () => this.#offer());
  }

  // A token with other groups loads the page again.
  #offer(): void {
    const access = this.app.client.welcome?.access;
    const selves = selvesOf(access);
    this.element.hidden = selves.length === 0 || !this.app.may("objects");
    if (this.#owner.length > 0) return;
    const option = (value: string): HTMLElement =>
      h("option", { value }, value === access?.player ? "Your own" : ownerName(value));
    fill(this.#owner, ...selves.map(option));
    this.#owner.hidden = selves.length < 2;
  }

  #list(): void {
    const [signal, owner] = [this.#watching.next(), this.#owner.value];
    const own = owner === this.app.client.welcome?.access?.player;
    this.#nothing.hidden = true;
    this.#nothing.textContent = own ? "You own nothing yet." : "This group owns nothing yet.";
    this.#pages.ask(this.element.open ? { owner } : undefined);
    if (this.element.open) this.app.editWatch.watch(signal, () => this.#pages.refresh());
  }
}
