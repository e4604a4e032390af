import { h } from "./dom.js";

export interface Label {
  key: string;
  text: string;
  note?: string;
  /** Pixels from the layer's top left. */
  x: number;
  y: number;
  /** How far from its point the text starts. */
  gap?: number;
  colour?: string;
  /** A class in labels.css. */
  style?: string;
  onclick?(): void;
}

/** Names over a picture. Each is drawn only if it is clear of panels and earlier names. */
export class LabelLayer {
  readonly element = h("div", { className: "labels" });
  #shown = new Map<string, HTMLButtonElement>();

  /** Returns those that there was room for. */
  draw(labels: Iterable<Label>, most: number): Label[] {
    const { clientWidth, clientHeight } = this.element;
    const boxes: [left: number, top: number, right: number, bottom: number][] = [];
    const own = this.element.getBoundingClientRect();
    for (const cover of document.querySelectorAll("main :is(.panel, .hints, .radar)")) {
      const { left, top, right, bottom } = cover.getBoundingClientRect();
      boxes.push([left - own.x, top - own.y, right - own.x, bottom - own.y]);
    }
    const placed: Label[] = [];
    const shown = new Map<string, HTMLButtonElement>();
    for (const label of labels) {
      if (placed.length >= most) break;
      const { x, y, key, text, note = "", gap = 8 } = label;
      const right = x + gap + 7 * Math.min(Math.max(text.length, note.length, 10), 34);
      // What is picked keeps its mark, even if a panel covers the end of its name.
      const needed = label.style === "picked" ? x + gap : right;
      const bottom = y + (note ? 26 : 13);
      if (shown.has(key) || !(x > 0 && y > 10 && needed < clientWidth && y < clientHeight))
        continue;
      if (
        boxes.some((box) => x - 8 < box[2] && needed > box[0] && y - 13 < box[3] && bottom > box[1])
      ) {
        continue;
      }
      boxes.push([x - 8, y - 13, right, bottom]);
      placed.push(label);
      shown.set(key, this.#place(label));
    }
    for (const [key, element] of this.#shown) if (!shown.has(key)) element.remove();
    this.#shown = shown;
    return placed;
  }

  #place(label: Label): HTMLButtonElement {
    const element =
      this.#shown.get(label.key) ??
      this.element.appendChild(h("button", { type: "button" }, h("span"), h("small")));
    [label.text, label.note ?? ""].forEach((text, i) => {
      const part = element.children[i];
      if (part && part.textContent !== text) part.textContent = text;
    });
    element.className = `label ${label.style ?? ""}`;
    element.disabled = !label.onclick;
    element.onclick = () => label.onclick?.();
    element.style.color = label.colour ?? "";
    element.style.setProperty("--gap", `${label.gap ?? 8}px`);
    element.style.translate = `${label.x.toFixed(1)}px ${label.y.toFixed(1)}px`;
    return element;
  }
}
