// The binding's tables, against what a server says of the same world.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import * as ff from "@farfield/client";

import { FARFIELD, Server, SOURCE } from "../server.js";
import { SECRET_OPERA, WASM } from "./library.js";

const generators = await ff.Generators.load(WASM);
const ids = (objects) => objects.map(({ id }) => id).sort();

async function start(t, ...flags) {
  const server = await Server.start(...flags);
  t.after(() => server.remove());
  const client = new ff.Client({ server: server.url, timeoutMs: 60_000 });
  t.after(() => client.close());
  return { server, client, spawn: (await client.ready()).world.spawn };
}

test("a seed gives the server's stars, features and system", async (t) => {
  const { server, client, spawn } = await start(t, "--seed", "Ægir");
  const world = generators.worldFromSeed("Ægir");
  const info = world.info();
  assert.deepEqual(ff.at(info.spawn), ff.at(spawn));
  assert.deepEqual(
    [info.spawnStar, info.spawnPlanet, info.dimensions],
    [spawn.star, spawn.planet, 3],
  );

  const place = ff.moved(ff.at(spawn), [100, 0, 0]);
  const centre = ff.coordinates(place);
  const expected = await client.stars({ centre, radiusLy: 25, withNames: true });
  const stars = world.stars({ centre: place, radiusLy: 25, withText: true });
  assert.ok(stars.x instanceof Float64Array && stars.temperatureK instanceof Int32Array);
  assert.ok(stars.rows > 50);
  assert.deepEqual([...stars.id].sort(), ids(expected));
  for (const star of expected) {
    const i = stars.id.indexOf(star.id);
    assert.deepEqual([stars.x[i], stars.y[i], stars.z[i]], ff.offset(place, ff.at(star)));
    assert.deepEqual([stars.name[i], stars.spectralType[i]], [star.name, star.spectralType]);
  }

  const features = world.objects("features", { centre: place, radiusLy: 2000 });
  const { objects } = await server.get(`v1/find?id=${features.id[0]}`);
  assert.deepEqual([features.kind[0], features.name[0]], [objects[0].kind, objects[0].name]);

  const bodies = world.system();
  const [home] = await client.find({ id: spawn.planet });
  assert.equal(bodies.name[bodies.id.indexOf(spawn.planet)], home.name);
});

test("a recipe gives the server's sites, tiles, settlements and globe", async (t) => {
  const { server, client, spawn } = await start(t, ...SECRET_OPERA);
  const file = join(server.folder, "opera.recipe");
  execFileSync(FARFIELD, ["recipe", ...SECRET_OPERA, "--out", file]);
  const world = generators.worldFromRecipe(await readFile(file));

  const sites = world.objects("sites", { radiusLy: 100 });
  const row = sites.kind.indexOf("wreck");
  const [{ properties }] = await client.find({ id: sites.id[row] });
  assert.equal(sites.properties.hull[row], properties.hull.value.value);
  assert.equal(sites.properties.scrap[row], Number(properties.scrap.value.value));

  const planet = world.planet();
  world.free();
  const { id, width, landingX: x, landingY: y } = planet.info();
  const surface = await client.surface({ planet: spawn.planet });
  assert.deepEqual(
    [id, width, x, y],
    [spawn.planet, surface.width, surface.landing.x, surface.landing.y],
  );
  const tiles = planet.tiles({ x, y, width: 70, height: 9 });
  const served = await server.get(`v1/surfaces/spawn/tiles?x=${x}&y=${y}&width=70&height=9`);
  assert.deepEqual([[...tiles.height], [...tiles.ground]], [served.heights, served.grounds]);
  assert.deepEqual(planet.palette("grounds").name, surface.palettes.grounds);

  const area = { x: x - 200, y: y - 200, width: 400, height: 400 };
  const query = new URLSearchParams({ ...area, brief: true });
  const { settlements } = await server.get(`v1/surfaces/spawn/settlements?${query}`);
  assert.ok(settlements.length > 0);
  const places = planet.places(area);
  for (const settlement of settlements) assert.ok(places.id.includes(settlement.id));

  const key = { face: 2, level: 3, x: 4, y: 1 };
  const { patches } = await client.globe({ planet: id, patches: [key] });
  assert.deepEqual([...planet.globePatch(key).heightM], patches[0].heightsM);
});

test("a table outlives the growth of the memory", () => {
  const world = generators.worldFromSeed("1");
  const near = world.stars({ radiusLy: 20 });
  assert.ok(world.stars({ radiusLy: 400 }).rows > 200_000);
  assert.deepEqual(near, world.stars({ radiusLy: 20 }));
});

test("a mistake is a FarfieldError that names its cause, and the library goes on", () => {
  const { INVALID_ARGUMENT, NOT_FOUND, TOO_LARGE, UNSUPPORTED } = ff.ErrorCode;
  const world = generators.worldFromSeed("1");
  const planet = world.planet();
  const area = { x: 0, y: 0, width: 1, height: 1 };
  for (const [call, code, message] of [
    [() => world.stars({ centre: "1,two,3", radiusLy: 1 }), INVALID_ARGUMENT, /two/],
    [() => world.stars({ radiusLy: NaN }), INVALID_ARGUMENT, /radius/],
    [() => world.stars({}), INVALID_ARGUMENT, /radius/],
    [() => world.objects("moons", { radiusLy: 1 }), INVALID_ARGUMENT, /moons/],
    [() => world.planet(`${world.info().spawnStar}.p99`), NOT_FOUND, /p99/],
    [() => planet.tiles({ ...area, width: 4096, height: 2048 }), TOO_LARGE, /2048/],
    [() => planet.tiles({ ...area, x: 2 ** 32 }), INVALID_ARGUMENT, /^x must be a whole number/],
    [() => generators.worldFromSeed(42), INVALID_ARGUMENT, /seed must be text/],
    [() => generators.worldFromSeed("a\0b"), INVALID_ARGUMENT, /NUL/],
    [() => generators.worldFromSeed("1", 99), UNSUPPORTED, /99/],
    [() => generators.worldFromRecipe(new Uint8Array([1, 2, 3])), INVALID_ARGUMENT, /./],
  ]) {
    assert.throws(call, { name: "FarfieldError", code, message }, String(call));
  }
  assert.equal(planet.tiles(area).rows, 1);
  planet.free();
  planet.free();
  assert.throws(() => planet.info(), { code: INVALID_ARGUMENT, message: /freed/ });
});

test("the manual's example runs", async (t) => {
  const { server } = await start(t);
  const manual = await readFile(join(SOURCE, "docs/client-typescript.md"), "utf8");
  const [, example] = /## The generators.*?```js\n(.*?)```/s.exec(manual);
  await writeFile(join(server.folder, "farfield-generate.wasm"), WASM);
  const library = new URL("../../dist/index.js", import.meta.url);
  await writeFile(join(server.folder, "tool.mjs"), example.replace("@farfield/client", library));
  const said = execFileSync(process.execPath, ["tool.mjs"], {
    cwd: server.folder,
    encoding: "utf8",
  });
  assert.match(said, /^\d+ stars, and \w+ at the landing place\n$/);
});
