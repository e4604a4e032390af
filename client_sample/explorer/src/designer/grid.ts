import { h, picture } from "../ui/dom.js";
import { clamp } from "../ui/format.js";
import { ARROWS, isPress } from "../ui/map.js";
import {
  type Footprint,
  LONGEST_SIDE,
  MARKS,
  type Point,
  tidied,
  tilesOf,
  visualCentre,
} from "./footprint.js";

const PIXELS = 1280;
export const ERASER = { name: "Eraser", colour: "#141b2c" };

/** The squared paper on which one footprint is drawn. */
export class Grid {
  readonly element = picture(
    h("canvas", { className: "grid", width: PIXELS, height: PIXELS }),
    "Footprint",
  );
  /** Says where the keyboard's cursor is, to those who cannot see it. */
  readonly spoken = h("p", { className: "unseen", role: "status" });
  /** The character that the left button draws. */
  mark = "#";
  #rows: Footprint = [];
  #cursor: Point = [0, 0];
  // The character that a held key draws as the cursor moves.
  #held: string | undefined;

  constructor(private readonly onchange: (footprint: Footprint) => void) {
    const canvas = this.element;
    this.#listenToPointer();
    canvas.onkeydown = (event) => this.#takeKey(event);
    canvas.onkeyup = (event) => {
      if (!(event.key in ARROWS)) this.#lift();
    };
    canvas.onfocus = () => this.#draw();
    canvas.onblur = () => this.#lift();
  }

  /** Puts a footprint in the middle, with room round it. */
  show(footprint: Footprint): void {
    const rows = tidied(footprint);
    const [width, height] = [rows[0]?.length ?? 0, rows.length];
    const roomy = Math.min(Math.max(width + 6, height + 6, 20), LONGEST_SIDE);
    const side = Math.max(roomy, width, height);
    const [left, top] = [(side - width) >> 1, (side - height) >> 1];
    this.#rows = Array.from({ length: side }, (_, y) =>
      (".".repeat(left) + (rows[y - top] ?? "")).padEnd(side, "."),
    );
    this.#cursor = [side >> 1, side >> 1];
    this.#draw();
  }

  #listenToPointer(): void {
    const canvas = this.element;
    let last: Point | undefined;
    const stroke = (event: PointerEvent): void => {
      if (!event.isPrimary || !canvas.hasPointerCapture(event.pointerId)) return;
      const scale = this.#rows.length / canvas.clientWidth;
      const to: Point = [event.offsetX * scale, event.offsetY * scale];
      this.#line(last ?? to, to, event.buttons & 2 ? "." : this.mark);
      last = to;
    };
    canvas.onpointerdown = (event) => {
      if (!event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      last = undefined;
      stroke(event);
    };
    canvas.onpointermove = stroke;
    canvas.onpointerup = () => this.#lift();
    canvas.oncontextmenu = (event) => event.preventDefault();
  }

  #takeKey(event: KeyboardEvent): void {
    const [right, down] = ARROWS[event.key] ?? [0, 0];
    const mark = isPress(event) ? this.mark : ["Delete", "Backspace"].includes(event.key) && ".";
    if (event.ctrlKey || event.metaKey || event.altKey || !(right || down || mark)) return;
    event.preventDefault();
    if (mark) this.#held = mark;
    const inside = (at: number): number => clamp(at, 0, this.#rows.length - 1);
    const [x, y] = (this.#cursor = [
      inside(this.#cursor[0] + right),
      inside(this.#cursor[1] + down),
    ]);
    if (this.#held) this.#line(this.#cursor, this.#cursor, this.#held);
    else this.#draw();
    const what = MARKS[this.#rows[y]?.[x] ?? ""]?.name ?? "Empty";
    this.spoken.textContent = `${what}, column ${x + 1}, row ${y + 1}`;
  }

  /** Ends a stroke. A drawing that has reached the edge gets more paper. */
  #lift(): void {
    this.#held = undefined;
    const [cursor, before] = [this.#cursor, tilesOf(this.#rows)];
    if (before.flat().some((at) => at === 0 || at === this.#rows.length - 1)) {
      this.show(this.#rows);
      const [[oldX, oldY] = cursor, [newX, newY] = cursor] = [before[0], tilesOf(this.#rows)[0]];
      this.#cursor = [cursor[0] + newX - oldX, cursor[1] + newY - oldY];
    }
    this.#draw();
  }

  #line([fromX, fromY]: Point, [toX, toY]: Point, mark: string): void {
    const steps = Math.ceil(2 * Math.hypot(toX - fromX, toY - fromY)) || 1;
    for (let i = 1; i <= steps; ++i) {
      const x = Math.floor(fromX + ((toX - fromX) * i) / steps);
      const y = Math.floor(fromY + ((toY - fromY) * i) / steps);
      const row = this.#rows[y];
      if (row?.[x]) this.#rows[y] = row.slice(0, x) + mark + row.slice(x + 1);
    }
    this.#draw();
    this.onchange(tidied(this.#rows));
  }

  #draw(): void {
    const pen = this.element.getContext("2d");
    if (!pen) return;
    pen.reset();
    pen.scale(PIXELS / this.#rows.length, PIXELS / this.#rows.length);
    this.#rows.forEach((row, y) => {
      row.split("").forEach((mark, x) => {
        pen.fillStyle = mark === "." ? ERASER.colour : (MARKS[mark]?.colour ?? "#f0f");
        pen.beginPath();
        pen.roundRect(x + 0.03, y + 0.03, 0.94, 0.94, 0.1);
        pen.fill();
      });
    });
    if (this.element.matches(":focus-visible")) {
      [pen.strokeStyle, pen.lineWidth] = ["#fff", 0.14];
      pen.strokeRect(...this.#cursor, 1, 1);
    }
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
