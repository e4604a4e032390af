// A game's own realms, traits and sites.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, OPERA } from "../../typescript/test/server.js";
import {
  allSent,
  button,
  cardOf,
  go,
  MARKUP,
  middle,
  params,
  rename,
  rig,
  search,
  settled,
  shownErrors,
  SMALL_WINDOW,
} from "./browser.js";
import { assertAccessible, assertLaidOut } from "./checks.js";

// The whole of an orbit is then clear of the panels.
const WIDE = { viewport: { width: 1400, height: 560 } };

const textOf = ({ x, y, z }) => `${x},${y},${z}`;
const fact = (page, name) => page.locator(`.inspector dt:text-is("${name}") + dd`);
const shows = (locator, text) => eventually(async () => (await locator.innerText()) === text);

async function opera(t) {
  const world = await rig(t, ...OPERA);
  const nearest = async (where, count = 1) => {
    const query = new URLSearchParams({ position: textOf(world.spawn), count, where });
    return (await world.server.get(`v1/nearest?${query}`)).objects;
  };
  return { ...world, nearest };
}

async function check(page) {
  await settled(page);
  await assertLaidOut(page);
  await assertAccessible(page);
}

/** Where a canvas has a colour, on the page; nothing if it has none. */
function spotOf(canvas, colour) {
  return canvas.evaluate((element, hex) => {
    const { width, height } = element;
    const { data } = element.getContext("2d").getImageData(0, 0, width, height);
    const rgb = [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16));
    const box = element.getBoundingClientRect();
    for (let i = 0; i < width * height; ++i) {
      if (data[4 * i + 3] < 200 || rgb.some((v, c) => Math.abs(data[4 * i + c] - v) > 3)) continue;
      return [
        box.x + ((i % width) * box.width) / width,
        box.y + ((i / width) * box.height) / height,
      ];
    }
    return undefined;
  }, colour);
}

test("a site in space is found, drawn, picked and edited", async (t) => {
  const { server, visit, nearest } = await opera(t);
  const [gate] = await nearest("kind = gate");
  const { colour } = (await server.get("v1/info")).sites.find(({ kind }) => kind === "gate");
  const page = await visit("#designer", SMALL_WINDOW);
  await page.getByRole("button", { name: "Add a type" }).waitFor();
  await search(page, "gates");
  await cardOf(page, gate.name).waitFor();
  await shows(fact(page, "Realm"), gate.realm);
  await shows(page.locator(".whereabouts"), gate.realm);
  await check(page);

  const { x, y, width, height } = await page.getByRole("application").boundingBox();
  assert.ok(await spotOf(page.locator(".beacons"), colour));
  for (const pick of [
    () => page.mouse.click(x + width / 2, y + height / 2),
    async () => page.mouse.click(...(await spotOf(page.locator(".radar canvas"), colour))),
    () => button(page.locator(".labels"), gate.name).click(),
  ]) {
    await button(page, "Close").click();
    await eventually(() => !params(page).has("pick"));
    await pick();
    await eventually(() => params(page).get("pick") === gate.id);
  }

  await rename(page, MARKUP);
  await page.locator(".label.picked", { hasText: MARKUP }).waitFor();
  await server.edit({ target: gate.id, destroy: {} });
  await page.locator(".label", { hasText: MARKUP }).waitFor({ state: "hidden" });
});

test("a generated property is changed in its own type, stays hidden, and is put back", async (t) => {
  const { server, visit, nearest } = await opera(t);
  const [wreck] = await nearest("kind = wreck");
  const stored = async () => (await nearest("kind = wreck"))[0].properties;
  const page = await visit(`#flight?at=60000,0,8000&pick=${wreck.id}`, SMALL_WINDOW);
  const change = async (key, text) => {
    await button(page, `Change ${key}`).click();
    await page.getByLabel(`New ${key}`).fill(text);
    await page.keyboard.press("Enter");
  };
  await shows(fact(page, "scrap"), wreck.properties.scrap.integer);
  await change("scrap", "1.5");
  assert.match(await page.getByLabel("New scrap").evaluate((e) => e.validationMessage), /whole/);
  await assertAccessible(page);
  await change("hull", MARKUP);
  await shows(fact(page, "hull"), MARKUP);
  await change("trapped", "7");
  await shows(fact(page, "trapped"), "7 (hidden)");
  assert.deepEqual((await stored()).trapped, { ...wreck.properties.trapped, integer: "7" });
  for (let steps = 0; steps < 2; ++steps) {
    await allSent(page);
    await button(page, "Undo").click();
  }
  await shows(fact(page, "hull"), wreck.properties.hull.text);
  assert.deepEqual(await stored(), wreck.properties);

  await button(page, "Change scrap").click();
  await server.edit({ target: wreck.id, add: { key: "scrap", delta: -1 } });
  await page.getByLabel("New scrap").fill("5");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("someone else changed it first").waitFor();
  assert.equal(Number((await stored()).scrap.integer), wreck.properties.scrap.integer - 1);
});

test("a system shows its realm, its traits and its sites", async (t) => {
  const { visit, nearest } = await opera(t);
  const [[belt], [station]] = [await nearest("trait = iron"), await nearest("kind = station")];
  const page = await visit(`#system?star=${station.star}`, WIDE);
  await page.locator(".title .realm", { hasText: station.realm }).waitFor();
  await button(page, "Pause").click();
  await button(page.locator(".list"), /Station/)
    .first()
    .click();
  await page.locator(".label.picked", { hasText: "Station" }).waitFor();
  await check(page);

  await search(page, "Iron");
  await cardOf(page, belt.name).waitFor();
  await shows(fact(page, "Traits"), "iron");
  await shows(fact(page, "iron"), belt.properties.iron.integer);
  await shows(page.locator(".list [aria-current] .traits"), "iron");
});

test("the search box takes a filter, and tells what is wrong with one", async (t) => {
  const { visit, nearest } = await opera(t);
  const page = await visit("#designer", SMALL_WINDOW);
  await settled(page);
  await page.getByRole("searchbox").click();
  await button(page, /^Where…/).click();
  await page.keyboard.type("kind = wrek\n");
  await page
    .getByRole("alert")
    .getByText(/wrek.*wreck/)
    .waitFor();
  await search(page, "where trait = fule");
  await page
    .getByRole("alert")
    .getByText(/no trait "fule"/)
    .waitFor();

  const where = "kind = wreck and property.scrap > 800";
  await search(page, `where ${where}`);
  await page.getByText("The nearest that match").waitFor();
  const wrecks = await nearest(where, 20);
  const offered = await page.locator(".results button span").allTextContents();
  assert.deepEqual(
    offered,
    wrecks.map(({ name }) => name),
  );
  await page.locator(".results button").nth(2).click();
  await cardOf(page, wrecks[2].name).waitFor();
});

test("the map names realms, and draws them and sites with a legend", async (t) => {
  const { server, visit } = await opera(t);
  const toml = `[[realm]]\nname = "${MARKUP}"\ncentre = [0, -4000, 0]\nradius_ly = 1500\n`;
  await server.edit({ target: "galaxy", revise_galaxy: { toml } });
  const { realms, sites } = await server.get("v1/info");
  const page = await visit("#galaxy");
  await page.locator(".label.dominion", { hasText: MARKUP }).waitFor();
  await check(page);
  const drawn = (layer) =>
    page.waitForResponse((response) => response.url().includes(`/maps/${layer}/`) && response.ok());
  await Promise.all([drawn("realms"), search(page, "the blight")]);
  await Promise.all([drawn("sites"), page.getByLabel("Sites").check()]);
  await eventually(() => params(page).has("sites") && params(page).has("realms"));
  const { x, y } = realms.find(({ name }) => name === "The Blight").centre;
  assert.equal(params(page).get("at"), `${x},${y},0`);
  assert.deepEqual(await page.locator(".legend > div").allTextContents(), [
    ...sites.filter(({ place }) => place === "space").map(({ title }) => title),
    ...realms.map(({ name }) => name),
  ]);
  await check(page);
  assert.deepEqual(await shownErrors(page), []);
});

test("a route keeps to a filter, and avoids realms and owners", async (t) => {
  const { server, visit, spawn, nearest } = await opera(t);
  const goal = (await nearest("kind = star", 900)).at(-1);
  const listed = async (terms) => {
    const query = new URLSearchParams({ from: spawn.star, to: goal.id, jump_ly: 16, ...terms });
    const { stars } = await server.get(`v1/route?${query}`);
    const names = () => page.locator(".route li button").allTextContents();
    await eventually(async () => String(await names()) === String(stars.map(({ name }) => name)));
    return stars;
  };
  const route = `${spawn.star},${goal.id},16`;
  const page = await visit(`#flight?at=60000,0,8000&route=${route}`, SMALL_WINDOW);
  await listed({});
  await page.getByText("Stars on the way").click();
  await page.getByLabel("Only where").fill("trait = fule");
  await page
    .locator(".route")
    .getByText(/No route.*fule/)
    .waitFor();
  const where = "trait = fuel";
  await page.getByLabel("Only where").fill(where);
  const [, taken] = await listed({ where });
  await server.edit({ target: taken.id, set_owner: { owner: "Bo" } });
  await page.getByLabel("Avoid owners").fill("Ada, Bo");
  const terms = { where, avoid_owners: "Ada,Bo" };
  assert.notEqual((await listed(terms))[1].id, taken.id);
  await eventually(() => params(page).get("avoid_owners") === "Ada,Bo");

  await page.reload();
  await listed(terms);
  await check(page);
  await page.getByLabel("Avoid Solar Concord").check();
  await page.locator(".route").getByText("No route").waitFor();
});

test("a world with no tables has none of their controls", async (t) => {
  const { visit } = await rig(t);
  const page = await visit("#galaxy?realms&sites", SMALL_WINDOW);
  await eventually(() => params(page).has("zoom"));
  assert.ok(!params(page).has("realms") && !params(page).has("sites"));
  const checks = await page.locator(".galaxy .check:visible").allTextContents();
  assert.deepEqual(checks, ["Names", "Outline features"]);
  await go(page, "#flight");
  await page.getByText(/[1-9][\d,]* stars in view/).waitFor();
  await page.getByRole("searchbox").click();
  await button(page, /^Habitable planet/).waitFor();
  assert.doesNotMatch(await page.locator("body").innerText(), /realm|traits|on the way|where…/i);
});

test("a site on the ground is found, picked and edited, but not moved", async (t) => {
  const { server, visit, spawn } = await opera(t);
  const { kind, title } = (await server.get("v1/info")).sites.find((s) => s.place === "ground");
  const query = new URLSearchParams({ planet: spawn.planet, count: 1, where: `kind = ${kind}` });
  const [site] = (await server.get(`v1/nearest?${query}`)).objects;
  const page = await visit("#designer", SMALL_WINDOW);
  await search(page, site.id);
  await cardOf(page, site.name).waitFor();
  await page.locator(".inspector").getByText(title, { exact: true }).waitFor();
  assert.equal(await button(page, "Move").count(), 0);
  await button(page, "Close").click();
  await settled(page);
  const [x, y] = await middle(page);
  await page.mouse.click(x + 4, y + 4);
  await rename(page, MARKUP);
  await page.locator(".label.site", { hasText: MARKUP }).waitFor();
  await server.edit({ target: site.id, destroy: {} });
  await page.getByText("is no longer here").waitFor();
  await page.locator(".label.site", { hasText: MARKUP }).waitFor({ state: "hidden" });
});
