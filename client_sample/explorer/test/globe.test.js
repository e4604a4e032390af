// The Globe screen.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../../typescript/test/server.js";
import {
  button,
  changed,
  fingers,
  go,
  MARKUP,
  middle,
  params,
  settled,
  shownErrors,
  UPRIGHT,
} from "./browser.js";
import { assertAccessible, assertLaidOut } from "./checks.js";
import { landed } from "./ground.js";

// Software draws few pixels sooner, and a journey takes no time.
const PHONE = { ...UPRIGHT, viewport: { width: 360, height: 560 }, reducedMotion: "reduce" };

const levelOf = async (page) =>
  Number(await page.locator(".globe canvas").getAttribute("data-level"));

/** The red, green and blue in the middle of the picture. */
async function colourBelow(page) {
  const [x, y] = await middle(page);
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return page.evaluate(
    async (bytes) => {
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
      return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    },
    [...png],
  );
}

test("a player flies from orbit to the streets, sees an edit, and goes on to the map", async (t) => {
  const { server, visit, spawn, landing } = await landed(t);
  const globe = await server.get("v1/globes/spawn");
  const page = await visit(`#system?star=${spawn.star}&body=${spawn.planet}`, PHONE);
  await page.locator(".inspector").getByText("Landscape").waitFor();
  await button(page, "Fly down").tap();
  assert.ok((await changed(page, "km", null)) > globe.radius_m / 1000);
  await page.getByRole("checkbox", { name: "Names" }).tap();
  await button(page, "Landing place").tap();
  await page
    .locator(".globe .underfoot")
    .getByText(new RegExp(`^${landing.x}, ${landing.y}: .*Biome`))
    .waitFor();
  await settled(page);
  assert.ok((await levelOf(page)) >= globe.finished_level);
  await assertLaidOut(page);
  await assertAccessible(page);

  const isLava = ([red, , blue]) => red > blue + 100;
  assert.ok(!isLava(await colourBelow(page)));
  const area = { x: landing.x - 4, y: landing.y - 4, width: 9, height: 9 };
  await server.edit({
    target: spawn.planet,
    set_tiles: { ...area, ground: "lava", cover: "none" },
  });
  await eventually(async () => isLava(await colourBelow(page)));

  const before = params(page);
  await button(page, "Tile map").tap();
  await changed(page, "zoom", null);
  assert.deepEqual(
    [params(page).get("x"), params(page).get("y")],
    [`${landing.x}`, `${landing.y}`],
  );
  await button(page, "Globe").tap();
  await changed(page, "km", null);
  for (const name of ["lat", "lon"]) assert.equal(params(page).get(name), before.get(name));
  assert.deepEqual(await shownErrors(page), []);
});

test("fingers, the wheel and keys steer over a giant, and a star has no globe", async (t) => {
  const { server, visit, spawn } = await landed(t);
  const near = `position=${spawn.x},${spawn.y},${spawn.z}&count=1&has=gas_giant`;
  const [planet] = (await server.get(`v1/nearest?${near}`)).objects[0].matches;
  const page = await visit(`#globe?planet=${planet}&lat=10&lon=20`, PHONE);
  await page.getByText("10.00° N, 20.00° E").waitFor();
  const [hand, [x, y]] = [await fingers(page), await middle(page)];
  const gain = async (name, action) => {
    await settled(page);
    const before = params(page).get(name);
    await action();
    return (await changed(page, name, before)) - before;
  };
  assert.ok(
    (await gain("lon", () =>
      hand.sweep([
        [x, y],
        [x - 40, y],
      ]),
    )) > 0,
  );
  assert.ok((await gain("km", () => hand.spread([x, y]))) < 0);
  await page.mouse.move(x, y);
  assert.ok((await gain("km", () => page.mouse.wheel(0, 300))) > 0);
  assert.ok((await gain("lat", () => page.getByRole("application").press("ArrowUp"))) > 0);
  assert.equal(await button(page, "Tile map").count(), 0);
  await server.edit({ target: planet, rename: { name: MARKUP } });
  await page.getByRole("heading", { name: MARKUP }).waitFor();
  assert.deepEqual(await shownErrors(page), []);

  await go(page, `#globe?planet=${spawn.star}`);
  await page.getByText("There is no globe to show").waitFor();
});
