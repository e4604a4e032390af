// What the calls that give whole answers make of the server's pages.

import assert from "node:assert/strict";
import { test } from "node:test";

import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import * as ff from "@farfield/client";

/** A client whose server answers every query with these ObjectLists. */
function answeredWith(t, lists) {
  const welcome = { world: {}, limits: { frameBytes: 1024, openQueries: 1 } };
  const socket = {
    close() {},
    send(bytes) {
      const { requestId, body } = fromBinary(ff.ClientMessageSchema, bytes);
      if (body.case === "credit") return;
      const [kind, values] = body.case === "hello" ? ["welcome", [welcome]] : ["objects", lists];
      for (const value of values) {
        const reply = create(ff.ServerMessageSchema, { requestId, body: { case: kind, value } });
        queueMicrotask(() => socket.onmessage({ data: toBinary(ff.ServerMessageSchema, reply) }));
      }
    },
  };
  const openSocket = () => {
    queueMicrotask(() => socket.onopen());
    return socket;
  };
  const client = new ff.Client({ server: "http://localhost", openSocket });
  t.after(() => client.close());
  return client;
}

test("find joins lists of any length", async (t) => {
  const many = Array.from({ length: 150_000 }, (_, i) => ({ id: `o${i}` }));
  const lists = [{ objects: many, more: true }, { more: true }, { objects: [{ id: "last" }] }];
  const found = await answeredWith(t, lists).find({ name: "Outpost" });
  assert.deepEqual([found.length, found[0].id, found.at(-1).id], [150_001, "o0", "last"]);
});

test("nearest passes on the server's notice", async (t) => {
  const notices = [];
  const client = answeredWith(t, [{ notice: "nothing has that kind" }]);
  const found = await client.nearest({}, { onNotice: (notice) => notices.push(notice) });
  assert.deepEqual([found, notices], [[], ["nothing has that kind"]]);
});
