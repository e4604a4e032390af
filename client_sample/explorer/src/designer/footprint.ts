// Footprints, as they are drawn.

/** Rows of characters from north to south. A dot or a space is no part of it. */
export type Footprint = string[];
export type Point = [x: number, y: number];

export const LONGEST_SIDE = 64;
export const MARKS: Record<string, { name: string; colour: string }> = {
  "#": { name: "Building", colour: "#c96f5a" },
  "+": { name: "Paving", colour: "#c9c3b4" },
  "=": { name: "Yard", colour: "#7d7f88" },
  "~": { name: "Turf", colour: "#6fbb5c" },
  S: { name: "Stands", colour: "#5f86d0" },
  M: { name: "Stall", colour: "#f0b64e" },
  O: { name: "Tank", colour: "#a9c4cc" },
  C: { name: "Crates", colour: "#a57a48" },
  A: { name: "Rocket", colour: "#f2f2f7" },
  T: { name: "Tree", colour: "#2f8a4c" },
  F: { name: "Fountain", colour: "#58c4ec" },
};

export function tilesOf(footprint: Footprint): Point[] {
  return footprint.flatMap((row, y) =>
    row.split("").flatMap((mark, x): Point[] => (mark === "." || mark === " " ? [] : [[x, y]])),
  );
}

/** The same shape in rows of one length, with dots for its gaps and no margin. */
export function tidied(footprint: Footprint): Footprint {
  const tiles = tilesOf(footprint);
  const left = tiles.reduce((least, [x]) => Math.min(least, x), Infinity);
  const right = tiles.reduce((most, [x]) => Math.max(most, x + 1), 0);
  return footprint
    .slice(tiles[0]?.[1] ?? 0, (tiles.at(-1)?.[1] ?? -1) + 1)
    .map((row) => row.replaceAll(" ", ".").padEnd(right, ".").slice(left, right));
}

/** Where its marker goes: the deepest tile, and of several the nearest to its centre of mass. */
export function visualCentre(footprint: Footprint): Point | undefined {
  const tiles = tilesOf(footprint);
  // A step to a side counts 5 and one to a corner 7. One sweep each way settles every depth.
  const depths = new Map(tiles.map((tile) => [String(tile), Infinity]));
  const depthOf = (tile: Point): number => depths.get(String(tile)) ?? 0;
  for (const way of [1, -1]) {
    for (const [x, y] of way > 0 ? tiles : [...tiles].reverse()) {
      const side = Math.min(depthOf([x - way, y]), depthOf([x, y - way])) + 5;
      const corner = Math.min(depthOf([x - 1, y - way]), depthOf([x + 1, y - way])) + 7;
      depths.set(String([x, y]), Math.min(depthOf([x, y]), side, corner));
    }
  }
  const [sumX, sumY] = tiles.reduce(([a, b], [x, y]) => [a + x, b + y], [0, 0]);
  const miss = ([x, y]: Point): number =>
    (x * tiles.length - sumX) ** 2 + (y * tiles.length - sumY) ** 2;
  return tiles.sort((a, b) => depthOf(b) - depthOf(a) || miss(a) - miss(b))[0];
}
