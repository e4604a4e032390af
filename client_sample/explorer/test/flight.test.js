// Finding the way on the Flight screen.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../../typescript/test/server.js";
import { button, cardOf, changed, go, params, rig, shownErrors, SMALL_WINDOW } from "./browser.js";

/** Holds a key until the address has given several places, which it must do while the ship moves. */
async function flyAWhile(page) {
  const places = new Set();
  await page.keyboard.down("w");
  await eventually(() => places.add(params(page).get("at")).size > 3);
  await page.keyboard.up("w");
}

test("the address follows the ship, even if its pick is wrong or destroyed", async (t) => {
  const { server, visit } = await rig(t);
  const page = await visit("#flight?at=60000,0,8000&pick=o999&yaw=east", SMALL_WINDOW);
  await eventually(() => !params(page).has("pick"));
  assert.match((await shownErrors(page)).join(), /o999.*yaw is not a number/);
  await flyAWhile(page);

  const create = { kind: "station", name: "Dock", position: { x: "60002", y: "0", z: "8000" } };
  const [id] = (await server.edit({ create })).targets;
  const [star] = (await server.get("v1/nearest?position=60000,0,8000&count=1")).objects;
  for (const [target, name] of [
    [id, "Dock"],
    [star.id, star.name],
  ]) {
    await go(page, `#flight?at=60000,0,8000&pick=${target}`);
    await cardOf(page, name).waitFor();
    await server.edit({ target, destroy: {} });
    await page.getByText(`${name} has been destroyed`).waitFor();
    await eventually(() => !params(page).has("pick"));
    assert.ok(await page.locator(".inspector").isHidden());
  }
  await go(page, `#flight?at=60000,0,8000&pick=${star.id}`);
  await page.getByRole("alert").getByText("has been destroyed").waitFor();
  await flyAWhile(page);
  assert.equal(params(page).get("pick"), null);
});

async function withRoute(t, ...flags) {
  const { server, visit, spawn } = await rig(t, ...flags);
  const here = `${spawn.x},${spawn.y},${spawn.z}`;
  const goal = (await server.get(`v1/nearest?position=${here}&count=150`)).objects.at(-1);
  const stops = async (jump) =>
    (await server.get(`v1/route?from=${spawn.star}&to=${goal.id}&jump_ly=${jump}`)).stars;
  const listed = (page, stars) =>
    eventually(async () => {
      const names = await page.locator(".route li button").allTextContents();
      return String(names) === String(stars.map(({ name }) => name));
    });
  return { server, visit, here, goal, stops, listed, ends: `${spawn.star},${goal.id}` };
}

test("a route's panel, line and address agree through every change", async (t) => {
  const { visit, here, goal, stops, listed, ends } = await withRoute(t);
  const page = await visit(`#flight?at=${here}&pick=${goal.id}`, SMALL_WINDOW);
  const agree = async (jump) => {
    await listed(page, jump ? await stops(jump) : []);
    await eventually(() => params(page).get("route") === (jump ? `${ends},${jump}` : null));
    assert.equal(await page.locator(".overlay").isVisible(), Boolean(jump));
  };
  await button(page, "Plot route").click();
  await agree(10);
  await page.getByLabel("Longest jump").fill("1");
  await page.locator(".route").getByText("No route").waitFor();
  await agree(undefined);
  await page.getByLabel("Longest jump").fill("15");
  await agree(15);
  await go(page, `#flight?at=${here}`);
  await agree(undefined);
  await page.goBack();
  await agree(15);
  assert.equal(await page.getByLabel("Longest jump").inputValue(), "15");

  await button(page, "Fly the route").click();
  await changed(page, "at", params(page).get("at"));
  await page.locator(".label.picked", { hasText: /\D0\.6 ly/ }).waitFor();
});

test("cards, labels and the route follow a star that is renamed or destroyed", async (t) => {
  const { server, visit, here, stops, listed, ends } = await withRoute(t, "--anonymous", "read");
  const [, stop] = await stops(10);
  const page = await visit(`#flight?to=${stop.id}&route=${ends},10`, SMALL_WINDOW);
  await listed(page, await stops(10));
  await server.edit({ target: stop.id, rename: { name: "Waypoint" } });
  await cardOf(page, "Waypoint").waitFor();
  await listed(page, await stops(10));
  await button(page, "Close").click();
  await page.locator(".label.stop", { hasText: "Waypoint" }).waitFor();

  // From here, no chunk that the page holds has any of the route.
  await go(page, `#flight?at=60000,0,8000&pick=${stop.id}&route=${ends},10`);
  await page.locator(".position").getByText("60000").waitFor();
  await server.edit({ target: stop.id, rename: { name: "Far away" } });
  await cardOf(page, "Far away").waitFor();
  await server.edit({ target: stop.id, destroy: {} });
  await listed(page, await stops(10));
  await page.locator(".inspector").waitFor({ state: "hidden" });

  await go(page, `#flight?at=${here}&route=${ends},10`);
  await listed(page, await stops(10));
  await server.edit({ target: ends.split(",")[1], destroy: {} });
  await page.locator(".route").getByText("No route").waitFor();
  await eventually(() => !params(page).has("route"));
  assert.ok(await page.locator(".overlay").isHidden());
});
