// From the world to the screen, which has the ship in its middle.

import type { Point, Ship } from "../ship.js";

const PIXELS = { ly: 48, tile: 32 };

export class Camera {
  readonly pen: CanvasRenderingContext2D;
  width = 0;
  height = 0;
  /** Pixels for each light year, or for each tile. */
  scale = PIXELS.ly;
  #ship: Ship | undefined;

  constructor(readonly canvas: HTMLCanvasElement) {
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen) throw new Error("this browser cannot draw on a canvas");
    this.pen = pen;
  }

  get middle(): Point {
    return { x: this.width / 2, y: this.height / 2 };
  }

  fitWindow(): void {
    const { canvas } = this;
    [this.width, this.height] = [innerWidth, innerHeight];
    const [width = 0, height = 0] = [innerWidth, innerHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      [canvas.width, canvas.height] = [width, height];
    this.pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  }

  follow(ship: Ship): void {
    this.#ship = ship;
    this.scale = ship.surface ? PIXELS.tile : PIXELS.ly;
  }

  toScreen(point: Point): Point {
    const { x, y } = this.#ship?.offsetTo(point) ?? point;
    return { x: this.middle.x + x * this.scale, y: this.middle.y + y * this.scale };
  }

  toWorld({ x, y }: Point): Point {
    const { x: east = 0, y: south = 0 } = this.#ship?.at ?? {};
    return {
      x: east + (x - this.middle.x) / this.scale,
      y: south + (y - this.middle.y) / this.scale,
    };
  }

  /** Whether a pixel is on the screen, or within `margin` of it. */
  shows({ x, y }: Point, margin = 0): boolean {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /** Draws with that pixel as the origin. */
  at({ x, y }: Point, draw: (pen: CanvasRenderingContext2D) => void): void {
    this.pen.save();
    this.pen.translate(x, y);
    draw(this.pen);
    this.pen.restore();
  }
}
