import type { Property } from "@farfield/client";

import type { History } from "../edits/history.js";
import type { Outbox } from "../edits/outbox.js";
import { valueOf } from "../edits/property_planner.js";
import { Contents, type ContentsServices } from "./contents.js";
import type { Dock } from "./dock.js";
import { button, fill, focusPicture, form, h, iconButton, swatch } from "./dom.js";
import { type Fact, type Owned, rowsOf } from "./facts.js";
import { PropertyForm } from "./property_form.js";

/** What objects, bodies and the parts of a city have in common. */
export interface Editable extends Owned {
  id: string;
  name: string;
  revision: bigint;
}

export interface Card {
  subject: Editable;
  kind: string;
  colour: string;
  /** Those with no value are left out. */
  facts: Fact[];
  actions: (HTMLElement | false)[];
  onclose(): void;
}

interface Services extends ContentsServices {
  readonly dock: Dock;
  readonly outbox: Outbox;
  readonly history: History;
  mayEdit(operation: string): boolean;
}

/** The side panel that gives the facts of one thing, and edits its name and properties. */
export class Inspector {
  readonly #swatch = swatch("");
  readonly #kind = h("span");
  readonly #name = h("h2");
  readonly #pencil = iconButton("pencil", "Rename", () => this.#startRenaming());
  readonly #nameRow = h("div", { className: "name" }, this.#name, this.#pencil);
  readonly #input = h("input", { required: true, ariaLabel: "New name" });
  readonly #form = form(
    () => this.#rename(),
    this.#input,
    h("button", { className: "primary" }, "Save"),
    button("Cancel", () => this.#stopRenaming()),
  );
  readonly #unsaved = h("p", { className: "unsaved" }, "This name is not saved yet.");
  readonly #actions = h("div", { className: "actions" });
  readonly #facts = h("dl");
  readonly #id = h("code", { title: "Its id" });
  readonly element = h(
    "aside",
    { className: "panel inspector", ariaLabel: "Details", hidden: true, tabIndex: 0 },
    h(
      "div",
      { className: "heading" },
      h(
        "p",
        {},
        this.#swatch,
        this.#kind,
        iconButton("close", "Close", () => this.#close()),
      ),
      this.#nameRow,
      this.#form,
      this.#unsaved,
    ),
    this.#actions,
    this.#facts,
    this.#id,
  );
  readonly #contents: Contents;
  readonly #property: PropertyForm;
  #card: Card | undefined;
  // The subject with a name that is saved, until the screen has news of that.
  #saved: Editable | undefined;
  #actionsKey = "";
  // The subject as the player saw it on starting to type.
  #renaming: Editable | undefined;

  constructor(private readonly app: Services) {
    this.#contents = new Contents(app);
    this.#property = new PropertyForm(app.history);
    this.#facts.after(this.#property.element, this.#contents.element);
    this.#form.hidden = true;
    this.element.onkeydown = ({ key }) => {
      if (key !== "Escape") return;
      if (this.#renaming) this.#stopRenaming();
      else this.#close();
    };
    // A double click on Save ends on whichever action has moved up into its place.
    const spare = (event: MouseEvent): void => {
      if (event.detail > 1) event.stopPropagation();
    };
    this.#actions.addEventListener("click", spare, { capture: true });
    app.outbox.changed.on(() => this.#showName());
    app.outbox.saved.on(({ change }) => {
      const subject = this.#card?.subject;
      if (change.kind === "name" && change.target === subject?.id)
        this.#saved = { ...subject, name: change.to };
      this.#showName();
    });
  }

  /** May be called again with news, which spares a name being typed and a button being pressed. */
  show(card: Card): void {
    const { id, revision } = card.subject;
    const another = id !== this.#card?.subject.id;
    if (another) this.#stopEditing();
    if (another || revision !== this.#saved?.revision) this.#saved = undefined;
    this.#card = card;
    this.element.hidden = false;
    this.app.dock.offerDetails(another);
    if (another) this.element.scrollTop = 0;
    if (another) this.#contents.show(id);
    this.#swatch.style.background = card.colour;
    this.#kind.textContent = card.kind;
    this.#pencil.hidden = !this.app.mayEdit("rename");
    this.#showName();
    fill(
      this.#facts,
      ...rowsOf(card.facts, card.subject, (key, value) => this.#pencilFor(key, value)),
    );
    this.#id.textContent = id;
    const actionsKey = String([id, revision, ...card.actions.map((a) => a && a.textContent)]);
    if (another || actionsKey !== this.#actionsKey) fill(this.#actions, ...card.actions);
    this.#actionsKey = actionsKey;
  }

  hide(): void {
    const focused = this.element.contains(document.activeElement);
    this.#stopEditing();
    this.#card = undefined;
    this.#contents.show();
    this.element.hidden = true;
    if (focused) focusPicture();
    this.app.dock.withdrawDetails();
  }

  #close(): void {
    const card = this.#card;
    this.hide();
    card?.onclose();
  }

  /** With the name that it will have once what waits is saved. */
  get #subject(): Editable | undefined {
    const subject = this.#card && (this.#saved ?? this.#card.subject);
    return (
      subject && { ...subject, name: this.app.outbox.awaited("name", subject.id) ?? subject.name }
    );
  }

  #showName(): void {
    this.#name.textContent = this.#subject?.name || "Unnamed";
    this.#unsaved.hidden = !this.app.outbox.awaited("name", this.#card?.subject.id ?? "");
  }

  #pencilFor(key: string, property: Property): HTMLElement | undefined {
    const [subject, seen] = [this.#subject, valueOf(property)];
    if (!subject || !seen || !this.app.mayEdit("set_properties")) return undefined;
    const editing = { target: subject.id, name: subject.name || subject.id, key, seen };
    return iconButton("pencil", `Change ${key}`, () => this.#property.open(editing));
  }

  #stopEditing(): void {
    this.#stopRenaming();
    this.#property.close();
  }

  #startRenaming(): void {
    this.#renaming = this.#subject;
    this.#input.value = this.#renaming?.name ?? "";
    [this.#nameRow.hidden, this.#form.hidden] = [true, false];
    this.#input.focus();
    this.#input.select();
  }

  #stopRenaming(): void {
    const focused = this.#form.contains(document.activeElement);
    this.#renaming = undefined;
    [this.#nameRow.hidden, this.#form.hidden] = [false, true];
    if (focused) this.#pencil.focus();
  }

  #rename(): void {
    const [seen, to] = [this.#renaming, this.#input.value.trim()];
    this.#stopRenaming();
    if (!seen || !to || to === seen.name) return;
    const old = seen.name || seen.id;
    this.app.history.make({
      kind: "name",
      target: seen.id,
      to,
      seen: { value: seen.name, revision: String(seen.revision) },
      task: `Rename ${old} to ${to}`,
      done: `Saved: ${old} is now ${to}`,
    });
  }
}
