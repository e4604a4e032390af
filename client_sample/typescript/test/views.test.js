import assert from "node:assert/strict";
import { test } from "node:test";

import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import * as ff from "@farfield/client";
import WebSocket from "ws";

import { Views } from "../dist/views.js";
import { eventually, Server } from "./server.js";

const LIMITS = { viewLy: 1000, starBudget: 1e6, scanLy: 50, viewTiles: 1024 };
const BUSY = { code: ff.ErrorCode.BUSY, retryAfterMs: 0 };
const viewAt = (x) => create(ff.ViewSchema, { position: { x: String(x), y: "0", z: "0" } });

/** The times, on a made-up clock, at which views go to a server that refuses them all. */
function sendingTimes(views, refusal, eachFrame) {
  const times = [];
  for (let nowMs = 0; nowMs < 8000; nowMs += 10) {
    const id = BigInt(times.length + 1);
    const sent = views.takeDue(id, LIMITS, nowMs);
    eachFrame(nowMs);
    if (!sent) continue;
    times.push(nowMs);
    views.refused(id, refusal, nowMs);
  }
  return times.map((nowMs) => nowMs - times[0]);
}

const WRONG = { code: ff.ErrorCode.OUT_OF_RANGE, retryAfterMs: 0 };
for (const [what, refusal, placeAt] of [
  ["a view that gets BUSY", BUSY, () => 0],
  ["a moving view that gets BUSY", BUSY, (nowMs) => nowMs],
  ["a wrong view that is set every frame", WRONG, () => 0],
]) {
  test(`${what} is sent less and less often`, () => {
    const views = new Views();
    const times = sendingTimes(views, refusal, (nowMs) => views.set(viewAt(placeAt(nowMs))));
    assert.deepEqual(times, [0, 100, 300, 700, 1500, 3100, 5100, 7100]);
    assert.equal(views.complete, false);
  });
}

test("a view waits as long as the server asks", () => {
  const views = new Views();
  views.set(viewAt(0));
  const refusal = { code: ff.ErrorCode.RATE_LIMITED, retryAfterMs: 3000 };
  assert.deepEqual(
    sendingTimes(views, refusal, () => undefined),
    [0, 3000, 6000],
  );
});

async function start(t, options) {
  const server = await Server.start();
  const client = new ff.Client({ server: server.url, ...options });
  t.after(() => {
    client.close();
    return server.remove();
  });
  const { spawn } = (await client.ready()).world;
  return { server, client, home: { position: ff.coordinates(ff.at(spawn)), distanceLy: 8 } };
}

test("a refused view is never complete, and the one before it stands", async (t) => {
  const { server, client, home } = await start(t);
  client.setView(home);
  await eventually(() => client.viewComplete);
  const held = [...client.chunks()].length;
  let completions = 0;
  client.on("viewComplete", () => ++completions);
  client.setView({ position: { x: "1e19", y: "0", z: "0" }, distanceLy: 1 });
  await new Promise((resolve) => client.on("error", resolve));

  await server.kill();
  await server.start();
  const { star } = client.welcome.world.spawn;
  await server.edit({ target: star, rename: { name: "Haven" } });
  await eventually(() => [...client.chunks()].some(({ edited }) => edited.has(star)));
  await client.ready();
  assert.deepEqual([client.viewComplete, completions], [false, 0]);
  assert.equal([...client.chunks()].length, held);

  client.setView(home);
  await eventually(() => client.viewComplete);
  assert.equal(completions, 1);
});

test("a view arrives once the server is no longer busy", async (t) => {
  let refusals = 0;
  const openSocket = (url) => {
    const socket = new WebSocket(url);
    const send = socket.send.bind(socket);
    socket.send = (bytes) => {
      const { requestId, body } = fromBinary(ff.ClientMessageSchema, bytes);
      if (body.case !== "view" || refusals === 3) return send(bytes);
      ++refusals;
      const reply = { requestId, body: { case: "error", value: BUSY } };
      const data = toBinary(ff.ServerMessageSchema, create(ff.ServerMessageSchema, reply));
      queueMicrotask(() => socket.onmessage({ data }));
    };
    return socket;
  };
  const { client, home } = await start(t, { openSocket });
  client.on("error", assert.ifError);
  client.setView(home);
  await eventually(() => client.viewComplete);
  assert.equal(refusals, 3);
  assert.ok([...client.chunks()].length > 0);
});
