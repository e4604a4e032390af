import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../../typescript/test/server.js";
import { params, rig, settled } from "./browser.js";

const pictures = (page) =>
  page
    .locator("canvas.leaflet-tile")
    .evaluateAll((tiles) => tiles.map((tile) => tile.toDataURL()).join());

test("clicks alone lead from the galaxy to a street", async (t) => {
  const { server, visit, spawn } = await rig(t);
  const page = await visit("");
  await page.locator(".label", { hasText: "Nebula" }).first().waitFor();
  await page.getByRole("button", { name: "Dust" }).click();
  await eventually(() => params(page).get("layer") === "dust");
  await page.mouse.click(700, 560);
  await page.locator(".position").getByText(/\d/).waitFor();
  await page.getByRole("searchbox").click();
  await page.getByRole("button", { name: "The spawn" }).click();
  await eventually(() => params(page).get("pick") === spawn.star);
  await page.getByRole("button", { name: "Open system" }).click();
  await page.getByRole("button", { name: "Land" }).click();
  await page.getByRole("button", { name: "Largest settlement" }).click();
  const [place] = (await server.get("v1/surfaces/spawn/settlements?brief&limit=1")).settlements;
  await page.getByRole("heading", { name: place.name }).waitFor();
  await settled(page);
  await page.getByRole("button", { name: "Zoom in" }).click();
  await eventually(() => Number(params(page).get("zoom")) >= 9);
  await settled(page);
  const box = await page.locator(".surface .map").boundingBox();
  await page.mouse.move(box.width / 2 + 1, box.y + box.height / 2 + 1);
  await page
    .locator(".underfoot")
    .getByText(new RegExp(`^${place.x}, ${place.y}: \\w+, \\w+, height`))
    .waitFor();
});

test("a stroke of paint is one batch, and a second window shows it", async (t) => {
  const { server, visit } = await rig(t);
  const { landing } = await server.get("v1/surfaces/spawn");
  const hash = `#surface?x=${landing.x}&y=${landing.y}&zoom=10`;
  const [painter, watcher] = [await visit(hash), await visit(hash)];
  await watcher.locator(".leaflet-tile-loaded").first().waitFor();
  await settled(watcher);
  const before = await pictures(watcher);
  await painter.getByRole("button", { name: "Paint tiles" }).click();
  await painter.getByLabel("Paint with").selectOption("ground:lava");
  const box = await painter.locator(".surface .map").boundingBox();
  const [x, y] = [box.width / 2 + 8, box.y + box.height / 2 + 8];
  await painter.mouse.move(x, y);
  await painter.mouse.down();
  await painter.mouse.move(x + 64, y);
  await painter.mouse.up();
  await painter.getByText("Saved the painted tiles").waitFor();
  await eventually(async () => (await pictures(watcher)) !== before);

  const area = await server.get(
    `v1/surfaces/spawn/tiles?x=${landing.x - 1}&y=${landing.y - 1}&width=7&height=3`,
  );
  assert.deepEqual(
    area.grounds.map((ground) => area.palettes.grounds[ground]),
    Array(21).fill("lava"),
  );
  const { records } = await server.get("v1/edits");
  assert.equal(new Set(records.map((record) => record.edit_id)).size, 1);
});
