import type { Explorer, View } from "../explorer.js";
import { button, checkbox, fill, h, hints, section, swatch, tools } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { type Catalogue, type LandmarkType, newType } from "./catalogue.js";
import { Drafts } from "./drafts.js";
import { FilePanel } from "./file_panel.js";
import { type Footprint, MARKS, tilesOf, visualCentre } from "./footprint.js";
import { ERASER, Grid } from "./grid.js";
import { typeForm } from "./type_form.js";

const STARTER: Catalogue = {
  extend: true,
  types: [
    {
      ...newType("observatory"),
      min: 1,
      prefer: "edge",
      footprints: [
        [
          ".#####......",
          "#######.....",
          "#######.....",
          "#######.....",
          "#######.....",
          ".#####++T~~T",
          ".###++++++++",
          ".###++F+####",
          ".###++++####",
          ".###########",
          ".###########",
        ],
      ],
    },
  ],
};
const HINTS: Parameters<typeof hints>[0] = {
  mouse: [
    ["Drag", "draw"],
    ["Right-drag", "erase"],
    ["Pin", "where the map's marker goes"],
  ],
  touch: [
    ["Drag", "draw"],
    ["Pin", "where the map's marker goes"],
  ],
  keys: [
    ["Arrows", "move"],
    ["Space", "draw, or hold for a line"],
    ["Delete", "erase"],
  ],
};

/** Draws landmark footprints, and loads and saves the catalogue that a server reads. */
export class DesignerView implements View {
  readonly #drafts: Drafts;
  readonly #files: FilePanel;
  #type: LandmarkType | undefined;
  #drawing = 0;

  readonly #grid = new Grid((footprint) => {
    if (this.#type) this.#type.footprints[this.#drawing] = footprint;
    this.#changed();
  });
  readonly #list = h("div", { className: "list" });
  readonly #fields = h("div", { className: "stack" });
  readonly #drawings = h("div", { className: "actions" });
  readonly #marks = h("div", { className: "marks" });
  readonly #settings = h(
    "aside",
    { className: "panel inspector", ariaLabel: "The type's details" },
    section("Draw with", this.#marks),
    section("Footprints", this.#drawings),
    section("Type", this.#fields),
    button("Delete this type", () => this.#deleteType(), "plain"),
  );
  readonly #summary = h("p", { className: "note summary" });
  readonly #extend = checkbox("Keep the built-in types too", false, () => {
    this.#catalogue.extend = this.#extend.input.checked;
    this.#changed();
  });
  readonly element: HTMLElement;

  constructor(private readonly app: Explorer) {
    this.#drafts = new Drafts(STARTER, app.notices, () => this.#files.showDrafts());
    const files = (this.#files = new FilePanel(app, this.#drafts, {
      reopen: () => this.#open(this.#catalogue.types[0], 0),
      open: (type) => this.#choose(type),
    }));
    this.#type = this.#catalogue.types[0];
    const paper = h("div", { className: "paper" }, this.#grid.element, this.#grid.spoken);
    this.element = h(
      "div",
      { className: "view designer" },
      tools(
        h(
          "div",
          { className: "title" },
          h("h1", {}, "Landmark catalogue"),
          h("p", {}, "The sights that cities are given."),
        ),
        section(
          "Types",
          this.#list,
          button("Add a type", () => this.#addType()),
        ),
        section("File", this.#extend.element, ...files.controls),
        files.draftList,
        hints(HINTS),
      ),
      h(
        "div",
        { className: "scene" },
        paper,
        h("div", { className: "foot" }, this.#summary, files.verdict),
      ),
      this.#settings,
    );
  }

  show(): void {
    this.#open(this.#type, this.#drawing);
  }

  get #catalogue(): Catalogue {
    return this.#drafts.current.catalogue;
  }

  #addType(): void {
    const { types } = this.#catalogue;
    let number = types.length + 1;
    while (types.some(({ name }) => name === `landmark ${number}`)) ++number;
    const type = newType(`landmark ${number}`);
    types.push(type);
    this.#choose(type);
  }

  #deleteType(): void {
    const [{ types }, type] = [this.#catalogue, this.#type];
    if (!type || !confirm(`Delete "${type.name}" and its footprints?`)) return;
    types.splice(types.indexOf(type), 1);
    this.#open(types[0], 0);
  }

  #removeFootprint(footprints: Footprint[]): void {
    const drawn = tilesOf(footprints[this.#drawing] ?? []).length > 0;
    if (drawn && !confirm(`Remove footprint ${this.#drawing + 1}?`)) return;
    footprints.splice(this.#drawing, 1);
    this.#open(this.#type, Math.max(this.#drawing - 1, 0));
  }

  #choose(type: LandmarkType): void {
    if (!this.#catalogue.types.includes(type)) return;
    this.#open(type, 0);
    this.app.dock.show("details");
  }

  #open(type: LandmarkType | undefined, drawing: number): void {
    if (type !== this.#type || this.#fields.childElementCount === 0) {
      fill(this.#fields, ...(type ? typeForm(type, () => this.#changed()) : []));
    }
    this.#type = type;
    this.#drawing = drawing;
    this.#extend.input.checked = this.#catalogue.extend;
    this.#settings.hidden = this.#grid.element.hidden = !type;
    // A file may finish loading after the screen is left.
    if (type && !this.element.hidden) this.app.dock.offerDetails(false);
    else if (!this.element.hidden) this.app.dock.withdrawDetails();
    this.#grid.show(type?.footprints[drawing] ?? []);
    this.#showMarks();
    this.#changed();
  }

  #showMarks(): void {
    const choices = Object.entries({ ...MARKS, ".": ERASER }).map(([mark, { name, colour }]) => {
      const onclick = (): void => {
        this.#grid.mark = mark;
        this.#showMarks();
      };
      const ariaPressed = String(mark === this.#grid.mark);
      return h("button", { onclick, ariaPressed }, swatch(colour), name);
    });
    fill(this.#marks, ...choices);
  }

  #changed(): void {
    this.#drafts.keep();
    this.#files.show();
    const rows = this.#catalogue.types.map((type) =>
      h(
        "button",
        { onclick: () => this.#choose(type), ariaCurrent: type === this.#type ? "true" : null },
        h("span", {}, type.name || "Unnamed"),
        h("small", {}, type.min === type.max ? String(type.min) : `${type.min} to ${type.max}`),
      ),
    );
    fill(this.#list, ...rows);
    this.#showFootprints(this.#type?.footprints ?? []);
  }

  #showFootprints(footprints: Footprint[]): void {
    const [type, footprint] = [this.#type, footprints[this.#drawing]];
    const tabs = footprints.map((_, i) => {
      const tab = button(
        String(i + 1),
        () => this.#open(type, i),
        i === this.#drawing ? "primary" : "",
      );
      return Object.assign(tab, {
        ariaLabel: `Footprint ${i + 1}`,
        ariaPressed: String(i === this.#drawing),
      });
    });
    fill(
      this.#drawings,
      ...tabs,
      button("Add", () => this.#open(type, footprints.push([]) - 1)),
      footprint && button("Remove", () => this.#removeFootprint(footprints)),
    );
    this.#fields.querySelector(".rectangle")?.toggleAttribute("hidden", footprints.length > 0);
    const marker = footprint && visualCentre(footprint);
    this.#summary.textContent = marker
      ? `${footprint[0]?.length ?? 0} × ${footprint.length}, ${count(tilesOf(footprint).length, "tile")}. The marker is at ${marker.join(", ")}.`
      : type
        ? "Draw a footprint. A type with none is a rectangle of its length and width."
        : "Add a type, or load a catalogue.";
  }
}
