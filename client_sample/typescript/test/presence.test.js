// Publishing, watching and locating, against a real server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import * as ff from "@farfield/client";

import { eventually, Server } from "./server.js";

const ORIGIN = ff.at("0,0,0");
const position = (text) => ff.coordinates(ff.at(text));
const apart = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

async function start(t, ...flags) {
  const server = await Server.start(...flags);
  t.after(() => server.remove());
  /** A client that keeps a list of what it has been told. */
  const join = async (player, ...rights) => {
    const token = server.token(player, ...(rights.length > 0 ? rights : ["--role=edit"]));
    const client = new ff.Client({ server: server.url, token });
    t.after(() => client.close());
    client.told = [];
    for (const name of ["entered", "stateChanged", "left", "signal"])
      client.on(name, (value) => client.told.push(`${name} ${value.player}`));
    client.on("error", ({ about, code }) => client.told.push(`${about} ${ff.ErrorCode[code]}`));
    await client.ready();
    return client;
  };
  return { server, join, ada: await join("Ada"), bo: await join("Bo") };
}

const hears = (client, line) => eventually(() => client.told.includes(line));

test("a player enters, changes state, signals, is located and leaves", async (t) => {
  const { join, ada, bo } = await start(t);
  const place = { position: position("1,2,3") };
  bo.publish({ place: { position: position("0,0,0") } });
  bo.watch();
  ada.publish({ place, kind: "ship" });
  await hears(bo, "entered Ada");
  ada.publish({ place, kind: "ship", state: Uint8Array.of(7) });
  await hears(bo, "stateChanged Ada");
  assert.deepEqual([...bo.entity("Ada").state], [7]);
  assert.deepEqual(bo.entity("Ada").from(ff.SPACE, ORIGIN, bo.nowMs).offset, [1, 2, 3]);
  assert.ok(ada.signal({ kind: "wave" }));
  await hears(bo, "signal Ada");

  await assert.rejects(bo.locate({ player: "Ada" }), { code: ff.ErrorCode.FORBIDDEN });
  const { entities } = await (await join("Cy", "--role=admin")).locate({ player: "Ada" });
  assert.equal(ff.formatPlace(ff.at(entities[0].place.position)), "1,2,3");
  assert.ok(Math.abs(bo.nowMs - Date.now()) < 250);

  ada.withdraw();
  ada.close();
  await hears(bo, "left Ada");
  assert.deepEqual([...bo.entities()], []);
});

test("a refusal says what it is about, and what cannot be encoded throws at once", async (t) => {
  const { join, ada } = await start(t);
  ada.publish({ place: { position: position("0,0,0") }, velocity: [NaN] });
  await hears(ada, "publish INVALID_ARGUMENT");
  assert.throws(() => ada.watch({ count: 1.5 }));
  const blind = await join("Cy", "--presence", "");
  blind.watch();
  await hears(blind, "watch FORBIDDEN");
});

test("in a system far from the origin, each move is right to a centimetre", async (t) => {
  const { ada, bo } = await start(t);
  const [galaxy] = await ada.galaxies({ centre: position("1e15,-1e15,1e15"), radiusLy: 1e7 });
  const [star] = await ada.nearest({
    position: ff.coordinates(ff.at(galaxy)),
    count: 1,
    maxDistanceLy: 1000,
  });
  const [system] = await ada.scan({ id: star.id });
  const [anchor, home] = [ff.anchorOf(system), ff.at("9000000000000.123,-4000000000000.456,7.89")];
  const placeAt = (where) => ({ frame: "system", id: star.id, position: ff.coordinates(where) });
  bo.watch({ place: placeAt(home) });
  // More ticks than the server sends to a client that does not count them back.
  for (let i = 0; i < 20; ++i) {
    const offset = [301.7 * i, 55.5 * Math.sin(i), -0.013 * i * i];
    const timeMs = BigInt(Math.round(ada.nowMs));
    const velocity = [3017, 555 * Math.cos(i), -0.26 * i];
    ada.publish({ place: placeAt(ff.moved(home, offset)), velocity, facing: [i / 10], timeMs });
    await eventually(() => bo.entity("Ada")?.newest().timeMs >= timeMs);
    const seen = bo.entity("Ada").from(anchor, home, Number(bo.entity("Ada").newest().timeMs));
    assert.ok(apart(seen.offset, offset) < 0.01, `${seen.offset} is not ${offset}`);
    assert.ok(Math.abs(seen.facing[0] - i / 10) < 0.001);
  }
});

test("a change of frame, from a system to a moving body, has no jump", async (t) => {
  const { ada, bo } = await start(t);
  const { spawn, clock } = ada.welcome.world;
  const [system] = await ada.scan({ id: spawn.star });
  const [wide, close] = [ff.anchorOf(system), ff.anchorOf(system, spawn.planet)];
  const startMs = Math.round(ada.nowMs);
  const truth = (timeMs) => [7e6 + 0.2 * (timeMs - startMs), 1e6, 0];
  const fly = async (frame) => {
    const timeMs = Math.round(ada.nowMs);
    const place = { position: ff.coordinates(ff.moved(ORIGIN, truth(timeMs))) };
    const entity = { place, velocity: [200], timeMs: BigInt(timeMs) };
    ada.publish(ff.inFrame(entity, close, frame, clock));
    await eventually(() => bo.entity("Ada")?.anchor.frame === frame.frame);
    return Number(bo.entity("Ada").newest().timeMs);
  };
  bo.watch({ place: { frame: "body", id: spawn.planet, position: position("0,0,0") } });
  await fly(close);
  const [fromMs, toMs] = [await fly(wide), await fly(close)];
  const seen = bo.entity("Ada");
  assert.deepEqual(seen.anchor.orbits, close.orbits);
  for (let timeMs = fromMs; timeMs <= toMs; timeMs += 2.5) {
    const error = apart(seen.from(close, ORIGIN, timeMs).offset, truth(timeMs));
    assert.ok(error < 0.05, `${error} m out, ${timeMs - fromMs} ms on`);
  }
  assert.deepEqual(bo.told, ["entered Ada"]);

  const entity = { place: { position: position("1e9,0,0") }, facing: [1, 0.5, -0.25] };
  const back = ff.inFrame(ff.inFrame(entity, wide, ff.SPACE, clock), ff.SPACE, wide, clock);
  assert.ok(apart(back.facing, entity.facing) < 1e-9);
  assert.throws(() => ff.inFrame(entity, wide, ff.anchorOfSurface(spawn.planet, 64), clock));
  assert.throws(() => ff.anchorOf(system, "nothing"), { code: ff.ErrorCode.NOT_FOUND });
});

test("nobody blinks when the server restarts", async (t) => {
  const { server, ada, bo } = await start(t);
  const place = { position: position("5,5,5") };
  ada.publish({ place });
  bo.watch({ place });
  await hears(bo, "entered Ada");
  await server.kill();
  await server.start();
  await Promise.all([ada.ready(), bo.ready()]);
  await sleep(2500);
  assert.deepEqual(bo.told, ["entered Ada"]);
});

test("a backend publishes more entities than one message holds", async (t) => {
  const { join } = await start(t);
  const [backend, admin] = [await join("npcs", "--role=admin"), await join("Cy", "--role=admin")];
  admin.watch({ from: position("0,0,0"), to: position("3000,1,1") });
  for (let i = 0; i < 3000; ++i)
    backend.publish({ id: `npc${i}`, place: { position: position(`${i},0,0`) } });
  await eventually(() => [...admin.entities()].length === 3000);
  assert.equal(admin.entity("npcs", "npc2999").newest().place.position.x, "2999");
});
