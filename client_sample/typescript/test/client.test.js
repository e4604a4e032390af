import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import * as ff from "@farfield/client";

import { eventually, FARFIELD, Server } from "./server.js";

const rename = (target, name) => ({ target, operation: { case: "rename", value: { name } } });

async function start(t, ...flags) {
  const server = await Server.start(...flags);
  t.after(() => server.remove());
  const connect = (options) => {
    const client = new ff.Client({ server: server.url, player: "tester", ...options });
    t.after(() => client.close());
    return client;
  };
  const client = connect();
  const { spawn } = (await client.ready()).world;
  return { server, connect, client, spawn };
}

async function look(client, place, more) {
  client.setView({ position: ff.coordinates(place), distanceLy: 16, withNames: true, ...more });
  await eventually(() => client.viewComplete);
}

function seen(client, place, radiusLy) {
  const stars = [];
  client.forEach(place, (star) => {
    if (Math.hypot(...star.offsetLy) < radiusLy) stars.push(star.describe());
  });
  return stars.sort((a, b) => (a.id < b.id ? -1 : 1));
}

test("streamed stars are exactly the server's, at home and 1e17 ly out", async (t) => {
  const { server, client, spawn } = await start(t);
  const [galaxy] = await client.galaxies({
    centre: ff.coordinates(ff.at("-1e17,1e17,0")),
    radiusLy: 2e7,
  });
  const [far] = await client.nearest({
    position: ff.coordinates(ff.moved(ff.at(galaxy), [galaxy.radiusLy / 20, 0, 0])),
    count: 1,
  });
  for (const place of [ff.at(spawn), ff.at(far)]) {
    await look(client, place);
    const { stars } = await server.get(`v1/stars?centre=${ff.formatPlace(place)}&radius_ly=15`);
    const facts = (s) => [s.id, s.name, s.x, s.y, s.z, s.population];
    const expected = stars.map((s) => [...facts(s), s.spectral_type, s.luminosity_solar]).sort();
    const row = (s) => [...facts(s), s.spectralType, s.luminositySolar];
    assert.ok(expected.length > 0);
    assert.deepEqual(seen(client, place, 15).map(row).sort(), expected);
    const asked = await client.stars({
      centre: ff.coordinates(place),
      radiusLy: 15,
      withNames: true,
    });
    assert.deepEqual(asked.map(row).sort(), expected);
  }
  assert.deepEqual(seen(client, ff.at(spawn), 1e6), []);
});

test("a small credit window still brings the whole view", async (t) => {
  const { connect, spawn } = await start(t);
  const client = connect({ creditBytes: 2000 });
  await look(client, ff.at(spawn));
  assert.ok(client.bytesReceived > 20_000);
});

test("after a restart it resumes by revision, and resends its edit once", async (t) => {
  const { server, client, spawn } = await start(t);
  await look(client, ff.at(spawn));
  const [records, before] = [[], client.bytesReceived];
  client.follow({ afterSequence: 0n }, (page) => records.push(...page), assert.ifError);
  await client.edit([rename(spawn.star, "First")]);
  await server.kill();
  await eventually(() => client.state === "connecting");
  const saved = Promise.all(
    ["Second", "Third"].map((name) => client.edit([rename(spawn.star, name)])),
  );
  assert.equal(client.unsavedEdits, 2);
  await server.start();
  await saved;
  await eventually(() => client.viewComplete && records.length >= 3);
  assert.deepEqual(
    records.map(({ edit }) => edit.operation.value.name),
    ["First", "Second", "Third"],
  );
  assert.deepEqual(
    seen(client, ff.at(spawn), 0.1).map(({ name }) => name),
    ["Third"],
  );
  assert.ok(client.bytesReceived - before < before / 10);
});

test("another client's edits to stars and planets arrive, and a reset undoes them", async (t) => {
  const { connect, client, spawn } = await start(t);
  const place = ff.at(spawn);
  await look(client, place, { scanLy: 1 });
  const home = () => client.systems().find(({ id }) => id === spawn.star);
  const [generated] = await client.scan({ id: spawn.star });
  assert.deepEqual(home(), generated);

  const other = connect();
  const doomed = generated.planets.find(({ id }) => id !== spawn.planet).id;
  await other.edit([
    rename(spawn.star, "Haven"),
    rename(spawn.planet, "Home"),
    { target: doomed, operation: { case: "destroy", value: {} } },
  ]);
  await eventually(() => home().destroyed.length === 1);
  assert.deepEqual([home()], await client.scan({ id: spawn.star }));
  await other.edit([{ target: spawn.star, operation: { case: "reset", value: {} } }]);
  await eventually(() => seen(client, place, 0.1)[0].name === generated.name);
  assert.equal(seen(client, place, 0.1).length, 1);
});

test("refusals are typed, and the connection goes on", async (t) => {
  const { connect, client, spawn } = await start(t);
  const { NOT_FOUND, CONFLICT, TOO_LARGE, BUSY } = ff.ErrorCode;
  await assert.rejects(client.find({ name: "No Such Star" }), { code: NOT_FOUND });
  await assert.rejects(client.edit([{ ...rename(spawn.star, "A"), expectedRevision: 2n ** 63n }]), {
    code: CONFLICT,
  });
  await assert.rejects(client.edit([rename(spawn.star, "x".repeat(9 << 20))]), { code: TOO_LARGE });
  const errors = [];
  client.on("error", (error) => errors.push(error.code));
  client.setView({ position: { x: "1e19", y: "0", z: "0" }, distanceLy: 1 });
  await eventually(() => errors.length);
  assert.deepEqual(errors, [ff.ErrorCode.OUT_OF_RANGE]);
  const narrow = connect({ maxPending: 1 });
  const first = narrow.find({ id: spawn.star });
  await assert.rejects(narrow.find({ id: spawn.star }), { code: BUSY });
  assert.equal((await first)[0].id, spawn.star);
  assert.throws(() => new ff.Client({ server: "nonsense" }), /not a server's address/);
});

test("queries past the server's limit wait their turn, and can be aborted", async (t) => {
  const { client, spawn } = await start(t);
  const stop = new AbortController();
  const aborted = client.sky({ position: ff.coordinates(ff.at(spawn)) }, { signal: stop.signal });
  stop.abort();
  await assert.rejects(aborted, { name: "AbortError" });
  const answers = await Promise.all(
    Array.from({ length: 100 }, () => client.find({ id: spawn.star })),
  );
  assert.ok(answers.every(([star]) => star.id === spawn.star));
});

test("a system from the stream has the command line's 64-bit seeds", async (t) => {
  const { client, spawn } = await start(t);
  const printed = JSON.parse(execFileSync(FARFIELD, ["system", `--id=${spawn.star}`]));
  const [system] = await client.scan({ id: spawn.star });
  assert.deepEqual(
    system.planets.map(({ seed }) => String(seed)),
    printed.planets.map(({ seed }) => seed),
  );
  assert.ok(system.planets.some(({ seed }) => seed > 2n ** 53n));
});

test("streamed tiles are the server's across the wrap, with edits made while away", async (t) => {
  const { server, client, spawn } = await start(t);
  const { planet, height } = await client.surface({ planet: spawn.planet });
  const y = height / 2 - 10;
  const paint = (value) => [
    { target: planet, operation: { case: "setTiles", value: { y, ...value } } },
  ];
  client.setView({ surface: { planet, at: { x: 0, y }, distanceTiles: 64 } });
  await client.edit(paint({ x: -2, width: 4, ground: "lava", cover: "bridge" }));
  await eventually(() => client.viewComplete && client.tileAt(-1, y).ground === "lava");

  // On another port, so that this client hears of the reset only by resuming.
  const { port } = server;
  await server.kill();
  server.port = "0";
  await server.start();
  const other = new ff.Client({ server: server.url });
  await other.edit(paint({ x: -1, reset: true })).finally(() => other.close());
  await server.kill();
  server.port = port;
  await server.start();
  await eventually(() => client.viewComplete);

  const area = await server.get(`v1/surfaces/${planet}/tiles?x=-20&y=${y}&width=40&height=20`);
  assert.equal(area.edited.length, 3);
  area.heights.forEach((tileHeight, i) => {
    const { height, ground, cover } = client.tileAt((i % 40) - 20, y + Math.floor(i / 40));
    const { grounds, covers } = area.palettes;
    assert.deepEqual(
      [height, ground, cover],
      [tileHeight, grounds[area.grounds[i]], covers[area.covers[i]]],
    );
  });
});
