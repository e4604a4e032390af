import assert from "node:assert/strict";
import { test } from "node:test";

import { create, toBinary } from "@bufbuild/protobuf";
import { ErrorCode, ServerMessageSchema } from "@farfield/client";

import { eventually } from "../../typescript/test/server.js";
import {
  button,
  changed,
  giveToken,
  go,
  middle,
  params,
  rename,
  rig,
  settled,
  shownErrors,
  SIDEWAYS,
  UPRIGHT,
} from "./browser.js";

test("a token opens a closed server, pictures included, and can be renewed", async (t) => {
  const { server, visit } = await rig(t, "--anonymous", "none");
  const page = await visit("");
  await page.locator(".banner").getByText("needs a token").waitFor();
  const statuses = [];
  page.on(
    "response",
    (response) => response.url().includes("/maps/") && statuses.push(response.status()),
  );
  await page.getByLabel("Or use a token").fill(server.token("Ada"));
  await page.getByRole("button", { name: "Reconnect" }).click();
  await page.locator(".player summary").getByText("Ada").waitFor();
  await settled(page);
  assert.deepEqual([...new Set(statuses)], [200]);

  await page.getByRole("link", { name: "System" }).click();
  await rename(page, "Haven");
  const token = server.token("Ada", "--lifetime", "9000");
  await page.evaluate((hash) => (location.hash = hash), `token=${token}`);
  await page.getByText("The token is renewed").waitFor();
  assert.match(page.url(), /#system/);
  await eventually(async () => (await server.get("v1/find?name=Haven")).objects?.length === 1);
});

const playerOf = (page, name) => page.locator(".player summary").getByText(name, { exact: true });

test("a token at the end of any address signs in, and leaves the address", async (t) => {
  const { server, visit } = await rig(t, "--anonymous", "none");
  const page = await visit(`#surface?planet=spawn&zoom=8#token=${server.token("Ada")}`);
  await playerOf(page, "Ada").waitFor();
  await changed(page, "planet", "spawn");
  assert.equal(params(page).get("zoom"), "8");
  await go(page, `#surface?token=${server.token("Bob")}&zoom=5`);
  await playerOf(page, "Bob").waitFor();
  await changed(page, "planet", null);
  assert.equal(params(page).get("zoom"), "5");
  assert.doesNotMatch(page.url(), /token|eyJ/);
  await page.goBack();
  assert.doesNotMatch(page.url(), /token|eyJ/);
});

test("a link's token outlasts a server that cannot check it yet", async (t) => {
  const { server, visit } = await rig(t, "--anonymous", "none");
  const page = await visit("healthz");
  const failures = [
    (route) => route.fulfill({ status: 429 }),
    (route) => route.fulfill({ status: 503 }),
    (route) => route.abort(),
  ];
  await page.route("**/v1/access", (route) => failures.shift()?.(route) ?? route.continue());
  await page.goto(`${server.url}#designer#token=${server.token("Ada")}`);
  await playerOf(page, "Ada").waitFor();
  assert.deepEqual([failures, await shownErrors(page)], [[], []]);
});

test("a refused token never replaces a good one", async (t) => {
  const { server, visit } = await rig(t, "--anonymous", "none");
  const page = await visit(`#designer#token=${server.token("Ada")}`);
  const forged = `${server.token("Ada", "--role=admin").slice(0, -6)}forged`;
  const refused = async () => {
    await page.getByRole("alert").getByText("That token was refused").waitFor();
    await page.reload();
    await playerOf(page, "Ada").waitFor();
    await page.getByText("You have the role edit").waitFor({ state: "attached" });
  };
  await playerOf(page, "Ada").waitFor();
  await giveToken(page, forged);
  await refused();
  await go(page, "#token=not%20a%20token");
  await refused();
  await page.goto(`${server.url}healthz`);
  await page.goto(`${server.url}#designer#token=${forged}`);
  await refused();
});

test("the player's name is in sight at every size, and there is a way to sign out", async (t) => {
  const { server, visit } = await rig(t, "--anonymous", "read");
  const page = await visit(`#designer#token=${server.token("Ada")}`);
  await playerOf(page, "Ada").waitFor();
  const sizes = [320, 620, 899, 900, 1040, 1240].map((width) => ({ width, height: 600 }));
  for (const size of [...sizes, UPRIGHT.viewport, SIDEWAYS.viewport]) {
    await page.setViewportSize(size);
    const { x, width } = await playerOf(page, "Ada").boundingBox();
    assert.ok(width > 15 && x + width <= size.width, `at ${size.width} pixels`);
  }
  await playerOf(page, "Ada").click();
  await button(page, "Sign out").click();
  await page.getByText("You have the role read").waitFor({ state: "attached" });
  await playerOf(page, "explorer").waitFor();
  assert.doesNotMatch(
    await page.evaluate(() => JSON.stringify([sessionStorage, localStorage])),
    /eyJ/,
  );
});

test("signing in with a region leaves a place that is outside it, with no error", async (t) => {
  const { server, visit, spawn } = await rig(t, "--anonymous", "none");
  const page = await visit(`#surface#token=${server.token("Bob")}`);
  await eventually(() => params(page).get("planet") === spawn.planet);
  await giveToken(page, server.token("Ada", "--from=-9100,20000,-30", "--to=-9000,20075,45"));
  await playerOf(page, "Ada").waitFor();
  assert.match(await changed(page, "planet", spawn.planet), /^s-18\d{3}_40\d{3}_/);
  assert.deepEqual(await shownErrors(page), []);
});

for (const [where, from, to] of [
  ["far from the spawn", "-9100,20000,-30", "-8930,20075,45"],
  ["round the galaxy's centre", "-30000,-20000,2000", "30000,20000,2500"],
]) {
  test(`a token for a region ${where} opens every screen there, with no error`, async (t) => {
    const { server, visit } = await rig(t, "--anonymous", "none");
    const token = server.token("Ada", `--from=${from}`, `--to=${to}`);
    const page = await visit(`#designer#token=${token}`);
    const refusals = [];
    page.on("response", (answer) => answer.status() >= 400 && refusals.push(answer.url()));
    const isInside = (place) =>
      place.split(",").every((ly, i) => +ly >= +from.split(",")[i] && +ly < +to.split(",")[i]);
    const open = async (screen, named) => {
      await page.getByRole("link", { name: screen }).click();
      await eventually(() => page.url().includes(screen.toLowerCase()) && params(page).has(named));
      await settled(page);
    };

    await open("Surface", "planet");
    await open("Flight", "at");
    assert.ok(isInside(params(page).get("at")));
    await open("System", "star");
    await open("Galaxy", "zoom");
    assert.ok((await page.locator(".galaxy .leaflet-tile-loaded").count()) > 0);
    await page.getByLabel("Outline features").check();
    await button(page, "Zoom in").click();
    await settled(page);
    const [x, y] = await middle(page);
    await page.mouse.click(x + 30, y + 40);
    await eventually(() => page.url().includes("#flight") && params(page).has("at"));
    assert.ok(isInside(params(page).get("at")));
    await page.getByRole("link", { name: "Designer" }).click();
    await button(page, "Start from this world's").click();
    await page.getByText(/Loaded \d+ types/).waitFor();
    assert.deepEqual([await shownErrors(page), refusals], [[], []]);
  });
}

test("a ban's message is shown, and the page does not connect again", async (t) => {
  const { visit } = await rig(t);
  const page = await visit("#designer");
  const sockets = [];
  await page.routeWebSocket("**/v1/stream", (socket) => {
    sockets.push(socket);
    socket.connectToServer();
  });
  await page.reload();
  await settled(page);
  const value = { code: ErrorCode.FORBIDDEN, message: "you are banned until noon", fatal: true };
  const ban = create(ServerMessageSchema, { body: { case: "error", value } });
  sockets[0].send(Buffer.from(toBinary(ServerMessageSchema, ban)));
  await page.locator(".banner").getByText(value.message).waitFor();
  // Several times the wait before a first attempt.
  await page.waitForTimeout(1000);
  assert.equal(await page.locator(".status").textContent(), "Offline");
  assert.equal(sockets.length, 1);
});
