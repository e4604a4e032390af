// What the client does when the server puts a request off.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as ff from "@farfield/client";

import { eventually, Server } from "./server.js";

const rename = (target, name) => ({ target, operation: { case: "rename", value: { name } } });

async function start(t, flags) {
  const server = await Server.start(...flags);
  t.after(() => server.remove());
  const client = new ff.Client({ server: server.url, token: server.token("Ada") });
  t.after(() => client.close());
  return { client, spawn: (await client.ready()).world.spawn };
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
