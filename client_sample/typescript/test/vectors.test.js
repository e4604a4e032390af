// Checks the test vectors on the protocol page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as ff from "@farfield/client";

import { eventually, Server, SOURCE } from "./server.js";

function table(heading) {
  const page = readFileSync(join(SOURCE, "docs/protocol.md"), "utf8");
  const lines = page.split(`### ${heading}\n`)[1].split("\n#")[0].split("\n");
  const rows = lines.filter((line) => line.startsWith("|")).slice(2);
  assert.ok(rows.length >= 3);
  return rows.map((row) =>
    row
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim().replaceAll("`", "")),
  );
}

test("coordinates fall in the chunks and sectors that the protocol page gives", () => {
  for (const [text, steps, chunk, sector] of table("Coordinates")) {
    const place = ff.at(`${text},0,0`);
    assert.deepEqual([place[0], ff.cellOf(place, 64)[0], ff.cellOf(place, 0.5)[0]].map(String), [
      steps,
      chunk,
      sector,
    ]);
    assert.equal(ff.parseLy(ff.formatLy(place[0])), place[0]);
  }
  for (const text of ["", ".", "1,5", "NaN", "1e", "0x10"]) {
    assert.throws(() => ff.parseLy(text), /not a number of light years/);
  }
});

test("the server sends the stars that the protocol page gives", async (t) => {
  const server = await Server.start("--config", join(SOURCE, "worlds/uniform.toml"));
  const client = new ff.Client({ server: server.url });
  t.after(() => client.close());
  t.after(() => server.remove());
  for (const [tier, key, steps, position, id] of table("Stars")) {
    const [star] = await client.find({ id });
    assert.equal([star.x, star.y, star.z].join(", "), position);
    client.setView({ position: ff.coordinates(ff.at(star)), distanceLy: 1 });
    await eventually(() => client.viewComplete);
    const chunk = [...client.chunks()].find(
      ({ key: k }) => k.tier === Number(tier) && [k.x, k.y, k.z].join(", ") === key,
    );
    const [{ stars }] = chunk.parts;
    const row = stars.x.findIndex((x, i) => [x, stars.y[i], stars.z[i]].join(", ") === steps);
    assert.equal(ff.starAt(chunk.world, chunk.corner, stars, row).id, id);
  }
});

test("orbits are where the protocol page says", () => {
  for (const [elements, days, place] of table("Orbits")) {
    const [
      semiMajorAxisAu,
      eccentricity,
      inclination,
      ascendingNode,
      periapsisArgument,
      meanAnomaly,
      periodDays,
    ] = elements.split(",").map(Number);
    const orbit = {
      semiMajorAxisAu,
      eccentricity,
      inclination,
      ascendingNode,
      periapsisArgument,
      meanAnomaly,
      periodDays,
    };
    const found = ff.orbitOffset(orbit, Number(days));
    place.split(",").forEach((au, axis) => assert.ok(Math.abs(found[axis] - au) < 1e-9, place));
  }
});
