import type { Explorer } from "../explorer.js";
import { urlOf } from "../link/http.js";

const ZOOM = 4;
const TILES_PER_PIXEL = 2 ** (6 - ZOOM);

export function pictureUrl(
  planet: string,
  z: number,
  x: number,
  y: number,
  layer?: string,
): string {
  return urlOf(`v1/surfaces/${encodeURIComponent(planet)}/${z}/${x}/${y}.png`, { layer });
}

/** A whole planet as one picture, to wrap round a globe. */
export async function globeMap(
  app: Explorer,
  planet: string,
  signal: AbortSignal,
): Promise<HTMLCanvasElement> {
  const surface = await app.client.surface({ planet }, { signal });
  const [width, height] = [surface.width / TILES_PER_PIXEL, surface.height / TILES_PER_PIXEL];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const draw = async (x: number, y: number): Promise<void> => {
    const picture = await app.http.picture(pictureUrl(planet, ZOOM, x, y), signal);
    canvas.getContext("2d")?.drawImage(picture, 256 * x, 256 * y);
  };
  const pictures: Promise<void>[] = [];
  for (let y = 0; 256 * y < height; ++y) {
    for (let x = 0; 256 * x < width; ++x) pictures.push(draw(x, y));
  }
  await Promise.all(pictures);
  return canvas;
}
