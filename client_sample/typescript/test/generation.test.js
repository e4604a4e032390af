// The client's side of generating for itself, with a scripted server and scripted generators.
// The tests in wasm/ use the real ones.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";

import { create, fromBinary, fromJson, toBinary } from "@bufbuild/protobuf";
import { BinaryWriter } from "@bufbuild/protobuf/wire";
import * as ff from "@farfield/client";

import { eventually, Server, SOURCE } from "./server.js";
import { workerOnThisThread } from "./worker.js";

const { welcome } = JSON.parse(
  readFileSync(join(SOURCE, "tests/client_sample/conversations/common.json"), "utf8"),
);
const VIEW = { position: { x: "0", y: "0", z: "0" }, distanceLy: 10 };
const EVENTS = ["chunk", "dropped", "changes", "viewComplete", "disconnected", "generationFailed"];

const encoded = (json) => toBinary(ff.ServerMessageSchema, fromJson(ff.ServerMessageSchema, json));
const framed = (...messages) =>
  messages.reduce((writer, json) => writer.bytes(encoded(json)), new BinaryWriter()).finish();
const chunk = (x) => [{ chunk_content: { key: { x } } }, { chunk_state: { key: { x } } }];

/** Each expansion waits until the test settles it. */
class ScriptedGenerators {
  version = 7;
  streams = [];

  openStream() {
    const stream = {
      calls: [],
      closed: false,
      expand: (bytes) =>
        new Promise((give, fail) => {
          stream.calls.push({ generate: fromBinary(ff.GenerateSchema, bytes), give, fail });
        }),
      close: () => (stream.closed = true),
    };
    this.streams.push(stream);
    return stream;
  }

  get calls() {
    return this.streams.at(-1).calls;
  }
}

/** A client that is connected and has sent a view. */
async function start(t, generators = new ScriptedGenerators()) {
  const rig = { generators, events: [], errors: [], sockets: [] };
  const openSocket = () => {
    const socket = { sent: [], close() {} };
    socket.send = (bytes) => socket.sent.push(fromBinary(ff.ClientMessageSchema, bytes));
    queueMicrotask(() => socket.onopen());
    return rig.sockets[rig.sockets.push(socket) - 1];
  };
  const options = { generators, openSocket, creditBytes: 4000, timeoutMs: Infinity };
  rig.client = new ff.Client({ server: "http://localhost", ...options });
  t.after(() => rig.client.close());
  for (const name of EVENTS) {
    rig.client.on(name, (value) => {
      rig.events.push(value.key ? `${name} ${value.key.x}` : name);
      if (value instanceof Error) rig.errors.push(value);
    });
  }
  rig.sent = (kind) => rig.sockets.at(-1).sent.filter(({ body }) => body.case === kind);
  rig.say = (json) => {
    const data = encoded(json);
    rig.sockets.at(-1).onmessage({ data });
    return data.length;
  };
  rig.greet = async (connection) => {
    await eventually(() => rig.sockets.length === connection && rig.sent("hello").length > 0);
    rig.hello = rig.sent("hello")[0].body.value;
    return rig.say({ welcome: { ...welcome, generates: rig.hello.generatorLibrary > 0 } });
  };
  rig.welcomeBytes = await rig.greet(1);
  rig.client.setView(VIEW);
  rig.complete = { request_id: String(rig.sent("view")[0].requestId), view_complete: {} };
  return rig;
}

test("what follows a Generate waits for its expansion", async (t) => {
  const { client, generators, hello, say, events, complete } = await start(t);
  assert.equal(hello.generatorLibrary, 7);
  assert.ok(client.generates);
  say({ generate: { steps: [0, 1, 0, 0] } });
  say({ changes: { chunks: [{ key: { x: 1 }, revision: 3 }] } });
  say({ generate: { steps: [2, 0, 0, 0] } });
  const [first, second] = generators.calls;
  assert.deepEqual(first.generate, create(ff.GenerateSchema, { steps: [0n, 1n, 0n, 0n] }));

  second.give(framed({ drop: { keys: [{ x: 1 }] } }, ...chunk(2), complete));
  await settle();
  assert.deepEqual(events, []);
  first.give(framed(...chunk(1)));
  await settle();
  assert.deepEqual(events, [
    "chunk 1",
    "chunk 1",
    "changes",
    "dropped 1",
    "chunk 2",
    "viewComplete",
  ]);
  assert.ok(client.viewComplete);
});

test("a Generate's length and its credit go back only once it has been handled", async (t) => {
  const { client, generators, say, sent, welcomeBytes } = await start(t);
  const bytes = welcomeBytes + say({ generate: { credit_bytes: 5000 } });
  await settle();
  assert.deepEqual(sent("credit"), []);
  generators.calls[0].give(framed(...chunk(1), ...chunk(2)));
  await settle();
  assert.deepEqual(
    sent("credit").map(({ body }) => body.value.bytes),
    [BigInt(bytes + 5000)],
  );
  assert.equal(client.bytesReceived, bytes);
});

const FAILURES = {
  "refuse a Generate": [
    ({ fail }) => fail(new ff.FarfieldError(ff.ErrorCode.UNSUPPORTED, "another world")),
    /^another world$/,
  ],
  "give what is cut short": [({ give }) => give(framed(...chunk(3)).slice(0, -1)), /no message/],
};
for (const [what, [spoil, why]] of Object.entries(FAILURES)) {
  test(`if the generators ${what}, the client says so once and resumes without them`, async (t) => {
    const rig = await start(t);
    for (let i = 0; i < 3; ++i) rig.say({ generate: {} });
    rig.say({ drop: { keys: [{ x: 1 }] } });
    const [good, bad, after] = rig.generators.calls;
    good.give(framed(...chunk(1)));
    spoil(bad);
    after.fail(new Error("and again"));
    await rig.greet(2);

    assert.deepEqual(rig.events, ["chunk 1", "disconnected", "generationFailed"]);
    assert.match(rig.errors[1].message, why);
    assert.ok(rig.generators.streams[0].closed);
    assert.equal(rig.hello.generatorLibrary, 0);
    assert.equal(rig.client.generates, false);
    assert.deepEqual(
      rig.sent("resume")[0].body.value.chunks.map(({ key }) => key.x),
      [1n],
    );
  });
}

test("each connection has a stream of its own", async (t) => {
  const rig = await start(t);
  rig.say({ generate: {} });
  rig.sockets[0].onclose();
  rig.generators.calls[0].give(framed(...chunk(1)));
  await rig.greet(2);
  rig.say({ generate: {} });
  assert.deepEqual(rig.events, ["chunk 1", "disconnected"]);
  assert.deepEqual(
    rig.generators.streams.map(({ closed }) => closed),
    [true, false],
  );
});

test("a ban that waits behind an expansion is heard, though the socket has closed", async (t) => {
  const { client, generators, say, sockets, errors } = await start(t);
  say({ generate: {} });
  say({ error: { code: "ERROR_CODE_FORBIDDEN", message: "banned", fatal: true } });
  sockets[0].onclose();
  generators.calls[0].give(framed());
  await settle();
  assert.equal(client.state, "closed");
  assert.deepEqual(
    errors.map(({ message }) => message),
    ["banned"],
  );
});

test("a client that a listener closes tells of nothing more", async (t) => {
  const { client, generators, say, events } = await start(t);
  client.on("chunk", () => client.close());
  say({ generate: {} });
  say({ generate: {} });
  generators.calls[0].give(framed(...chunk(1), ...chunk(2)));
  generators.calls[1].fail(new Error("too late"));
  await settle();
  assert.deepEqual(events, ["chunk 1"]);
  assert.ok(generators.streams[0].closed);
});

const EMPTY_MODULE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
const BAD_FILES = {
  "is missing": [() => new Response("", { status: 404 }), /did not load: .*404/],
  "is a web page": [() => new Response("<!doctype html>"), /did not load: .*magic/],
  "is another module": [() => EMPTY_MODULE, /did not load: it is another module/],
};
for (const [what, [wasm, why]] of Object.entries(BAD_FILES)) {
  test(`a worker whose file ${what} leaves the client streaming`, async (t) => {
    const rig = await start(
      t,
      ff.generatorsInWorker(() => workerOnThisThread(wasm())),
    );
    rig.say({ generate: {} });
    await rig.greet(2);
    assert.equal(rig.errors[1].code, ff.ErrorCode.UNSUPPORTED);
    assert.match(rig.errors[1].message, why);
    assert.equal(rig.hello.generatorLibrary, 0);
  });
}

test("so does a worker whose script does not load", async (t) => {
  const worker = { postMessage() {}, terminate: t.mock.fn() };
  const rig = await start(
    t,
    ff.generatorsInWorker(() => worker),
  );
  rig.say({ generate: {} });
  worker.onerror(new Event("error"));
  await rig.greet(2);
  assert.match(rig.errors[1].message, /worker failed: it did not load/);
  assert.equal(worker.terminate.mock.callCount(), 1);
});

test("a server that has not opted in streams, and the generators are never opened", async (t) => {
  const server = await Server.start();
  t.after(() => server.remove());
  const generators = Object.assign(new ScriptedGenerators(), { version: 1 });
  const client = new ff.Client({ server: server.url, generators });
  t.after(() => client.close());
  const { spawn } = (await client.ready()).world;
  client.setView({ position: ff.coordinates(ff.at(spawn)), distanceLy: 16 });
  await eventually(() => client.viewComplete);
  assert.ok([...client.chunks()].length > 0);
  assert.equal(client.generates, false);
  assert.deepEqual(generators.streams, []);
});
