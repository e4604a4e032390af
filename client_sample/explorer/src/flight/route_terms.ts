import type { WorldInfo } from "@farfield/client";

import type { Given, Params } from "../link/address.js";
import { checkbox, field, fill, h, swatch, type Toggle } from "../ui/dom.js";
import { hasTables } from "../ui/tables.js";

/** What the stars between a route's ends must be, and where they must not be. */
export interface Terms {
  where: string;
  avoidRealms: string[];
  avoidOwners: string[];
}

function listOf(text = ""): string[] {
  return text.split(",").flatMap((part) => part.trim() || []);
}

export function termsParams({ where, avoidRealms, avoidOwners }: Terms): Params {
  return { where, avoid_realms: avoidRealms.join(), avoid_owners: avoidOwners.join() };
}

/** The controls for a route's terms. */
export class TermsForm {
  readonly #where = h("input", { spellcheck: false, placeholder: "spectral_type in (F, G, K)" });
  readonly #owners = h("input", { spellcheck: false, placeholder: "Ada, group:raiders" });
  readonly #realmList = h("div", { className: "stack", role: "group", ariaLabel: "Avoid realms" });
  readonly element = h(
    "details",
    { className: "terms" },
    h("summary", {}, "Stars on the way"),
    h(
      "div",
      { className: "stack" },
      field("Only where", this.#where),
      this.#realmList,
      field("Avoid owners", this.#owners),
    ),
  );
  #realms = new Map<string, Toggle>();

  constructor(private readonly onchange: () => void) {
    this.#where.oninput = this.#owners.oninput = onchange;
  }

  get value(): Terms {
    return {
      where: this.#where.value.trim(),
      avoidRealms: [...this.#realms].filter(([, { input }]) => input.checked).map(([name]) => name),
      avoidOwners: listOf(this.#owners.value),
    };
  }

  /** Offers the world's realms. With no address to read, the terms stay as they are. */
  show(world: WorldInfo, given?: Given): void {
    const avoided = given ? listOf(given.text("avoid_realms")) : this.value.avoidRealms;
    if (given) {
      this.#where.value = given.text("where") ?? "";
      this.#owners.value = given.text("avoid_owners") ?? "";
    }
    // One that the world lacks is kept, so that the server can say so and the player can clear it.
    const colours = new Map(world.realms.map(({ name, colour }) => [name, colour]));
    const names = new Set([...colours.keys(), ...avoided]);
    this.#realms = new Map();
    for (const name of names) {
      const toggle = checkbox(`Avoid ${name}`, avoided.includes(name), this.onchange);
      toggle.element.append(swatch(colours.get(name) ?? ""));
      this.#realms.set(name, toggle);
    }
    fill(this.#realmList, ...[...this.#realms.values()].map(({ element }) => element));
    this.#realmList.hidden = names.size === 0;
    const any = Object.values(termsParams(this.value)).some(Boolean);
    this.element.hidden = !any && !hasTables(world);
    this.element.open ||= any;
  }
}
