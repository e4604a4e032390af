// A planet's map, wrapped round a lit ball.

const SIDE = 96;
const LIGHT = [-0.55, -0.4, 0.73] as const;

function penFor(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
}

/** `map` is a surface's picture at zoom 0, which is clear below the south pole. */
export function globeOf(map: ImageBitmap): OffscreenCanvas {
  const flat = penFor(map.width, map.height);
  flat.drawImage(map, 0, 0);
  const { data } = flat.getImageData(0, 0, map.width, map.height);
  let rows = 0;
  while (data[4 * rows * map.width + 3]) ++rows;

  const ball = new ImageData(SIDE, SIDE);
  for (let i = 0; i < SIDE * SIDE; ++i) {
    const [x, y] = [(2 * (i % SIDE) + 1) / SIDE - 1, (2 * Math.floor(i / SIDE) + 1) / SIDE - 1];
    const z = Math.sqrt(1 - x * x - y * y);
    if (!(z > 0)) continue;
    const [row, column] = [0.5 + Math.asin(y) / Math.PI, 1 + Math.atan2(x, z) / Math.PI];
    const from = 4 * (Math.floor(row * rows) * map.width + Math.floor(column * rows));
    const light = 0.2 + 0.95 * Math.max(x * LIGHT[0] + y * LIGHT[1] + z * LIGHT[2], 0);
    for (const part of [0, 1, 2]) ball.data[4 * i + part] = light * (data[from + part] ?? 0);
    ball.data[4 * i + 3] = 1200 * z;
  }
  const round = penFor(SIDE, SIDE);
  round.putImageData(ball, 0, 0);
  return round.canvas;
}
