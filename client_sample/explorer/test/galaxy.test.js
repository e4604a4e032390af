import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../../typescript/test/server.js";
import { cardOf, changed, go, middle, params, rig, settled, shownErrors } from "./browser.js";

const pixelLy = (zoom) => 2 ** (17 - zoom);

/** The greatest brightness, from 0 to 765, that the map's tiles have near a pixel of the page. */
function brightness(page, point) {
  return page.locator(".galaxy canvas.leaflet-tile").evaluateAll((tiles, [x, y]) => {
    const sums = tiles.flatMap((tile) => {
      const { left, top } = tile.getBoundingClientRect();
      const { data } = tile.getContext("2d").getImageData(x - left - 2, y - top - 2, 5, 5);
      return Array.from({ length: 25 }, (_, i) => data[4 * i] + data[4 * i + 1] + data[4 * i + 2]);
    });
    return Math.max(...sums);
  }, point);
}

test("scrolling at a neighbouring galaxy leads down to its stars, and into it", async (t) => {
  const { server, visit } = await rig(t);
  const { objects } = await server.get("v1/galaxies?centre=0,0,0&radius_ly=4e6");
  const galaxy = objects.find(
    ({ z, radius_ly }) => Math.abs(z) > 3e5 && Math.abs(z) < 5e5 && radius_ly > 2e4,
  );
  const page = await visit(`#galaxy?galaxy=g0_0_0&at=${galaxy.x},${galaxy.y},0&zoom=4`);
  await page.locator(".label", { hasText: galaxy.name }).waitFor();
  const centre = await middle(page);
  await page.mouse.move(...centre);
  for (let zoom = "4"; Number(zoom) < 9; zoom = await changed(page, "zoom", zoom)) {
    await settled(page);
    assert.ok((await brightness(page, centre)) > 100, `it is in sight at zoom ${zoom}`);
    await page.mouse.wheel(0, -200);
  }
  await page.getByRole("heading", { name: galaxy.name }).waitFor();
  await eventually(() => params(page).get("galaxy") === galaxy.id);

  // Away from its core, whose stars are slow to draw.
  await page.locator(".galaxy .map").focus();
  await page.keyboard.press("Shift+ArrowRight");
  for (let zoom = Number(params(page).get("zoom")); zoom < 19; ++zoom)
    await page.keyboard.press("+");
  const label = page.locator(".galaxy .label:not(.dot, .here)").first();
  await settled(page);
  const name = await label.textContent();
  await label.click();
  await cardOf(page, name).waitFor();
  const [star] = (await server.get(`v1/find?name=${name}`)).objects;
  const awayLy = Math.hypot(star.x - galaxy.x, star.y - galaxy.y, star.z - galaxy.z);
  assert.ok(awayLy < 2 * galaxy.radius_ly, `${awayLy} ly from its centre`);
});

test("a click on the closest map picks the star that is drawn there", async (t) => {
  const { server, visit, spawn } = await rig(t);
  // A star on the map's plane is nearer to the click in space than one at the slab's face.
  const [x, y] = [Math.round(spawn.x), Math.round(spawn.y)];
  const star = (name, east, z) => ({
    create: {
      kind: "star",
      name,
      star: { spectral_type: "G2V" },
      position: { x: String(x + east), y: String(y), z: String(z) },
    },
  });
  await server.edit(star("Aimed at", 0, 3.75), star("Beside it", 0.5, 0));
  const page = await visit(`#galaxy?at=${x},${y},0&zoom=22`);
  await page.getByLabel("Names").uncheck();
  await settled(page);
  const [left, top] = await middle(page);
  assert.ok((await brightness(page, [left, top])) > 600);
  await page.mouse.click(left, top);
  await cardOf(page, "Aimed at").waitFor();
  await page.goBack();
  await page.locator(".leaflet-tile-loaded").first().waitFor();
  await page.mouse.click(left + 0.5 / pixelLy(22), top);
  await cardOf(page, "Beside it").waitFor();
});

test("a reader's map follows a star that is renamed or destroyed", async (t) => {
  const { server, visit, spawn } = await rig(t, "--anonymous", "read");
  const position = { x: spawn.x, y: String(Math.round(spawn.y) + 100), z: "0" };
  const create = { kind: "star", name: "Beacon", star: { spectral_type: "A0V" }, position };
  const [target] = (await server.edit({ create })).targets;
  const page = await visit(`#galaxy?at=${position.x},${position.y},0&zoom=22`);
  await page.locator(".label", { hasText: "Beacon" }).waitFor();
  await server.edit({ target, rename: { name: "Lantern" } });
  await page.locator(".label", { hasText: "Lantern" }).waitFor();
  const centre = await middle(page);
  await eventually(async () => (await brightness(page, centre)) > 600);
  await server.edit({ target, destroy: {} });
  await page.locator(".label", { hasText: "Lantern" }).waitFor({ state: "detached" });
  await eventually(async () => (await brightness(page, centre)) < 300);
});

test("a tile that failed is asked for again, though the stream was never lost", async (t) => {
  const { visit } = await rig(t);
  const page = await visit("#designer");
  const asked = new Map();
  await page.route(/\/maps\//, (route) => {
    const url = route.request().url();
    const times = asked.set(url, (asked.get(url) ?? 0) + 1).get(url);
    if (times === 1) return route.abort();
    return times === 2 ? route.fulfill({ status: 503, body: "" }) : route.continue();
  });
  await go(page, "#galaxy?zoom=6");
  await page.locator(".leaflet-tile-loaded").first().waitFor();
  await settled(page);
  assert.equal(await page.locator(".leaflet-tile:not(.leaflet-tile-loaded)").count(), 0);
  assert.deepEqual([...new Set(asked.values())], [3]);
  assert.deepEqual(await shownErrors(page), []);
});
