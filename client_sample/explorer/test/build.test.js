import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../../typescript/test/server.js";
import {
  allSent,
  button,
  cardOf,
  go,
  MARKUP,
  params,
  settled,
  shownErrors,
  UPRIGHT,
} from "./browser.js";
import { assertAccessible, assertLaidOut } from "./checks.js";
import { inTheWilds, loadedPictures, pictures, TILE_PIXELS, tileAt } from "./ground.js";

const click = async (page, ...tile) => page.mouse.click(...(await tileAt(page, ...tile)));
const point = async (page, ...tile) => page.mouse.move(...(await tileAt(page, ...tile)));
const placeOf = ({ site: { x, y, width, height, facing } }) =>
  `${x},${y} ${width}x${height} ${facing}`;

async function press(page, name) {
  await button(page, name).click();
  await allSent(page);
}

/** In tiles from the middle of the map: east, south, width and height. */
async function footprint(page) {
  const [left, top] = await tileAt(page, -0.5, -0.5);
  const box = (ghost) => ghost.getBoundingClientRect().toJSON();
  const { x, y, width, height } = await page.locator(".ghost").evaluate(box);
  return [x - left, y - top, width, height].map((pixels) => Math.round(pixels / TILE_PIXELS) + 0);
}

test("a building is placed across the wrap, moved and removed, and a second window sees it", async (t) => {
  const { server, visit, standing, hash, signedIn } = await inTheWilds(t);
  const acrossTheWrap = `${(await server.get("v1/surfaces/spawn")).width - 1},38 3x5 south`;
  const [page, watcher] = [await visit(signedIn("Ada")), await visit(hash)];
  const bare = await loadedPictures(watcher);
  await button(page, "Build").click();
  await page.getByLabel("Kind").fill("refinery");
  await page.getByLabel("Name", { exact: true }).fill(MARKUP);
  await page.getByLabel("Width").fill("5");
  await button(page, "East").click();
  await point(page, 3, 4);
  assert.deepEqual(await footprint(page), [1, 3, 5, 3]);
  await page.keyboard.press("r");
  await point(page, 0, 0);
  assert.deepEqual(await footprint(page), [-1, -2, 3, 5]);
  await assertAccessible(page);
  await page.mouse.dblclick(...(await tileAt(page, 0, 0)));
  await watcher.locator(".label.site", { hasText: MARKUP }).waitFor();
  await eventually(async () => (await pictures(watcher)) !== bare);
  await allSent(page);
  const [made, ...others] = await standing();
  assert.deepEqual(
    [made.kind, made.name, made.owner, placeOf(made), others],
    ["refinery", MARKUP, "Ada", acrossTheWrap, []],
  );

  await page.keyboard.press("Escape");
  await click(page, 1, 2);
  await cardOf(page, MARKUP).waitFor();
  await click(watcher, -1, -2);
  await button(page, "Move").click();
  // It may land on its own tiles.
  await click(page, 1, 1);
  await watcher.locator(".inspector").getByText("0, 39").waitFor();
  assert.deepEqual(
    (await standing()).map((o) => [o.id, placeOf(o)]),
    [[made.id, "0,39 3x5 south"]],
  );

  await press(page, "Remove");
  await watcher.getByText(`${MARKUP} is no longer here.`).waitFor();
  await eventually(async () => (await pictures(watcher)) === bare);
  assert.deepEqual([await standing(), await shownErrors(page)], [[], []]);

  const after = async (name) => (await press(page, name), (await standing()).map(placeOf));
  assert.deepEqual(await after("Undo"), ["0,39 3x5 south"]);
  assert.deepEqual(await after("Undo"), [acrossTheWrap]);
  assert.deepEqual(await after("Undo"), []);
  assert.deepEqual(await after("Redo"), [acrossTheWrap]);
  assert.equal((await standing())[0].id, made.id);
});

test("removing spills the contents, and its undo brings back properties and guests", async (t) => {
  const { server, visit, build, standing, signedIn } = await inTheWilds(t);
  const properties = {
    ore: { integer: "12" },
    code: { text: "x", visibility: "VISIBILITY_OWNER" },
  };
  await build("o-silo", 0, 0, { name: "Silo", owner: "Ada", guests: ["Bo"], properties });
  await server.edit({ target: "o-sack", create: { kind: "sack", inside: "o-silo" } });
  const [before] = await standing();
  const page = await visit(`${signedIn("Ada")}&pick=o-silo`);
  await button(page, "Remove").click();
  await page.getByText("What it held is left on the ground.").waitFor();
  await press(page, "Undo");
  const [silo, sack] = await standing();
  assert.deepEqual({ ...silo, revision: 0 }, { ...before, revision: 0 });
  assert.equal(placeOf(sack), "1,41 1x1 south");

  // Clicking again goes on to what lies underneath.
  for (const id of ["o-sack", "o-silo"]) {
    await click(page, 1, 1);
    await eventually(() => params(page).get("pick") === id);
  }
});

test("refusals name the things and owners in the way", async (t) => {
  const { server, visit, build, standing, signedIn } = await inTheWilds(t, "--anonymous", "read");
  await build("o-mill", -6, 0, { name: "Mill", owner: "Bo" });
  const site = { width: 6, height: 6, takes_no_room: true };
  await build("o-farm", 2, -8, { name: "Farm", owner: "group:growers", site });
  const page = await visit(signedIn("Ada", "--reach-tiles", "12"));
  await page.locator(".label.site", { hasText: "Mill" }).click();
  await cardOf(page, "Mill").waitFor();
  assert.deepEqual(
    [await button(page, "Move").count(), await button(page, "Remove").count()],
    [0, 0],
  );

  await button(page, "Build").click();
  await click(page, -3, 1);
  await page.locator(".verdict").getByText("It would overlap Mill.").waitFor();
  assert.equal(await page.locator(".map.blocked").count(), 1);
  await click(page, 4, -5);
  await page
    .locator(".toast")
    .getByText("Farm belongs to growers (group), and you are not a guest there")
    .waitFor();
  await click(page, 0, 13);
  await page.locator(".toast").getByText("you can reach only 12 tiles").waitFor();

  await server.edit({ target: "o-farm", set_guests: { guests: ["Ada"] } });
  await build("o-shed", 4, -5, { name: "Shed" });
  await page.locator(".waiting summary").click();
  await button(page, "Try again").first().click();
  await page.locator(".waiting").getByText("It would overlap Shed.").waitFor();
  await server.edit({ target: "o-shed", destroy: {} });
  await button(page, "Try again").first().click();
  await eventually(async () => (await standing()).some(({ owner }) => owner === "Ada"));
});

test("an undo leaves alone what someone else has moved since", async (t) => {
  const { server, visit, standing, signedIn } = await inTheWilds(t);
  const page = await visit(signedIn("Ada", "--groups", "miners"));
  await button(page, "Build").click();
  await page.getByRole("combobox", { name: "Owner" }).selectOption("group:miners");
  await page.getByLabel("A claim").check();
  await click(page, 5, 0);
  const { id, owner, site } = await eventually(async () => (await standing())[0]);
  assert.deepEqual([owner, site.takes_no_room], ["group:miners", true]);
  await allSent(page);
  await server.edit({ target: id, move: { site: { x: 9, y: 45 } } });
  await button(page, "Undo").click();
  await page.locator(".toast").getByText("someone else moved it first").waitFor();
  assert.equal((await standing()).length, 1);
  await page.locator(".waiting summary").click();
  await press(page, "Save anyway");
  assert.deepEqual(await standing(), []);
});

test("two moves made with no connection are both saved, in order", async (t) => {
  const { server, visit, build, standing, signedIn } = await inTheWilds(t);
  await build("o-rig", -1, -1, { name: "Rig", owner: "Ada" });
  const page = await visit(`${signedIn("Ada")}&pick=o-rig`);
  await cardOf(page, "Rig").waitFor();
  await settled(page);
  await server.kill();
  for (const east of [4, 8]) {
    await button(page, "Move").click();
    await click(page, east, 0);
  }
  await page.getByText("edits waiting").waitFor({ state: "attached" });
  await server.start();
  await allSent(page);
  assert.deepEqual((await standing()).map(placeOf), ["7,39 3x3 south"]);
});

test("a token's limits decide which controls there are", async (t) => {
  const { visit, build, standing, signedIn } = await inTheWilds(t, "--anonymous", "read");
  await build("o-hut", 5, 5, { kind: "hut", name: "Hut", owner: "Ada" });
  const limits = ["--operations", "create,move", "--kinds", "hut"];
  const page = await visit(`${signedIn("Ada", ...limits)}&pick=o-hut`);
  await cardOf(page, "Hut").waitFor();
  const names = ["Build", "Move", "Paint tiles", "Remove", "Rename"];
  assert.deepEqual(
    await Promise.all(names.map((name) => button(page, name).count())),
    [1, 1, 0, 0, 0],
  );
  await button(page, "Build").click();
  await click(page, -3, -3);
  await eventually(
    async () => (await standing()).filter(({ kind }) => kind === "hut").length === 2,
  );
});

test("the keyboard builds at the crosshair, and a finger with a second tap", async (t) => {
  const { visit, standing, hash } = await inTheWilds(t, "--anonymous", "edit");
  const page = await visit(hash);
  await button(page, "Build").click();
  await page.getByRole("application").focus();
  for (const key of ["ArrowRight", "ArrowDown", "r", "Enter"]) await page.keyboard.press(key);
  assert.equal(placeOf(await eventually(async () => (await standing())[0])), "0,39 3x4 west");
  await go(page, "#galaxy");

  const phone = await visit(hash, UPRIGHT);
  await button(phone, "Build").tap();
  await settled(phone);
  const tap = async (...tile) => phone.touchscreen.tap(...(await tileAt(phone, ...tile)));
  await tap(6, -6);
  await tap(6, 5);
  await eventually(async () => String(await footprint(phone)) === "4,4,4,3");
  await assertLaidOut(phone);
  assert.equal((await standing()).length, 1);
  await tap(7, 6);
  await eventually(async () => (await standing()).map(placeOf).includes("4,44 4x3 south"));
});
