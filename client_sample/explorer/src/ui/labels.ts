import { focusPicture, h } from "./dom.js";

export interface Label {
  key: string;
  text: string;
  note?: string;
  /** Pixels from the layer's top left. */
  x: number;
  y: number;
  /** How far from its point the text starts. */
  gap?: number;
  /** Left of its point it would name something else, so it is left out instead. */
  neverFlipped?: boolean;
  /** It names an area, and lies across its point. */
  centred?: boolean;
  colour?: string;
  /** A class in the style sheet. */
  style?: string;
  onclick?(): void;
}

type Box = [left: number, top: number, right: number, bottom: number];

const COVERS = "main :is(.panel, .hints, .radar, .pad, .zoom, .scale)";

function overlap(a: Box, b: Box): boolean {
  return a[0] < b[2] && a[2] > b[0] && a[1] < b[3] && a[3] > b[1];
}

/** About what a label takes up, with its text to the right of its point or to the left. */
function boxOf({ x, y, text, note = "", gap = 8, centred }: Label, flipped: boolean): Box {
  const width = gap + 10 + 6.6 * Math.min(Math.max(text.length, note.length, 8), 38);
  if (centred) return [x - 0.6 * width, y - 13, x + 0.6 * width, y + 13];
  return [x - (flipped ? width : 8), y - 13, x + (flipped ? 8 : width), y + (note ? 26 : 13)];
}

/** Names over a picture. Each is drawn only if it is clear of panels and earlier names. */
export class LabelLayer {
  readonly element = h("div", { className: "labels" });
  #shown = new Map<string, HTMLButtonElement>();

  /** Returns those that there was room for. */
  draw(labels: Iterable<Label>, most: number): Label[] {
    const { clientWidth, clientHeight } = this.element;
    const taken = this.#covered();
    const isFree = (box: Box): boolean =>
      box[0] >= 0 && box[2] <= clientWidth && !taken.some((other) => overlap(box, other));
    const placed: Label[] = [];
    const shown = new Map<string, HTMLButtonElement>();
    for (const label of labels) {
      if (placed.length >= most) break;
      const { x, y, key } = label;
      if (shown.has(key) || !(y > 10 && y < clientHeight - 10)) continue;
      const sides = label.neverFlipped ? [false] : [false, true];
      const side = sides.find((flipped) => isFree(boxOf(label, flipped)));
      // What is picked keeps its mark, even if its name has to be cut short.
      const kept = label.style === "picked" && isFree([x - 8, y - 8, x + 8, y + 8]);
      if (side === undefined && !kept) continue;
      const flipped = side ?? x > 0.6 * clientWidth;
      taken.push(boxOf(label, flipped));
      placed.push(label);
      shown.set(key, this.#place(label, flipped, flipped ? x : clientWidth - x));
    }
    this.#keepOnly(shown);
    return placed;
  }

  #covered(): Box[] {
    const own = this.element.getBoundingClientRect();
    return [...document.querySelectorAll(COVERS)].map((cover) => {
      const { left, top, right, bottom } = cover.getBoundingClientRect();
      return [left - own.x, top - own.y, right - own.x, bottom - own.y];
    });
  }

  #keepOnly(shown: Map<string, HTMLButtonElement>): void {
    for (const [key, element] of this.#shown) {
      if (shown.has(key)) continue;
      if (element === document.activeElement) focusPicture();
      element.remove();
    }
    this.#shown = shown;
  }

  #place(label: Label, flipped: boolean, roomPixels: number): HTMLButtonElement {
    const element =
      this.#shown.get(label.key) ??
      this.element.appendChild(h("button", { type: "button" }, h("span"), h("small")));
    [label.text, label.note ?? ""].forEach((text, i) => {
      const part = element.children[i];
      if (part && part.textContent !== text) part.textContent = text;
    });
    element.className = `label ${label.style ?? ""}${flipped ? " flipped" : ""}`;
    element.classList.toggle("centred", label.centred === true);
    // A star's name may still be on its way.
    element.hidden = label.text === "" && !label.note;
    element.disabled = !label.onclick;
    element.onclick = (event) => {
      event.stopPropagation();
      label.onclick?.();
    };
    element.style.color = label.colour ?? "";
    element.style.setProperty("--gap", `${label.gap ?? 8}px`);
    element.style.setProperty("--room", `${Math.round(roomPixels)}px`);
    element.style.translate = `${label.x.toFixed(1)}px ${label.y.toFixed(1)}px`;
    return element;
  }
}
