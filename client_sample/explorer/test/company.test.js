// Other players: seeing them, being seen, and following.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import * as ff from "@farfield/client";

import { eventually } from "../../typescript/test/server.js";
import {
  button,
  drag,
  go,
  MARKUP,
  middle,
  params,
  rig,
  settled,
  shownErrors,
  SMALL_WINDOW,
  UPRIGHT,
} from "./browser.js";
import { assertAccessible, assertLaidOut } from "./checks.js";
import { inTheWilds, pictures, TILE_PIXELS } from "./ground.js";

const position = (text) => ff.coordinates(ff.at(text));
const ground = (x, y) => ({ frame: "surface", id: "spawn", position: position(`${x},${y},0`) });
const shown = (page, selector) => page.locator(`.view:not([hidden]) ${selector}`);
const tag = (page, name) => shown(page, ".label.someone").filter({ hasText: name });
const row = (page, name) => page.locator(".roster button").filter({ hasText: name });
const openList = (page) => page.locator(".roster summary").click();
const seenBy = (client) => [...client.entities()].map((each) => each.newest());

async function join(t, server, player, ...flags) {
  const client = new ff.Client({
    server: server.url,
    token: server.token(player, "--role=edit", ...flags),
  });
  t.after(() => client.close());
  await client.ready();
  return client;
}

/** Waits until the only figure is within a few pixels of so far from the picture's middle. */
async function figureAt(page, right, down) {
  const box = await shown(page, "[role=application]").boundingBox();
  await eventually(async () => {
    const transform = await shown(page, ".company g").getAttribute("transform");
    const [x, y] = transform.match(/[-\d.]+/g).map(Number);
    return Math.hypot(x - box.width / 2 - right, y - box.height / 2 - down) < 3;
  });
}

test("a walker is drawn across the wrap, named as text, and followed until the map is dragged", async (t) => {
  const { server, visit, signedIn } = await inTheWilds(t);
  const other = await join(t, server, MARKUP);
  other.publish({ place: ground(-5, 43) });
  const page = await visit(signedIn("Ada"));
  await tag(page, MARKUP).waitFor();
  await figureAt(page, -5 * TILE_PIXELS, 3 * TILE_PIXELS);
  await openList(page);
  await row(page, "6 tiles").waitFor();
  await assertAccessible(page);

  await row(page, MARKUP).click();
  other.publish({ place: ground(30, 50) });
  await eventually(() => params(page).get("x") === "30" && params(page).get("y") === "50");
  await figureAt(page, 0, 0);
  const [x, y] = await middle(page);
  await drag(page, [x, y + 100], [x + 40, y + 100]);
  await shown(page, ".label.followed").waitFor({ state: "hidden" });
  other.withdraw();
  await openList(page);
  await page.getByText("Nobody is near.").waitFor();
  assert.equal(await shown(page, ".company g").count(), 0);
  assert.deepEqual(await shownErrors(page), []);
});

test("each tab is an entity, until it is unseen, on a map or closed", async (t) => {
  const { server, visit, signedIn } = await inTheWilds(t);
  const watcher = await join(t, server, "Bo");
  watcher.watch({ place: ground(0, 40) });
  const sees = (count) => eventually(() => seenBy(watcher).length === count);
  const first = await visit(signedIn("Ada", "--role=edit"));
  const second = await visit(signedIn("Ada", "--role=edit"), first);
  await sees(2);
  await openList(first);
  await first.getByLabel("Others can see me").uncheck();
  await sees(0);
  watcher.publish({ place: ground(3, 40) });
  await tag(first, "Bo").waitFor();
  await openList(second);
  await second.getByLabel("Others can see me").check();
  await sees(2);
  await go(first, "#designer");
  await sees(1);
  await second.goto("about:blank");
  const closedMs = Date.now();
  await sees(0);
  assert.ok(Date.now() - closedMs < 2500, "it was left to time out");
});

test("with a speed, the avatar has no id and walks after the map", async (t) => {
  const { server, visit, signedIn } = await inTheWilds(t);
  const watcher = await join(t, server, "Bo");
  watcher.watch({ place: ground(0, 40) });
  const page = await visit(signedIn("Ada", "--role=edit", "--speed-tiles=8"));
  await eventually(() => watcher.entity("Ada"));
  await go(page, "#surface?x=20&y=40&zoom=10");
  const east = () => Number(watcher.entity("Ada").newest().place.position.x);
  await eventually(() => east() > 2 && east() < 18);
  await eventually(() => Math.abs(east() - 20) < 0.1);
  assert.equal(await page.locator(".roster .warning").textContent(), "");
  assert.deepEqual(await shownErrors(page), []);
});

test("the player's ship stays in sight from open space to a system and a planet", async (t) => {
  const { server, visit, spawn } = await rig(t);
  const watcher = await join(t, server, "Bo");
  watcher.watch({ place: { position: ff.coordinates(ff.at(spawn)) } });
  const left = [];
  watcher.on("left", ({ player }) => left.push(player));
  const isIn = (frame) => eventually(() => seenBy(watcher)[0]?.anchor.frame === frame);
  const page = await visit("#flight", SMALL_WINDOW);
  await eventually(() => seenBy(watcher)[0]?.kind === "ship");
  await go(page, `#system?star=${spawn.star}`);
  await isIn("system");
  await button(page, "Closer look").click();
  await isIn("body");
  const [{ place, anchor }] = seenBy(watcher);
  const radii = ff.distance(ff.at("0,0,0"), ff.at(place.position)) / anchor.radiusM;
  assert.ok(radii > 1 && radii < 100, `it is ${radii} radii out`);
  assert.deepEqual(left, []);
});

test("an admin follows a ship from space to a system, the ground and back", async (t) => {
  const { server, visit, spawn } = await rig(t);
  const other = await join(t, server, "Bo");
  const inSpace = (offset) => ({ position: ff.coordinates(ff.moved(ff.at(spawn), offset)) });
  other.publish({ place: inSpace([3, 0, 0]) });
  const page = await visit("#flight", SMALL_WINDOW);
  const follows = async (screen) => {
    await eventually(() => page.url().includes(`#${screen}`));
    await shown(page, ".label.followed").waitFor();
    await figureAt(page, 0, 0);
  };
  await openList(page);
  await row(page, "Bo").click();
  await follows("flight");
  other.publish({ place: { frame: "body", id: spawn.planet, position: position("3e7,0,0") } });
  await follows("system");
  other.publish({ place: { frame: "system", id: spawn.star, position: position("0,9e11,0") } });
  await eventually(() => params(page).get("look") !== spawn.planet);
  await follows("system");
  other.publish({ place: ground(0, 40) });
  await follows("surface");
  other.publish({ place: inSpace([500, 0, 0]) });
  await follows("flight");
  await shown(page, "[role=application]").press("s");
  await shown(page, ".label.followed").waitFor({ state: "hidden" });
  assert.deepEqual(await shownErrors(page), []);
});

test("a reader follows by a tap, is not seen, and is told when the player has gone", async (t) => {
  const { server, visit, signedIn } = await inTheWilds(t);
  const other = await join(t, server, "Bo");
  other.publish({ place: ground(2, 40) });
  const page = await visit(signedIn("Ada", "--role=read"), UPRIGHT);
  await tag(page, "Bo").tap();
  await openList(page);
  await row(page, "Following").waitFor();
  assert.ok(await page.getByLabel("Others can see me").isHidden());
  await assertLaidOut(page);
  other.withdraw();
  await page.getByText("Bo is out of sight.").waitFor();
  assert.deepEqual(await shownErrors(page), []);
});

test("the galaxy's layer of players keeps up", async (t) => {
  const { server, visit, spawn } = await rig(t);
  const page = await visit("#galaxy?layer=players");
  await page.getByText("Players, now").waitFor();
  await settled(page);
  const empty = await pictures(page);
  const other = await join(t, server, "Bo");
  other.publish({ place: { position: ff.coordinates(ff.at(spawn)) } });
  await eventually(async () => (await pictures(page)) !== empty);
  other.withdraw();
  await eventually(async () => (await pictures(page)) === empty);
});

test("with no right to watch there is no list, no layer and no error", async (t) => {
  const { server, visit, hash } = await inTheWilds(t, "--anonymous", "read");
  (await join(t, server, "Bo")).publish({ place: ground(2, 40) });
  const page = await visit(hash);
  await settled(page);
  await sleep(600);
  assert.ok(await page.locator(".roster").isHidden());
  assert.equal(await shown(page, ".company g").count(), 0);
  await go(page, "#galaxy?layer=players");
  await settled(page);
  assert.ok(await button(page, "Players").isHidden());
  assert.deepEqual(await shownErrors(page), []);
});
