import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";

import { eventually } from "../../typescript/test/server.js";
import {
  allSent,
  button,
  changed,
  drag,
  fingers,
  go,
  middle,
  params,
  settled,
  UPRIGHT,
} from "./browser.js";
import { chooseBrush, landed, loadedPictures, pictures, tileAt } from "./ground.js";

const stroke = async (page, from, to) =>
  drag(page, await tileAt(page, ...from), await tileAt(page, ...to));

test("a stroke is one batch, and a second window shows it come and go", async (t) => {
  const { server, visit, painted, hash } = await landed(t);
  const [painter, watcher] = [await visit(hash), await visit(hash)];
  const before = await loadedPictures(watcher);
  await chooseBrush(painter, "ground:lava", "3 × 3");
  await stroke(painter, [0, 0], [4, 0]);
  await painter.getByText("Saved the painted tiles").waitFor();
  await eventually(async () => (await pictures(watcher)) !== before);
  const rows = [-1, 0, 1].flatMap((y) => [-1, 0, 1, 2, 3, 4, 5].map((x) => `${x},${y} lava`));
  assert.deepEqual(await painted(), rows);
  const { records } = await server.get("v1/edits");
  assert.equal(new Set(records.map((record) => record.edit_id)).size, 1);

  await button(painter, "Undo").click();
  await eventually(async () => (await pictures(watcher)) === before);
  assert.deepEqual(await painted(), []);
});

test("undo puts back what a stroke covered or erased, and spares another's later work", async (t) => {
  const { server, visit, spawn, landing, painted, hash } = await landed(t);
  const set = (east, more) =>
    server.edit({
      target: spawn.planet,
      set_tiles: { x: landing.x + east, y: landing.y, ...more },
    });
  const tile = async () =>
    (await server.get(`v1/surfaces/spawn/tiles?x=${landing.x}&y=${landing.y}&width=1&height=1`))
      .edited;
  await set(0, { ground: "snow", properties: { set: { ore: { integer: "12" } } } });
  const page = await visit(hash);
  const press = async (name) => {
    await button(page, name).click();
    await allSent(page);
    return painted();
  };
  await chooseBrush(page, "reset");
  await stroke(page, [0, 0], [1, 0]);
  await allSent(page);
  assert.equal((await tile())[0].ground, undefined);
  assert.deepEqual(await press("Undo"), ["0,0 snow"]);
  assert.deepEqual((await tile())[0].properties, { ore: { integer: "12" } });

  await chooseBrush(page, "ground:lava");
  await stroke(page, [0, 0], [2, 0]);
  await allSent(page);
  await set(2, { ground: "sand" });
  assert.deepEqual(await press("Undo"), ["0,0 snow", "2,0 sand"]);
  await page.getByText("Left 1 tile that changed since").waitFor();
  assert.equal((await tile())[0].cover, undefined);
  assert.deepEqual(await press("Redo"), ["0,0 lava", "1,0 lava", "2,0 sand"]);
});

test("painting, erasing and undoing touch no property, seen or unseen", async (t) => {
  const { server, visit, spawn, landing, hash } = await landed(t, "--anonymous", "edit");
  const { x, y } = landing;
  const set = { sign: { text: "Dig" }, ore: { integer: "12", visibility: "VISIBILITY_OWNER" } };
  await server.edit({ target: spawn.planet, set_tiles: { x, y, properties: { set } } });
  const read = () => server.get(`v1/surfaces/spawn/tiles?x=${x}&y=${y}&width=2&height=1`);
  const { properties } = (await read()).edited[0];
  assert.deepEqual(Object.keys(properties).sort(), ["ore", "sign"]);

  const page = await visit(hash);
  const log = async () => (await server.get("v1/edits")).records;
  /** The ground and cover that each edited tile has been given, once `act` is stored. */
  const coatsAfter = async (act) => {
    const before = (await log()).length;
    await act();
    await eventually(async () => (await log()).length > before);
    await allSent(page);
    const { edited, palettes } = await read();
    assert.deepEqual(edited[0].properties, properties);
    return edited.map(({ ground, cover }) => [palettes.grounds[ground], palettes.covers[cover]]);
  };
  const press = (name) => () => button(page, name).click();
  const both = () => stroke(page, [0, 0], [1, 0]);
  const lava = ["lava", "none"];
  // The second tile has no properties, so nothing is left of its edits.
  const bare = [[undefined, undefined]];

  await chooseBrush(page, "ground:lava");
  assert.deepEqual(await coatsAfter(both), [lava, lava]);
  assert.deepEqual(await coatsAfter(press("Undo")), bare);
  assert.deepEqual(await coatsAfter(press("Redo")), [lava, lava]);
  await chooseBrush(page, "reset");
  assert.deepEqual(await coatsAfter(both), bare);
  assert.deepEqual(await coatsAfter(press("Undo")), [lava, lava]);
  const sent = (await log()).slice(1).map(({ edit }) => edit.set_tiles);
  assert.deepEqual(
    sent.filter((tiles) => tiles.reset || tiles.properties),
    [],
  );
});

test("a wait for the daily limit is shown, and spares what is painted meanwhile", async (t) => {
  const role = ["--anonymous", "edit"];
  const world = await landed(t, ...role, "--max-daily-bytes", "8000");
  const { server, visit, spawn, landing, painted, hash } = world;
  const page = await visit(hash);
  await chooseBrush(page, "ground:lava");
  await stroke(page, [0, 0], [2, 0]);
  await page.getByText("Saved the painted tiles").waitFor();
  // With no token, the page shares its limit with all at its address.
  await eventually(async () => {
    const edits = [{ target: spawn.star, rename: { name: "A" } }];
    const body = JSON.stringify({ edit_id: randomUUID().slice(0, 8), edits });
    const headers = { "Content-Type": "application/json" };
    return (await fetch(`${server.url}v1/edits`, { method: "POST", headers, body })).status === 429;
  });
  await button(page, "Undo").click();
  await page.locator(".waiting summary").click();
  await page.getByText(/^Waits until .*\d:\d\d.*\. \w/).waitFor();
  const sand = { x: landing.x + 1, y: landing.y, ground: "sand" };
  await server.edit({ target: spawn.planet, set_tiles: sand });
  await server.kill();
  await server.start(...role);
  await allSent(page);
  assert.deepEqual(await painted(), ["1,0 sand"]);
});

test("strokes made with no server stay in sight, and are stored in order", async (t) => {
  const { server, visit, painted, hash } = await landed(t);
  const page = await visit(hash);
  await chooseBrush(page, "ground:lava");
  await server.kill();
  await stroke(page, [0, 0], [2, 0]);
  await chooseBrush(page, "ground:snow");
  await stroke(page, [2, 0], [3, 0]);
  const { width } = await page.locator(".dab.unsent").boundingBox();
  assert.equal(Math.round(width / 16), 4);
  await server.start();
  await allSent(page);
  assert.deepEqual(await painted(), ["0,0 lava", "1,0 lava", "2,0 snow", "3,0 snow"]);
});

test("the brush lets go of a planet whose address is left", async (t) => {
  const { server, visit, spawn, hash } = await landed(t);
  const desert = `position=${spawn.x},${spawn.y},${spawn.z}&count=1&where=desert_planet`;
  const [other] = (await server.get(`v1/nearest?${desert}`)).objects;
  const page = await visit(hash);
  await chooseBrush(page, "ground:lava");
  await server.kill();
  await go(page, `#surface?planet=${other.id}`);
  await button(page, "Paint tiles").waitFor({ state: "hidden" });
  await stroke(page, [0, 0], [3, 0]);
  assert.ok(await page.locator(".waiting").isHidden());
  await server.start();
  await page.getByRole("heading", { name: other.name }).waitFor();
  await settled(page);
  assert.deepEqual((await server.get("v1/edits")).records, []);
});

test("from too far out, the brush says to come closer and stores nothing", async (t) => {
  const { server, visit, hash } = await landed(t);
  const page = await visit(hash);
  const zoomTo = async (zoom) => {
    await page.locator(".surface .map").focus();
    const now = Number(params(page).get("zoom"));
    for (let i = 0; i < Math.abs(zoom - now); ++i)
      await page.keyboard.press(zoom > now ? "+" : "-");
    await eventually(() => params(page).get("zoom") === String(zoom));
  };
  await chooseBrush(page, "ground:lava", "5 × 5");
  await zoomTo(6);
  await stroke(page, [0, 0], [3, 0]);
  await page.locator(".toast").getByText("Zoom in closer").waitFor();
  assert.ok(await page.locator(".waiting").isHidden());
  assert.deepEqual((await server.get("v1/edits")).records, []);

  await zoomTo(7);
  const before = await loadedPictures(page);
  await stroke(page, [0, 0], [3, 0]);
  await eventually(async () => (await pictures(page)) !== before);
});

test("with the brush chosen, two fingers zoom and one paints", async (t) => {
  const { visit, painted, hash } = await landed(t);
  const page = await visit(hash, UPRIGHT);
  const hand = await fingers(page);
  await chooseBrush(page, "ground:lava");
  await hand.sweep([await tileAt(page, 0, 0), await tileAt(page, 2, 0)]);
  await page.getByText("Saved the painted tiles").waitFor();
  await hand.spread(await middle(page));
  assert.ok(Number(await changed(page, "zoom", "10")) > 10);
  await allSent(page);
  assert.deepEqual(await painted(), ["0,0 lava", "1,0 lava", "2,0 lava"]);
});
