// Planets as spheres, against a real server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import * as ff from "@farfield/client";
import { validateBytes } from "gltf-validator";

import { eventually, FARFIELD, Server } from "./server.js";

const STEPS = ff.PATCH_SIDE - 1;
const path = ({ face, level, x, y }) => `${face}/${level}/${x}/${y}`;
const apart = (a, b) => Math.hypot(...a.map((part, i) => part - b[i]));

function assertNear(actual, expected, within) {
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected} ± ${within}`);
}

async function start(t) {
  const server = await Server.start();
  t.after(() => server.remove());
  const client = new ff.Client({ server: server.url, player: "tester" });
  t.after(() => client.close());
  const { spawn } = (await client.ready()).world;
  const { planet } = spawn;
  const [{ globe }, surface] = [await client.globe({ planet }), await client.surface({ planet })];
  const { x, y } = surface.landing;
  const landing = ff.latLonOfTile({ x: x + 0.5, y: y + 0.5 }, globe.width);
  return { server, client, spawn, planet, globe, surface, landing };
}

test("tiles, latitudes and patches convert both ways, and wrap at the date line", () => {
  assert.deepEqual(ff.latLonOfTile({ x: 2048, y: 1024 }, 4096), { latitude: 0, longitude: 0 });
  assertNear(ff.latLonOfTile({ x: 0, y: 0 }, 4096).latitude, 66.513, 1e-3);
  assert.equal(ff.latLonOfTile({ x: -1024, y: 0 }, 4096).longitude, 90);
  assert.equal(ff.tileOf({ latitude: 0, longitude: 180 }, 4096).x, 0);
  assert.ok(ff.tileOf({ latitude: 90, longitude: 0 }, 4096).y < 0);
  for (let i = 0; i < 500; ++i) {
    const tile = { x: (i * 613.7) % 4096, y: ((i * 271.3) % 4096) - 1024 };
    const direction = ff.directionOf(ff.latLonOfTile(tile, 4096));
    const back = ff.tileOf(ff.latLonOf(direction), 4096);
    assertNear(Math.hypot(back.x - tile.x, back.y - tile.y), 0, 1e-8);
    const patch = ff.patchAt(direction, i % 17);
    const { across, down } = ff.placeInPatch(patch, direction);
    assertNear(Math.max(Math.abs(across - 0.5), Math.abs(down - 0.5)), 0, 0.5 + 1e-9);
    assertNear(apart(ff.patchDirection(patch, across, down), direction), 0, 1e-12);
    const finer = path(ff.patchAt(direction, patch.level + 1));
    assert.ok(ff.patchesBelow(patch).map(path).includes(finer));
  }
  assert.throws(() => ff.patchDirection({ face: 6, level: 0, x: 0, y: 0 }, 0, 0), RangeError);
});

test("a place turns eastwards with its planet, about a tilted pole", () => {
  const orbit = { parent: "s", semiMajorAxisAu: 1, periodDays: 400 };
  const planet = { id: "p", ...orbit, spinHours: 24, tilt: 0.5 };
  const none = { brownDwarfs: [], barycentres: [], moons: [], belts: [], comets: [] };
  const system = { ...none, stars: [{ id: "s" }], planets: [planet], objects: [], destroyed: [] };
  const globe = { planet: "p", radiusM: 6e6 };
  const fromCentre = (latitude, days) => {
    const place = { latitude, longitude: 0, altitudeM: 1e6 };
    const centre = ff.bodyOffset(system, "p", days);
    const position = ff.systemPosition(system, globe, place, days);
    return position.map((metres, i) => (metres - centre[i] * ff.METRES_PER_AU) / 7e6);
  };
  // It starts at noon.
  assertNear(apart(fromCentre(0, 0), [-1, 0, 0]), 0, 1e-9);
  assertNear(apart(fromCentre(0, 0.25), [0, -Math.cos(0.5), -Math.sin(0.5)]), 0, 1e-9);
  assertNear(apart(fromCentre(90, -7.3), [0, -Math.sin(0.5), Math.cos(0.5)]), 0, 1e-9);
  assert.throws(() => ff.globePlace(system, { planet: "q" }, [0, 0, 0], 0), {
    code: ff.ErrorCode.NOT_FOUND,
  });
});

test("a globe is the server's tile map, and its meshes are valid glTF", async (t) => {
  const { server, client, spawn, planet, globe, surface, landing } = await start(t);

  await t.test("each sample has the ground, cover and biome of the tile under it", async () => {
    const key = ff.patchAt(ff.directionOf(landing), globe.finishedLevel);
    const [patch] = (await client.globe({ planet, patches: [key] })).patches;
    client.setView({ surface: { planet, distanceTiles: 160 } });
    await eventually(() => client.viewComplete);
    const { grounds, covers, biomes } = surface.palettes;
    const seen = new Set();
    patch.grounds.forEach((ground, i) => {
      const [column, row] = [i % ff.PATCH_SIDE, Math.floor(i / ff.PATCH_SIDE)];
      const direction = ff.patchDirection(key, column / STEPS, row / STEPS);
      const { x, y } = ff.tileOf(ff.latLonOf(direction), globe.width);
      // On a tile's very edge, rounding decides.
      if ([x, y].some((along) => Math.abs(along - Math.round(along)) < 1e-4)) return;
      const tile = client.tileAt(x, y);
      const sample = [grounds[ground], covers[patch.covers[i]], biomes[patch.biomes[i]].name];
      assert.deepEqual([tile.ground, tile.cover, tile.biome], sample, `at ${x}, ${y}`);
      seen.add(String(sample));
    });
    assert.ok(seen.size > 4);
  });

  await t.test("the six faces meet where their directions do", async () => {
    const faces = Array.from({ length: ff.GLOBE_FACES }, (_, face) => ({ face }));
    const heights = new Map();
    for (const { key, heightsM } of (await client.globe({ planet, patches: faces })).patches) {
      heightsM.forEach((height, i) => {
        const [across, down] = [(i % ff.PATCH_SIDE) / STEPS, Math.floor(i / ff.PATCH_SIDE) / STEPS];
        const place = ff.patchDirection(key, across, down).map((part) => Math.round(part * 1e6));
        assert.equal(heights.get(String(place)) ?? height, height);
        heights.set(String(place), height);
      });
    }
    assert.equal(heights.size, ff.GLOBE_FACES * STEPS ** 2 + 2);
  });

  await t.test("a viewer is sent the patches that it lacks, over many pages", async () => {
    const viewer = { ...landing, altitudeM: 200_000, maxError: 0.05 };
    const first = await client.globe({ planet, viewer });
    const { wanted } = first.globe;
    assert.ok(wanted.length > 20);
    assert.deepEqual(first.patches.map(({ key }) => path(key)).sort(), wanted.map(path).sort());
    const under = ff.patchAt(ff.directionOf(landing), wanted.at(-1).level);
    assert.ok(wanted.map(path).includes(path(under)));
    const again = await client.globe({ planet, viewer, held: wanted.slice(1) });
    assert.deepEqual(
      again.patches.map(({ key }) => path(key)),
      [path(wanted[0])],
    );
    await assert.rejects(client.globe({ planet: spawn.star }), { code: ff.ErrorCode.NOT_FOUND });
  });

  await t.test(
    "a tile's middle is at its altitude, and is found again from the system",
    async () => {
      const { x, y } = surface.landing;
      const altitudeM = ff.altitudeOfTile(globe, client.tileAt(x, y).height);
      const direction = ff.directionOf(landing);
      const key = ff.patchAt(direction, 14);
      const { across, down } = ff.placeInPatch(key, direction);
      const [{ heightsM }] = (await client.globe({ planet, patches: [key] })).patches;
      const sample = Math.round(down * STEPS) * ff.PATCH_SIDE + Math.round(across * STEPS);
      assertNear(heightsM[sample], altitudeM, globe.metresPerHeight / 20);

      const [system] = await client.scan({ id: spawn.star });
      const position = ff.systemPosition(system, globe, { ...landing, altitudeM }, 1234.5);
      const place = ff.globePlace(system, globe, position, 1234.5);
      const tile = ff.tileOf(place, globe.width);
      assertNear(Math.hypot(tile.x - x - 0.5, tile.y - y - 0.5), 0, 1e-6);
      assertNear(place.altitudeM, altitudeM, 0.01);
    },
  );

  await t.test("Khronos's validator accepts a patch, and a whole planet", async () => {
    const key = ff.patchAt(ff.directionOf(landing), 3);
    const response = await fetch(`${server.url}v1/globes/${planet}/${path(key)}.glb`);
    const file = join(server.folder, "planet.glb");
    execFileSync(FARFIELD, ["globe", "--out", file], { cwd: server.folder });
    for (const bytes of [await response.arrayBuffer(), await readFile(file)]) {
      const { issues, info } = await validateBytes(new Uint8Array(bytes));
      assert.equal(issues.numErrors, 0, JSON.stringify(issues.messages.slice(0, 5)));
      assert.ok(info.totalTriangleCount >= 2 * STEPS ** 2);
    }
  });
});
