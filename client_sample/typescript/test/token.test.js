import assert from "node:assert/strict";
import { test } from "node:test";

import * as ff from "@farfield/client";

import { eventually, Server } from "./server.js";

const rename = (target, name) => ({ target, operation: { case: "rename", value: { name } } });

async function start(t, ...flags) {
  const server = await Server.start("--anonymous", "none", ...flags);
  t.after(() => server.remove());
  const connect = (token) => {
    const client = new ff.Client({ server: server.url, token });
    t.after(() => client.close());
    return client;
  };
  return { server, connect };
}

test("a missing token, or a fixed one that expires, closes the client", async (t) => {
  const { server, connect } = await start(t);
  const refusal = { code: ff.ErrorCode.UNAUTHENTICATED };
  await assert.rejects(connect().ready(), refusal);
  const client = connect(server.token("Ada", "--lifetime", "1"));
  await eventually(() => client.state === "closed");
  await assert.rejects(client.find({ name: "Haven" }), refusal);
});

test("a source is asked again after a failure, after a refusal and before expiry", async (t) => {
  const { server, connect } = await start(t);
  const answers = [
    () => Promise.reject(new Error("the backend is down")),
    () => "nonsense",
    () => server.token("Ada", "--lifetime", "4"),
  ];
  const client = connect(() => answers.shift()?.() ?? server.token("Ada"));
  const errors = [];
  client.on("error", ({ message }) => errors.push(message));
  const { access } = await client.ready();
  assert.match(errors.join(), /the backend is down/);
  await eventually(() => client.welcome.access.expiresMs > access.expiresMs + 60_000n);
  assert.equal(client.state, "connected");
});

test("a new role brings the chunks anew, with what it may see", async (t) => {
  const { server, connect } = await start(t);
  const [admin, client] = [
    connect(server.token("root", "--role=admin")),
    connect(server.token("Ada")),
  ];
  const { spawn } = (await admin.ready()).world;
  const set = { plan: { value: { case: "text", value: "x" }, visibility: ff.Visibility.BACKEND } };
  await admin.edit([{ target: spawn.star, operation: { case: "setProperties", value: { set } } }]);
  const keys = () =>
    [...client.chunks()].flatMap(({ edited }) =>
      Object.keys(edited.get(spawn.star)?.properties ?? {}),
    );
  client.setView({ position: ff.coordinates(ff.at(spawn)), distanceLy: 4 });
  await eventually(() => client.viewComplete);
  assert.deepEqual(keys(), []);
  client.setToken(server.token("Ada", "--role=admin"));
  await eventually(() => client.welcome.access.role === "admin" && client.viewComplete);
  assert.deepEqual(keys(), ["plan"]);
});

test("edits and queries past the rate limits wait, and keep their order", async (t) => {
  const { server, connect } = await start(t, "--max-edits", "4", "--max-requests", "4");
  const client = connect(server.token("Ada"));
  const { star } = (await client.ready()).world.spawn;
  const names = Array.from({ length: 28 }, (_, i) => `Name ${i}`);
  const found = Promise.all(names.map(() => client.find({ id: star })));
  const acks = await Promise.all(names.map((name) => client.edit([rename(star, name)])));
  assert.deepEqual(
    acks.map(({ firstSequence }) => Number(firstSequence)),
    names.map((_, i) => i + 1),
  );
  assert.ok(acks.every(({ editId }) => editId.length <= 22));
  assert.equal((await found).length, names.length);
});

test("closing the client ends a follow without an error", async (t) => {
  const { server, connect } = await start(t);
  const client = connect(server.token("root", "--role=admin"));
  const errors = [];
  client.follow({ afterSequence: 0n }, assert.fail, (error) => errors.push(error));
  await client.ready();
  client.close();
  assert.deepEqual(errors, []);
});
