// Every screen by touch alone, on a small phone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../../typescript/test/server.js";
import {
  allSent,
  button,
  cardOf,
  changed,
  fingers,
  middle,
  homeRow,
  params,
  settled,
  SIDEWAYS,
  UPRIGHT,
} from "./browser.js";
import { assertAccessible, assertLaidOut } from "./checks.js";
import { landed } from "./ground.js";

/** Does something, and waits until a parameter of the address is different for it. */
async function changes(page, name, action) {
  const before = await changed(page, name, null);
  await action();
  return changed(page, name, before);
}

async function check(page) {
  await settled(page);
  await assertLaidOut(page);
  await assertAccessible(page);
}

async function galaxy(page, hand) {
  const [x, y] = await middle(page);
  await check(page);
  await changes(page, "zoom", () => hand.spread([x, y]));
  await changes(page, "at", () =>
    hand.sweep([
      [x, y],
      [x - 60, y + 20],
    ]),
  );
  await changes(page, "zoom", () => button(page, "Zoom out").tap());
  await button(page, "Dust").tap();
  await changed(page, "layer", null);
  await page.locator(".label.here").tap();
}

async function flight(page, hand, spawn) {
  await eventually(() => params(page).get("pick") === spawn.star);
  await check(page);
  const [x, y] = await middle(page);
  await button(page, "Close").tap();
  await eventually(() => !params(page).has("pick"));
  await assertLaidOut(page);
  // On so small a picture, another star's name may lie over this one.
  await page.getByRole("checkbox", { name: "Names" }).tap();
  await page.locator(".flight .label").first().waitFor({ state: "detached" });
  await page.touchscreen.tap(x - 3, y);
  await eventually(() => params(page).get("pick") === spawn.star);
  await changes(page, "yaw", () =>
    hand.sweep([
      [x - 60, y - 50],
      [x, y - 50],
    ]),
  );
  await changes(page, "at", () => hand.spread([x, y - 50]));

  const back = await button(page, "Fly back").boundingBox();
  await hand.down([back.x + 20, back.y + 20]);
  await eventually(() => movedFar(page, spawn));
  await hand.up();
  await button(page, "Open system").tap();
}

function movedFar(page, spawn) {
  const [x, y, z] = params(page).get("at").split(",");
  return Math.hypot(x - spawn.x, y - spawn.y, z - spawn.z) > 6;
}

async function system(page, hand, spawn) {
  await button(page, "Controls").tap();
  await button(page, "Pause").tap();
  await check(page);
  const [x, y] = await middle(page);
  const spot = () => page.locator(".system .label.picked").evaluate(({ style }) => style.translate);
  const before = await spot();
  await hand.sweep([
    [x - 100, y - 110],
    [x - 60, y - 110],
  ]);
  await eventually(async () => (await spot()) !== before);
  await changes(page, "body", () => button(page.locator(".list"), /^I\b/).tap());
  await assertLaidOut(page);
  await button(page, "Controls").tap();
  await changes(page, "body", () => homeRow(page, spawn).tap());
  await button(page, "Land").tap();
}

async function surface(page, hand, { server, painted }) {
  await button(page, "Largest settlement").tap();
  const [city] = (await server.get("v1/surfaces/spawn/settlements?brief&limit=1")).settlements;
  await cardOf(page, city.name).waitFor();
  await button(page, "Controls").tap();
  await page.getByLabel("Names and landmarks").tap();
  await settled(page);
  const [x, y] = await middle(page);
  await changes(page, "pick", () => page.touchscreen.tap(x, y));
  await button(page, /^Take for/)
    .first()
    .waitFor();
  await check(page);

  await button(page, "Controls").tap();
  await button(page, "Paint tiles").tap();
  await server.kill();
  await hand.sweep([
    [x - 20, y],
    [x + 20, y],
  ]);
  await page.locator(".banner").waitFor();
  await page.locator(".waiting").waitFor();
  await assertLaidOut(page);
  for (const opener of [".waiting summary", ".player summary", ".search input"]) {
    await page.locator(opener).tap();
    await page.locator("header .panel:visible").waitFor();
    await assertLaidOut(page);
  }
  await page.locator(".status").tap();
  await server.start();
  await allSent(page);
  assert.ok((await painted(city)).length >= 15);
  await button(page, "Undo").tap();
  await allSent(page);
  assert.deepEqual(await painted(city), []);

  const size = async () => await page.locator(".surface .map").boundingBox();
  const before = await size();
  await button(page, "Hide the panel").tap();
  const after = await size();
  assert.ok(after.width * after.height > 1.5 * before.width * before.height);
  await assertLaidOut(page);
  await button(page, "Show the panel").tap();
}

async function designer(page, hand) {
  await page.getByRole("link", { name: "Designer" }).tap();
  await button(page, "Add a type").tap();
  await button(page, "Turf").tap();
  const { x, y, width } = await page.getByRole("application").boundingBox();
  const cell = (column) => [x + ((column + 0.5) * width) / 20, y + (5.5 * width) / 20];
  await hand.sweep([cell(5), cell(9)]);
  await page.getByText("5 × 1, 5 tiles").waitFor();
  await check(page);
}

for (const [held, phone] of Object.entries({ upright: UPRIGHT, "on its side": SIDEWAYS })) {
  test(`every screen works by touch on a phone held ${held}`, async (t) => {
    const world = await landed(t);
    const { x, y, z } = world.spawn;
    const page = await world.visit(`#galaxy?at=${x},${y},${z}`, phone);
    const hand = await fingers(page);
    await galaxy(page, hand);
    await flight(page, hand, world.spawn);
    await system(page, hand, world.spawn);
    await surface(page, hand, world);
    await designer(page, hand);
  });
}
