import type { App } from "../app.js";

const ZOOM = 4;
const TILES_PER_PIXEL = 2 ** (6 - ZOOM);

export function pictureUrl(app: App, planet: string, z: number, x: number, y: number): string {
  return app.url(`v1/surfaces/${encodeURIComponent(planet)}/${z}/${x}/${y}.png`);
}

/** A whole planet as one picture, to wrap round a globe. */
export async function globeMap(app: App, planet: string): Promise<HTMLCanvasElement> {
  const surface = await app.client.surface({ planet });
  const [width, height] = [surface.width / TILES_PER_PIXEL, surface.height / TILES_PER_PIXEL];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const draw = async (x: number, y: number): Promise<void> => {
    const response = await app.fetch(pictureUrl(app, planet, ZOOM, x, y));
    canvas
      .getContext("2d")
      ?.drawImage(await createImageBitmap(await response.blob()), 256 * x, 256 * y);
  };
  const pictures: Promise<void>[] = [];
  for (let y = 0; 256 * y < height; ++y) {
    for (let x = 0; 256 * x < width; ++x) pictures.push(draw(x, y));
  }
  await Promise.all(pictures);
  return canvas;
}
