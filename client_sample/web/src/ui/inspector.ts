import type { Property } from "@farfield/client";

import type { App } from "../app.js";
import { button, type Child, fill, form, h, iconButton, swatch } from "./dom.js";

export type Fact = [name: string, value: Child];

/** What objects, bodies and the parts of a city have in common. */
export interface Editable {
  id: string;
  name: string;
  revision: bigint;
  owner: string;
  properties: Record<string, Property>;
}

export interface Card {
  subject: Editable;
  kind: string;
  colour: string;
  /** Those with no value are left out. */
  facts: Fact[];
  actions: Child[];
  /** Called after an edit made here, to show the result. */
  refresh(): Promise<void> | void;
  onclose(): void;
}

function propertyText({ value }: Property): string {
  return value.case === "data" ? `${value.value.length} bytes` : String(value.value ?? "");
}

/** The side panel that gives the facts of one thing, and renames it. */
export class Inspector {
  readonly #heading = h("div", { className: "heading" });
  readonly #body = h("div");
  readonly element = h(
    "aside",
    { className: "panel inspector", hidden: true },
    this.#heading,
    this.#body,
  );
  #card: Card | undefined;
  #renaming = false;

  constructor(private readonly app: App) {}

  show(card: Card): void {
    // News from the server must not wipe a name that is being typed.
    if (card.subject.id !== this.#card?.subject.id) this.#renaming = false;
    this.#card = card;
    this.element.hidden = false;
    if (!this.#renaming) this.#showHeading(card);
    const { owner, properties, id } = card.subject;
    const facts: Fact[] = [
      ...card.facts,
      ["Owner", owner],
      ...Object.entries(properties).map(([key, value]): Fact => [key, propertyText(value)]),
    ];
    const rows = facts.flatMap(([name, value]) =>
      value ? [h("dt", {}, name), h("dd", {}, value)] : [],
    );
    fill(
      this.#body,
      h("dl", {}, ...rows),
      h("code", { title: "Its id" }, id),
      h("div", { className: "actions" }, ...card.actions),
    );
  }

  hide(): void {
    this.#card = undefined;
    this.element.hidden = true;
  }

  #showHeading(card: Card): void {
    this.#renaming = false;
    const close = (): void => {
      this.hide();
      card.onclose();
    };
    const editable = this.app.client.welcome?.access?.requests.includes("edit");
    fill(
      this.#heading,
      h(
        "p",
        {},
        swatch(card.colour),
        h("span", {}, card.kind),
        iconButton("close", "Close", close),
      ),
      h(
        "div",
        { className: "name" },
        h("h2", {}, card.subject.name || "Unnamed"),
        editable && iconButton("pencil", "Rename", () => this.#startRenaming(card)),
      ),
    );
  }

  #startRenaming(card: Card): void {
    this.#renaming = true;
    const { id: target, name: old, revision: expectedRevision } = card.subject;
    const input = h("input", { value: old, required: true, ariaLabel: "New name" });
    const stop = (): void => this.#showHeading(this.#card ?? card);
    const save = async (): Promise<void> => {
      const name = input.value.trim();
      stop();
      const operation = { case: "rename", value: { name } } as const;
      await this.app.edit(
        [{ target, expectedRevision, operation }],
        `Saved: ${old} is now ${name}`,
      );
      if (this.#card?.subject.id === target) await card.refresh();
    };
    input.onkeydown = ({ key }) => {
      if (key === "Escape") stop();
    };
    const controls = [h("button", { className: "primary" }, "Save"), button("Cancel", stop)];
    this.#heading.lastChild?.replaceWith(form(() => this.app.run(save), input, ...controls));
    input.select();
  }
}
