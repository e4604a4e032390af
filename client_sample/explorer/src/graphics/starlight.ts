// How a star looks to the eye. The tables are those of the server's maps and skies.

export type Rgb = [red: number, green: number, blue: number];

// Kelvin, and then a black body's linear red, green and blue. The first two are the explorer's own,
// for brown dwarfs, whose sodium takes the green out of their light.
const COLOURS = [
  [500, 0.5, 0.12, 0.42],
  [1300, 0.85, 0.12, 0.2],
  [2300, 1, 0.32, 0.04],
  [3000, 1, 0.48, 0.15],
  [4000, 1, 0.65, 0.38],
  [5000, 1, 0.79, 0.63],
  [6500, 1, 0.95, 1],
  [8000, 0.77, 0.8, 1],
  [10000, 0.61, 0.69, 1],
  [15000, 0.46, 0.59, 1],
  [40000, 0.33, 0.47, 1],
];
// Kelvin, and then visual minus bolometric magnitude.
const DIMMING = [
  [500, 12],
  [1300, 8.5],
  [2350, 5.8],
  [2810, 4.1],
  [3060, 3.1],
  [3430, 1.9],
  [3850, 1.15],
  [4440, 0.63],
  [5290, 0.2],
  [5770, 0.08],
  [7220, 0],
  [9700, 0.21],
  [15700, 1.34],
  [20600, 2.03],
  [31400, 3],
  [44900, 4.01],
  [100000, 6.5],
];

function between(table: number[][], kelvin: number, column: number): number {
  const above = table.findIndex(([rowKelvin = 0]) => rowKelvin >= kelvin);
  const high = table.at(above) ?? [];
  const low = table[above - 1];
  if (!low) return high[column] ?? 0;
  const share = (kelvin - (low[0] ?? 0)) / ((high[0] ?? 0) - (low[0] ?? 0));
  return (low[column] ?? 0) * (1 - share) + (high[column] ?? 0) * share;
}

export function starColour(kelvin: number): Rgb {
  return [between(COLOURS, kelvin, 1), between(COLOURS, kelvin, 2), between(COLOURS, kelvin, 3)];
}

export function starCss(kelvin: number): string {
  return `rgb(${starColour(kelvin)
    .map((part) => Math.round(255 * part ** 0.6))
    .join(" ")})`;
}

/** Visual, from ten parsecs. */
export function absoluteMagnitude(luminositySolar: number, kelvin: number): number {
  return 4.74 - 2.5 * Math.log10(Math.max(luminositySolar, 1e-12)) + between(DIMMING, kelvin, 1);
}

export function apparentMagnitude(absolute: number, distanceLy: number): number {
  return absolute + 5 * Math.log10(distanceLy / 32.616);
}
