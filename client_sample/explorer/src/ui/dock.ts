import { button, h, iconButton } from "./dom.js";

type Pane = "tools" | "details" | "none";

/**
 * On a small screen the panels take turns in one place beside the picture, and these tabs choose
 * between them. On a large one there are no tabs, and the choice has no effect.
 */
export class Dock {
  readonly #tabs = {
    tools: button("Controls", () => this.show("tools")),
    details: button("Details", () => this.show("details")),
  };
  readonly #fold = iconButton("fold", "Hide the panel", () =>
    this.show(this.#pane === "none" ? "tools" : "none"),
  );
  readonly element = h(
    "div",
    { className: "dock", role: "group", ariaLabel: "Panels" },
    this.#tabs.tools,
    this.#tabs.details,
    this.#fold,
  );
  #pane: Pane = "tools";
  #beforeDetails: Pane = "tools";

  constructor(private readonly stage: HTMLElement) {
    this.withdrawDetails();
  }

  show(pane: Pane): void {
    const focused = document.activeElement;
    if (this.#pane !== "details") this.#beforeDetails = this.#pane;
    this.stage.dataset.dock = this.#pane = pane;
    for (const [name, tab] of Object.entries(this.#tabs)) tab.ariaPressed = String(name === pane);
    this.#fold.title = this.#fold.ariaLabel = `${pane === "none" ? "Show" : "Hide"} the panel`;
    if (pane !== "none" && focused?.getClientRects().length === 0) this.#tabs[pane].focus();
  }

  offerDetails(reveal: boolean): void {
    this.#tabs.details.hidden = false;
    if (reveal) this.show("details");
  }

  withdrawDetails(): void {
    this.#tabs.details.hidden = true;
    this.show(this.#pane === "details" ? this.#beforeDetails : this.#pane);
  }
}
