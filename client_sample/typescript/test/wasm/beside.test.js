// Clients that generate for themselves, beside one that is streamed to.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fromBinary, toBinary } from "@bufbuild/protobuf";
import * as ff from "@farfield/client";

import { eventually, Server } from "../server.js";
import { workerOnThisThread } from "../worker.js";
import { SECRET_OPERA, WASM } from "./library.js";

const FLAGS = ["--client-generation", "--anonymous", "read", ...SECRET_OPERA];
const SEED = Number(process.env.SEED ?? 1 + Math.floor(Math.random() * 1e9));
const generators = await ff.Generators.load(WASM);

let state = SEED;
const random = (below) => (state = (state * 48271) % 2147483647) % below;
const nameOf = ({ key }) => [key.tier, key.x, key.y, key.z].join();

async function start(t, ...kinds) {
  const server = await Server.start(...FLAGS);
  t.after(() => server.remove());
  const clients = [undefined, ...kinds].map((kind) => {
    const client = new ff.Client({ server: server.url, generators: kind, timeoutMs: 60_000 });
    t.after(() => client.close());
    // As a game would keep its meshes.
    client.told = new Map();
    client.failures = [];
    client.on("chunk", (chunk) => client.told.set(nameOf(chunk), chunk));
    client.on("dropped", (chunk) => assert.ok(client.told.delete(nameOf(chunk))));
    client.on("generationFailed", (why) => client.failures.push(why.message));
    return client;
  });
  const [{ world }] = await Promise.all(clients.map((client) => client.ready()));
  return { server, clients, spawn: world.spawn };
}

async function look(clients, view) {
  for (const client of clients) client.setView(view);
  await eventually(() => clients.every((client) => client.viewComplete));
}

function assertAgree([streamed, ...others]) {
  const held = ({ parts, edited, editedTiles }) => ({ parts, edited, editedTiles });
  for (const client of others) {
    assert.deepEqual([...client.told.keys()].sort(), [...streamed.told.keys()].sort());
    assert.equal([...client.chunks()].length, client.told.size);
    for (const [name, chunk] of client.told)
      assert.deepEqual(held(chunk), held(streamed.told.get(name)), `chunk ${name}`);
  }
}

const hasEdit = (client, name) =>
  [...client.chunks()].some(({ edited }) => [...edited.values()].some((o) => o.name === name));

test(`they agree through random moves, edits, landings and a restart: SEED=${SEED}`, async (t) => {
  const inWorker = ff.generatorsInWorker(() => workerOnThisThread(WASM));
  const { server, clients, spawn } = await start(t, generators, inWorker);
  const [streamed] = clients;
  const { landing } = await streamed.surface({ planet: spawn.planet });
  let ship = ff.at(spawn);
  for (let step = 0; step < 12; ++step) {
    ship = ff.moved(ship, [random(61) - 30, random(61) - 30, random(21) - 10]);
    const at = { x: landing.x + random(200), y: landing.y + random(200) };
    const surface = step % 3 === 1 ? { planet: spawn.planet, at, distanceTiles: 64 } : undefined;
    const more = { withNames: step > 7, scanLy: 5 * random(2), surface };
    await look(clients, { position: ff.coordinates(ship), distanceLy: 20 + random(30), ...more });

    if (surface) await server.edit({ target: spawn.planet, set_tiles: { ...at, cover: "none" } });
    const [star] = await streamed.nearest({ position: ff.coordinates(ship), count: 1 });
    const name = `Stop ${step}`;
    await server.edit(
      random(2)
        ? { target: star.id, rename: { name } }
        : { create: { kind: "buoy", name, position: ff.coordinates(ship) } },
    );
    await eventually(() => clients.every((client) => hasEdit(client, name)));
    assertAgree(clients);
    if (surface) assert.ok(clients.every((client) => client.tileAt(at.x, at.y)));
    if (step !== 5) continue;
    await server.kill();
    await eventually(() => clients.every(({ state }) => state === "connecting"));
    await server.start(...FLAGS);
    await eventually(() => clients.every((client) => client.viewComplete));
  }
  assert.deepEqual(
    clients.map(({ generates, failures }) => [generates, ...failures]),
    [[false], [true], [true]],
  );
});

test("a flight takes under a hundredth of the bytes", async (t) => {
  const { clients, spawn } = await start(t, generators);
  const fly = (ly) =>
    look(clients, {
      position: ff.coordinates(ff.moved(ff.at(spawn), [ly, 0, 0])),
      distanceLy: 200,
    });
  await fly(0);
  const before = clients.map(({ bytesReceived }) => bytesReceived);
  for (let ly = 50; ly <= 500; ly += 50) await fly(ly);
  const [streamed, generated] = clients.map(({ bytesReceived }, i) => bytesReceived - before[i]);
  t.diagnostic(`${generated} bytes in place of ${streamed}`);
  assert.ok(generated < streamed / 100);
});

test("a client whose library gives another hash ends with the streamed chunks", async (t) => {
  const wrong = {
    version: generators.version,
    openStream() {
      const { expand, close } = generators.openStream();
      const spoil = (bytes) => {
        const generate = fromBinary(ff.GenerateSchema, bytes);
        return toBinary(ff.GenerateSchema, { ...generate, check: (generate.check ^ 1) >>> 0 });
      };
      return { expand: (bytes) => expand(spoil(bytes)), close };
    },
  };
  const { clients, spawn } = await start(t, wrong);
  await look(clients, { position: ff.coordinates(ff.at(spawn)), distanceLy: 30 });
  assertAgree(clients);
  assert.equal(clients[1].generates, false);
  assert.equal(clients[1].failures.length, 1);
});
