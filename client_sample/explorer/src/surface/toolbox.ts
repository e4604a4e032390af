import type { Explorer } from "../explorer.js";
import { Choice, h } from "../ui/dom.js";
import { Topic } from "../ui/lifetime.js";
import type { FlatMap } from "../ui/map.js";
import { DETAIL_ZOOM, STREET_ZOOM } from "./place_labels.js";

const TOOLS = { look: "Look", paint: "Paint tiles", build: "Build" };
export type Tool = keyof typeof TOOLS;

/** Which tool the player holds. */
export class Toolbox {
  readonly #choice = new Choice<Tool>("Tool", TOOLS, "look", () => this.take(this.tool));
  /** Each tool adds its own controls. */
  readonly element = h("div", { className: "stack", hidden: true }, this.#choice.element);
  /** A tool has been taken, even the same one. */
  readonly taken = new Topic();

  constructor(
    private readonly app: Explorer,
    private readonly flat: FlatMap,
  ) {}

  get tool(): Tool {
    return this.#choice.value;
  }

  /** Whether tiles are large enough to aim at. */
  get closeEnough(): boolean {
    return this.flat.map.getZoom() >= DETAIL_ZOOM;
  }

  take(tool: Tool): void {
    const { map } = this.flat;
    this.#choice.value = tool;
    if (tool !== "look" && map.getZoom() < STREET_ZOOM)
      map.setZoom(STREET_ZOOM, { animate: false });
    this.taken.tell();
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** Puts down the tool, and offers those that the token allows if there is a surface. */
  reset(landed: boolean): void {
    const { app } = this;
    this.#choice.offer("paint", app.mayEdit("set_tiles"));
    this.#choice.offer("build", app.mayEdit("create"));
    this.element.hidden = !landed || !["set_tiles", "create", "move"].some((e) => app.mayEdit(e));
    this.#choice.value = "look";
    this.taken.tell();
  }
}
