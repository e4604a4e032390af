import type { App, View } from "../app.js";
import { button, checkbox, field, fill, h, hints, section, swatch } from "../ui/dom.js";
import { count, words } from "../ui/format.js";
import {
  type Catalogue,
  faultsOf,
  type LandmarkType,
  newType,
  PREFERENCES,
  readCatalogue,
  writeCatalogue,
} from "./catalogue.js";
import { MARKS, tilesOf, visualCentre } from "./footprint.js";
import { Grid } from "./grid.js";

const DRAFT_KEY = "farfield.catalogue";
const MAX_FILE_BYTES = 4 << 20;
const REPLACE = "Replace the catalogue here, which has not been saved?";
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

/** Draws landmark footprints, and loads and saves the catalogue that a server reads. */
export class DesignerView implements View {
  #catalogue =
    (JSON.parse(localStorage.getItem(DRAFT_KEY) ?? "null") as Catalogue | null) ?? STARTER;
  #type: LandmarkType | undefined = this.#catalogue.types[0];
  #drawing = 0;
  #savedText = writeCatalogue(STARTER);
  #fileName = "landmarks.toml";

  readonly #grid = new Grid((footprint) => {
    if (this.#type) this.#type.footprints[this.#drawing] = footprint;
    this.#changed();
  });
  readonly #list = h("div", { className: "list" });
  readonly #settings = h("aside", { className: "panel inspector" });
  readonly #drawings = h("div", { className: "actions" });
  readonly #marks = h("div", { className: "marks" });
  readonly #summary = h("p", { className: "note summary" });
  readonly #faults = h("div", { className: "faults", role: "status" });
  readonly #file = h("input", { type: "file", accept: ".toml,text/plain", hidden: true });
  readonly #extend = checkbox("Keep the built-in types too", this.#catalogue.extend, () => {
    this.#catalogue.extend = this.#extend.input.checked;
    this.#changed();
  });
  readonly element = h(
    "div",
    { className: "view designer" },
    h("div", { className: "paper" }, this.#grid.element, this.#summary),
    h(
      "div",
      { className: "panel tools" },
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
      section(
        "File",
        this.#extend.element,
        h(
          "div",
          { className: "actions" },
          button("Load", () => this.#file.click()),
          button("Save", () => this.#save(), "primary"),
        ),
        button("Start from this world's", () => this.app.run(() => this.#loadWorld())),
        this.#faults,
        h("p", { className: "note" }, "Name the file as surface.landmarks in a world's settings."),
        this.#file,
      ),
    ),
    this.#settings,
    hints(["Drag", "draw"], ["Right-drag", "erase"], ["Pin", "where the map's marker goes"]),
  );

  constructor(private readonly app: App) {
    this.#file.onchange = () => app.run(() => this.#load());
  }

  show(): void {
    this.#open(this.#type, this.#drawing);
  }

  async #load(): Promise<void> {
    const file = this.#file.files?.[0];
    this.#file.value = "";
    if (!file) return;
    if (this.#unsaved && !confirm(REPLACE)) return;
    if (file.size > MAX_FILE_BYTES) throw new Error(`The file ${file.name} is larger than 4 MiB.`);
    try {
      this.#catalogue = readCatalogue(
        new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()),
      );
    } catch (error) {
      throw new Error(`Could not load ${file.name}: ${(error as Error).message}`);
    }
    this.#fileName = file.name;
    this.#loaded(file.name);
  }

  async #loadWorld(): Promise<void> {
    const { app } = this;
    if (this.#unsaved && !confirm(REPLACE)) return;
    const response = await app.fetch(
      app.url(`v1/surfaces/${app.trail.planet ?? "spawn"}/catalogue`),
    );
    this.#catalogue = readCatalogue(((await response.json()) as { toml: string }).toml);
    this.#loaded("this world");
  }

  get #unsaved(): boolean {
    return writeCatalogue(this.#catalogue) !== this.#savedText;
  }

  #loaded(source: string): void {
    this.#savedText = writeCatalogue(this.#catalogue);
    this.#extend.input.checked = this.#catalogue.extend;
    this.#open(this.#catalogue.types[0], 0);
    this.app.notices.tell(`Loaded ${count(this.#catalogue.types.length, "type")} from ${source}`);
  }

  #save(): void {
    const [fault] = faultsOf(this.#catalogue);
    if (fault) {
      this.app.notices.fail(`Not saved, as a server would refuse it: ${fault}`);
      return;
    }
    this.#savedText = writeCatalogue(this.#catalogue);
    const href = URL.createObjectURL(new Blob([this.#savedText], { type: "application/toml" }));
    h("a", { href, download: this.#fileName }).click();
    URL.revokeObjectURL(href);
  }

  #addType(): void {
    const { types } = this.#catalogue;
    let number = types.length + 1;
    while (types.some(({ name }) => name === `landmark ${number}`)) ++number;
    types.push(newType(`landmark ${number}`));
    this.#open(types.at(-1), 0);
  }

  #open(type: LandmarkType | undefined, drawing: number): void {
    this.#type = type;
    this.#drawing = drawing;
    this.#settings.hidden = this.#grid.element.hidden = !type;
    this.#grid.show(type?.footprints[drawing] ?? []);
    if (type) this.#showSettings(type);
    this.#showMarks();
    this.#changed();
  }

  #showSettings(type: LandmarkType): void {
    const bound = <Control extends HTMLInputElement | HTMLSelectElement>(
      control: Control,
      store: (control: Control) => unknown,
    ): Control => {
      control.oninput = () => {
        store(control);
        this.#changed();
      };
      return control;
    };
    const number = (label: string, key: "min" | "max" | "length" | "width"): HTMLElement =>
      field(
        label,
        bound(
          h("input", { type: "number", min: "0", value: String(type[key]) }),
          (input) => (type[key] = Number(input.value)),
        ),
      );
    const places = PREFERENCES.map((value) =>
      h("option", { value, selected: value === type.prefer }, words(value)),
    );
    const rotate = checkbox("May be rotated", type.rotate, () => undefined);
    bound(rotate.input, (input) => (type.rotate = input.checked));
    const remove = (): void => {
      const { types } = this.#catalogue;
      if (!confirm(`Delete "${type.name}" and its footprints?`)) return;
      types.splice(types.indexOf(type), 1);
      this.#open(types[0], 0);
    };
    fill(
      this.#settings,
      field(
        "Name",
        bound(h("input", { value: type.name }), (input) => (type.name = input.value.trim())),
      ),
      h("div", { className: "pair" }, number("At least", "min"), number("At most", "max")),
      field(
        "Prefers",
        bound(h("select", {}, ...places), (select) => (type.prefer = select.value)),
      ),
      rotate.element,
      h(
        "div",
        { className: "pair rectangle" },
        number("Length", "length"),
        number("Width", "width"),
      ),
      h("h3", {}, "Footprints"),
      this.#drawings,
      h("h3", {}, "Draw with"),
      this.#marks,
      button("Delete this type", remove, "plain"),
    );
  }

  #showMarks(): void {
    const marks = Object.entries({ ...MARKS, ".": { name: "Eraser", colour: "#141b2c" } });
    const choices = marks.map(([mark, { name, colour }]) => {
      const onclick = (): void => {
        this.#grid.mark = mark;
        this.#showMarks();
      };
      return h(
        "button",
        { onclick, ariaPressed: String(mark === this.#grid.mark) },
        swatch(colour),
        name,
      );
    });
    fill(this.#marks, ...choices);
  }

  #changed(): void {
    const current = this.#type;
    localStorage.setItem(DRAFT_KEY, JSON.stringify(this.#catalogue));
    const rows = this.#catalogue.types.map((type) =>
      h(
        "button",
        { onclick: () => this.#open(type, 0), ariaCurrent: type === current ? "true" : null },
        h("span", {}, type.name || "Unnamed"),
        h("small", {}, type.min === type.max ? String(type.min) : `${type.min} to ${type.max}`),
      ),
    );
    fill(this.#list, ...rows);
    fill(
      this.#faults,
      ...faultsOf(this.#catalogue)
        .slice(0, 5)
        .map((fault) => h("p", {}, fault)),
    );
    const footprints = current?.footprints ?? [];
    const footprint = footprints[this.#drawing];
    const tabs = footprints.map((_, i) =>
      button(String(i + 1), () => this.#open(current, i), i === this.#drawing ? "primary" : ""),
    );
    const remove = (): void => {
      footprints.splice(this.#drawing, 1);
      this.#open(current, Math.max(this.#drawing - 1, 0));
    };
    fill(
      this.#drawings,
      ...tabs,
      button("Add", () => this.#open(current, footprints.push([]) - 1)),
      footprint && button("Remove", remove),
    );
    this.#settings.querySelector(".rectangle")?.toggleAttribute("hidden", footprints.length > 0);
    const marker = footprint && visualCentre(footprint);
    this.#summary.textContent = marker
      ? `${footprint[0]?.length ?? 0} × ${footprint.length}, ${count(tilesOf(footprint).length, "tile")}. The marker is at ${marker.join(", ")}.`
      : current
        ? "Draw a footprint. A type with none is a rectangle of its length and width."
        : "Add a type, or load a catalogue.";
  }
}
