// Two people play in Chromium, with the keys and clicks that the page tells them of.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as ff from "@farfield/client";

import { launch } from "../../explorer/test/browser.js";
import { eventually, PATIENCE_MS } from "../../typescript/test/server.js";
import { serve, survey } from "./rig.js";

const VIEWPORT = { width: 720, height: 560 };
const PIXELS = { ly: 48, tile: 32 };

async function visit(browser, url, name) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  page.setDefaultTimeout(PATIENCE_MS);
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on(
    "console",
    (message) => /Content Security/.test(message.text()) && page.faults.push(message.text()),
  );
  await page.addInitScript(() => {
    // Software draws slowly, so it is asked for few frames.
    window.requestAnimationFrame = (draw) => setTimeout(draw, 120);
    window.labels = new Set();
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      window.labels.add(text);
      fillText.call(this, text, ...rest);
    };
  });
  await page.goto(url);
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill("sesame");
  await page.keyboard.press("Enter");
  return page;
}

const drawn = (page, text) =>
  eventually(() => page.evaluate((text) => window.labels.has(text), text));
const shows = (page, id, text) => eventually(async () => (await page.textContent(id)) === text);

/** The page does one thing at a time, so a key is pressed until it has had its effect. */
function press(page, key, id, text) {
  return eventually(async () => {
    if ((await page.textContent(id)) === text) return true;
    await page.keyboard.press(key);
    await page.waitForTimeout(250);
  });
}

test("players sign in, meet, scan, land, found a base, mine, carry and trade", async (t) => {
  const [{ url, admin, shipOf }, browser] = await Promise.all([serve(t), launch()]);
  t.after(() => browser.close());
  const { spawn } = (await admin.ready()).world;
  const surface = await admin.surface({ planet: "spawn" });
  // Where the page shows it: a scan's planets take turns round their star.
  const position = ff.coordinates(ff.at(spawn));
  const scanned = await admin.nearest({ position, filter: { kinds: ["planet"], traits: ["ore"] } });
  const angle = -0.8 + (Math.PI / 2) * scanned.findIndex(({ id }) => id === spawn.planet);
  const planet = { x: +spawn.x + 1.25 * Math.cos(angle), y: +spawn.y + 1.25 * Math.sin(angle) };

  /** Clicks towards a place, until the world has the ship at rest there. */
  function fly(page, name, frame, to) {
    const scale = frame === "surface" ? PIXELS.tile : PIXELS.ly;
    return eventually(async () => {
      const seen = await shipOf(name);
      if (!seen || (seen.place.frame || "space") !== frame || Math.hypot(...seen.velocity) > 0.3)
        return false;
      const [x, y] = ["x", "y"].map((axis) => (to[axis] - seen.place.position[axis]) * scale);
      if (Math.hypot(x, y) < 12) return true;
      const share = Math.min(150 / Math.abs(y), 340 / Math.abs(x), 1);
      await page.mouse.click(VIEWPORT.width / 2 + x * share, VIEWPORT.height / 2 + y * share);
      await page.waitForTimeout(500);
    });
  }

  async function land(page, name) {
    await page.getByRole("button", { name: "Scan for ore" }).click();
    await fly(page, name, "space", planet);
    await page.getByRole("button", { name: `Land on ${surface.name}` }).click();
    await shows(page, "#place", surface.name);
  }

  const { deposit } = await survey(admin);
  const ore = ff.middleOf(deposit);
  const base = { x: ore.x + 5.5, y: ore.y + 0.5 };

  const [ada, bob] = await Promise.all(
    ["Ada", "Bob O'Hara"].map((name) => visit(browser, url, name)),
  );
  await Promise.all([drawn(ada, "Bob O'Hara"), drawn(bob, "Ada")]);
  await Promise.all([land(ada, "Ada"), land(bob, "Bob O'Hara")]);

  await fly(ada, "Ada", "surface", ore);
  await press(ada, "e", "#ore", "40 / 40");
  await drawn(ada, `${ff.integerOf(deposit, "ore") - 40n} ore`);
  await fly(ada, "Ada", "surface", base);
  await press(ada, "b", "#credits", "200");
  await press(ada, "e", "#ore", "0 / 40");

  await fly(bob, "Bob O'Hara", "surface", base);
  await drawn(bob, "Ada · pays 4 · 40 ore");
  await bob.getByRole("button", { name: "Buy 10 ore for 50" }).click();
  await shows(ada, "#credits", "250");
  await press(bob, "e", "#credits", "490");
  await press(bob, "b", "#notice", "That would take in another player's land.");
  await shows(ada, "#ranking li", "Ada630");

  await ada.reload();
  await shows(ada, "#place", surface.name);
  await press(ada, "t", "#place", "Open space");
  assert.deepEqual([...ada.faults, ...bob.faults], []);
});
