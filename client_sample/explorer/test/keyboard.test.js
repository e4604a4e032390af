// Every screen by keyboard alone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../../typescript/test/server.js";
import {
  allSent,
  button,
  cardOf,
  changed,
  homeRow,
  params,
  rig,
  settled,
  SMALL_WINDOW,
} from "./browser.js";
import { assertAccessible, assertLaidOut } from "./checks.js";
import { landed } from "./ground.js";

const MAX_TABS = 120;
const picture = (page) => page.getByRole("application");

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Tabs the shorter way to a control. Every stop on the way must show that it has the focus. */
async function tabTo(page, control) {
  for (let tabs = 0; tabs < MAX_TABS; ++tabs) {
    // A card may be redrawn on the way, so the control is looked up each time.
    const now = await control.evaluate((element) => {
      const focused = document.activeElement;
      const { outlineStyle, outlineWidth } = getComputedStyle(focused);
      const marked = outlineStyle !== "none" && parseFloat(outlineWidth) >= 2;
      return {
        there: focused === element,
        behind: Boolean(
          focused.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING,
        ),
        unmarked: focused !== document.body && !marked && focused.outerHTML.slice(0, 100),
      };
    });
    assert.equal(now.unmarked, false);
    if (now.there) return;
    await press(page, now.behind ? "Shift+Tab" : "Tab");
  }
  assert.fail(`Tab does not reach ${control}`);
}

async function use(page, control, key = "Enter") {
  await tabTo(page, control);
  await press(page, key);
}

async function check(page) {
  await settled(page);
  await assertLaidOut(page);
  await assertAccessible(page);
}

test("keys lead from the galaxy to a planet", async (t) => {
  const { visit, spawn } = await rig(t);
  const page = await visit("#galaxy", SMALL_WINDOW);
  await tabTo(page, picture(page));
  assert.ok(await page.locator(".galaxy .crosshair").isVisible());
  await check(page);
  const [at, zoom] = [await changed(page, "at", null), params(page).get("zoom")];
  await press(page, "Shift+ArrowRight", "+");
  await changed(page, "at", at);
  await changed(page, "zoom", zoom);
  await press(page, "Enter");
  await page.locator(".position").getByText(/\d/).waitFor();

  await press(page, "/");
  await page.keyboard.type("spaw");
  await assertAccessible(page);
  await press(page, "ArrowDown", "Enter");
  await eventually(() => params(page).get("pick") === spawn.star);
  await check(page);
  await use(page, button(page, "Close"));
  await eventually(() => !params(page).has("pick"));
  await press(page, "Enter");
  await eventually(() => params(page).get("pick") === spawn.star);
  for (const [key, name] of [
    ["ArrowLeft", "yaw"],
    ["ArrowUp", "pitch"],
    ["s", "at"],
  ]) {
    const before = params(page).get(name);
    await press(page, key);
    await changed(page, name, before);
  }

  await use(page, button(page, "Open system"));
  await use(page, button(page, "Pause"));
  await check(page);
  await use(page, button(page.locator(".list"), /^I\b/));
  await eventually(() => params(page).get("body") === `${spawn.star}.p1`);
  assert.match(await page.locator(":focus").innerText(), /^I\b/);
  await use(page, homeRow(page, spawn));
  await eventually(() => params(page).get("body") === spawn.planet);
  const spot = () => page.locator(".system .label.picked").evaluate(({ style }) => style.translate);
  await tabTo(page, picture(page));
  for (const key of ["ArrowLeft", "-"]) {
    const before = await spot();
    await press(page, key);
    await eventually(async () => (await spot()) !== before);
  }
  await use(page, button(page, "Land"));
  await eventually(() => params(page).get("planet") === spawn.planet);
});

test("keys pick, rename, take and paint on a surface", async (t) => {
  const { server, visit, landing, painted, hash } = await landed(t);
  const page = await visit(hash);
  await settled(page);
  await tabTo(page, picture(page));
  await page.locator(".underfoot").getByText(`${landing.x}, ${landing.y}:`).waitFor();
  await press(page, "Enter");
  const id = await changed(page, "pick", null);
  await use(page, button(page, "Rename"));
  await page.keyboard.type("Old Town");
  await assertAccessible(page);
  await press(page, "Enter");
  await cardOf(page, "Old Town").waitFor();
  await allSent(page);
  const faction = async () => (await server.get(`v1/find?id=${id}`)).objects[0].faction;
  const before = await faction();
  await use(page, button(page, /^Take for/).first());
  await eventually(async () => (await faction()) !== before);

  await use(page, button(page, "Paint tiles"));
  await tabTo(page, page.getByLabel("Paint with"));
  await page.keyboard.type("Lava");
  await use(page, button(page, "1 tile"));
  await tabTo(page, picture(page));
  await page.keyboard.down("Space");
  await press(page, "ArrowRight", "ArrowRight", "ArrowDown");
  await page.keyboard.up("Space");
  await allSent(page);
  assert.deepEqual(await painted(), ["0,0 lava", "1,0 lava", "2,0 lava", "2,1 lava"]);
  await check(page);

  await server.kill();
  await press(page, "Control+z");
  await use(page, page.locator(".waiting summary"));
  await assertAccessible(page);
  await use(page, page.locator(".player summary"));
  assert.ok(await page.locator(".waiting li").isHidden());
  await assertAccessible(page);
  await press(page, "Escape");
  await server.start();
  await allSent(page);
  assert.deepEqual(await painted(), []);
});

test("keys draw and erase a footprint", async (t) => {
  const { visit } = await rig(t);
  const page = await visit("#designer");
  await use(page, button(page, "Add a type"));
  await use(page, button(page, "Paving"));
  await tabTo(page, picture(page));
  await page.keyboard.down("Space");
  await press(page, "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown");
  await page.keyboard.up("Space");
  await page.getByText("3 × 3, 5 tiles").waitFor();
  await press(page, "Delete", "ArrowUp");
  await page.getByText("3 × 2, 4 tiles").waitFor();
  await page.getByText("Paving, column 13, row 12").waitFor({ state: "attached" });
  await check(page);
});
