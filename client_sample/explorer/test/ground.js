// What tests of the Surface screen share.

import { middle, rig, settled } from "./browser.js";

export const TILE_PIXELS = 16;

/** A world, with the address of its landing place at 16 pixels to a tile. */
export async function landed(t, ...flags) {
  const { server, visit, spawn } = await rig(t, ...flags);
  const { landing } = await server.get("v1/surfaces/spawn");
  /** The edited tiles near a place, as "east,south ground", counted from it. */
  const painted = async ({ x, y } = landing) => {
    const box = `x=${x - 20}&y=${y - 20}&width=40&height=40`;
    const { edited = [], palettes, grounds } = await server.get(`v1/surfaces/spawn/tiles?${box}`);
    return edited.map(
      ({ index = 0 }) =>
        `${(index % 40) - 20},${Math.floor(index / 40) - 20} ${palettes.grounds[grounds[index]]}`,
    );
  };
  const hash = `#surface?x=${landing.x}&y=${landing.y}&zoom=10`;
  return { server, visit, spawn, landing, painted, hash };
}

export async function chooseBrush(page, paint, size = "1 tile") {
  await page.getByRole("button", { name: "Paint tiles" }).click();
  await page.getByLabel("Paint with").selectOption(paint);
  await page.getByRole("button", { name: size }).click();
}

/** The pixel of a tile, counted from the landing place. */
export async function tileAt(page, east, south) {
  const [x, y] = await middle(page);
  return [x + (east + 0.5) * TILE_PIXELS, y + (south + 0.5) * TILE_PIXELS];
}

export function pictures(page) {
  return page
    .locator("canvas.leaflet-tile")
    .evaluateAll((tiles) => tiles.map((tile) => tile.toDataURL()).join());
}

export async function loadedPictures(page) {
  await page.locator(".leaflet-tile-loaded").first().waitFor();
  await settled(page);
  return pictures(page);
}

/** A world with the address of open country, far from any settlement, at 16 pixels to a tile. */
export async function inTheWilds(t, ...flags) {
  const { server, visit, spawn } = await rig(t, ...flags);
  const [x, y] = [0, 40];
  /** Creates an object whose corner is so far from there. */
  const build = (target, east, south, { site, ...more } = {}) => {
    const at = { planet: "spawn", x: x + east, y: y + south, width: 3, height: 3, ...site };
    return server.edit({ target, create: { kind: "base", site: at, ...more } });
  };
  const standing = async () => (await server.get("v1/objects?planet=spawn")).objects ?? [];
  const hash = `#surface?x=${x}&y=${y}&zoom=10`;
  const signedIn = (...token) => `${hash}&token=${server.token(...token)}`;
  return { server, visit, spawn, build, standing, hash, signedIn };
}
