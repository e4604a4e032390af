import type { Run } from "../edits/change.js";

interface Point {
  lng: number;
  lat: number;
}

export function wrapped(x: number, width: number): number {
  return ((x % width) + width) % width;
}

/** The copy of a column that is nearest `middle`, as the map repeats. */
export function nearestCopy(x: number, width: number, middle: number): number {
  return x + width * Math.round((middle - x) / width);
}

/** The tiles that a square brush has passed over. */
export class Trace {
  // The columns in each row, inside the map.
  readonly #rows = new Map<number, Set<number>>();
  #last: Point;

  constructor(
    private readonly map: { width: number; height: number },
    private readonly size: number,
    start: Point,
  ) {
    this.#last = start;
    this.extend(start);
  }

  extend(to: Point): void {
    const from = this.#last;
    const [dx, dy] = [to.lng - from.lng, to.lat - from.lat];
    const steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy), 1));
    for (let i = 1; i <= steps; ++i) {
      this.#dab(Math.floor(from.lng + (dx * i) / steps), Math.floor(from.lat + (dy * i) / steps));
    }
    this.#last = to;
  }

  get runs(): Run[] {
    const runs: Run[] = [];
    for (const [y, columns] of this.#rows) {
      for (const x of [...columns].sort((a, b) => a - b)) {
        const last = runs.at(-1);
        if (last?.[1] === y && last[0] + last[2] === x) ++last[2];
        else runs.push([x, y, 1]);
      }
    }
    return runs;
  }

  #dab(x: number, y: number): void {
    const reach = this.size >> 1;
    for (let row = Math.max(y - reach, 0); row <= Math.min(y + reach, this.map.height - 1); ++row) {
      const columns = this.#rows.get(row) ?? new Set();
      this.#rows.set(row, columns);
      for (let i = -reach; i <= reach; ++i) columns.add(wrapped(x + i, this.map.width));
    }
  }
}
