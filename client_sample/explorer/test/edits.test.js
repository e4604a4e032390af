// The queue of unsent edits, and undo.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rename as move, rm } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { ErrorCode, ServerMessageSchema } from "@farfield/client";

import { eventually, FARFIELD } from "../../typescript/test/server.js";
import {
  allSent,
  button,
  cardOf,
  giveToken,
  rename,
  rig,
  settled,
  shownErrors,
  SMALL_WINDOW,
} from "./browser.js";

/** A page with the card of the largest city, which needs no 3D picture. */
async function atCity(t, ...flags) {
  const { server, visit } = await rig(t, ...flags);
  const [city] = (await server.get("v1/surfaces/spawn/settlements?limit=1")).settlements;
  const current = async (id = city.id) => (await server.get(`v1/find?id=${id}`)).objects[0];
  const log = async () => (await server.get("v1/edits")).records;
  return { server, visit, city, current, log, hash: `#surface?pick=${city.id}` };
}

const namesIn = (records) => records.map(({ edit }) => edit.rename?.name);

async function waitingList(page, summary) {
  await page.locator(".waiting summary", { hasText: summary }).click();
  return page.locator(".waiting li");
}

test("two renames made while the server is stopped are shown, and both are stored", async (t) => {
  const { server, visit, city, log, hash } = await atCity(t);
  const page = await visit(hash);
  await cardOf(page, city.name).waitFor();
  await server.kill();
  await rename(page, "First");
  await rename(page, "Second");
  await cardOf(page, "Second").waitFor();
  await page.getByText("This name is not saved yet").waitFor();
  const rows = await waitingList(page, "2 edits waiting");
  assert.deepEqual(await rows.locator("> span").allTextContents(), [
    `Rename ${city.name} to First`,
    "Rename First to Second",
  ]);
  await server.start();
  await allSent(page);
  assert.deepEqual(namesIn(await log()), ["First", "Second"]);
  assert.deepEqual(await shownErrors(page), []);
});

test("a double click makes one edit, and no error", async (t) => {
  const { visit, city, current, log } = await atCity(t);
  const [district] = city.districts;
  const page = await visit(`#surface?pick=${district.id}`);
  const rival = city.factions.find(({ id }) => id !== district.faction);
  await button(page, `Take for ${rival.name}`).dblclick();
  await allSent(page);
  await button(page, "Rename").click();
  await page.getByLabel("New name").fill("Docks");
  await button(page, "Save").dblclick();
  await allSent(page);
  assert.equal((await log()).length, 2);
  const { faction, name } = await current(district.id);
  assert.deepEqual([faction, name], [rival.id, "Docks"]);
  assert.deepEqual(await shownErrors(page), []);
});

test("an edit outlives an expired token and a reload, and waits for its own player", async (t) => {
  const { server, visit, city, log, hash } = await atCity(t, "--anonymous", "none");
  const page = await visit(`${hash}#token=${server.token("Ada")}`);
  const signedOut = page.locator(".banner").getByText("signed out");
  // On a busy machine a token may be over before the server has seen it.
  const expire = async (lifetime = 3) => {
    await giveToken(page, server.token("Ada", "--lifetime", String(lifetime)));
    await signedOut.or(button(page, "Dismiss")).locator("visible=true").first().waitFor();
    if (await signedOut.isVisible()) return;
    await button(page, "Dismiss").first().click();
    await expire(2 * lifetime);
  };
  await cardOf(page, city.name).waitFor();
  await expire();
  await rename(page, "First");
  await button(page, "Sign in").click();
  await giveToken(page, server.token("Ada"));
  await allSent(page);
  assert.deepEqual(namesIn(await log()), ["First"]);

  await expire();
  await rename(page, "Second");
  await page.reload();
  await page.locator(".waiting summary", { hasText: "1 edit waiting" }).waitFor();
  await giveToken(page, server.token("Bob"));
  await cardOf(page, "First").waitFor();
  await (await waitingList(page, "1 edit waiting")).getByText("waits for Ada").waitFor();
  await giveToken(page, server.token("Ada"));
  await cardOf(page, "Second").waitFor();
  await allSent(page);
  assert.deepEqual(
    (await log()).map(({ author, edit }) => `${author}: ${edit.rename.name}`),
    ["Ada: First", "Ada: Second"],
  );
});

test("a window that is closed leaves its edits to the next, and each is stored once", async (t) => {
  const { server, visit, city, log, hash } = await atCity(t);
  const other = await visit("#designer");
  const page = await visit(hash, other);
  await cardOf(page, city.name).waitFor();
  await server.kill();
  for (const name of ["First", "Second", "Third"]) await rename(page, name);
  await page.close();
  await server.start();
  const heirs = await Promise.all([visit(hash, other), visit(hash, other)]);
  for (const heir of heirs) {
    await cardOf(heir, "Third").waitFor();
    await allSent(heir);
    assert.deepEqual(await shownErrors(heir), []);
  }
  assert.deepEqual(namesIn(await log()), ["First", "Second", "Third"]);
});

test("a window that is already open sends what a closed one left", async (t) => {
  const { server, visit, city, log, hash } = await atCity(t);
  const other = await visit("#designer");
  const page = await visit(hash, other);
  await cardOf(page, city.name).waitFor();
  await server.kill();
  for (const name of ["First", "Second"]) await rename(page, name);
  await other.locator(".waiting summary", { hasText: "2 edits waiting" }).waitFor();
  await page.close();
  await server.start();
  await allSent(other);
  assert.deepEqual([namesIn(await log()), await shownErrors(other)], [["First", "Second"], []]);
});

test("an edit that another window sends can be undone, and one that it discards ends undo", async (t) => {
  const { server, visit, city, current, log, hash } = await atCity(t);
  const other = await visit("#designer");
  const page = await visit(hash, other);
  await page.routeWebSocket(/stream/, (socket) => {
    const real = socket.connectToServer();
    socket.onMessage((message) => message.includes("Second") || real.send(message));
  });
  await page.reload();
  await cardOf(page, city.name).waitFor();
  for (const name of ["First", "Second"]) await rename(page, name);
  await eventually(async () => (await log()).length === 2);
  await allSent(page);
  await button(page, "Undo").click();
  await allSent(page);
  assert.equal((await current()).name, "First");

  await server.kill();
  await rename(page, "Third");
  await (await waitingList(other, "1 edit waiting")).getByText("Third").waitFor();
  await button(other, "Discard").click();
  await allSent(page);
  assert.ok(await button(page, "Undo").isDisabled());
});

test("an edit that was stored and compacted counts as saved", async (t) => {
  const { visit, city, hash } = await atCity(t);
  const page = await visit(hash);
  await page.routeWebSocket(/stream/, (socket) => {
    socket.connectToServer().onMessage((message) => {
      const { requestId, body } = fromBinary(ServerMessageSchema, message);
      if (body.case !== "editAck") return socket.send(message);
      const error = { case: "error", value: { code: ErrorCode.COMPACTED } };
      const answer = create(ServerMessageSchema, { requestId, body: error });
      socket.send(Buffer.from(toBinary(ServerMessageSchema, answer)));
    });
  });
  await page.reload();
  await cardOf(page, city.name).waitFor();
  await rename(page, "Haven");
  await allSent(page);
  assert.deepEqual(await shownErrors(page), []);
});

test("an edit made before a restore is held until the player insists", async (t) => {
  const { server, visit, city, log, hash } = await atCity(t);
  const page = await visit(hash);
  await cardOf(page, city.name).waitFor();
  await server.kill();
  await rename(page, "Haven");
  execFileSync(FARFIELD, ["new-epoch", "--data", join(server.folder, "world")]);
  const reloaded = page.waitForEvent("load");
  await server.start();
  await reloaded;
  await cardOf(page, city.name).waitFor();
  await (await waitingList(page, "1 edit not saved")).getByText("put back in time").waitFor();
  assert.deepEqual(await log(), []);
  await button(page, "Save anyway").click();
  await allSent(page);
  assert.deepEqual(namesIn(await log()), ["Haven"]);
});

test("an edit whose answer is lost in a reload is not stored twice", async (t) => {
  const { visit, city, log, hash } = await atCity(t);
  const page = await visit(hash);
  let answers = "wanted";
  await page.routeWebSocket(/stream/, (socket) => {
    const real = socket.connectToServer();
    socket.onMessage((message) => {
      if (answers === "wanted" && message.includes("Haven")) answers = "lost";
      real.send(message);
    });
    real.onMessage((message) => answers === "lost" || socket.send(message));
  });
  await page.reload();
  await cardOf(page, city.name).waitFor();
  await rename(page, "Haven");
  await eventually(async () => (await log()).length === 1);
  assert.ok(await page.locator(".waiting").isVisible());
  answers = "back";
  await page.reload();
  await cardOf(page, "Haven").waitFor();
  await allSent(page);
  assert.deepEqual([namesIn(await log()), await shownErrors(page)], [["Haven"], []]);
});

test("an edit is not sent to another world that appears at the same address", async (t) => {
  const { server, visit, city, log, hash } = await atCity(t);
  const page = await visit(hash);
  await cardOf(page, city.name).waitFor();
  const [world, aside] = ["world", "aside"].map((name) => join(server.folder, name));
  await server.kill();
  await rename(page, "Haven");
  await move(world, aside);
  const reloaded = page.waitForEvent("load");
  await server.start();
  await reloaded;
  await cardOf(page, city.name).waitFor();
  await (await waitingList(page, "1 edit waiting")).getByText("another world").waitFor();
  assert.equal((await (await fetch(`${server.url}v1/find?name=Haven`)).json()).objects, undefined);

  await server.kill();
  await rm(world, { recursive: true });
  await move(aside, world);
  await server.start();
  await eventually(async () => (await log()).length > 0);
  assert.deepEqual(namesIn(await log()), ["Haven"]);
});

test("undoing a star's new name leaves the names of its planets", async (t) => {
  const { server, visit, spawn } = await rig(t, "--anonymous", "edit");
  await server.edit({ target: spawn.planet, rename: { name: "Home" } });
  const found = async (id) => (await server.get(`v1/find?id=${id}`)).objects[0];
  const generated = await found(spawn.star);
  const page = await visit(`#system?star=${spawn.star}&body=${spawn.star}`, SMALL_WINDOW);
  await button(page, "Pause").click();
  await rename(page, "Haven");
  await page.getByRole("heading", { level: 1, name: "Haven" }).waitFor();
  await button(page, "Undo").click();
  await page.getByRole("heading", { level: 1, name: generated.name }).waitFor();
  assert.deepEqual(
    [await found(spawn.star), (await found(spawn.planet)).name],
    [generated, "Home"],
  );
});

test("a rename that another overtakes is kept, to be saved anyway or discarded", async (t) => {
  const { server, visit, city, current, hash } = await atCity(t);
  const page = await visit(hash);
  const renameAround = async (name, meanwhile) => {
    await button(page, "Rename").click();
    await page.getByLabel("New name").fill(name);
    await server.edit({ target: city.id, ...meanwhile });
    await page.keyboard.press("Enter");
  };
  await renameAround("Mine", { set_owner: { owner: "red" } });
  await allSent(page);
  assert.equal((await current()).name, "Mine");

  await renameAround("Mine again", { rename: { name: "Theirs" } });
  await page.getByRole("alert").getByText("someone else changed it first, to Theirs").waitFor();
  await cardOf(page, "Theirs").waitFor();
  await page.reload();
  await waitingList(page, "1 edit not saved");
  await button(page, "Save anyway").click();
  await allSent(page);
  assert.equal((await current()).name, "Mine again");

  await rename(page, "x".repeat(200));
  await (await waitingList(page, "1 edit not saved")).getByText("128").waitFor();
  await button(page, "Discard").click();
  await allSent(page);
  await cardOf(page, "Mine again").waitFor();
});

test("renames are undone back to what was generated, and redone", async (t) => {
  const { server, visit, city, current, log, hash } = await atCity(t);
  const page = await visit(hash);
  const after = async (keys, name) => {
    await page.keyboard.press(keys);
    await allSent(page);
    await cardOf(page, name).waitFor();
    assert.equal((await current()).name, name);
  };
  await rename(page, "First");
  await rename(page, "Second");
  await allSent(page);
  await after("Control+z", "First");
  await after("Control+z", city.name);
  assert.equal((await current()).revision, undefined);
  assert.ok(await button(page, "Undo").isDisabled());
  await after("Control+Shift+z", "First");
  await after("Control+y", "Second");

  const stored = (await log()).length;
  await server.kill();
  await page.locator(".banner").waitFor();
  await rename(page, "Never sent");
  await button(page, "Undo").click();
  await allSent(page);
  await cardOf(page, "Second").waitFor();
  await server.start();
  await settled(page);
  assert.equal((await log()).length, stored);

  await server.edit({ target: city.id, rename: { name: "Theirs" } });
  await button(page, "Undo").click();
  await page.getByRole("alert").getByText("someone else changed it first").waitFor();
  assert.equal((await current()).name, "Theirs");
});

test("a reader has no editing controls", async (t) => {
  const { visit, city } = await atCity(t, "--anonymous", "read");
  const [district] = city.districts;
  const page = await visit(`#surface?pick=${district.id}`);
  await cardOf(page, district.name).waitFor();
  assert.equal(await button(page, /Take for|Rename|Paint|Undo|Redo/).count(), 0);
});
