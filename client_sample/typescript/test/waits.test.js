// What the client does when the server puts a request off.

import assert from "node:assert/strict";
import { test } from "node:test";

import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import * as ff from "@farfield/client";

import { openSocket } from "../dist/socket_node.js";
import { eventually, Server } from "./server.js";

const rename = (target, name) => ({ target, operation: { case: "rename", value: { name } } });

async function start(t, flags, options) {
  const server = await Server.start(...flags);
  t.after(() => server.remove());
  const client = new ff.Client({ server: server.url, token: server.token("Ada"), ...options });
  t.after(() => client.close());
  return { server, client, spawn: (await client.ready()).world.spawn };
}

/** Options for a client whose first message of a kind gets RATE_LIMITED, and goes no further. */
function refusingFirst(kind) {
  let refused = false;
  const open = (url) => {
    const socket = openSocket(url);
    const send = socket.send.bind(socket);
    socket.send = (bytes) => {
      const { requestId, body } = fromBinary(ff.ClientMessageSchema, bytes);
      if (refused || body.case !== kind) return send(bytes);
      refused = true;
      const value = { code: ff.ErrorCode.RATE_LIMITED, retryAfterMs: 20 };
      const answer = create(ff.ServerMessageSchema, { requestId, body: { case: "error", value } });
      queueMicrotask(() => socket.onmessage({ data: toBinary(ff.ServerMessageSchema, answer) }));
    };
    return socket;
  };
  return { openSocket: open };
}

test("a wait of hours is told, and holds up no other edit", async (t) => {
  const { client, spawn } = await start(t, ["--max-daily-bytes", "4000"]);
  const waits = [];
  const send = (target, name) => {
    const onWait = (wait) => waits.push(wait);
    client.edit([rename(target, name)], undefined, { onWait }).catch(() => undefined);
  };
  for (let i = 0; i < 20; ++i) send(spawn.star, `Name ${i}`);
  const { why, waitMs } = await eventually(() => waits[0]);
  assert.equal(why.code, ff.ErrorCode.RATE_LIMITED);
  assert.ok(waitMs > 120_000);
  send(spawn.planet, "A name that is longer than the others");
  await eventually(() => waits.length === 2);
});

test("a renewal that is put off is sent again", async (t) => {
  const { server, client } = await start(t, [], refusingFirst("renew"));
  client.setToken(server.token("Ada", "--role=admin"));
  await eventually(() => client.welcome.access.role === "admin");
});

test("the chunks of a refused Resume are forgotten", async (t) => {
  const { server, client, spawn } = await start(t, [], refusingFirst("resume"));
  const look = (place) => client.setView({ position: ff.coordinates(place), distanceLy: 4 });
  look(ff.at(spawn));
  await eventually(() => client.viewComplete);
  const before = [...client.chunks()];
  await server.kill();
  look(ff.moved(ff.at(spawn), [3000, 0, 0]));
  await server.start();
  await eventually(() => client.viewComplete);
  assert.equal([...client.chunks()].filter((chunk) => before.includes(chunk)).length, 0);
});
