import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../../typescript/test/server.js";
import { MARKUP, params, rename, rig, search, settled } from "./browser.js";

test("a new name shows in a second window at once, as text, and outlives a restart", async (t) => {
  const { server, visit, spawn } = await rig(t);
  const [first, second] = [await visit("#flight"), await visit("#flight")];
  await settled(second);
  await rename(first, MARKUP);
  await second.getByRole("heading", { name: MARKUP }).waitFor();
  await second.locator(".label", { hasText: MARKUP }).waitFor();
  assert.equal(await second.locator("main img").count(), 0);

  await server.kill();
  await first.getByRole("alert").getByText("No connection to the server").waitFor();
  await rename(first, "Haven");
  await server.start();
  await second.getByRole("heading", { name: "Haven" }).waitFor();
  await first.locator(".banner").waitFor({ state: "hidden" });
  assert.equal((await server.get("v1/edits")).records.length, 2);
  assert.equal((await server.get("v1/find?name=Haven")).objects[0].id, spawn.star);
});

test("a place 1e17 ly out is shown, flown through in small steps and shared", async (t) => {
  const { server, visit } = await rig(t);
  const { objects } = await server.get("v1/galaxies?centre=1e17,0,0&radius_ly=2e7");
  const { x, y, z, name } = objects[0];
  const edge = `${BigInt(x.split(".")[0]) + 2000n},${y},${z}`;
  const [star] = (await server.get(`v1/nearest?position=${edge}&count=1`)).objects;
  const page = await visit("#flight");
  await page.getByRole("heading", { level: 2 }).waitFor();
  await search(page, star.name);
  await page.getByRole("heading", { name: star.name }).waitFor();
  await page.locator(".label.picked", { hasText: "0.6 ly" }).waitFor();
  await eventually(() => params(page).get("pick") === star.id);
  const start = params(page).get("at");
  assert.match(start, /^\d{17,18}(\.\d+)?,/);

  await page.mouse.move(550, 450);
  await page.mouse.wheel(0, 100);
  await eventually(() => params(page).get("at") !== start);
  await settled(page);
  const away = await page.locator(".label.picked small").textContent();
  assert.ok(parseFloat(away) > 0.6 && parseFloat(away) < 3, away);
  const shared = await visit(new URL(page.url()).hash);
  await shared.locator(".label.picked", { hasText: star.name }).waitFor();
  assert.equal(
    await shared.locator(".position").textContent(),
    await page.locator(".position").textContent(),
  );
  await shared.getByRole("link", { name: "Galaxy" }).click();
  await shared.getByRole("heading", { name }).waitFor();
});

test("a wrong name, address or edit gets an error that says why", async (t) => {
  const { visit } = await rig(t);
  const page = await visit("#flight?at=1,2");
  await page.getByRole("alert").getByText('"1,2" is not a position').waitFor();
  await search(page, MARKUP);
  await page.getByRole("alert").getByText("<img").waitFor();
  await page.getByRole("link", { name: "System" }).click();
  await rename(page, "x".repeat(200));
  await page.getByRole("alert").getByText("128").waitFor();
});

test("a system's bodies move, pause and give their facts", async (t) => {
  const { visit, spawn } = await rig(t);
  const page = await visit(`#system?star=${spawn.star}&body=${spawn.planet}`);
  await page.locator(".inspector").getByText("Habitability").waitFor();
  const where = () => page.locator(".label.picked").evaluate((label) => label.style.translate);
  const before = await where();
  await eventually(async () => (await where()) !== before);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.locator(".list button").first().click();
  await page.locator(".inspector").getByText("Luminosity").waitFor();
  await eventually(() => params(page).get("body") === spawn.star);
});
