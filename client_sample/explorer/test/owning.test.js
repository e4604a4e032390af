import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../../typescript/test/server.js";
import { button, cardOf, go, MARKUP, params, settled, shownErrors, UPRIGHT } from "./browser.js";
import { assertAccessible, assertLaidOut } from "./checks.js";
import { inTheWilds, loadedPictures, pictures } from "./ground.js";

const rows = (page, list) => page.locator(`${list} .list button > span`).allTextContents();
const listed = (page, list, names) =>
  eventually(async () => String(await rows(page, list)) === String(names));

/** The legend's colours that some pixel of the map has, by their captions. */
function coloursOnMap(page) {
  return page.evaluate(() => {
    const view = document.querySelector(".view:not([hidden])");
    if (!view) return [];
    const drawn = new Set();
    for (const tile of view.querySelectorAll("canvas.leaflet-tile")) {
      const { data } = tile.getContext("2d").getImageData(0, 0, 256, 256);
      for (let i = 0; i < data.length; i += 4)
        drawn.add(data[i] * 65536 + data[i + 1] * 256 + data[i + 2]);
    }
    const isDrawn = ({ style }) =>
      drawn.has(
        style.backgroundColor.match(/\d+/g).reduce((sum, part) => sum * 256 + Number(part), 0),
      );
    const swatches = [...view.querySelectorAll(".legend .swatch")];
    return swatches.filter(isDrawn).map(({ parentElement }) => parentElement.textContent);
  });
}

test("the list of what one owns is paged, keeps up, and leads to each thing", async (t) => {
  const { server, visit, spawn, build, signedIn } = await inTheWilds(t);
  const page = await visit(signedIn("Ada", "--groups", "miners"));
  const toggle = () => page.locator(".holdings summary").click();
  await toggle();
  await page.getByText("You own nothing yet.").waitFor();

  const crates = Array.from({ length: 10 }, (_, i) => `Crate ${i}`);
  await build("o-far", 3000, 0, { name: MARKUP, owner: "Ada" });
  await build("o-pit", 9, 0, { name: "Pit", owner: "group:miners" });
  const position = { x: spawn.x, y: spawn.y, z: spawn.z };
  await server.edit(
    ...crates.map((name, i) => ({
      target: `o-${i}`,
      create: { kind: "crate", name, owner: "Ada", inside: "o-far" },
    })),
    { target: "o-ship", create: { kind: "ship", name: "Kestrel", owner: "Ada", position } },
  );
  await listed(page, ".holdings", [MARKUP, ...crates.slice(0, 9)]);
  await assertAccessible(page);
  const holdings = page.locator(".holdings");
  await button(holdings, "Next page").click();
  await listed(page, ".holdings", ["Crate 9", "Kestrel"]);
  await holdings.getByText("11 to 12").waitFor();

  await button(holdings, /Crate 9/).click();
  await cardOf(page, MARKUP).waitFor();
  await eventually(() => params(page).get("x") === "3001");
  await toggle();
  await button(holdings, "Next page").click();
  await button(holdings, /Kestrel/).click();
  await cardOf(page, "Kestrel").waitFor();
  assert.match(page.url(), /#flight/);
  await toggle();
  await holdings.getByLabel("Owner").selectOption("group:miners");
  await listed(page, ".holdings", ["Pit"]);
  await button(holdings, /Pit/).click();
  await cardOf(page, "Pit").waitFor();
  assert.deepEqual(await shownErrors(page), []);

  const phone = await visit(signedIn("Ada"), UPRIGHT);
  await phone.locator(".holdings summary").tap();
  await listed(phone, ".holdings", [MARKUP, ...crates.slice(0, 9)]);
  await assertLaidOut(phone);
});

test("a card shows what its object holds, at any depth and as that changes", async (t) => {
  const { server, visit, build } = await inTheWilds(t);
  const put = (target, name, inside, more) => ({
    target,
    create: { kind: "thing", name, inside, ...more },
  });
  await build("o-base", 0, 0, { name: "Base" });
  const page = await visit("#surface?pick=o-base");
  await cardOf(page, "Base").waitFor();
  await settled(page);
  const contents = page.getByRole("group", { name: "Contents" });
  assert.equal(await contents.count(), 0);

  await server.edit(
    put("o-chest", "Chest", "o-base"),
    put("o-ore", MARKUP, "o-chest", { properties: { tonnes: { integer: "1200" } } }),
  );
  await button(contents, /Chest/).click();
  await listed(page, ".contents", [MARKUP]);
  await assertAccessible(page);
  await server.edit({ target: "o-ore", add: { key: "tonnes", delta: "34" } });
  await contents.getByText("tonnes 1,234").waitFor();
  await button(contents, "Back").click();
  await button(contents, /Chest/).click();
  await listed(page, ".contents", [MARKUP]);
  await server.edit({ target: "o-chest", destroy: {} });
  await button(contents, "Back").waitFor({ state: "detached" });
  await listed(page, ".contents", [MARKUP]);
  await server.edit({ target: "o-ore", destroy: {} });
  await contents.waitFor({ state: "hidden" });
});

test("on the ground, the legend has the owners' own colours, and both layers keep up", async (t) => {
  const { server, visit, spawn, build, signedIn } = await inTheWilds(t);
  // The hash behind a colour treats each of these lengths in its own way.
  const others = ["Bruno", "Cassiopeia", "D".repeat(20), "É".repeat(25), "F".repeat(128)];
  for (const [i, owner] of ["Ada", ...others].entries()) await build("", 4 * i - 10, 0, { owner });
  const page = await visit(signedIn("Ada"));
  await button(page, "Owners").click();
  await eventually(async () => (await coloursOnMap(page)).length === 6);
  assert.deepEqual((await coloursOnMap(page)).sort(), ["You", ...others].sort());
  await eventually(() => params(page).get("layer") === "owners");
  await assertAccessible(page);

  await go(page, "#surface?x=0&y=1000&zoom=3&layer=activity");
  await page.getByText("1 edit", { exact: true }).waitFor();
  const before = await loadedPictures(page);
  // Only its glow can show, since this changes no ground.
  await server.edit({
    target: spawn.planet,
    add: { key: "ore", delta: "1", tile: { x: 900, y: 900 } },
  });
  await eventually(async () => (await pictures(page)) !== before);
  assert.deepEqual(await shownErrors(page), []);
});

test("a layer that is chosen while the planet loads stays chosen", async (t) => {
  const { server, visit, hash } = await inTheWilds(t);
  const page = await visit("#galaxy");
  await settled(page);
  server.process.kill("SIGSTOP");
  await go(page, hash);
  await button(page, "Owners").click();
  server.process.kill("SIGCONT");
  await button(page, "Orbit").waitFor();
  await eventually(() => params(page).get("layer") === "owners");
});

test("in space too, for a token with a region as well", async (t) => {
  const { server, visit, spawn } = await inTheWilds(t, "--anonymous", "none");
  const near = (ly) => [spawn.x, spawn.y, spawn.z].map((each) => Math.round(each) + ly);
  const station = (owner, ly) => {
    const [x, y] = near(ly).map(String);
    return server.edit({
      create: { kind: "station", owner, radius_ly: 5, position: { x, y, z: "0" } },
    });
  };
  await station("Bo", 20);
  const hash = `#galaxy?at=${spawn.x},${spawn.y},0&zoom=19&layer=owners&token=`;
  const page = await visit(hash + server.token("Ada"));
  await eventually(async () => String(await coloursOnMap(page)) === "Bo");
  await station("Ada", -20);
  await eventually(async () => String(await coloursOnMap(page)) === "You,Bo");
  await assertAccessible(page);
  await button(page, "Activity").click();
  await eventually(() => params(page).get("layer") === "activity");

  const region = ["--from", String(near(-100)), "--to", String(near(100))];
  const fenced = await visit(hash + server.token("Ada", ...region));
  await eventually(async () => String(await coloursOnMap(fenced)) === "You,Bo");
  assert.deepEqual([await shownErrors(page), await shownErrors(fenced)], [[], []]);
});
