// Objects on the ground, containers, counters and lists, against a real server.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as ff from "@farfield/client";

import { eventually, Server } from "./server.js";

const edit = (target, kind, value = {}) => ({ target, operation: { case: kind, value } });
const ids = (objects) => objects.map(({ id }) => id);
const integer = (value, visibility) => ({ value: { case: "integer", value }, visibility });

async function start(t) {
  const server = await Server.start();
  t.after(() => server.remove());
  const connect = (options) => {
    const client = new ff.Client({ server: server.url, player: "tester", ...options });
    t.after(() => client.close());
    return client;
  };
  const client = connect();
  const surface = await client.surface({ planet: "spawn" });
  // No settlement is so near a pole.
  const build = (id, site, more) =>
    edit(id, "create", { kind: "base", site: { planet: "spawn", x: 5, y: 5, ...site }, ...more });
  return { server, connect, client, surface, build };
}

async function land(client, x, y, more) {
  client.setView({ surface: { planet: "spawn", at: { x, y }, distanceTiles: 40 }, ...more });
  await eventually(() => client.viewComplete);
}

test("an object across the wrap is in four chunks, and is given once", async (t) => {
  const { client, surface, build } = await start(t);
  const { width } = surface;
  await land(client, 0, 64);
  await client.edit([
    build("o-hall", { x: -2, y: 63, width: 4, height: 2 }),
    build("o-claim", { x: 1, y: 60, width: 9, height: 9, takesNoRoom: true }),
  ]);
  assert.equal([...client.chunks()].filter(({ edited }) => edited.has("o-hall")).length, 4);
  assert.deepEqual(ids(client.onGround()), ["o-claim", "o-hall"]);
  const row = (y) =>
    [-3, -2, width - 1, 0, width + 1, 2].map((x) => ids(client.onTile(x, y)).join());
  assert.deepEqual(row(64), ["", "o-hall", "o-hall", "o-hall", "o-claim,o-hall", "o-claim"]);
  assert.deepEqual(row(65), ["", "", "", "", "o-claim", "o-claim"]);
  assert.deepEqual([client.onTile(0, -1), client.onTile(1000, 64)], [[], []]);

  await client.edit([edit("o-hall", "move", { site: { x: 20, y: 70 } })]);
  assert.deepEqual([client.onTile(-1, 63), ids(client.onTile(23.9, 71.9))], [[], ["o-hall"]]);
  await client.edit([edit("o-hall", "move", { inside: "o-claim" })]);
  assert.deepEqual(ids(client.onGround()), ["o-claim"]);
});

test("footprints overlap across the wrap, and not along an edge", () => {
  const hall = { x: 510, y: 4, width: 4, height: 2 };
  const meets = (x, y, width = 1) => ff.overlap(hall, { x, y, width, height: 1 }, 512);
  assert.deepEqual([meets(1, 5), meets(-2, 4), meets(500, 4, 30)], [true, true, true]);
  assert.deepEqual([meets(2, 5), meets(509, 4), meets(1, 6), meets(1, 3)], Array(4).fill(false));
});

test("a tile's height follows levelling, raising and a reset", async (t) => {
  const { client, surface } = await start(t);
  await land(client, 5, 5);
  const heightAfter = async (change) => {
    await client.edit([edit(surface.planet, "setTiles", { x: 5, y: 5, ...change })]);
    return client.tileAt(5, 5).height;
  };
  const { height } = client.tileAt(5, 5);
  assert.equal(await heightAfter({ raise: -7 }), height - 7);
  assert.equal(await heightAfter({ elevation: 0 }), 0);
  assert.equal(await heightAfter({ raise: 3 }), 3);
  assert.equal(await heightAfter({ resetElevation: true }), height);
});

test("watched containers keep their contents apart, through a restart", async (t) => {
  const { server, client, build } = await start(t);
  const put = (id, inside) => edit(id, "create", { kind: "crate", inside });
  await client.edit([build("o-a"), build("o-b", { x: 9 }), put("o-1", "o-a"), put("o-2", "o-1")]);
  client.setView({ containers: ["o-a", "o-b"] });
  await eventually(() => client.viewComplete);
  const held = () => ["o-a", "o-b", "o-1"].map((id) => ids(client.contents(id)));
  assert.deepEqual(held(), [["o-1"], [], []]);
  await client.edit([edit("o-1", "move", { inside: "o-b" })]);
  assert.deepEqual(held(), [[], ["o-1"], []]);

  await server.kill();
  await server.start();
  await server.edit({ target: "o-2", move: { inside: "o-b" } });
  await eventually(() => client.contents("o-b").length === 2);
  await land(client, 5, 5);
  assert.deepEqual(
    [held(), ids(client.onGround())],
    [
      [[], [], []],
      ["o-a", "o-b"],
    ],
  );
});

test("a trade gives its sums, and happens only if what it requires is so", async (t) => {
  const { client, build } = await start(t);
  await client.edit([
    build("o-mine", {}, { owner: "Ada", properties: { ore: integer(10n) } }),
    build("o-silo", { x: 9 }),
  ]);
  const trade = (owner) =>
    client.edit(
      [
        edit("o-mine", "add", { key: "ore", delta: -6n, min: 0n }),
        edit("o-silo", "add", { key: "ore", delta: 6n }),
      ],
      undefined,
      { require: [{ target: "o-mine", owner }] },
    );
  await assert.rejects(trade("Bo"), { code: ff.ErrorCode.CONFLICT, message: /requirement/ });
  assert.deepEqual((await trade("Ada")).values, [4n, 6n]);
  await assert.rejects(trade("Ada"), { code: ff.ErrorCode.CONFLICT });
});

test("a list comes whole, or a page at a time", async (t) => {
  const { client, build } = await start(t);
  const crates = Array.from({ length: 700 }, (_, i) => `o-${1000 + i}`);
  const properties = { note: { value: { case: "text", value: "x".repeat(900) } } };
  await client.edit([
    build("o-base"),
    ...crates.map((id) =>
      edit(id, "create", { kind: "crate", inside: "o-base", owner: "Ada", properties }),
    ),
  ]);
  const whole = await client.objects({ owner: "Ada" });
  assert.deepEqual([ids(whole.objects), whole.next], [crates, ""]);
  const pages = [];
  for (let after = ""; pages.length === 0 || after; after = pages.at(-1).next)
    pages.push(await client.objects({ inside: "o-base", count: 350, after }));
  assert.deepEqual(
    pages.map(({ objects }) => ids(objects)),
    [crates.slice(0, 350), crates.slice(350)],
  );
  assert.deepEqual(await client.objects({ owner: "Bo" }), { objects: [], next: "" });
});

test("a token that joins a group is shown the group's secrets", async (t) => {
  const { server, connect, client, build } = await start(t);
  const properties = { code: integer(42n, ff.Visibility.OWNER) };
  await client.edit([build("o-vault", {}, { owner: "group:miners", properties })]);
  const ada = connect({ token: server.token("Ada") });
  await land(ada, 5, 5);
  assert.deepEqual(ada.onGround()[0].properties, {});
  ada.setToken(server.token("Ada", "--groups", "miners"));
  await eventually(() => ada.welcome.access.groups.length > 0 && ada.viewComplete);
  assert.equal(ada.onGround()[0].properties.code.value.value, 42n);
});

test("a player with a reach can build the moment that they arrive", async (t) => {
  const { server, connect, build } = await start(t);
  const ada = connect({ token: server.token("Ada", "--reach-tiles", "5") });
  const walk = (x) => ada.setView({ surface: { planet: "spawn", at: { x, y: 5 } } });
  for (const x of [100, 200, 300]) {
    walk(x - 50);
    walk(x);
    await ada.edit([build("", { x })]);
  }
  await assert.rejects(ada.edit([build("", { x: 400 })]), { code: ff.ErrorCode.FORBIDDEN });
});

test("the way to an object's middle is the short one, across the wrap too", async (t) => {
  const { client, surface, build } = await start(t);
  await client.edit([build("o-hall", { x: -3, y: 6, width: 3, height: 2 })]);
  const [hall] = await client.find({ id: "o-hall" });
  const middle = ff.middleOf(hall);
  assert.deepEqual(middle, { x: surface.width - 1.5, y: 7 });
  assert.deepEqual(ff.groundOffset({ x: 2, y: 9 }, middle, surface.width), { x: -3.5, y: -2 });
  assert.deepEqual(ff.groundOffset(middle, { x: 2, y: 9 }, surface.width), { x: 3.5, y: 2 });
  assert.equal(ff.middleOf((await client.find({ id: surface.planet }))[0]), undefined);
});

test("plain values are stored as properties of their types, and read back", async (t) => {
  const { server, connect, client, build } = await start(t);
  const values = { lit: false, ore: 2n ** 60n, heat: 3, motto: "", key: Uint8Array.of(7) };
  const hidden = ff.properties({ trap: 1n }, ff.Visibility.BACKEND);
  await client.edit([build("o-hut", {}, { properties: { ...ff.properties(values), ...hidden } })]);
  const [hut] = await connect({ token: server.token("Ada") }).find({ id: "o-hut" });
  for (const [key, value] of Object.entries(values))
    assert.deepEqual(ff.propertyOf(hut, key), value);
  for (const key of ["trap", "constructor"]) assert.equal(ff.propertyOf(hut, key), undefined);
  assert.deepEqual(
    ["ore", "heat", "trap"].map((key) => ff.integerOf(hut, key)),
    [2n ** 60n, 0n, 0n],
  );
});

test("an admin's batch for a player is that player's in the log", async (t) => {
  const { server, client, build } = await start(t);
  await client.edit([build("o-hut")], undefined, { player: "Ada" });
  const [{ author, made_by }] = (await server.get("v1/edits")).records;
  assert.deepEqual([author, made_by], ["Ada", "tester"]);
});

test("a batch that is sent as a player keeps off others' land, but not their group's", async (t) => {
  const { client, build } = await start(t);
  await client.edit([build("o-land", { takesNoRoom: true }, { owner: "group:red" })]);
  const asAda = (groups) =>
    client.edit([build("o-hut")], undefined, { player: "Ada", asPlayer: true, groups });
  await assert.rejects(asAda([]), { code: ff.ErrorCode.FORBIDDEN });
  assert.deepEqual((await asAda(["red"])).targets, ["o-hut"]);
});
