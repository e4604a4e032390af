import type { Access } from "@farfield/client";

import type { Lot } from "../edits/change.js";
import { checkbox, Choice, field, fill, h } from "../ui/dom.js";
import { clamp } from "../ui/format.js";
import { ownerName, selvesOf } from "../ui/owners.js";

const MAX_SIDE_TILES = 512;
// Clockwise.
const FACINGS = { north: "North", east: "East", south: "South", west: "West" };
// A game has its own kinds, and any word will do.
const SUGGESTED_KINDS = ["base", "depot", "factory", "habitat", "mine", "tower"];

export type Shape = Omit<Lot, "x" | "y">;

function sideInput(ariaLabel: string, tiles: number, oninput: () => void): HTMLInputElement {
  const range = { min: "1", max: String(MAX_SIDE_TILES), value: String(tiles) };
  const input = h("input", { type: "number", ariaLabel, oninput, ...range });
  input.onchange = () => (input.value = String(tilesIn(input)));
  return input;
}

function tilesIn({ valueAsNumber }: HTMLInputElement): number {
  return clamp(Math.round(valueAsNumber) || 1, 1, MAX_SIDE_TILES);
}

/** What is to be built. */
export class BuildForm {
  readonly #kinds = h("datalist", { id: "kinds" });
  readonly #kind = h("input", { maxLength: 64, autocapitalize: "off", spellcheck: false });
  readonly #name = h("input", { maxLength: 128, placeholder: "Optional" });
  readonly #width = sideInput("Width", 4, () => this.onchange());
  readonly #height = sideInput("Height", 3, () => this.onchange());
  readonly #owner = h("select");
  readonly #ownerField = field("Owner", this.#owner);
  readonly #facing = new Choice<string>("Facing", FACINGS, "south", () => this.onchange());
  readonly #claim = checkbox("A claim, which takes no room", false, () => this.onchange());
  readonly element = h(
    "div",
    { className: "stack blueprint" },
    field("Kind", this.#kind, this.#kinds),
    field("Name", this.#name),
    this.#ownerField,
    h("div", { className: "field" }, h("span", {}, "Size"), this.#width, "×", this.#height),
    h("div", { className: "field" }, h("span", {}, "Facing"), this.#facing.element),
    this.#claim.element,
  );

  /** `onchange` hears of each change of the shape. */
  constructor(
    access: Access | undefined,
    private readonly onchange: () => void,
  ) {
    const kinds = access?.kinds?.words ?? SUGGESTED_KINDS;
    fill(this.#kinds, ...kinds.map((value) => h("option", { value })));
    this.#kind.setAttribute("list", this.#kinds.id);
    this.#kind.placeholder = kinds[0] ?? "base";
    const option = (value: string): HTMLElement =>
      h("option", { value }, value === access?.player ? "You" : ownerName(value));
    fill(this.#owner, ...selvesOf(access).map(option));
    this.#ownerField.hidden = this.#owner.length < 2;
  }

  get shape(): Shape {
    return {
      width: tilesIn(this.#width),
      height: tilesIn(this.#height),
      facing: this.#facing.value,
      takesNoRoom: this.#claim.input.checked,
    };
  }

  set shape({ width, height, facing }: Shape) {
    [this.#width.value, this.#height.value] = [String(width), String(height)];
    this.#facing.value = facing;
  }

  /** The fields of a Create. The name is for one building only, so this clears it. */
  takeRecipe(): { kind: string; name: string; owner: string } {
    const name = this.#name.value.trim();
    this.#name.value = "";
    const kind = this.#kind.value.trim() || this.#kind.placeholder;
    return { kind, name, owner: this.#owner.value };
  }
}

/** A quarter turn clockwise. */
export function turned(shape: Shape): Shape {
  const facings = Object.keys(FACINGS);
  const facing = facings[(facings.indexOf(shape.facing) + 1) % facings.length] ?? "south";
  return { ...shape, width: shape.height, height: shape.width, facing };
}
