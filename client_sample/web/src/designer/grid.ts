import { h } from "../ui/dom.js";
import { type Footprint, LONGEST_SIDE, MARKS, tidied, tilesOf, visualCentre } from "./footprint.js";

const PIXELS = 1280;

/** The squared paper on which one footprint is drawn. */
export class Grid {
  readonly element = h("canvas", {
    className: "grid",
    width: PIXELS,
    height: PIXELS,
    ariaLabel: "Footprint",
  });
  /** The character that the left button draws. */
  mark = "#";
  #rows: Footprint = [];

  constructor(onchange: (footprint: Footprint) => void) {
    const canvas = this.element;
    let last: { x: number; y: number } | undefined;
    const stroke = (event: PointerEvent): void => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      const scale = this.#rows.length / canvas.clientWidth;
      const to = { x: event.offsetX * scale, y: event.offsetY * scale };
      const from = last ?? to;
      const mark = event.buttons & 2 ? "." : this.mark;
      const steps = Math.ceil(2 * Math.hypot(to.x - from.x, to.y - from.y)) || 1;
      for (let i = 1; i <= steps; ++i) {
        this.#set(
          Math.floor(from.x + ((to.x - from.x) * i) / steps),
          Math.floor(from.y + ((to.y - from.y) * i) / steps),
          mark,
        );
      }
      last = to;
      this.#draw();
      onchange(tidied(this.#rows));
    };
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      last = undefined;
      stroke(event);
    };
    canvas.onpointermove = stroke;
    // A drawing that has reached the edge gets more paper.
    canvas.onpointerup = () => {
      const edges = [0, this.#rows.length - 1];
      if (
        tilesOf(this.#rows)
          .flat()
          .some((at) => edges.includes(at))
      )
        this.show(this.#rows);
    };
    canvas.oncontextmenu = (event) => event.preventDefault();
  }

  /** Puts a footprint in the middle, with room round it. */
  show(footprint: Footprint): void {
    const rows = tidied(footprint);
    const [width, height] = [rows[0]?.length ?? 0, rows.length];
    const side = Math.max(
      Math.min(Math.max(width + 6, height + 6, 20), LONGEST_SIDE),
      width,
      height,
    );
    const [left, top] = [(side - width) >> 1, (side - height) >> 1];
    this.#rows = Array.from({ length: side }, (_, y) =>
      (".".repeat(left) + (rows[y - top] ?? "")).padEnd(side, "."),
    );
    this.#draw();
  }

  #set(x: number, y: number, mark: string): void {
    const row = this.#rows[y];
    if (row?.[x]) this.#rows[y] = row.slice(0, x) + mark + row.slice(x + 1);
  }

  #draw(): void {
    const pen = this.element.getContext("2d");
    if (!pen) return;
    pen.reset();
    pen.scale(PIXELS / this.#rows.length, PIXELS / this.#rows.length);
    this.#rows.forEach((row, y) => {
      row.split("").forEach((mark, x) => {
        pen.fillStyle = mark === "." ? "#141b2c" : (MARKS[mark]?.colour ?? "#f0f");
        pen.beginPath();
        pen.roundRect(x + 0.03, y + 0.03, 0.94, 0.94, 0.1);
        pen.fill();
      });
    });
    const centre = visualCentre(this.#rows);
    if (!centre) return;
    pen.translate(centre[0] + 0.5, centre[1] + 0.5);
    const pin = new Path2D(
      "M0 0C-.2 -.35 -.45 -.55 -.45 -.85a.45 .45 0 1 1 .9 0C.45 -.55 .2 -.35 0 0zM.16 -.85a.16 .16 0 1 0 0 .001z",
    );
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = ["#3d8bff", "#fff", 0.08];
    pen.fill(pin, "evenodd");
    pen.stroke(pin);
  }
}
