// Search, and what the cards say of what it finds.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../../typescript/test/server.js";
import { button, cardOf, go, numeralOf, params, rig, search, SMALL_WINDOW } from "./browser.js";

test("a typed sight is found, and its cards speak plainly", async (t) => {
  const { server, visit, spawn } = await rig(t);
  const page = await visit("#designer", SMALL_WINDOW);
  const card = page.locator("main > .inspector");
  const cardText = async (kind) => {
    await card.getByText(kind, { exact: true }).waitFor();
    const text = await card.locator(".heading, dl").allInnerTexts();
    assert.doesNotMatch(text.join(), /\de[-+]?\d|\b(BH|NS)\b|NaN|undefined|_|0\.000/i);
    return text.join();
  };
  await search(page, "black hole");
  assert.match(await cardText("Black hole"), /Horizon radius\s+[\d.]+ km/);
  await search(page, "Nearest neutron-star");
  assert.match(await cardText("Neutron star"), /Radius\s+[\d.]+ km/);
  await search(page, "white dwarfs");
  assert.match(await cardText("White dwarf"), /Luminosity\s+1\/[\d,]+ of the Sun's/);
  const { systems } = await server.get(
    `v1/systems?centre=${spawn.x},${spawn.y},${spawn.z}&radius_ly=15`,
  );
  const { id, comets } = systems.find((system) => system.comets);
  await go(page, `#system?star=${id}&body=${comets[0].id}`);
  assert.match(await cardText("Comet"), /Mass\s+[\d.]+ \w+illion tonnes/);
  await search(page, "nebula");
  assert.match(await cardText("Emission nebula"), /Radius\s+[\d.]+ ly/);
});

test("a created object's id, and a position as the page writes it, are found", async (t) => {
  const { server, visit } = await rig(t);
  const position = { x: "-60000.5", y: "-12", z: "8000" };
  const station = (name) => ({ create: { kind: "station", name, position } });
  await server.edit(station("Dock"), station("Yard"));
  const page = await visit("#designer", SMALL_WINDOW);
  await search(page, "o2");
  await cardOf(page, "Yard").waitFor();
  const written = await page.locator("dt:text-is('Position') + dd").textContent();
  assert.equal(written, "−60000.5, −12, 8000");
  await search(page, written);
  await eventually(() => params(page).get("at") === "-60000.5,-12,8000");
  await search(page, "o99");
  await page.getByRole("alert").getByText('Nothing is called "o99"').waitFor();
});

test("settlements, and all that is named in them, are found", async (t) => {
  const { server, visit, spawn } = await rig(t);
  const [city] = (await server.get("v1/surfaces/spawn/settlements?limit=1")).settlements;
  const hamlet = (await server.get("v1/surfaces/spawn/settlements?brief")).settlements.at(-1);
  const page = await visit("#designer", SMALL_WINDOW);
  const find = async ({ id, name }) => {
    await search(page, name.toUpperCase());
    const list = page.locator(".results", { hasText: "have that name" });
    await eventually(async () => params(page).get("pick") === id || list.isVisible());
    if (await list.isVisible()) await list.getByRole("button").first().click();
    await cardOf(page, name).waitFor();
  };
  for (const thing of [hamlet, city, city.landmarks[0], city.factions[0], city.districts[1]])
    await find(thing);
  const { marker } = city.districts[1];
  await eventually(() => params(page).get("x") === String(marker.x));

  await page.getByRole("searchbox").fill(hamlet.name.slice(0, -1));
  await button(page.locator(".results"), new RegExp(`^${hamlet.name}`))
    .first()
    .click();
  await cardOf(page, hamlet.name).waitFor();
  await search(page, "100, 2000");
  await eventually(() => params(page).get("y") === "2000");

  await server.edit({ target: spawn.star, rename: { name: "Haven" } });
  const home = `Haven ${numeralOf(spawn.planet)}`;
  await page.getByRole("heading", { name: home }).waitFor();
  await search(page, home);
  await eventually(() => params(page).get("body") === spawn.planet);
});

test("the System screen opens on a wrong address, and follows its star's fate", async (t) => {
  const { server, visit, spawn } = await rig(t, "--anonymous", "read");
  const near = await server.get(`v1/nearest?position=${spawn.x},${spawn.y},${spawn.z}&count=2`);
  const target = near.objects[1].id;
  const page = await visit(`#system?star=${target}&body=nonsense`, SMALL_WINDOW);
  await page.getByRole("alert").getByText("no body with the id nonsense").waitFor();
  await eventually(() => params(page).get("body").startsWith(target));
  await server.edit({ target, rename: { name: "Doomed" } });
  await page.getByRole("heading", { level: 1, name: "Doomed" }).waitFor();
  await server.edit({ target, destroy: {} });
  await page.getByText("Doomed has been destroyed").waitFor();
  assert.equal(await page.locator(".system .label, .inspector:visible").count(), 0);
});
