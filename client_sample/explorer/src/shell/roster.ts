import type { SeenEntity } from "@farfield/client";

import type { Neighbour } from "../company/company.js";
import { distanceText, nameOf } from "../company/names.js";
import type { Explorer } from "../explorer.js";
import { button, caption, checkbox, fill, h, icon, swatch } from "../ui/dom.js";
import { sentence } from "../ui/format.js";
import { ownerColour } from "../ui/owners.js";
import { menu } from "./menu.js";

const MAX_ROWS = 8;
const REFRESH_MS = 400;

function write(element: Element | null, text: string): void {
  if (element && element.textContent !== text) element.textContent = text;
}

/** The list of who is near, and the switch for being seen. Choosing a row follows that player. */
export class Roster {
  readonly #sign = h("span", { className: "sign" });
  readonly #count = h("span");
  readonly #summary = h("summary", {}, this.#sign, this.#count);
  readonly #list = h("div", { className: "list" });
  readonly #note = h("p", { className: "note" });
  readonly #refusal = h("p", { className: "warning" });
  readonly #seen = checkbox("Others can see me", true, () => {
    this.app.company.seen = this.#seen.input.checked;
    this.#refresh();
  });
  readonly element = menu(
    "roster",
    this.#summary,
    caption("Who is near"),
    this.#list,
    this.#note,
    this.#seen.element,
    this.#refusal,
  );
  #rows = new Map<SeenEntity, HTMLButtonElement>();

  constructor(private readonly app: Explorer) {
    const refresh = (): void => this.#refresh();
    this.element.ontoggle = refresh;
    app.client.on("connected", refresh);
    setInterval(refresh, REFRESH_MS);
    refresh();
  }

  #refresh(): void {
    const { app } = this;
    const { seen, refusal } = app.company;
    const near = app.company.near();
    this.element.hidden = !app.may("watch") && !app.may("publish");
    this.#seen.element.hidden = !app.may("publish");
    this.#seen.input.checked = seen;
    write(this.#refusal, refusal && sentence(refusal));
    this.#showSummary(near.length, seen || !app.may("publish"), refusal !== "");
    if (this.element.open) this.#showRows(near);
  }

  #showSummary(count: number, seen: boolean, refused: boolean): void {
    const title = `${count} near${seen ? "" : ", and you are unseen"}`;
    this.#summary.classList.toggle("warning", refused);
    if (this.#summary.title === title) return;
    this.#summary.title = this.#summary.ariaLabel = title;
    fill(this.#sign, icon(seen ? "company" : "unseen"));
    write(this.#count, String(count));
  }

  #showRows(near: Neighbour[]): void {
    const { company } = this.app;
    const anchor = company.stand?.anchor;
    // Rows keep their places while the player is about to choose one.
    const held = this.#rows.size > 0 && this.#list.matches(":hover, :has(:focus-visible)");
    const followed = near.filter(({ entity }) => company.following.is(entity));
    const wanted = [...followed, ...near].map(({ entity }) => entity);
    const kept = held ? [...this.#rows.keys()].filter((entity) => wanted.includes(entity)) : [];
    this.#arrange([...new Set([...kept, ...wanted])].slice(0, MAX_ROWS));
    for (const { entity, distance } of near) {
      const row = this.#rows.get(entity);
      if (!row || !anchor) continue;
      const follows = company.following.is(entity);
      row.ariaPressed = String(follows);
      row.title = follows ? "Stop following" : "Follow";
      write(row.lastElementChild, follows ? "Following" : distanceText(distance, anchor));
    }
    const more = near.length - this.#rows.size;
    const nobody = anchor ? "Nobody is near." : "Players meet in Flight, System and Surface.";
    const alone = near.length === 0 && this.app.may("watch") ? nobody : "";
    write(this.#note, more > 0 ? `and ${more} more` : alone);
  }

  #arrange(entities: SeenEntity[]): void {
    const rows = new Map(entities.map((each) => [each, this.#rows.get(each) ?? this.#rowOf(each)]));
    for (const [entity, row] of this.#rows) if (!rows.has(entity)) row.remove();
    [...rows.values()].forEach((row, i) => {
      const there = this.#list.children.item(i);
      if (there !== row) this.#list.insertBefore(row, there);
    });
    this.#rows = rows;
  }

  #rowOf(entity: SeenEntity): HTMLButtonElement {
    const row = button("", () => {
      this.app.company.following.toggle(entity);
      this.#refresh();
    });
    row.append(swatch(ownerColour(entity.player)), h("span", {}, nameOf(entity)), h("small"));
    return row;
  }
}
