// A game's own realms, traits and sites, against a real server.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as ff from "@farfield/client";

import { eventually, OPERA, Server } from "./server.js";

const edit = (target, kind, value = {}) => ({ target, operation: { case: kind, value } });
const ids = (objects) => objects.map(({ id }) => id);

async function start(t) {
  const server = await Server.start(...OPERA);
  t.after(() => server.remove());
  const client = new ff.Client({ server: server.url, player: "tester" });
  t.after(() => client.close());
  const { world } = await client.ready();
  const look = async (view) => {
    client.setView(view);
    await eventually(() => client.viewComplete);
  };
  const here = ff.at(world.spawn);
  return { server, client, world, look, here, position: ff.coordinates(here) };
}

function sitesWithin(client, origin, radiusLy) {
  const found = [];
  client.forEachSite(origin, (site, offsetLy) => {
    const awayLy = Math.hypot(...offsetLy);
    if (awayLy < radiusLy) found.push({ ...site, awayLy });
  });
  return found.sort((a, b) => a.awayLy - b.awayLy);
}

test("sites in space are streamed apart from stars and features, and follow edits", async (t) => {
  const { client, world, look, here, position } = await start(t);
  await look({ position, distanceLy: 80 });
  const kinds = world.sites.filter(({ place }) => place === "space").map(({ kind }) => kind);
  const asked = await client.nearest({
    position,
    count: 999,
    maxDistanceLy: 80,
    filter: { kinds },
  });
  assert.ok(asked.length > 5);
  assert.deepEqual(ids(sitesWithin(client, here, 80)), ids(asked));

  const [first, second] = asked;
  const far = ff.moved(here, [0, 0, 70]);
  await client.edit([
    edit(first.id, "destroy"),
    edit(second.id, "move", { position: ff.coordinates(far) }),
  ]);
  const now = ids(sitesWithin(client, here, 80));
  assert.deepEqual(now.sort(), ids(asked.slice(1)).sort());
  assert.deepEqual(ids(sitesWithin(client, far, 0.001)), [second.id]);
  const others = new Set();
  client.forEach(here, ({ kind }) => others.add(kind));
  client.forEachFeature(here, ({ kind }) => others.add(kind));
  assert.ok(others.has("star") && !kinds.some((kind) => others.has(kind)));

  await client.edit([edit(first.id, "reset"), edit(second.id, "reset")]);
  assert.deepEqual(ids(sitesWithin(client, here, 80)), ids(asked));
});

test("stars on a border have the realms and traits that a search gives them", async (t) => {
  const { client, world, look, position } = await start(t);
  const filter = { realms: ["Free Marches"] };
  const [first] = await client.nearest({ position, count: 1, filter });
  const border = ff.coordinates(ff.at(first));
  const fromAfar = world.traits.filter(({ seenFromAfar }) => seenFromAfar).map(({ name }) => name);
  const marks = (stars) =>
    stars
      .map(({ id, realm, traits }) => [id, realm, ...traits.filter((n) => fromAfar.includes(n))])
      .map(String)
      .sort();
  const query = { position: border, count: 1000, maxDistanceLy: 25 };
  const asked = await client.nearest(query);
  assert.ok(new Set(asked.map(({ realm }) => realm)).size > 1);
  assert.deepEqual(new Set(asked.flatMap(({ traits }) => traits)), new Set(fromAfar));

  assert.deepEqual(marks(await client.stars({ centre: border, radiusLy: 25 })), marks(asked));
  await look({ position: border, distanceLy: 25 });
  const streamed = [];
  client.forEach(ff.at(first), (star) => {
    if (Math.hypot(...star.offsetLy) <= 25) streamed.push(star.describe());
  });
  assert.deepEqual(marks(streamed), marks(asked));
});

test("a held system equals a scan through edits to its sites and its bodies", async (t) => {
  const { client, look, position } = await start(t);
  const [site] = await client.nearest({ position, count: 1, filter: { kinds: ["refinery"] } });
  await look({ position: ff.coordinates(ff.at(site)), distanceLy: 1, scanLy: 1 });
  const after = async (...edits) => {
    if (edits.length > 0) await client.edit(edits);
    const held = client.systems().find(({ id }) => id === site.star);
    assert.deepEqual(held, (await client.scan({ id: site.star }))[0]);
    return { ...held, own: held.objects.find(({ id }) => id === site.id) };
  };
  const generated = await after();
  assert.equal(generated.own.role, "site");
  assert.equal((await after(edit(site.id, "rename", { name: "Forge" }))).own.name, "Forge");
  const orbit = { parent: generated.own.parent, semiMajorAxisAu: 7 };
  assert.equal((await after(edit(site.id, "move", { orbit }))).own.semiMajorAxisAu, 7);
  const destroyed = await after(edit(site.id, "destroy"));
  assert.deepEqual([destroyed.own, destroyed.destroyed], [undefined, []]);
  assert.deepEqual((await after(edit(site.id, "reset"))).own, generated.own);

  const belt = generated.belts.find(({ traits }) => traits.includes("iron"));
  const { belts } = await after(edit(belt.id, "add", { key: "iron", delta: -500n }));
  const mined = belts.find(({ id }) => id === belt.id);
  assert.deepEqual(mined.traits, ["iron"]);
  assert.equal(mined.properties.iron.value.value, belt.properties.iron.value.value - 500n);
});

test("scans and routes take filters, and a wrong one is refused", async (t) => {
  const { client, world, position } = await start(t);
  const filter = { traits: ["iron"] };
  const systems = await client.scan({ centre: position, radiusLy: 15, filter });
  assert.ok(systems.length > 0);
  for (const { belts } of systems) assert.ok(belts.some(({ traits }) => traits.includes("iron")));

  const goal = (await client.nearest({ position, count: 900 })).at(-1);
  const ends = { from: world.spawn.star, to: goal.id, jumpLy: 16 };
  const stops = async (terms) => (await client.route({ ...ends, ...terms })).stars.slice(1, -1);
  const fuelled = await stops({ filter: { where: "trait = fuel" } });
  assert.ok(fuelled.length > 0 && fuelled.every(({ traits }) => traits.includes("fuel")));
  const [taken] = await stops({});
  await client.edit([edit(taken.id, "setOwner", { owner: "Bo" })]);
  const detour = ids(await stops({ avoidOwners: ["Bo"] }));
  assert.ok(detour.length > 0 && !detour.includes(taken.id));
  const { outcome } = await client.route({ ...ends, avoidRealms: ["Solar Concord"] });
  assert.notEqual(outcome, ff.RouteOutcome.FOUND);
  await assert.rejects(stops({ filter: { where: "trait = fule" } }), {
    code: ff.ErrorCode.INVALID_ARGUMENT,
    message: /fuel/,
  });
});

test("a revision of the galaxy brings its sites into a view that is held", async (t) => {
  const { client, look, here, position } = await start(t);
  await look({ position, distanceLy: 40 });
  const before = ids(sitesWithin(client, here, 40));
  const toml = '[[site]]\nkind = "buoy"\ndensity = 1e-4\n';
  await client.edit([edit("galaxy", "reviseGalaxy", { toml })]);
  const ofBuoys = (wanted) =>
    sitesWithin(client, here, 40).filter(({ kind }) => (kind === "buoy") === wanted);
  await eventually(() => client.viewComplete && ofBuoys(true).length > 0);
  assert.deepEqual(ids(ofBuoys(false)), before);

  assert.equal(client.welcome.world.sites.at(-1).kind, "buoy");
  for (const { world } of client.chunks()) assert.equal(world.galaxyRevision, 2);
});

test("sites on the ground are among what stands there, and follow edits", async (t) => {
  const { client, world, look } = await start(t);
  const { planet } = world.spawn;
  const kinds = world.sites.filter(({ place }) => place === "ground").map(({ kind }) => kind);
  const [site] = await client.nearest({ planet, count: 1, filter: { kinds } });
  const { x, y } = ff.footprintOf(site);
  await look({ surface: { planet, at: { x, y }, distanceTiles: 64 } });
  const names = () => client.onTile(x, y).map(({ name }) => name);
  assert.ok(ids(client.onGround()).includes(site.id));
  assert.deepEqual([names(), client.onTile(x - 1, y - 1)], [[site.name], []]);

  await client.edit([edit(site.id, "rename", { name: "Old Workings" })]);
  assert.deepEqual(names(), ["Old Workings"]);
  await client.edit([edit(site.id, "destroy")]);
  assert.deepEqual([names(), ids(client.onGround()).includes(site.id)], [[], false]);
  await client.edit([edit(site.id, "reset")]);
  assert.deepEqual(names(), [site.name]);
});
